/** Remakes the gallery's pictures from the site in www/dist. Build the site again to see them. */

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, type Skulk, test } from "../e2e/support/skulk.ts";

const FOLDER = join(import.meta.dirname, "../src/features/gallery/pictures");
/** Nearly twice the size of a card. All of them are packed into skulk.html, so they stay small. */
const PICTURE = { width: 400, height: 250, quality: 0.6 };
/** The world is drawn at this size, as it might be on a page, and then scaled down. */
const STAGE = { width: 640, height: 400 };
const TICK = 450;

test.use({ viewport: { width: 1440, height: 900 }, colorScheme: "dark" });

test("a picture of each example", async ({ skulk, page }) => {
  test.setTimeout(20 * 60_000);
  await skulk.open();
  const pictures = new Map<string, Buffer>();
  for (const [index, { name }] of (await skulk.examples()).entries()) {
    await skulk.choose(name);
    pictures.set(name, await shrink(page, await shoot(skulk, name, index)));
  }
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  for (const [name, picture] of pictures) writeFileSync(join(FOLDER, `${name}.webp`), picture);
});
