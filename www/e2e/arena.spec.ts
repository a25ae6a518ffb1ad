import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, type Skulk, test } from "./support/skulk.ts";

const ROOT = join(import.meta.dirname, "../..");
const SKULK = process.env.SKULK ?? join(ROOT, "target/debug/skulk");
const FILES = ["infiltration.skulk", "reckless.skulk"];
const LEVEL = "generated(rooms: 4, guards: 2)";

const button = (within: Locator, name: string) => within.getByRole("button", { name, exact: true });

function natively(...flags: string[]): string {
  const options = ["arena", ...FILES, "--level", LEVEL, "--seconds", "60", ...flags];
  return execFileSync(SKULK, options, {
    cwd: join(ROOT, "examples"),
    encoding: "utf8",
    stdio: "pipe",
  });
}

async function addFiles(page: Page, files: { name: string; buffer: Buffer }[]) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Add files…" }).click();
  await (await chooser).setFiles(files.map((file) => ({ ...file, mimeType: "text/plain" })));
}

/** Opens the arena on a machine with four cores, and enters `FILES` alone. */
async function setUp(skulk: Skulk, seeds: string): Promise<Locator> {
  const { page } = skulk;
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 }),
  );
  await skulk.open();
  await skulk.button("Arena").click();
  const arena = page.getByRole("dialog", { name: "Arena" });
  await arena.getByRole("textbox", { name: "Level 1" }).fill(LEVEL);
  await expect(arena.getByRole("checkbox", { name: "Infiltration", exact: true })).toBeChecked();
  await expect(arena.getByRole("checkbox", { name: /^First spy/ })).not.toBeChecked();
  for (const box of await arena.getByRole("checkbox").all()) await box.uncheck();
  await addFiles(
    page,
    FILES.map((name) => ({ name, buffer: readFileSync(join(ROOT, "examples", name)) })),
  );
  await expect(arena.getByRole("checkbox", { checked: true })).toHaveCount(2);
  await arena.getByRole("textbox", { name: "Seeds" }).fill(seeds);
  await arena.getByRole("textbox", { name: "Seconds" }).fill("60");
  return arena;
}

async function saved(arena: Locator, name: string): Promise<string> {
  const download = arena.page().waitForEvent("download");
  await button(arena, name).click();
  return readFileSync(await (await download).path(), "utf8").replace("\ufeff", "");
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).include("dialog[open]").analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
}

test("the page's results are the program's, and any run replays beside another", async ({
  skulk,
  page,
}) => {
  const arena = await setUp(skulk, "1..12");
  await button(arena, "Run").click();
  await expect(arena.getByText("24 runs done")).toBeVisible();
  expect(await saved(arena, "Means as CSV")).toBe(natively("--seeds", "1..12", "--csv"));
  expect(await saved(arena, "Runs as CSV")).toBe(natively("--seeds", "1..12", "--csv", "--runs"));
  await expectAccessible(page);

  const { runs }: { runs: { file: string; ticks: number; checksum: string }[] } = JSON.parse(
    natively("--seeds", "7", "--runs", "--json"),
  );
  const seventh = arena.getByRole("table", { name: "Runs" }).getByRole("row", { name: /^7 / });
  await seventh.getByRole("button").last().click();
  const timeline = arena.getByRole("slider", { name: "Replay timeline" });
  await timeline.press("End");
  for (const { file, checksum } of runs) {
    const lane = arena.getByRole("region", { name: file });
    await expect(lane.getByTitle(`Checksum ${checksum}`)).toBeVisible();
    await expect(lane.getByRole("img", { name: "World" })).toHaveAttribute("data-drawn");
  }
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await expect(seventh.getByRole("button").last()).toBeFocused();
  await page.keyboard.press("Enter");
  await timeline.press("End");
  const lane = arena.getByRole("region", { name: FILES[1] });
  await expect(lane.getByTitle(`Checksum ${runs[1]?.checksum}`)).toBeVisible();
  await button(lane, "Open in the playground").click();
  await expect(arena).toBeHidden();
  await skulk.expectTick(runs[1]?.ticks ?? -1);
  await expect(page.getByTitle(`Checksum ${runs[1]?.checksum}`)).toBeVisible();
});

test("a cancel keeps whole seeds, and a slip in the set-up loses nothing", async ({
  skulk,
  page,
}) => {
  const arena = await setUp(skulk, "1..9000");
  const means = arena.getByRole("table", { name: "Means" });
  await button(arena, "Run").click();
  await expect(means).toBeVisible();
  await expect(arena.getByRole("progressbar")).toHaveAttribute("max", "18000");
  await button(arena, "Cancel").click();
  await expect(arena.getByText(/^Stopped at/)).toBeVisible();
  const seeds = await means
    .getByRole("row", { name: /^runs/ })
    .getByRole("cell")
    .last()
    .textContent();
  expect(await saved(arena, "Means as CSV")).toBe(natively("--seeds", `1..${seeds}`, "--csv"));

  await addFiles(page, [{ name: "<b>typo", buffer: Buffer.from("\nagent npc = htn nothing") }]);
  await expect(arena.getByRole("checkbox", { name: "<b>typo" })).toBeChecked();
  await arena.getByRole("textbox", { name: "Seeds" }).fill("9..1");
  await button(arena, "Run").click();
  const alert = arena.getByRole("alert").filter({ hasText: "Cannot run" });
  await expect(alert).toContainText(/as in 1\.\.9.*<b>typo has an error.*Line 2, column 17/);
  await expect(means).toBeVisible();

  await arena
    .getByRole("img", { name: /^seconds in each run/ })
    .first()
    .locator("[data-outcome]")
    .first()
    .click({ force: true });
  await expect(arena.getByRole("region", { name: "Replay" })).toBeVisible();
});

test("a double click on Run runs it, and a file does not replace another of its name", async ({
  skulk,
  page,
}) => {
  const arena = await setUp(skulk, "1..40");
  const buffer = readFileSync(join(ROOT, "examples/spy-fsm.skulk"));
  await addFiles(page, [{ name: "reckless.skulk", buffer }]);
  await expect(arena.getByRole("checkbox", { name: "reckless.skulk (2)" })).toBeChecked();
  await button(arena, "Run").dblclick({ delay: 60 });
  await expect(arena.getByText("120 runs done")).toBeVisible();
});
