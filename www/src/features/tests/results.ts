/** Runs a source's tests after each edit, on Workers of their own, so that typing never waits. */

import { useStore } from "zustand";
import { createStore, type StoreApi } from "zustand/vanilla";
import type { Outline, TestResult } from "../../../pkg/engine.js";
import { usePlayground } from "../../state/context.ts";
import { perPlayground } from "../../state/perPlayground.ts";
import type { Playground } from "../../state/playground.ts";
import { countErrors } from "../../state/store.ts";

/** A test's result, and the source that it is about. */
export interface Verdict extends TestResult {
  source: string;
}

export interface Report {
  source: string;
  /** Whether there are tests, and all of them passed. */
  passed: boolean;
  tests: TestResult[];
  /** Present if the source passes its own tests but not the exercise's, which `tests` then are. */
  objections?: string[];
}

export interface Results {
  /** The tests and the editable items of a source, which may be behind the editor's. */
  outline?: Outline & { source: string };
  /** One for each test of the outline. An old one stays until the new one is in. */
  verdicts: (Verdict | undefined)[];
  /** Of the last source whose tests all ran. */
  report?: Report;
  /** Why the tests could not be run. */
  trouble?: string;
  /** What the reader was given. If that is an exercise, a pass must also be one by its marking. */
  exercise?: string;
  /** Unset until the file has had a test, or the person has chosen. */
  isShown?: boolean;
  retry(): void;
}

/** The lull in typing after which tests run, in ms. */
const LULL = 300;

/** Tests run from the first call on. */
export const resultsOf = perPlayground(followEdits);

export function useResults<T>(select: (results: Results) => T): T {
  return useStore(resultsOf(usePlayground()), select);
}

function followEdits({ store, actions }: Playground): StoreApi<Results> {
  const results = createStore<Results>(() => ({ verdicts: [], retry: () => schedule(0) }));
  let timer: ReturnType<typeof setTimeout> | undefined;
  let pass: AbortController | undefined;

  function schedule(delay: number) {
    clearTimeout(timer);
    timer = setTimeout(check, delay);
  }

  async function outlineOf(source: string) {
    // Most files have neither word, and then cost nothing.
    return /test|editable/.test(source) ? actions.ask("outline", source) : undefined;
  }

  async function check() {
    const { source, analysis } = store.getState();
    if (analysis?.source !== source) return;
    // Not on the keystroke: it takes a Worker with it, and most tests end within the lull.
    pass?.abort();
    pass = new AbortController();
    const { signal } = pass;
    const isCurrent = () => !signal.aborted && store.getState().source === source;

    const given = results.getState().exercise ?? "";
    const [outline, original] = await Promise.all([outlineOf(source), outlineOf(given)]);
    if (!isCurrent()) return;
    const tests = outline?.tests ?? [];
    const exercise = original?.editable.length && original.tests.length ? given : undefined;
    const hasTests = tests.length > 0 || exercise !== undefined;
    results.setState(({ verdicts, isShown, report }) => {
      const known = new Map(verdicts.map((verdict) => [verdict?.name, verdict]));
      return {
        outline: outline && { ...outline, source },
        verdicts: tests.map(({ name }) => known.get(name)),
        report: hasTests ? report : undefined,
        isShown: isShown ?? (hasTests || undefined),
        trouble: undefined,
      };
    });
    if (!hasTests || countErrors(analysis) > 0) return;

    const runner = await import("./runner.ts").catch(() => undefined);
    if (!runner) return results.setState({ trouble: "their code could not be fetched" });
    await runner.runTests(results, { source, count: tests.length, exercise, signal, isCurrent });
  }

  store.subscribe((state, previous) => {
    if (state.opening !== previous.opening) {
      pass?.abort();
      const none = {
        outline: undefined,
        report: undefined,
        trouble: undefined,
        isShown: undefined,
      };
      results.setState({ ...none, verdicts: [] });
    }
    if (state.analysis !== previous.analysis) schedule(results.getState().outline ? LULL : 0);
  });
  results.subscribe((state, previous) => state.exercise !== previous.exercise && schedule(0));
  schedule(0);
  return results;
}
