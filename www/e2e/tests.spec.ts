import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { ERRAND } from "./support/domains.ts";
import { contentsOf } from "./support/links.ts";
import { expect, test } from "./support/skulk.ts";

const EXERCISE = `world infiltration
agent spy = htn leave
action go(to: Thing) { do move_to(to) }
action rest { do wait(1) }

editable selector leave {
  rest
}

test "has a <b>plan</b>" points 0.5 { plan != none }
hidden test "crosses a secret room" points 2 {
  level """
    #######
    #@...>#
    #######
  """
  run seed 7 for 3 seconds
  expect escaped
  hint "Try \`go\`."
}
`;

const summary = (page: Page) => page.getByRole("status", { name: "Test results" });
const rows = (page: Page) => page.getByRole("list", { name: "Tests" }).getByRole("listitem");

test("tests follow edits, and a failed run opens at its seed and tick beside the draft", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write(EXERCISE);
  await expect(summary(page)).toHaveText("1 of 2 tests passed");
  await expect(skulk.domain).toBeFocused();
  await expect(page.getByText("0.5 of 2.5 points")).toBeVisible();
  await expect(rows(page)).toContainText(["passed: has a <b>plan</b>", "Hint: Try go."]);
  await expect(page.locator(".editable-item")).toHaveText([
    "editable selector leave {",
    "rest",
    "}",
  ]);
  expect(
    (await new AxeBuilder({ page }).include(".pane:has(.tests)").analyze()).violations,
  ).toEqual([]);

  await skulk.button("Go to line 18").click();
  await expect(page.locator(".failing-line")).toHaveText("expect escaped");
  const draft = await skulk.title.innerText();
  await skulk.button("Open the run: seed 7, tick 90").click();
  await expect(page.getByText("This is the run that failed")).toBeVisible();
  await skulk.expectTick(90);
  await expect(page.getByRole("spinbutton", { name: "Seed" })).toHaveValue("7");
  await expect(skulk.title).toHaveText(draft);
  await expect(page.getByText("A replay of another version is running")).toBeVisible();

  await skulk.replace("  rest", "  go(way) for way: Exi");
  await expect(summary(page)).toContainText("once the errors are fixed");
  await page.keyboard.insertText("t rest");
  await expect(summary(page)).toHaveText("All 2 tests passed");
  await expect(page.getByText("Live: each edit takes over")).toBeVisible();
});

test("Share leaves hidden tests out unless asked", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(EXERCISE);
  const { source } = contentsOf(await skulk.share());
  expect(source).toContain("has a <b>plan</b>");
  expect(source).not.toContain("secret");
  await page.getByRole("checkbox", { name: "Include the hidden tests" }).check();
  const link = page.getByRole("textbox", { name: "Link" });
  await expect.poll(async () => contentsOf(await link.inputValue()).source).toBe(EXERCISE);
});

test("a test that takes long holds up neither edits nor the next results", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write(ERRAND);
  await skulk.button("Tests").click();
  await skulk.button("Add a test").click();
  await expect(summary(page)).toHaveText("The test passed");

  const head = "world infiltration\nlevel generated(rooms: 9, guards: 9)\nagent spy = htn idle\n";
  await skulk.write(
    `${head}action idle { do wait(1) }\ntest "long" { run seeds 1..1000 expect ticks > 0 }`,
  );
  await expect(rows(page)).toContainText(["waiting: long"]);
  await skulk.write(`${ERRAND}\ntest "short" { plan == none }`);
  await expect(skulk.runningStep).toHaveText("walk(park)");
  await expect(summary(page)).toHaveText("0 of 1 test passed");
});
