/** What a seek costs and what a history holds in wasm, as crate/session/benches/history.rs has natively. */

import { readFileSync } from "node:fs";
import { test } from "@playwright/test";
import type * as Engine from "../pkg/engine.js";
import { quantile } from "./keystrokes.ts";

const SOURCE = readFileSync(
  new URL("../../crate/session/benches/history.skulk", import.meta.url),
  "utf8",
);
const SECOND = 30;
const SEEKS = 200;
const REPLAYS = 3;
/** Minutes, and the seconds between edits. */
const RUNS = [
  [10, 600],
  [10, 10],
  [60, 10],
  [60, 1],
] as const;

/** The median and the worst time of a visit to ticks all over a run. */
function timed(visits: number, ticks: number, visit: (tick: number) => void): string {
  const times = Array.from({ length: visits }, (_, index) => {
    const start = performance.now();
    visit(Math.floor(((2 * ((index * 67) % visits) + 1) * ticks) / (2 * visits)));
    return performance.now() - start;
  });
  return `${quantile(times, 0.5).toFixed(1)} ms (${Math.max(...times).toFixed(1)})`;
}

test("seeks and history in wasm", async () => {
  test.setTimeout(0);
  const module = readFileSync(new URL("../pkg/engine_bg.wasm", import.meta.url));
  const head = [
    `\nwasm, in Node ${process.version}. Median (worst).\n`,
    "| run | edits | replay from tick 0 (baseline) | seek | wasm memory |",
    "| --- | --- | --- | --- | --- |",
  ];
  console.log(head.join("\n"));
  for (const [minutes, seconds] of RUNS) {
    // An instance of its own, since wasm memory never shrinks.
    const url = new URL(`../pkg/engine.js?${minutes}-${seconds}`, import.meta.url);
    const { initSync, Session }: typeof Engine = await import(url.href);
    const { memory } = initSync({ module });
    const [session, ticks] = [new Session(1), minutes * 60 * SECOND];
    session.load(SOURCE);
    for (let tick = seconds * SECOND; tick < ticks; tick += seconds * SECOND) {
      session.seek(tick);
      session.edit(SOURCE.replace("patience = 0", `patience = ${tick}`));
    }
    session.seek(ticks);
    if (session.view()?.tick !== ticks) throw new Error("the run ended early");

    const seek = timed(SEEKS, ticks, (tick) => session.seek(tick));
    const size = `${(memory.buffer.byteLength / 1e6).toFixed(1)} MB`;
    const journal = session.journal();
    const restore = (tick: number) => Session.restore(journal, tick)?.free();
    // Replaying an hour would take most of the benchmark's time.
    const replay = minutes > 10 ? "not timed" : timed(REPLAYS, ticks, restore);
    console.log(`| ${minutes} min | ${journal.inputs.length} | ${replay} | ${seek} | ${size} |`);
  }
});
