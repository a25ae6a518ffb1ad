import type { Explanation, Status } from "./state.ts";
import { lineage } from "./statuses.ts";
import { wordingOf } from "./wording.ts";

/** What the search had made of each node just after one of its moves. */
export function statusesAt(
  { nodes, moves, method: brainKind }: Explanation,
  last: number,
): Status[] {
  const statuses = nodes.map((): Status => "untried");
  const standing: (number | undefined)[] = [];
  const mark = (index: number | undefined, status: Status) => {
    if (index !== undefined) statuses[index] = status;
  };
  for (const { kind, node, standing: count, marks } of moves.slice(0, last + 1)) {
    for (const [index, status] of marks) mark(index, status);
    if (wordingOf(brainKind).isReactive || kind === "explore") continue;
    if (kind === "reject") mark(node, "rejected");
    else if (kind !== "backtrack") standing.push(node);
    // A guard and its call share a node, and the call's rejection says more than the undoing.
    for (const undone of kind === "backtrack" ? standing.splice(count) : []) {
      if (undone !== undefined && statuses[undone] !== "rejected") mark(undone, "abandoned");
    }
    if (kind !== "reject" && kind !== "backtrack") mark(node, "chosen");
  }
  // A `for` and what an earlier search chose have no moves of their own.
  for (const index of standing.flatMap((node) => lineage(nodes, node).slice(1))) {
    mark(index, "chosen");
  }
  return statuses;
}
