/** How fast a learner trains in wasm, and how soon the page shows that it has. */

import { readFileSync } from "node:fs";
import { expect, test } from "../e2e/support/skulk.ts";
import * as engine from "../pkg/engine.js";

const SOURCE = readFileSync(new URL("../../examples/learn-survive.skulk", import.meta.url), "utf8");
const UPDATES = 100;

test("learning in wasm", () => {
  engine.initSync({ module: readFileSync(new URL("../pkg/engine_bg.wasm", import.meta.url)) });
  engine.trainBegin(SOURCE, "rabbit", 1, []);
  const start = process.cpuUsage();
  const last = Array.from({ length: UPDATES }, () => engine.trainOn()).at(-1);
  const { user, system } = process.cpuUsage(start);
  const rate = last && "Ok" in last ? (1e6 * last.Ok.steps) / (user + system) : 0;
  console.log(`\nIn wasm, in Node ${process.version}: ${Math.round(rate)} decisions a CPU-second.`);
});

test("learning on the page", async ({ skulk, page }) => {
  test.setTimeout(0);
  await skulk.open();
  const seconds: string[] = [];
  for (const seed of [1, 2, 3, 4, 5]) {
    await skulk.choose("learn-survive");
    await page.getByLabel("Seed", { exact: true }).fill(String(seed));
    await page.keyboard.press("Enter");
    await skulk.button("Train").click();
    const start = performance.now();
    await skulk.button("Play").click();
    await expect(page.getByText(/(1\.[6-9]|2\.\d)× untrained/)).toBeVisible({ timeout: 120_000 });
    seconds.push(((performance.now() - start) / 1000).toFixed(1));
    await skulk.button("Pause").click();
    await skulk.choose("sandbox");
  }
  console.log(`\nSeconds from Train until the page shows 1.6×, by seed: ${seconds.join(", ")}.`);
});
