/** Remakes the gallery's pictures from the site in www/dist. Build the site again to see them. */

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, type Skulk, test } from "../e2e/support/skulk.ts";

const EXAMPLES = join(import.meta.dirname, "../../examples");
const FOLDER = join(import.meta.dirname, "../src/features/gallery/pictures");
/** Nearly twice the size of a card. All of them are packed into skulk.html, so they stay small. */
const PICTURE = { width: 400, height: 250, quality: 0.6 };
/** What is pictured is laid out at this size, and then scaled down. */
const STAGE = { world: { width: 560, height: 350 }, pane: { width: 320, height: 200 } };
const TICK = 450;
/** `EXAMPLE=troll npm run pictures` leaves the other pictures as they are. */
const ONLY = process.env.EXAMPLE;

test.use({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2, colorScheme: "dark" });

test("a picture of each example", async ({ skulk, page }) => {
  test.setTimeout(20 * 60_000);
  await skulk.open();
  const pictures = new Map<string, Buffer>();
  for (const [index, name] of (await skulk.examples()).entries()) {
    if (ONLY && name !== ONLY) continue;
    await skulk.choose(name);
    // Each has a seed of its own, so that generated levels differ.
    pictures.set(name, await shrink(page, await shoot(skulk, name, index + 1)));
  }
  expect(pictures.size, `there is no example called ${ONLY}`).toBeGreaterThan(0);
  if (!ONLY) rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, picture] of pictures) writeFileSync(join(FOLDER, `${name}.webp`), picture);
});

/** The example's world in mid-run. One with no map is told apart by its plan. */
async function shoot(skulk: Skulk, name: string, seed: number): Promise<Buffer> {
  const file = join(EXAMPLES, `${name}.skulk`);
  const source = existsSync(file) ? readFileSync(file, "utf8") : "";
  if (!/^(world|level) /m.test(source)) {
    await expect(skulk.steps.first()).toBeVisible();
    return staged(skulk.plan, STAGE.pane, []);
  }
  const field = skulk.root.getByRole("spinbutton", { name: "Seed" });
  await field.fill(String(seed));
  await field.press("Enter");
  await skulk.timeline.fill(String(TICK));
  // A run may end sooner, and is then shown a little before its end.
  await expect
    .poll(async () => (await skulk.tick()) === TICK || !!(await skulk.outcome.textContent()))
    .toBe(true);
  if (await skulk.outcome.textContent()) await skulk.seek(Math.round(0.8 * (await skulk.tick())));
  await expect(skulk.world).toHaveAttribute("data-drawn");
  // Close enough to fill the picture, and to tell who is who.
  const zooms = Array<string>(/^world forest/m.test(source) ? 2 : 1).fill("Zoom in");
  return staged(skulk.root.locator(".world-canvas"), STAGE.world, ["Zoom to fit", ...zooms]);
}

/** Lifts a part of the page over the rest, at a size of its own, presses its buttons, and takes its picture. */
async function staged(part: Locator, size: typeof STAGE.world, buttons: string[]): Promise<Buffer> {
  await part.evaluate((element, { width, height }) => {
    element.setAttribute("popover", "manual");
    element.style.cssText = `position: fixed; inset: 0; margin: 0; border: 0; overflow: hidden;
      width: ${width}px; height: ${height}px; background: var(--surface); color: var(--text)`;
    if (element.querySelector("canvas")) element.style.padding = "0";
    if (element instanceof HTMLElement) element.showPopover();
  }, size);
  // The canvas is drawn again at its new size.
  await part.page().waitForTimeout(500);
  for (const name of buttons) await part.getByRole("button", { name }).click();
  await part.page().waitForTimeout(500);
  const style = ".world-canvas-tools, .world-marks { display: none }";
  const picture = await part.screenshot({ style, animations: "disabled" });
  await part.evaluate((element) => {
    element.removeAttribute("popover");
    element.removeAttribute("style");
  });
  return picture;
}

/** The browser has the WebP encoder. */
async function shrink(page: Page, png: Buffer): Promise<Buffer> {
  const address = await page.evaluate(
    async ({ bytes, width, height, quality }) => {
      const blob = new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]);
      const size = { resizeWidth: width, resizeHeight: height, resizeQuality: "high" } as const;
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.getContext("2d")?.drawImage(await createImageBitmap(blob, size), 0, 0);
      return canvas.toDataURL("image/webp", quality);
    },
    { bytes: png.toString("base64"), ...PICTURE },
  );
  return Buffer.from(address.slice(address.indexOf(",") + 1), "base64");
}
