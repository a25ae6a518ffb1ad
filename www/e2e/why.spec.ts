/** Hunts that a new user would go on, and the debugger's picture. */

import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { EXPLOSION } from "./support/domains.ts";
import { Network } from "./support/network.ts";
import { expect, Skulk, test } from "./support/skulk.ts";

const NEVER_HEALS = `world infiltration
level """
  ############
  #@..*.....>#
  ############
"""
rules { spy_health = 5 }
action patrol { when not detected  do wait(60) }
action heal(kit: Medkit) { do move_to(kit) }
selector root {
  patrol
  heal(kit) for kit: Medkit when health < 7
}
agent spy = htn root`;

const SPENDS_THE_FARE = `fact cash = 20
action buy_snack { do wait(9)  set cash -= 15 }
action taxi { when cash >= 10  do wait(9) }
action walk { do wait(9) }
selector root {
  sequence in_style { buy_snack  taxi }
  walk
}
agent npc = htn root`;

const answers = (page: Page) => page.getByRole("region", { name: "Answers" });
const findings = (page: Page) => page.getByRole("list", { name: "Findings" });
const node = (page: Page, name: RegExp, verdict?: string) =>
  new Network(new Skulk(page)).node(name, verdict);

test("the order of the branches is named only for the branch that is asked about", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write(NEVER_HEALS);
  await expect(skulk.runningStep).toHaveText("patrol");
  await skulk.button("Why?").click();
  const heal = node(page, /^heal/, "possible").first();
  await expect(heal).toBeVisible();
  await expect(answers(page)).not.toContainText("move it up");
  await heal.click();
  await expect(
    answers(page).getByText(/but patrol is written before it.*move it up/),
  ).toBeVisible();
});

test("answers name the editor's lines, also in the past and over errors", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write(SPENDS_THE_FARE);
  await expect(skulk.runningStep).toHaveText("walk");
  await skulk.seek(20);
  await skulk.replace("fact cash", "// one\n// two\nfact cash");
  await expect(skulk.button("Edit, tick 20")).toBeVisible();
  await skulk.seek(5);
  await skulk.button("Why?").click();
  await expect(findings(page).getByText("taxi on line 8 is a dead end")).toBeVisible();
  await expect(answers(page).getByText("This tick ran under an older source.")).toBeVisible();
  await skulk.replace("fact cash", "oops\nfact cash");
  await expect(findings(page).getByText("taxi on line 9 is a dead end")).toBeVisible();
  await skulk.replace("in_style", "grandly");
  await expect(findings(page)).toContainText("taxi on a line that has since been edited");
});

for (const width of [1280, 390]) {
  test(`closing the debugger gives the focus back, at ${width} px`, async ({ skulk, page }) => {
    await skulk.open();
    await skulk.button("Why?").click();
    await page.setViewportSize({ width, height: 800 });
    await expect(page.getByRole("tab", { name: "Why" })).toHaveCount(Number(width < 860));
    await skulk.button("Close the debugger").press("Enter");
    await expect(skulk.button("Why?")).toBeFocused();
  });
}

test("a step that fails on an earlier one: one click names both", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(SPENDS_THE_FARE);
  await expect(skulk.runningStep).toHaveText("walk");
  await skulk.button("Why?").click();
  await expect(findings(page)).toContainText(
    "taxi on line 6 is a dead end: cash >= 10 is false, as cash is 5. The earlier step buy_snack makes cash 5.",
  );
});

test.describe("with the debugger open", () => {
  test.beforeEach(async ({ skulk, page }) => {
    await skulk.open();
    await skulk.write(SPENDS_THE_FARE);
    await skulk.button("Why?").click();
    await expect(node(page, /^walk/, "running")).toBeVisible();
  });

  test("a click goes to the source, and the cursor lights up its node", async ({ skulk, page }) => {
    await node(page, /^taxi/).click();
    await expect(answers(page)).toContainText("Why not taxi?");
    await page.keyboard.press("Enter");
    await expect(skulk.domain).toBeFocused();
    await expect(page.locator(".cm-lineNumbers .cm-activeLineGutter")).toHaveText("6");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowUp");
    await expect(node(page, /^walk/)).toHaveAttribute("aria-selected", "true");
  });

  test("the gutter has the same verdicts", async ({ page }) => {
    await expect(page.locator(".verdict-gutter .verdict")).toHaveText(["✕", "▶︎", "✓"]);
    await expect(page.locator('.verdict-gutter [data-verdict="rejected"]')).toHaveAttribute(
      "title",
      /cash >= 10 is false/,
    );
  });

  test("the tree is walked, folded and zoomed from the keyboard", async ({ page }) => {
    await node(page, /^root/).focus();
    for (const key of ["Home", "ArrowDown"]) await page.keyboard.press(key);
    await expect(answers(page)).toContainText("Why not in_style?");
    await page.keyboard.press("ArrowLeft");
    await expect(node(page, /^taxi/)).toHaveCount(0);
    await page.keyboard.press("ArrowRight");
    const width = async () => (await node(page, /^taxi/).boundingBox())?.width ?? 0;
    const before = await width();
    await page.keyboard.press("+");
    await expect.poll(width).toBeGreaterThan(before * 1.2);
  });

  test("the search is stepped through, backtracking included", async ({ skulk, page }) => {
    const move = page.getByRole("status", { name: "Move" });
    await skulk.button("Step through the search").click();
    for (const text of ["Enter root", "Enter in_style", "Add buy_snack", "Reject taxi"]) {
      await expect(move).toContainText(text);
      await skulk.button("Next move").click();
    }
    await expect(move).toContainText("undoing in_style");
    await expect(node(page, /^buy_snack/, "abandoned")).toBeVisible();
    await expect(node(page, /^walk/, "untried")).toBeVisible();
  });

  test("a step shows the state that it predicts, and an edit is answered at once", async ({
    skulk,
    page,
  }) => {
    await skulk.replace("cash = 20", "cash = 40");
    await node(page, /^buy_snack/, "running").click();
    await expect(answers(page).getByRole("row")).toHaveText(["cash25by this step"]);
  });

  for (const colorScheme of ["light", "dark"] as const) {
    test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
      await page.emulateMedia({ colorScheme });
      await node(page, /^taxi/).click();
      await expect(answers(page)).toContainText("Why not taxi?");
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    });
  }
});

test("the answers are those of the tick on the timeline", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(`fact rested = false
action nap { when not rested  do wait(0.5)  set rested }
action work { do wait(600) }
selector root { nap  work }
agent npc = htn root`);
  await skulk.button("Play").click();
  await expect(skulk.runningStep).toHaveText("work");
  await skulk.button("Pause").click();
  await skulk.button("Why?").click();
  await node(page, /^nap/, "rejected").click();
  await expect(answers(page)).toContainText(
    "rested got this value on tick 15, when nap succeeded.",
  );
  await skulk.seek(5);
  await expect(answers(page)).toContainText("Why nap?");
});

test("the page says when a branch is skipped, and when a selector is asked again", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write(
    EXPLOSION.replace(
      "agent npc = htn count",
      `fact alarm = false
action dress { do wait(1)  set alarm }
action flee { do wait(5) }
action sleep { do wait(5) }
selector day { count  sequence { dress  selector rest { flee when not alarm  sleep } } }
agent npc = htn day`,
    ),
  );
  await expect(skulk.runningStep).toHaveText("dress");
  await expect(page.getByText(/count on line 6 ran out of search steps/)).toBeVisible();
  await skulk.button("Step").click();
  await skulk.button("Why?").click();
  await expect(answers(page).getByText(/will choose again when the plan reaches/)).toBeVisible();
});
