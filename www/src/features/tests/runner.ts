/** One pass over the tests of one source. */

import type { StoreApi } from "zustand/vanilla";
import type { TestResult } from "../../../pkg/engine.js";
import { runJob, WORKERS } from "../../engine/jobs.ts";
import type { Report, Results } from "./results.ts";

interface Pass {
  source: string;
  /** How many tests it has. */
  count: number;
  exercise: string | undefined;
  /** Stops the tests that are running. */
  signal: AbortSignal;
  /** Once this is false, no other test starts and no result counts. */
  isCurrent(): boolean;
}

/** Tests run unasked, so they leave most of a large machine alone. */
const AT_ONCE = Math.min(WORKERS, 4);

export async function runTests(results: StoreApi<Results>, pass: Pass): Promise<void> {
  const { source, count, exercise, signal, isCurrent } = pass;
  const tests: TestResult[] = [];
  let trouble: string | undefined;
  let started = 0;

  async function work() {
    while (started < count && isCurrent()) {
      const index = started++;
      const job = await runJob("runTest", [source, index], signal);
      if (job.status === "failed") trouble = job.reason;
      if (job.status !== "done" || !isCurrent()) continue;
      tests[index] = job.value;
      results.setState(({ verdicts }) => ({
        verdicts: verdicts.with(index, { ...job.value, source }),
      }));
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (!isCurrent()) return;
  if (trouble) return results.setState({ trouble });
  let report: Report = { source, tests, passed: tests.every(({ passed }) => passed) };
  if (report.passed && exercise !== undefined) {
    const job = await runJob("grade", [exercise, source], signal);
    if (job.status === "cancelled" || !isCurrent()) return;
    if (job.status === "failed") return results.setState({ trouble: job.reason });
    const { tests, refusal, notes } = job.value;
    const passed = !refusal && tests.every((test) => test.passed);
    const objections = refusal ? [refusal, ...notes] : notes;
    report = { source, tests, passed, objections: passed ? undefined : objections };
  }
  results.setState({ report });
}
