import { expect, test } from "vitest";
import type { Contest } from "../../../pkg/engine.js";
import type { runJob } from "../../engine/jobs.ts";
import { holdContest, MAX_RUNS, type Progress } from "./contest.ts";

const FILE = { name: "spy", text: "" };
const CONTEST: Contest = {
  files: [FILE, FILE, FILE],
  levels: [],
  rules: [],
  seeds: "",
  seconds: 1,
};

/** An engine whose trials are their own numbers, and whose batches come back out of order. */
async function hold(runs: number, workers: number, atRun?: [number, "cancel" | "crash"]) {
  const cancelling = new AbortController();
  const progress: Partial<Progress> = {};
  async function fake(name: string, [, from, to]: [Contest, number, number]) {
    const done = (value: unknown) => ({ status: "done", value });
    if (name === "arenaAdmission") return done({ runs, refusals: [] });
    if (name === "arenaStandings") return done({});
    for (let turn = (from * 7) % 5; turn > 0; turn--) await Promise.resolve();
    if (atRun && from <= atRun[0] && atRun[0] < to) {
      if (atRun[1] === "crash") return { status: "failed", reason: "out of memory" };
      cancelling.abort();
      return { status: "cancelled" };
    }
    return done(Array.from({ length: to - from }, (_, index) => from + index));
  }
  const crew = { runJob: fake as unknown as typeof runJob, workers };
  await holdContest(CONTEST, crew, cancelling.signal, (news) => Object.assign(progress, news));
  return progress;
}

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

test.each([1, 2, 7, 16])("%i Workers give every run once, in order", async (workers) => {
  const { status, done, results } = await hold(300, workers);
  expect([status, done, results?.trials]).toEqual(["finished", 300, upTo(300)]);
});

test("a cancel keeps the seeds that every file has run", async () => {
  const { status, results, refusals } = await hold(300, 1, [31, "cancel"]);
  expect([status, results?.trials, refusals]).toEqual(["stopped", upTo(30), []]);
});

test("a Worker's death stops the others, and is told", async () => {
  const { status, done = 0, refusals } = await hold(3000, 4, [31, "crash"]);
  expect([status, refusals?.[0]?.message]).toEqual(["stopped", "out of memory"]);
  expect(done).toBeLessThan(3000);
});

test("too many runs are refused, and earlier results are left alone", async () => {
  const progress = await hold(MAX_RUNS + 1, 1);
  expect(progress.refusals?.[0]?.message).toContain("20,001 runs");
  expect(progress).not.toHaveProperty("results");
});
