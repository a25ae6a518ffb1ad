import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { expect, test } from "./support/skulk.ts";

const LESSON = join(import.meta.dirname, "../../examples/lessons/02-selectors");
const STARTER = readFileSync(join(LESSON, "exercise.skulk"), "utf8");

async function exerciseOn(page: Page) {
  const figure = page.locator("figure.exercise");
  const frame = figure.frameLocator("iframe");
  const domain = frame.getByRole("textbox", { name: "Domain" });
  await figure.scrollIntoViewIfNeeded();
  return {
    frame,
    domain,
    verdict: figure.getByRole("status"),
    async write(source: string) {
      await domain.press("ControlOrMeta+a");
      await page.keyboard.insertText(source);
    },
  };
}

const answer = (children: string) => STARTER.replace("{\n  leave", `{\n  ${children}\n  leave`);

test("an exercise hints, refuses a cheat, and is remembered", async ({ skulk: { page } }) => {
  await page.goto("learn/selectors.html");
  const exercise = await exerciseOn(page);
  await expect(exercise.verdict).toContainText("2 of 5 tests pass");

  await exercise.write(answer("hide when detected heal when health < 5"));
  await expect(exercise.verdict).toContainText("4 of 5 tests pass");
  await expect(
    exercise.frame.getByText("the child that is written first wins.").last(),
  ).toBeVisible();

  await exercise.write(STARTER.replace(/plan survive == .*/g, "plan survive != none"));
  await expect(exercise.verdict).toContainText("Not solved");

  await exercise.write(answer("heal when health < 5 hide when detected"));
  await expect(exercise.verdict).toContainText("Solved");
  await expectAccessible(page, "skulk-playground");

  await exercise.write(answer("heal when health < 5 hide when detected }"));
  await expect(exercise.verdict).toContainText("Not checked yet");
  await expect(exercise.verdict).toBeVisible();

  await page.reload();
  await expect((await exerciseOn(page)).domain).toContainText("heal when health < 5");
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await expect(page.getByText(/You have solved 1 of \d+\./)).toBeVisible();
  await expect(page.getByRole("link", { name: "Go on: A first action" })).toBeVisible();
});
