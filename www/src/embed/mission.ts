/**
 * Runs a mission's hidden variations on the reader's text. The frame fetches them from its own site,
 * by name, so no host can supply hidden items, and none reach the editor or a link.
 */

import { createStore } from "zustand/vanilla";
import type { TestResult } from "../../pkg/engine.js";
import { resultOf, runJob } from "../engine/jobs.ts";
import { reasonOf } from "../engine/reason.ts";
import { resultsOf } from "../features/tests/results.ts";
import type { Report } from "../features/tests/state.ts";
import type { Playground } from "../state/playground.ts";
import type { ReadonlyStore } from "../state/store.ts";
import { sitePage } from "../ui/site.ts";
import { missionAddress } from "./missionAddress.ts";

export interface Mission {
  /** One has no result until the mission's first test passes. */
  variations: { name: string; result?: TestResult }[];
  /** The visible tests, and then the variations that have run. */
  report?: Report;
  /** Why the variations could not be run. There is then no new report. */
  trouble?: string;
  retry(): void;
}

export function followMission(playground: Playground, name: string): ReadonlyStore<Mission> {
  const results = resultsOf(playground);
  const mission = createStore<Mission>(() => ({ variations: [], retry: check }));
  let whole: string | undefined;
  let pass: AbortController | undefined;

  async function check() {
    const { report } = results.getState();
    pass?.abort();
    pass = new AbortController();
    const { signal } = pass;
    if (!report) return;
    try {
      whole ??= await fetchMission(name);
      const variations = await tryVariations(whole, report, signal);
      if (signal.aborted || playground.store.getState().source !== report.source) return;
      const tests = [...report.tests, ...variations.flatMap(({ result }) => result ?? [])];
      const passed = tests.every((test) => test.passed);
      mission.setState({ variations, report: { ...report, tests, passed }, trouble: undefined });
    } catch (error) {
      if (!signal.aborted) mission.setState({ trouble: reasonOf(error) });
    }
  }

  results.subscribe(({ report }, previous) => report !== previous.report && void check());
  return mission;
}

async function fetchMission(name: string): Promise<string> {
  const address = sitePage(missionAddress(name));
  const response = address ? await fetch(address) : undefined;
  if (!response?.ok) throw new Error("their file could not be fetched");
  return response.text();
}

async function tryVariations(whole: string, { source, tests }: Report, signal: AbortSignal) {
  const all = resultOf(await runJob("listTests", [whole], signal));
  const hidden = [...all.entries()].filter(([, test]) => test.hidden);
  // A host may answer for a missing file with a page, and that must not count as a pass.
  if (hidden.length === 0) throw new Error("the site has no such mission");
  const run = async (index: number) =>
    resultOf(await runJob("markTest", [whole, source, index], signal));
  return Promise.all(
    hidden.map(async ([index, { name }]) => ({
      name,
      result: tests[0]?.passed ? await run(index) : undefined,
    })),
  );
}
