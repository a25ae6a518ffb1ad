/** The site on a crude host, on a disk, and as one file. */

import { copyFile, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { CORRIDOR, ERRAND } from "./support/domains.ts";
import { inline, test } from "./support/host.ts";
import { fragmentOf } from "./support/links.ts";
import { serveSite } from "./support/server.ts";
import { expect, Skulk } from "./support/skulk.ts";

const DIST = new URL("../dist/", import.meta.url);
const ONE_FILE = fileURLToPath(new URL("skulk.html", DIST));

/** Every address that the page asks for, but for the files that it has made itself. */
function requestsOf(page: Page): string[] {
  const asked: string[] = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || asked.push(request.url()));
  return asked;
}

/** Uses the canvas, the engine, a job, and code that the site loads only on demand. */
async function tryEverything(skulk: Skulk) {
  await expect(skulk.world).toHaveAttribute("data-drawn");
  await skulk.write(ERRAND);
  await expect(skulk.runningStep).toHaveText("walk(park)");
  const picture = (await skulk.openGallery()).locator("img").first();
  await expect(picture).toHaveJSProperty("naturalWidth", 400);
  await skulk.button("Close").click();
  await skulk.button("Why?").click();
  await expect(skulk.root.getByRole("treeitem", { name: /by_taxi/ }).first()).toBeVisible();
}

test("skulk.html works alone from a disk, keeps drafts, and makes links with no path in them", async ({
  page,
}, info) => {
  const copy = info.outputPath("my copy #1.html");
  await copyFile(ONE_FILE, copy);
  const [skulk, asked, { href }] = [new Skulk(page), requestsOf(page), pathToFileURL(copy)];
  await page.goto(href);
  await tryEverything(skulk);
  await page.reload();
  await expect(skulk.runningStep).toHaveText("walk(park)");
  expect(asked).toEqual([href, href]);

  const link = await skulk.share();
  expect(link).toMatch(/^skulk\.html#v1=/);
  await expect(page.getByText("paste it into “Your work”")).toBeVisible();
  await page.keyboard.press("Escape");
  await skulk.button("Your work").click();
  await skulk.button("New file").click();
  await expect(skulk.runningStep).toHaveText("wave");
  await skulk.button("Your work").click();
  await page.getByRole("textbox", { name: "Link to open" }).fill(link);
  await skulk.button("Open the link").click();
  await expect(skulk.runningStep).toHaveText("walk(park)");
});

test("skulk.html works in a sandboxed frame with no storage", async ({ host, page }) => {
  host.files.set("/skulk.html", await readFile(ONE_FILE, "utf8"));
  const asked = requestsOf(page);
  await host.show(
    '<iframe sandbox="allow-scripts" src="skulk.html" width="1200" height="750">',
    "",
  );
  const skulk = host.embed();
  await tryEverything(skulk);
  await expect(skulk.root.getByRole("alert")).toContainText("Not saved");
  await expect(skulk.domain.evaluate(() => localStorage)).rejects.toThrow("sandboxed");
  expect(asked.map((url) => new URL(url).pathname)).toEqual(["/lesson.html", "/skulk.html"]);
});

test("a plain iframe works in a sandbox too", async ({ host, site }) => {
  const src = `${site}?embed${fragmentOf({ source: CORRIDOR })}`;
  await host.show(`<iframe sandbox="allow-scripts" src="${src}" width="900" height="500">`, "");
  await expect(host.embed().runningStep).toContainText("leave(");
  await expect(host.embed().world).toHaveAttribute("data-drawn");
});

test("the element works on a page that is opened from a disk", async ({ host, page }, info) => {
  const lesson = info.outputPath("lesson.html");
  await writeFile(lesson, `<script async src="${DIST}embed.js"></script>${inline(CORRIDOR)}`);
  await page.goto(pathToFileURL(lesson).href);
  await expect(host.embed().runningStep).toContainText("leave(");
  await expect(host.embed().world).toHaveAttribute("data-drawn");
});

test("a host needs no index for a folder, and no type for wasm", async ({ host }) => {
  const crude = await serveSite({ isCrude: true });
  await host.show(inline(CORRIDOR), `<script async src="${crude.url}embed.js"></script>`);
  await expect(host.embed().runningStep).toContainText("leave(");
  await expect(host.embed().world).toHaveAttribute("data-drawn");
  crude.close();
});
