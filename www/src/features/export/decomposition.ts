/** A plan as a textbook draws it: only what was chosen, from the root down to the steps. */

import type { Explanation, Figure, Node } from "../../../pkg/engine.js";

type Choice = Pick<Node, "parent" | "label" | "kind" | "status" | "step" | "detail">;

/** In pre-order, as the explanation's nodes are. With no plan, it is empty. */
export function decomposition(of: { result: Explanation["result"]; nodes: Choice[] }): Figure[] {
  if (of.result !== "found") return [];
  const figures: Figure[] = [];
  /** For each node that is drawn, its figure's index. */
  const places = new Map<number | undefined, number>();

  of.nodes.forEach((node, index) => {
    const { label, kind, status, step, detail = "" } = node;
    const place = places.get(node.parent);
    const above = place === undefined ? undefined : figures[place];
    // A transition that was taken is how a machine got here, and no part of what it does.
    const isChosen = (status === "chosen" || status === "active") && kind !== "goto";
    if (!isChosen || (node.parent !== undefined && !above)) return;

    if (place !== undefined && above?.kind === "for") {
      // The binding of a call is that call again, with its real arguments.
      const words = nameIn(label) === nameIn(above.label) ? { label } : { caption: label };
      Object.assign(above, { kind, step, ...words });
      places.set(index, place);
      return;
    }
    // A search through states hangs each step from the one before, but all serve the same goal.
    const parent = above?.kind === "action" ? above.parent : place;
    places.set(index, figures.length);
    figures.push({
      parent,
      kind,
      label,
      caption: detail,
      target: undefined,
      isFolded: false,
      step,
    });
  });
  return figures;
}

function nameIn(call: string): string | undefined {
  return call.split("(")[0];
}
