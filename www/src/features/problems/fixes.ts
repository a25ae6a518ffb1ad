/** The fixes for each problem. The engine works out the larger ones once typing pauses. */

import { createStore } from "zustand/vanilla";
import type { QuickFix } from "../../../pkg/engine.js";
import type { Problem } from "../../engine/protocol.ts";
import { describeFix } from "../../state/fixes.ts";
import type { Playground } from "../../state/playground.ts";
import { wholeEngine } from "../../state/wholeEngine.ts";

export type Fix = Pick<QuickFix, "title" | "change">;

export interface KnownFixes {
  source?: string;
  fixes: QuickFix[];
}

/** How long typing must pause, in ms. */
const DELAY = 150;

export const knownFixes = createStore<KnownFixes>(() => ({ fixes: [] }));

/** The likeliest first. */
export function fixesOf(problem: Problem, source: string, known: KnownFixes): Fix[] {
  const { fix, from, to } = problem;
  const own = fix ? [{ title: describeFix(source, fix), change: fix }] : [];
  const larger = known.source === source ? known.fixes : [];
  return [...own, ...larger.filter(({ problem }) => problem.from === from && problem.to === to)];
}

export async function askFixes({ actions }: Playground, source: string): Promise<void> {
  knownFixes.setState({ source, fixes: (await actions.ask("quickFixes", source)) ?? [] });
}

export function followProblems(playground: Playground): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  playground.store.subscribe(({ analysis }, previous) => {
    if (analysis === previous.analysis) return;
    clearTimeout(timer);
    if (!analysis?.problems.length) return;
    timer = setTimeout(async () => {
      await wholeEngine(playground);
      const { source } = analysis;
      if (playground.store.getState().source === source) await askFixes(playground, source);
    }, DELAY);
  });
}

/** A title as a button's label, which has no room for styles. */
export function plain(title: string): string {
  return title.replaceAll("`", "");
}
