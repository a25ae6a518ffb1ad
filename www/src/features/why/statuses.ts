/** How each verdict is worded and marked. Each has a sign, so that colour is not the only cue. */

import type { Node, Status } from "./state.ts";

export type Verdict = Status | "running";

/** In order of precedence, for when several nodes stand for one place in the source. */
export const VERDICTS: Record<Verdict, { word: string; sign: string }> = {
  running: { word: "running", sign: "▶︎" },
  active: { word: "active", sign: "●" },
  chosen: { word: "chosen", sign: "✓" },
  halted: { word: "halted", sign: "■" },
  possible: { word: "would work", sign: "◇" },
  rejected: { word: "rejected", sign: "✕" },
  abandoned: { word: "dead end", sign: "↩︎" },
  failed: { word: "failed", sign: "✗" },
  succeeded: { word: "succeeded", sign: "✓" },
  met: { word: "met", sign: "=" },
  left: { word: "just left", sign: "○" },
  explored: { word: "explored", sign: "○" },
  earlier: { word: "planned earlier", sign: "…" },
  untried: { word: "not tried", sign: "·" },
};

export function verdictOf({ running, step, status }: Node): Verdict {
  return running && step !== undefined ? "running" : status;
}

/** Whether the question to ask of it is "why", and not "why not". */
export function isTaken(verdict: Verdict): boolean {
  return ["running", "active", "chosen", "succeeded"].includes(verdict);
}

export function precedence(node: Node): number {
  return Object.keys(VERDICTS).indexOf(verdictOf(node));
}

/** The node at an offset in the source: the innermost, and of those the first by precedence. */
export function nodeAt(nodes: Node[], offset: number): Node | undefined {
  const width = (node: Node) => {
    const ranges = [[node.from ?? 0, node.to ?? -1], node.definition ?? [0, -1]];
    const around = ranges.filter(([from = 0, to = -1]) => from <= offset && offset <= to);
    return Math.min(...around.map(([from = 0, to = 0]) => to - from));
  };
  const candidates = nodes.filter((node) => Number.isFinite(width(node)));
  return candidates.sort((a, b) => width(a) - width(b) || precedence(a) - precedence(b))[0];
}

/** A node's index, and those of the nodes around it. */
export function lineage(nodes: Node[], index: number | undefined): number[] {
  const indices: number[] = [];
  for (let at = index; at !== undefined && at >= 0; at = nodes[at]?.parent) indices.push(at);
  return indices;
}

/** Whether a child is written in the same place as its parent: a `for`, or one of its bindings. */
export function isLayer(parent: Node, child: Node): boolean {
  return parent.from === child.from && (parent.kind === "for" || child.kind === "for");
}
