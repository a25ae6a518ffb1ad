/** In an embed, a problem is its own test: the host hears whether it has a plan. */

import type { HddlAnswer } from "../../../pkg/engine.js";
import { split } from "../../state/hddl.ts";
import type { Playground } from "../../state/playground.ts";
import { resultsOf } from "../tests/results.ts";

/** With no answer, the source has errors. */
export function reportAsTest(
  playground: Playground,
  source: string,
  answer: HddlAnswer | undefined,
): void {
  const results = resultsOf(playground);
  const { exercise } = results.getState();
  if (exercise === undefined) return;
  const isSame = split(exercise).problem.trim() === split(source).problem.trim();
  const passed = isSame && answer?.result === "found";
  const test = {
    name: "has a plan",
    passed,
    points: Number(passed),
    out_of: 1,
    message: "",
    hint: undefined,
    failure: undefined,
    warning: undefined,
    is_timed_out: false,
  };
  const objections = isSame ? undefined : ["The problem has been changed."];
  results.setReport({ source, passed, tests: [test], objections });
}
