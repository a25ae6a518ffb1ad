import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./support/axe.ts";
import { expect, Skulk, test } from "./support/skulk.ts";

const ROOT = join(import.meta.dirname, "../..");
const SKULK = process.env.SKULK ?? join(ROOT, "target/debug/skulk");

async function openForest(skulk: Skulk) {
  await skulk.open("forest");
  await expect(skulk.agent).toContainText("rabbit_1");
}

test("its charts follow the timeline, and save what the program prints", async ({
  skulk,
  page,
}) => {
  await openForest(skulk);
  await skulk.seek(900);
  const options = ["run", join(ROOT, "examples/forest.skulk"), "--csv", "--ticks", "900"];
  const native = execFileSync(SKULK, options, { encoding: "utf8" });
  const rabbits = native.trim().split("\n").at(-1)?.split(",")[1];
  await expect(page.getByRole("region", { name: "Charts" })).toContainText(`rabbits ${rabbits}`);
  const saved = page.waitForEvent("download");
  await skulk.button("Save as CSV").click();
  expect(readFileSync(await (await saved).path(), "utf8")).toBe(native);
  await expectAccessible(page);
});

test("a slider writes the rules block, and follows the text", async ({ skulk, page }) => {
  await openForest(skulk);
  await skulk.seek(60);
  await page.getByRole("tab", { name: "Rules" }).click();
  await page.getByRole("slider", { name: "fox_speed" }).fill("200");
  await expect(skulk.domain).toContainText("fox_speed = 30");
  expect(await skulk.tick()).toBe(60);
  await page.getByRole("slider", { name: "foxes" }).fill("0");
  await expect.poll(() => skulk.description()).toContain("Foxes: 0.");
  await skulk.replace("fox_speed = 30", "fox_speed = 7");
  await expect(page.getByRole("slider", { name: "fox_speed" })).toHaveAttribute(
    "aria-valuetext",
    "7",
  );
  await expectAccessible(page);
});

test("a slider that is refused goes back, each time", async ({ skulk, page }) => {
  await openForest(skulk);
  await page.getByRole("tab", { name: "Rules" }).click();
  await skulk.replace("stroll stroll flip", "stroll strol flip");
  await expect(skulk.problems).toContainText("strol");
  const slider = page.getByRole("slider", { name: "fox_speed" });
  const notch = await slider.inputValue();
  for (const _ of [1, 2]) {
    await slider.fill("200");
    await expect(page.getByText("Not changed, as the source has errors")).toBeVisible();
    await expect(slider).toHaveValue(notch);
  }
});

test("a forest that dies out waits, with its series, until it is played again", async ({
  skulk,
  page,
}) => {
  await openForest(skulk);
  await skulk.replace("world forest", "world forest rules { lifespan = 3 }");
  await expect(skulk.button("Edit, tick 0")).toBeVisible();
  await skulk.button("Restart").click();
  await page.getByRole("combobox", { name: "Speed" }).selectOption("8");
  await skulk.button("Play").click();
  await expect(skulk.outcome).toContainText("extinct");
  await expect(skulk.button("Play")).toBeVisible();
  await expect(skulk.button("Run again")).toBeVisible();
  const saved = page.waitForEvent("download");
  await skulk.button("Save as CSV").click();
  expect(readFileSync(await (await saved).path(), "utf8")).toMatch(/^2,/m);

  await page.getByRole("combobox", { name: "Speed" }).selectOption("0.25");
  await skulk.button("Play").click();
  await expect(skulk.outcome).toBeEmpty();
});

test("a click follows an animal, whose tree can be asked why", async ({ skulk, page }) => {
  await openForest(skulk);
  await skulk.replace("world forest", "world forest rules { size = 8 rabbits = 1 foxes = 40 }");
  await expect.poll(() => skulk.description()).toContain("8 by 8");
  await expect(skulk.world).toHaveAttribute("data-fitted");
  await skulk.world.click();
  await expect(skulk.world).not.toHaveAttribute("data-fitted");
  await skulk.button("Why?").click();
  await expect(page.getByRole("treeitem", { name: /_life$/ })).toBeVisible();
  await expect(skulk.world).toHaveAttribute("data-drawn");
  await expect(skulk.world).not.toHaveAttribute("data-fitted");
});

test("a moment of a crowd opens on the same checksum", async ({ skulk, browser }) => {
  await openForest(skulk);
  await skulk.seek(200);
  await skulk.replace("threat(3) !=", "threat(5) !=");
  await skulk.seek(333);
  await skulk.agent.selectOption({ label: "fox_3" });
  const link = await skulk.share("Share this moment");
  const other = new Skulk(await (await browser.newContext()).newPage());
  await other.page.goto(link);
  await other.expectTick(333);
  await expect(other.agent).toHaveValue(await skulk.agent.inputValue());
  const checksum = await skulk.page.locator(".timeline-time").getAttribute("title");
  expect(checksum).toMatch(/[0-9a-f]{16}/);
  await expect(other.page.locator(".timeline-time")).toHaveAttribute("title", checksum ?? "");
});

test("under load it says that it has slowed, and still takes an edit", async ({ skulk, page }) => {
  await openForest(skulk);
  await skulk.replace("world forest", "world forest rules { rabbits = 20000 foxes = 4000 }");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("8");
  await skulk.button("Play").click();
  await expect(page.getByText(/cannot keep up with 8×/)).toBeVisible();
  await skulk.replace("stroll stroll flip", "stroll strol flip");
  await expect(skulk.problems).toContainText("strol");
});
