/** What the debugger calls things, for each kind of brain. */

import type { Verdict } from "./statuses.ts";

interface Wording {
  /** Whether it picks what to do now, and makes no plan. */
  isReactive: boolean;
  legend: Verdict[];
  kept: string;
  dropped: string;
}

const PLANNER: Wording = {
  isReactive: false,
  legend: ["chosen", "rejected", "abandoned", "possible"],
  kept: "Why is this plan kept?",
  dropped: "What became of the plan before?",
};

const WORDINGS: Record<string, Wording> = {
  tree: {
    isReactive: true,
    legend: ["active", "succeeded", "failed", "halted"],
    kept: "Why does it go on?",
    dropped: "What was halted last?",
  },
  fsm: {
    isReactive: true,
    legend: ["active", "chosen", "rejected"],
    kept: "Why does it stay?",
    dropped: "How did it get here?",
  },
  goap: { ...PLANNER, legend: ["chosen", "met", "explored", "rejected"] },
  hddl: { ...PLANNER, legend: ["chosen", "rejected", "abandoned"] },
  lookahead: { ...PLANNER, legend: ["chosen", "explored", "rejected"] },
};

export function wordingOf(brainKind: string): Wording {
  return WORDINGS[brainKind] ?? PLANNER;
}
