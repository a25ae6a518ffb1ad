import { expectAccessible } from "./support/axe.ts";
import { expect, test } from "./support/skulk.ts";

test("a mission runs its hidden variations, and its pars are remembered", async ({
  skulk: { page },
}) => {
  await page.goto("learn/missions/fire-drill.html");
  const figure = page.locator("figure.mission");
  const [frame, verdict] = [figure.frameLocator("iframe"), figure.getByRole("status")];
  await figure.scrollIntoViewIfNeeded();
  await expect(verdict).toContainText("The variations run once the first test passes");
  const sourceNow = () =>
    figure.locator("skulk-playground").evaluate((it) => String(Reflect.get(it, "source")));
  const starter = await sourceNow();
  async function answer(step: string) {
    await frame.getByRole("textbox", { name: "Domain" }).press("ControlOrMeta+a");
    await page.keyboard.insertText(starter.replace("walk(exit_1)", step));
  }

  // A fixed route meets every par on the level in sight.
  await answer("sneak(exit_2)");
  await expect(verdict).toContainText("fails 3 of the 3 variations");
  await expect(frame.getByText("All 4 tests passed")).toBeVisible();
  await expect(figure.locator(".met")).toHaveCount(0);
  await frame.getByRole("button", { name: "Watch “a spiral”" }).click();
  await expect(frame.getByText("A replay of another version is running")).toBeVisible();
  await expect(frame.getByRole("listitem").filter({ hasText: "(showing)" })).toHaveText(/a spiral/);
  await expect(frame.getByRole("button", { name: "Hand in" })).toHaveCount(0);
  expect(await sourceNow()).not.toMatch(/hidden|spiral/);

  await answer("walk(way) for way: Exit by route(me, way)");
  await expect(verdict).toHaveText("Mission done. This brain is over par for damage.");
  await expectAccessible(page, "skulk-playground");

  await page.getByRole("link", { name: "Learn", exact: true }).click();
  const card = page.getByRole("list", { name: "Missions" }).getByRole("link").first();
  await expect(card.locator(".met")).toHaveText(["time", "size"]);
  await expect(page.getByRole("link", { name: "Go on: One fuse" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Start the first lesson" })).toBeVisible();
});

test("the teacher's guide leads to the grading page", async ({ skulk: { page } }) => {
  await page.goto("docs/teaching.html");
  await page.getByRole("link", { name: "grading page", exact: true }).first().click();
  await expect(page).toHaveURL(/\/grade\/$|\?grade/);
  await expect(page.getByText("Hand-ins").first()).toBeVisible();
});
