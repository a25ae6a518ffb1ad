import type { Worker } from "@playwright/test";
import { ERRAND } from "./support/domains.ts";
import { expect, test } from "./support/skulk.ts";

const DEATHS: Record<string, (worker: Worker) => Promise<unknown>> = {
  throws: (worker) =>
    worker.evaluate(() => {
      self.onmessage = () => {
        throw new Error("out of memory");
      };
    }),
  hangs: (worker) =>
    worker.evaluate(() => {
      self.onmessage = () => {
        for (;;);
      };
    }),
  vanishes: (worker) => worker.evaluate(() => void setTimeout(() => self.close())),
};

for (const [how, kill] of Object.entries(DEATHS)) {
  test(`a Worker that ${how} is replaced with nothing lost`, async ({ skulk, page }) => {
    await skulk.open();
    await skulk.write(ERRAND);
    await skulk.seek(40);
    await skulk.replace("cash >= 15", "cash >= 1");
    await expect(skulk.runningStep).toHaveText("taxi(shop)");

    // The lean engine is about to go in any case.
    await expect
      .poll(() => page.workers().map((worker) => worker.url()))
      .toEqual([expect.stringContaining("full")]);
    const [worker] = page.workers();
    if (!worker) throw new Error("the engine is not in a Worker");
    const closed = worker.waitForEvent("close", { timeout: 0 });
    await kill(worker);
    if (how === "vanishes") await closed;
    await skulk.button("Step").click();
    await closed;

    await skulk.expectTick(41);
    await expect(skulk.runningStep).toHaveText("taxi(shop)");
    await expect(skulk.fact("at")).toHaveText("park");
    await skulk.seek(10);
    await expect(skulk.runningStep).toHaveText("walk(park)");
  });
}

test("a source that kills every Worker is given up, and the next edit runs", async ({
  skulk,
  page,
}) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message: { source?: string }) {
      // The engine throws on a source that is not text.
      postMessage.call(this, message.source?.includes("lethal") ? { kind: "edit" } : message);
    };
  });
  await skulk.open();
  await skulk.write(ERRAND);
  await expect(skulk.runningStep).toHaveText("walk(park)");
  await skulk.write(`${ERRAND}// lethal`);
  await expect(page.getByText(/stops the engine.*last good domain/)).toBeVisible();
  await skulk.button("Step").click();
  await skulk.expectTick(1);

  await skulk.write(ERRAND.replace("cash = 10", "cash = 20"));
  await expect(skulk.runningStep).toHaveText("taxi(shop)");
  await expect(page.getByText("stops the engine")).toBeHidden();
});

for (const [part, pattern] of [
  ["wasm", "**/lean_bg*.wasm"],
  ["Worker", "**/worker*.js"],
] as const) {
  test(`if the engine's ${part} cannot load the page says so, and can try again`, async ({
    skulk,
    page,
  }) => {
    await page.context().route(pattern, (route) => route.fulfill({ status: 404 }));
    await page.goto("./");
    await expect(page.getByRole("alert")).toContainText("engine could not start");
    await page.context().unroute(pattern);
    await skulk.button("Try again").click();
    await expect(skulk.runningStep).toHaveCount(1);
  });
}

test("without WebAssembly the page says so, and still shows the draft", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(ERRAND);
  await page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("no WebAssembly");
  await expect(skulk.domain).toContainText("type Place");
});

test("if the page's own script cannot load, it says so", async ({ page }) => {
  await page.route("**/index*.js", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByRole("status")).toContainText("could not load its script");
});

test("without WebGL it says so, and all but the canvas works", async ({ skulk, page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await skulk.open();
  await expect(page.getByText(/WebGL/)).toBeVisible();
  const before = await skulk.description();
  await skulk.seek(60);
  expect(await skulk.description()).not.toBe(before);
  await expect(page.locator(".text-view")).toBeHidden();
  await skulk.button("Text view").click();
  await expect(page.locator(".text-view")).toContainText(/spy/i, { useInnerText: true });
  await skulk.write(ERRAND);
  await expect(skulk.runningStep).toHaveText("walk(park)");
});
