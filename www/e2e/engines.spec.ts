/** The lean engine of the first load, and the full one that takes over from it. */

import type { Page } from "@playwright/test";
import { ERRAND } from "./support/domains.ts";
import { FULL_ENGINE, holdFullEngine } from "./support/first-load.ts";
import { expect, test } from "./support/skulk.ts";

const workers = (page: Page) =>
  page.workers().map((worker) => worker.url().match(/lean|full/)?.[0]);

test("the first frame needs only the lean engine, and the full one follows unasked", async ({
  skulk,
  page,
}) => {
  const release = await holdFullEngine(page);
  await skulk.open();
  await expect(skulk.world).toHaveAttribute("data-drawn");
  await skulk.button("Play").click();
  await expect.poll(() => skulk.tick()).toBeGreaterThan(10);
  await skulk.seek(10);
  const before = await skulk.description();
  expect(workers(page)).toEqual(["lean"]);

  release();
  await expect.poll(() => workers(page)).toEqual(["full"]);
  await expect(page.locator(".verdict-gutter .verdict").first()).toBeVisible();
  expect([await skulk.tick(), await skulk.description()]).toEqual([10, before]);
});

test("edits go on while the full engine is fetched, and it takes the run over", async ({
  skulk,
  page,
}) => {
  const release = await holdFullEngine(page);
  await skulk.open();
  await skulk.button("Why?").click();
  await skulk.write(ERRAND);
  await skulk.seek(40);
  await skulk.replace("cash >= 15", "cash >= 1");
  await expect(skulk.runningStep).toHaveText("taxi(shop)");
  expect(workers(page)).toEqual(["lean"]);

  release();
  await expect(page.locator(".verdict-gutter .verdict").first()).toBeVisible();
  await expect.poll(() => workers(page)).toEqual(["full"]);
  await skulk.expectTick(40);
  await skulk.seek(10);
  await expect(skulk.runningStep).toHaveText("walk(park)");
});

test("a brain that only the full engine has waits for it, and then runs", async ({
  skulk,
  page,
}) => {
  const release = await holdFullEngine(page);
  await skulk.open();
  await skulk.choose("spy-tree");
  await expect(page.getByText("Waiting for the part of the engine")).toBeVisible();
  release();
  await expect(skulk.runningStep).toBeVisible();
  await skulk.seek(30);
  expect(workers(page)).toEqual(["full"]);
});

for (const [part, pattern] of [
  ["wasm", FULL_ENGINE],
  ["Worker", "**/worker-full*.js"],
] as const) {
  test(`without the full engine's ${part} the run goes on, and a retry mends it`, async ({
    skulk,
    page,
  }) => {
    await page.context().route(pattern, (route) => route.fulfill({ status: 404 }));
    await skulk.open();
    await skulk.button("Step").click();
    await skulk.button("Why?").click();
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
    await skulk.button("Step").click();
    await skulk.expectTick(2);

    await page.context().unroute(pattern);
    await skulk.button("Try again").click();
    await expect(page.locator(".verdict-gutter .verdict").first()).toBeVisible();
    await skulk.expectTick(2);
  });
}

test.describe("the editor's help, when it is wanted before the full engine is there", () => {
  const SOURCE = `// Where the agent is.
fact at = 0
action walk { do wait(9)  set at = 1 }
agent npc = htn walk
`;
  let release = () => {};

  test.beforeEach(async ({ skulk, page }) => {
    release = await holdFullEngine(page);
    await skulk.open();
    await skulk.write(SOURCE);
    await expect(skulk.steps).toHaveText(["walk"]);
  });

  test("a command says that it waits, and is then carried out", async ({ skulk, page }) => {
    const waiting = page.getByText("Waiting for the rest of the engine…");
    await skulk.find("set at");
    await page.keyboard.press("ControlOrMeta+i");
    await expect(waiting).toBeVisible();
    release();
    await expect(page.locator(".meaning")).toContainText("Where the agent is.");
    await expect(waiting).toBeHidden();
  });

  test("brackets close at once, and the last word is then completed", async ({ skulk, page }) => {
    await page.keyboard.type("sequence errand {wal", { delay: 150 });
    await expect(skulk.domain).toContainText("sequence errand {wal}");
    await expect(skulk.problems).toBeVisible();
    expect(workers(page)).toEqual(["lean"]);
    release();
    await expect(page.getByRole("listbox").getByRole("option").first()).toContainText("walk");
  });

  test("the word under the pointer is then explained", async ({ page }) => {
    await page.locator(".token-operator").hover();
    // Longer than the editor waits before it asks.
    await page.waitForTimeout(1_000);
    release();
    await expect(page.locator(".meaning")).toContainText("Takes this many seconds");
  });

  test("a problem shows at once, and then gets its fix", async ({ skulk, page }) => {
    await page.keyboard.insertText("sequence errand { walk when rested }");
    await expect(skulk.problems).toContainText("rested");
    await page.waitForTimeout(1_000);
    release();
    await skulk.button("Declare fact rested = false").click();
    await expect(skulk.fact("rested")).toHaveText("false");
  });
});

test("without the full engine typing raises no alert, but a command does", async ({
  skulk,
  page,
}) => {
  await page.context().route(FULL_ENGINE, (route) => route.fulfill({ status: 404 }));
  await skulk.open();
  await skulk.write(ERRAND);
  await page.keyboard.type("\nsequence more { nothing", { delay: 150 });
  await expect(skulk.problems).toContainText("nothing");
  await page.waitForTimeout(1_000);
  await expect(page.getByRole("alert")).toBeHidden();
  await page.keyboard.press("Alt+Enter");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");

  await page.context().unroute(FULL_ENGINE);
  await skulk.button("Try again").click();
  await expect(page.getByRole("menuitem").first()).toContainText("nothing");
});
