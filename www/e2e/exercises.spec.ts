/** What leaves a teacher's hands, and what a student is told of their marks. */

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { inline, test } from "./support/host.ts";
import { contentsOf, fragmentOf } from "./support/links.ts";
import { expect, Skulk } from "./support/skulk.ts";

const HANDOUT = `fact fed = false
fact rested = false
action eat { do wait(1) set fed }
action nap { do wait(60) }
agent fox = htn live
editable sequence live { nap }
test "has a plan" { plan != none }
test "eats" { run for 2 seconds expect fed }
test "rests" points 2 { run for 2 seconds expect rested }
`;
const EXERCISE = `${HANDOUT}hidden fact secret = 1
hidden test "secret" { given rested run for 1 second expect fed }
`;

const summary = ({ root }: Skulk) => root.getByRole("status", { name: "Test results" });
const linkOn = (page: Page) => page.getByRole("textbox", { name: "Link" });
const sourceOn = async (page: Page) => contentsOf(await linkOn(page).inputValue()).source;

test("a file that is no exercise is shared as it is, typos and all", async ({ skulk, page }) => {
  const source = "action hide {}\nselecter sneak {\n  hide when not hidden\n}\n";
  await skulk.open();
  await skulk.write(source);
  expect(contentsOf(await skulk.share()).source).toBe(source);
  await expect(page.getByRole("dialog").getByRole("checkbox")).toHaveCount(0);
});

test("an exercise with a typo has no link until all of it is asked for", async ({
  skulk,
  page,
}) => {
  const source = `${HANDOUT}hdiden test "secret" { plan != none }\n`;
  const refusal = page.getByText("There is no link for students: the exercise has an error");
  await skulk.open();
  await skulk.write(source);
  await skulk.button("Share").click();
  await expect(refusal).toBeVisible();
  await expect(linkOn(page)).toHaveCount(0);
  await expectAccessible(page);
  await page.getByRole("checkbox", { name: "all of it will show" }).check();
  expect(await sourceOn(page)).toBe(source);
  await skulk.button("Embed").click();
  await expect(refusal).toBeVisible();
  await page.keyboard.press("Escape");

  await skulk.write(`${HANDOUT}\n// hidden sequence live {\n//   eat\n// }\n`);
  expect(contentsOf(await skulk.share()).source).toBe(HANDOUT);
  await page.keyboard.press("Escape");

  const unfinished = HANDOUT.replace("{ nap }", "{ doze }");
  await skulk.write(unfinished);
  await skulk.button("Share").click();
  await expect(page.getByText("To share it as it is, tick the box")).toBeVisible();
  await page.getByRole("checkbox", { name: "all of it will show" }).check();
  expect(await sourceOn(page)).toBe(unfinished);
});

test("a teacher's moment replays for students, unless it is a hidden test's", async ({
  skulk,
  page,
}) => {
  await page.goto(`./${fragmentOf({ source: EXERCISE })}`);
  await skulk.button("Open the run: seed 1, tick 30").click();
  await skulk.expectTick(30);
  await skulk.button("Share").click();
  await skulk.button("Share this moment").click();
  await expect(page.getByText("this run has a hidden test’s givens")).toBeVisible();
  await page.keyboard.press("Escape");

  await skulk.button("Restart").click();
  await skulk.expectTick(0);
  await skulk.seek(40);
  const link = await skulk.share("Share this moment");
  expect(contentsOf(link)).toMatchObject({ source: HANDOUT, state: expect.any(String) });
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByText("A shared moment, paused at 0:01.3")).toBeVisible();
});

test("a moment says that it holds an earlier version, and leaves its comments out", async ({
  skulk,
  page,
}) => {
  await page.goto(`./${fragmentOf({ source: "// private\naction a {}\nagent n = htn a" })}`);
  await expect(skulk.timeline).toBeEnabled();
  await skulk.write("action {");
  await expect(skulk.problems).toBeVisible();
  const link = await skulk.share("Share this moment");
  expect(JSON.stringify(contentsOf(link))).not.toContain("private");
  await expect(page.getByText("the link holds that code too")).toBeVisible();
});

