/** What a tick of the forest costs in wasm, as crate/session/benches/forest.rs has natively. */

import { test } from "@playwright/test";
import { SECOND, warmForest } from "./forest.ts";

/** Animals, and the seconds that are timed. */
const RUNS = [
  [120, 300],
  [1_000, 60],
  [10_000, 30],
] as const;

test("the forest in wasm", async () => {
  test.setTimeout(0);
  console.log(`\nThe forest with a timeline, in wasm, in Node ${process.version}.\n`);
  console.log("| animals | mean tick | worst tick | real time | for each animal | wasm memory |");
  console.log("| --- | --- | --- | --- | --- | --- |");
  for (const [animals, seconds] of RUNS) {
    const { tick, memory } = await warmForest(new URL("../../", import.meta.url), animals);
    const times = Array.from({ length: seconds * SECOND }, tick);
    const mean = times.reduce((sum, time) => sum + time) / times.length;
    const cells = [
      animals,
      `${mean.toFixed(3)} ms`,
      `${Math.max(...times).toFixed(1)} ms`,
      `${(1000 / SECOND / mean).toFixed(1)}×`,
      `${Math.round((mean * 1e6) / animals)} ns`,
      `${(memory.buffer.byteLength / 1e6).toFixed(1)} MB`,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
});
