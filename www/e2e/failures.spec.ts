import type { Worker } from "@playwright/test";
import { ERRAND } from "./support/domains.ts";
import { fragmentOf } from "./support/links.ts";
import { BUILDING } from "./support/map.ts";
import { expectInSight } from "./support/reach.ts";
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

test("offline, a part that cannot be fetched says so, and comes with the network", async ({
  skulk,
  page,
}) => {
  const part = (role: "region" | "dialog", name: string) =>
    page.getByRole(role, { name, exact: true });
  const trouble = page.getByRole("alert").filter({ hasText: "could not be loaded" });
  // A link starts on the full engine, so that only the page's own parts are left to fetch.
  await page.goto(`./${fragmentOf({ source: BUILDING })}`);
  await expect(skulk.world).toHaveAttribute("data-drawn");

  await page.context().setOffline(true);
  for (const name of ["What did my edit change?", "Breakpoints"]) {
    await skulk.button(name).click();
    await expectInSight(trouble);
  }
  await skulk.button("Step").click();
  await skulk.expectTick(1);
  await page.context().setOffline(false);
  await expectInSight(part("region", "Breakpoints").getByRole("combobox"));

  // A server that is down, of which the browser gives no sign.
  for (const [name, shown] of [
    ["Why?", part("region", "Answers")],
    ["Paint", page.getByRole("radio").first()],
    ["Share", page.getByRole("dialog")],
    ["Arena", page.getByRole("dialog")],
  ] as const) {
    await page.route("**/assets/*", (route) => route.abort());
    await skulk.button(name).click();
    await expectInSight(trouble);
    await page.unroute("**/assets/*");
    await skulk.button("Try again").click();
    await expectInSight(shown);
    await page.keyboard.press("Escape");
  }
});

test("if the viewer cannot be fetched, the world can try again", async ({ skulk, page }) => {
  await page.route("**/viewer_bg*.wasm", (route) => route.abort());
  await skulk.open();
  await expectInSight(page.getByText("The world cannot be drawn"));
  await page.unroute("**/viewer_bg*.wasm");
  await skulk.button("Try again").click();
  await expect(skulk.world).toHaveAttribute("data-drawn");
});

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
