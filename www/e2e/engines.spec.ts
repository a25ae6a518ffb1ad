/** The lean engine of the first load, and the full one that takes over from it. */

import type { Page } from "@playwright/test";
import { ERRAND } from "./support/domains.ts";
import { expect, test } from "./support/skulk.ts";

const FULL = "**/engine_bg*.wasm";

const workers = (page: Page) =>
  page.workers().map((worker) => worker.url().match(/lean|full/)?.[0]);

async function holdFullEngine(page: Page): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.context().route(FULL, (route) => released.then(() => route.continue()));
  return release;
}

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
  await skulk.gallery.selectOption("spy-tree");
  await expect(page.getByText("Waiting for the part of the engine")).toBeVisible();
  release();
  await expect(skulk.runningStep).toBeVisible();
  await skulk.seek(30);
  expect(workers(page)).toEqual(["full"]);
});

for (const [part, pattern] of [
  ["wasm", FULL],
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
