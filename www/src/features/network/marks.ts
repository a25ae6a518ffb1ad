/** What the run says of each drawn node: its verdict, and the few words under it. */

import { statusesAt } from "../why/replay.ts";
import type { Node } from "../why/state.ts";
import { type Verdict, verdictOf } from "../why/statuses.ts";
import type { Drawn } from "./folding.ts";
import { nameOf } from "./items.ts";
import type { Picture } from "./state.ts";

export interface Mark {
  /** Unset while nothing is known, as when the run has ended. */
  verdict?: Verdict;
  /** Whether it is on the way to a running step. */
  isLit: boolean;
  /** Its number in the plan. */
  step?: number;
  note?: string;
}

/** `runningAt` lights the path until there is an explanation, which needs the whole engine. */
export function marksOf(picture: Picture, move: number | undefined, runningAt: number[]): Mark[] {
  const { drawn, explanation, isDiagram } = picture;
  if (!explanation) return runningPath(drawn, runningAt);
  const { nodes, method } = explanation;
  const isStepping = move !== undefined;
  const verdicts = isStepping ? statusesAt(explanation, move) : nodes.map(verdictOf);
  const running = nodes.find((node) => verdictOf(node) === "running");
  const isPlanner = method !== "tree" && method !== "fsm";

  const marks = drawn.map((item): Mark => {
    const layers = item.explained.flatMap((index) => nodes[index] ?? []);
    const [outer, inner] = [layers[0], layers.at(-1)];
    if (!outer || !inner) return { verdict: "untried", isLit: false };
    const all = item.explained.map((index) => verdicts[index]);
    // While stepping, a `for` has no verdict until one of its bindings is entered.
    const verdict = all.at(-1) === "running" ? "running" : all.find((it) => it !== "untried");
    const isLit = !isStepping && (outer.running || verdict === "active");
    const step = isPlanner && !isStepping ? inner.step : undefined;
    const isStopped = verdict === "rejected" || verdict === "halted";
    const stop = isStopped ? (inner.note ?? outer.note)?.replaceAll("`", "") : undefined;
    const inside = isLit && item.isOpen === false && running && `▶︎\u00a0${nameOf(running)}`;
    const note = isDiagram ? undefined : stop || inside || (verdict && values(item, layers));
    return { verdict: verdict ?? "untried", isLit, step, note };
  });
  // The list of a search's actions is not a node of the search.
  drawn.forEach(({ above = -1 }, index) => {
    const list = drawn[above]?.kind === "using" && marks[above];
    if (list && marks[index]?.step) list.verdict = "chosen";
    if (list && marks[index]?.isLit) list.isLit = true;
  });
  return marks;
}

/** What its variables stand for, or a figure such as the time that is left. */
function values(item: Drawn, layers: Node[]): string | undefined {
  const { label = "", detail, kind } = layers.at(-1) ?? {};
  if (!item.written || kind === "goto") return undefined;
  if (detail?.split(", ").some((part) => !item.caption.includes(part))) return detail;
  if (label === item.label || (layers.length === 1 && kind !== "action")) return undefined;
  const call = `${nameOf(item)}(`;
  return label.startsWith(call) ? label.slice(call.length, -1) : label;
}

function runningPath(drawn: Drawn[], runningAt: number[]): Mark[] {
  const marks: Mark[] = [];
  for (const { above, written, kind } of drawn) {
    const isOnPath = above !== undefined && runningAt.includes(written?.from ?? -1);
    const isLit = above === undefined ? runningAt.length > 0 : isOnPath && !!marks[above]?.isLit;
    marks.push({ isLit, verdict: !isLit ? undefined : kind === "action" ? "running" : "chosen" });
  }
  return marks;
}
