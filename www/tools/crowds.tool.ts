/** Crowds of 10,000, in this checkout and in the one that `BASELINE` names. The two take turns. */

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { crowdedForest, SECOND, WARM_UP, warmForest } from "./forest.ts";

const ANIMALS = 10_000;
const ROUNDS = 3;
const HERE = new URL("../../", import.meta.url);
const BASELINE = pathToFileURL(`${process.env.BASELINE}/`);
const PROGRAMS = {
  ours: `${process.env.PROGRAM}`,
  earlier: `${process.env.BASELINE}/target/release/skulk`,
};

interface Report {
  checksum: string;
  metrics: { plans: number };
}

/** The seconds of CPU that a run takes, summed over its threads, and its report. */
function run(program: string, ticks: number, ...flags: string[]): [number, Report] {
  // The last line that `times` prints is the child's user and system time.
  const script = [
    '"$@"; times',
    "sh",
    program,
    "run",
    "-",
    "--json",
    "--ticks",
    `${ticks}`,
    ...flags,
  ];
  const input = crowdedForest(BASELINE, ANIMALS);
  const [report = "", ...lines] = execFileSync("sh", ["-c", ...script], { input, encoding: "utf8" })
    .trim()
    .split("\n");
  const times = [...`${lines.at(-1)}`.matchAll(/(\d+)m([\d.]+)s/g)];
  const seconds = times.reduce(
    (sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest),
    0,
  );
  return [seconds, JSON.parse(report)];
}

/** Milliseconds for feeding and ticking, from the game benchmark's row with no budget. */
function game(checkout: URL): number {
  const env = { ...process.env, ...(checkout === BASELINE && { CARGO_TARGET_DIR: "target" }) };
  const bench = ["bench", "-q", "-p", "skulk-htn", "--bench", "crowd"];
  const table = execFileSync("cargo", bench, { cwd: checkout, env, encoding: "utf8" });
  const [, feeding, ticking] = table.match(/\| 10000 \| none \| ([\d.]+) ms \| ([\d.]+) ms/) ?? [];
  return Number(feeding) + Number(ticking);
}

/** Each one's least result. */
function race<const Works extends (() => number)[]>(works: Works): number[] {
  const rounds = Array.from({ length: ROUNDS }, () => works.map((work) => work()));
  return works.map((_, index) => Math.min(...rounds.map((round) => round[index] ?? Number.NaN)));
}

function printRow(work: string, unit: string, [earlier = 0, ours = 0]: number[]) {
  const cells = [earlier, ours].map((value) => `${value.toFixed(2)} ${unit}`);
  console.log(`| ${work} | ${cells.join(" | ")} | ${(earlier / ours).toFixed(1)}× |`);
}

test("crowds beside an earlier release", async () => {
  test.setTimeout(0);
  console.log(
    "\n| 10,000 agents | interpreted (baseline) | compiled | speed |\n| --- | --- | --- | --- |",
  );
  const checksums = new Set<string>();
  const plans: number[] = [];
  function whole(program: string, ...flags: string[]): number {
    const [seconds, { checksum, metrics }] = run(program, 2 * WARM_UP, ...flags);
    if (program === PROGRAMS.ours) checksums.add(checksum);
    plans.push(metrics.plans);
    return seconds;
  }
  const [earlier = 0, ours = 0, alone = 0, earlierStart = 0, aloneStart = 0] = race([
    () => whole(PROGRAMS.earlier),
    () => whole(PROGRAMS.ours),
    () => whole(PROGRAMS.ours, "--threads", "1"),
    () => run(PROGRAMS.earlier, WARM_UP)[0],
    () => run(PROGRAMS.ours, WARM_UP, "--threads", "1")[0],
  ]);
  expect(checksums.size, "any number of threads gives the same run").toBe(1);
  // Corrections since the earlier release make its run differ a little.
  expect(Math.max(...plans) / Math.min(...plans), "all do the same work").toBeLessThan(1.01);
  const ticks = [earlier - earlierStart, alone - aloneStart].map(
    (seconds) => (1000 * seconds) / WARM_UP,
  );
  printRow("a tick of the forest, on one core", "ms", ticks);
  printRow("`skulk run` for two minutes, on all cores, in CPU time", "s", [earlier, ours]);

  const forests = [await warmForest(BASELINE, ANIMALS), await warmForest(HERE, ANIMALS)];
  const totals = [0, 0];
  for (let second = 0; second < 60; second++) {
    forests.forEach(({ tick }, side) => {
      totals[side] = Array.from({ length: SECOND }, tick).reduce(
        (sum, time) => sum + time,
        totals[side] ?? 0,
      );
    });
  }
  printRow(
    "a tick of the forest in wasm, with a timeline",
    "ms",
    totals.map((total) => total / 60 / SECOND),
  );
  printRow(
    "feeding and ticking guards in a game",
    "ms",
    race([() => game(BASELINE), () => game(HERE)]),
  );
});