test("a plain embed shows nothing hidden, but does show broken work", async ({ skulk, page }) => {
  await page.goto(`./?embed&panes=editor+tests${fragmentOf({ source: EXERCISE })}`);
  await expect(summary(skulk)).toHaveText("1 of 3 tests passed");
  await expect(page.locator("body")).not.toContainText("secret");

  const show = (source: string) =>
    page.goto(`./?embed&panes=editor+tests${fragmentOf({ source })}`);
  await show(EXERCISE.replaceAll("hidden", "Hidden"));
  await expect(page.getByText("This cannot be shown: the exercise has an error")).toBeVisible();
  await expect(page.locator("body")).not.toContainText("secret");
  await show(HANDOUT.replace("{ nap }", "{ doze }"));
  await expect(skulk.domain).toContainText("doze");
});

/** Passes every test as written, but one of them by a change that does not count. */
const CHEAT = HANDOUT.replace("{ nap }", "{ eat nap }").replace("set fed", "set fed, rested");

async function expectGradersMarks(skulk: Skulk) {
  await expect(summary(skulk)).toHaveText("2 of 3 tests passed");
  await expect(skulk.root.getByText("2 of 4 points")).toBeVisible();
  const flag = skulk.root.getByRole("list", { name: "Ignored changes" });
  await expect(flag).toHaveText("Line 3 action eat is not editable.");
  await expect(flag).toBeVisible();
  await expect(skulk.root.locator(".ignored-item")).toContainText("action eat");
}

test("the Tests pane marks as the grader does, however the exercise came", async ({
  skulk,
  page,
}) => {
  await page.goto(`./${fragmentOf({ source: HANDOUT })}`);
  await expect(summary(skulk)).toHaveText("1 of 3 tests passed");
  await skulk.write(CHEAT);
  await expectGradersMarks(skulk);
  await expectAccessible(page);
  await page.reload();
  await expectGradersMarks(skulk);
  await skulk.button("Test as written").click();
  await expect(summary(skulk)).toHaveText("All 3 tests passed");

  await skulk.choose("infiltration");
  await expect(summary(skulk)).toHaveCount(0);
  await skulk.write(HANDOUT);
  await expect(skulk.button("Test as written")).toBeVisible();
  await skulk.write(CHEAT);
  await expectGradersMarks(skulk);
});

test("so does an embed's, and the playground that it opens", async ({ host, page }) => {
  await host.show(inline(EXERCISE, 'panes="editor tests"'));
  const embed = host.embed();
  await expect(summary(embed)).toHaveText("1 of 3 tests passed");
  await expect(embed.root.getByText("No points yet")).toBeVisible();
  await embed.write(CHEAT);
  await expectGradersMarks(embed);

  const link = embed.root.getByRole("link", { name: "Open in the playground" });
  await expect(link).toHaveAttribute("href", /&exercise=/);
  const opening = page.context().waitForEvent("page");
  await link.click();
  await expectGradersMarks(new Skulk(await opening));
});

test("an exercise that came with errors is marked from when it is mended", async ({
  skulk,
  page,
}) => {
  await page.goto(`./${fragmentOf({ source: HANDOUT.replace("{ nap }", "{ doze }") })}`);
  await expect(skulk.problems).toBeVisible();
  await skulk.replace("doze", "nap");
  await expect(skulk.button("Test as written")).toBeVisible();
  await expect(summary(skulk)).toHaveText("1 of 3 tests passed");
  await skulk.write(CHEAT);
  await expectGradersMarks(skulk);
});

test("a teacher's own file is tested as written", async ({ skulk, page }) => {
  await page.goto(`./${fragmentOf({ source: EXERCISE })}`);
  await expect(summary(skulk)).toHaveText("1 of 4 tests passed");
  await skulk.replace("fed = false", "fed = true");
  await expect(summary(skulk)).toHaveText("3 of 4 tests passed");
  await skulk.button("Mark as a hand-in").click();
  await expect(summary(skulk)).toHaveText("0 of 4 tests passed");
  await expect(page.getByText("open the handout and paste the answer over it")).toBeVisible();

  // The gallery's own, as `skulk new exercise` writes it.
  const source = readFileSync(new URL("../../examples/exercise.skulk", import.meta.url), "utf8");
  await page.goto(`./${fragmentOf({ source })}`);
  await expect(skulk.button("Mark as a hand-in")).toBeVisible();
});
