/** Pictures and clips, as the files that a person gets. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { CORRIDOR } from "./support/domains.ts";
import { take } from "./support/files.ts";
import { expectControlsReachable } from "./support/reach.ts";
import { expect, Skulk, test } from "./support/skulk.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SKULK = process.env.SKULK ?? join(ROOT, "target/debug/skulk");

const DIST = new URL("../dist/", import.meta.url);
const HOSTILE = `level """
  #######
  #w.H.B#
  #######
"""
legend { "w" = walker  "H" = hut  "B" = barn }
type Building = hut | barn
fact cash = 10
look walker = "🧔"
look hut = "<b>"
action walk(to: Building) { do move_to(to) }
action doze { do wait(600) }
selector live {
  sequence by_taxi when cash < 5 { doze }
  sequence on_foot for next: Building { walk(next) walk(barn) doze }
}
agent walker = htn live
`;

const openExport = (page: Page) =>
  page.getByRole("banner").getByRole("button", { name: "Export" }).click();
const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });

/** As the browser reads it: its size, its words, and the kinds of element in it. */
function readSvg(page: Page, svg: Buffer) {
  return page.evaluate((svg) => {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    return {
      size: ["width", "height"].map((side) => Number(root.getAttribute(side))),
      words: [...root.querySelectorAll("text")].map((it) => it.textContent).join("\n"),
      tags: [...root.querySelectorAll("*")].map((it) => it.tagName),
    };
  }, svg.toString());
}

/** Each frame's time in ms, and a sum of its pixels. */
function readGif(page: Page, gif: Buffer) {
  return page.evaluate(async (base64) => {
    const data = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
    const decoder = new ImageDecoder({ data, type: "image/gif" });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const frames = [];
    for (let at = 0; at < (decoder.tracks.selectedTrack?.frameCount ?? 0); at++) {
      const { image } = await decoder.decode({ frameIndex: at });
      const pixels = new Uint8Array(image.allocationSize());
      await image.copyTo(pixels);
      const sum = pixels.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);
      frames.push({ time: (image.duration ?? 0) / 1000, sum });
      image.close();
    }
    return frames;
  }, gif.toString("base64"));
}

test("the network, the decomposition and the world are saved", async ({ skulk, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await skulk.open();
  await skulk.write(HOSTILE);
  await expect(skulk.runningStep).toHaveText("walk(hut)");
  await page.keyboard.insertText("selector {");
  await openExport(page);
  const dialog = page.getByRole("dialog", { name: "Export" });
  await expect(dialog.getByText("the last source that compiled")).toBeVisible();

  const graph = (format: string) =>
    execFileSync(SKULK, ["graph", "-", "--format", format], { input: HOSTILE, encoding: "utf8" });
  const svg = await take(skulk.button("Save SVG"));
  expect(svg.toString()).toBe(graph("svg"));
  const network = await readSvg(page, svg);
  expect(network.words).toMatch(/cash\s*<\s*5/);
  expect((await take(skulk.button("Save DOT"))).toString()).toBe(graph("dot"));
  const png = await take(skulk.button("Save PNG"));
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect([png.readUInt32BE(16) / 2, png.readUInt32BE(20) / 2]).toEqual(network.size);
  await skulk.button("Copy as Mermaid").click();
  await expect(dialog.getByText("Copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(graph("mermaid"));

  await tab(page, "Decomposition").click();
  const { words } = await readSvg(page, await take(skulk.button("Save SVG")));
  expect(words).toMatch(/on_foot.*next = hut.*walk\(hut\).*walk\(barn\).*doze/s);
  expect(words).not.toContain("by_taxi");
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await skulk.button("Copy as Mermaid").click();
  await expect(dialog.getByRole("textbox")).toHaveValue(/next = hut/);
  await expectAccessible(page);

  await tab(page, "Decomposition").press("ArrowRight");
  await expect(dialog.getByRole("img", { name: "The world on tick 0." })).toBeVisible();
  const world = await readSvg(page, await take(skulk.button("Save SVG")));
  expect(world.words).toContain("<b>");
  expect(world.words).toContain("🧔");
  for (const tag of ["parsererror", "b"])
    expect([...world.tags, ...network.tags]).not.toContain(tag);
  await skulk.button("Close").click();

  await skulk.write("action stuck { when false } agent npc = htn stuck");
  await openExport(page);
  await tab(page, "Decomposition").click();
  await expect(dialog.getByText("has no plan")).toBeVisible();
  await skulk.button("Close").click();

  await skulk.choose("hddl-heist");
  await openExport(page);
  const saved = page.waitForEvent("download");
  const solution = await readSvg(page, await take(skulk.button("Save SVG")));
  expect(solution.words).toMatch(/with-the-key.*unlock\(vault, brass-key\)/s);
  expect((await saved).suggestedFilename()).toBe("hddl-heist-decomposition.svg");
});

test("from a disk and on a phone, a clip is recorded and the run stays as it was", async ({
  page,
}) => {
  const skulk = new Skulk(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(new URL("skulk.html", DIST).href);
  await expect(skulk.timeline).toBeEnabled();
  await skulk.write(CORRIDOR);
  await expect(skulk.runningStep).toContainText("leave(");
  await skulk.seek(20);
  await skulk.seek(5);
  const before = await skulk.share("Share this moment");
  await skulk.button("Close").click();

  await page.setViewportSize({ width: 360, height: 640 });
  await openExport(page);
  await tab(page, "Clip").click();
  const dialog = page.getByRole("dialog", { name: "Export" });
  const [from, to] = [dialog.getByLabel("From tick"), dialog.getByLabel("To tick")];
  await to.fill("5000");
  await expect(dialog.getByText("the limit is 30 s")).toBeVisible();
  await expect(skulk.button("Record")).toBeDisabled();
  await from.fill("4990");
  await to.press("Enter");
  await expect(dialog.getByText(/the run ends on tick \d+, before/)).toBeVisible();

  await from.fill("0");
  await to.fill("300");
  await skulk.button("Record").click();
  await skulk.button("Cancel").click();
  await from.fill("12");
  await to.fill("30");
  await skulk.button("Record").click();
  await expect(dialog.getByRole("img", { name: "The clip" })).toBeVisible();
  const frames = await readGif(page, await take(skulk.button("Save GIF")));
  expect(frames.map(({ time }) => time)).toEqual([70, 60, 70, 70, 60, 70, 70, 60, 70, 1500]);
  expect(new Set(frames.map(({ sum }) => sum)).size).toBe(10);
  await expectControlsReachable(dialog);
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await page.setViewportSize({ width: 1280, height: 800 });
  await skulk.expectTick(5);
  expect(await skulk.share("Share this moment")).toBe(before);
});

test("a pasted link has a picture, which skulk.html does not hold", () => {
  const read = (address: string) => readFileSync(new URL(address, DIST), "latin1");
  for (const address of ["index.html", "docs/pictures.html", "learn/index.html"])
    expect(read(address)).toMatch(/<meta property="og:image" content="[^"]*card\.png">/);
  expect(read("card.png").slice(1, 4)).toBe("PNG");
  expect(read("skulk.html")).not.toContain("image/png");
});
