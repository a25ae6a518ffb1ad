/** What a tick of the forest costs in wasm, as crate/session/benches/forest.rs has natively. */

import { readFileSync } from "node:fs";
import { test } from "@playwright/test";
import type * as Engine from "../pkg/engine.js";

const FOREST = readFileSync(new URL("../../examples/forest.skulk", import.meta.url), "utf8");
const SECOND = 30;
const WARM_UP = 60 * SECOND;
/** Animals, and the seconds that are timed. */
const RUNS = [
  [120, 300],
  [1_000, 60],
  [10_000, 30],
] as const;

test("the forest in wasm", async () => {
  test.setTimeout(0);
  const module = readFileSync(new URL("../pkg/engine_bg.wasm", import.meta.url));
  console.log(`\nThe forest with a timeline, in wasm, in Node ${process.version}.\n`);
  console.log("| animals | mean tick | worst tick | real time | for each animal | wasm memory |");
  console.log("| --- | --- | --- | --- | --- | --- |");
  for (const [animals, seconds] of RUNS) {
    // An instance of its own, since wasm memory never shrinks.
    const url = new URL(`../pkg/engine.js?forest-${animals}`, import.meta.url);
    const { initSync, Session }: typeof Engine = await import(url.href);
    const { memory } = initSync({ module });
    const [session, foxes] = [new Session(1), Math.floor(animals / 6)];
    const rules = `fixed_population = true rabbits = ${animals - foxes} foxes = ${foxes}`;
    session.load(`${FOREST}\nrules { ${rules} }`);
    const times = Array.from({ length: WARM_UP + seconds * SECOND }, () => {
      const start = performance.now();
      session.advance(1);
      return performance.now() - start;
    }).slice(WARM_UP);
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
