/** Places the network from left to right. A first child shares its parent's row. */

import type { Node } from "./inquiry.ts";

export const ROW = 30;
export const NODE_HEIGHT = 24;
const GAP = 22;
/** For the label's monospaced font, and for the signs on either side of it. */
const CHARACTER = 7.25;
const PADDING = 30;
const ADORNMENT = 19;
const LONGEST_LABEL = 30;

export interface Box {
  index: number;
  node: Node;
  parent: Box | undefined;
  x: number;
  y: number;
  width: number;
  level: number;
  hasChildren: boolean;
  isFolded: boolean;
}

export function layOut(nodes: Node[], isFolded: (node: Node, index: number) => boolean): Box[] {
  const parents = new Set(nodes.map((node) => node.parent));
  const placed = new Map<number | undefined, Box>();
  let row = -1;
  let previous: Box | undefined;
  nodes.forEach((node, index) => {
    const parent = placed.get(node.parent);
    if (node.parent !== undefined && (!parent || parent.isFolded)) return;
    if (!parent || parent !== previous) row++;
    const hasChildren = parents.has(index);
    const adornments = Number(hasChildren) + Number(node.step !== undefined);
    previous = {
      index,
      node,
      parent,
      x: parent ? parent.x + parent.width + GAP : 0,
      y: row * ROW,
      width: Math.ceil(labelWidth(node.label) + PADDING + adornments * ADORNMENT),
      level: (parent?.level ?? 0) + 1,
      hasChildren,
      isFolded: hasChildren && isFolded(node, index),
    };
    placed.set(index, previous);
  });
  return [...placed.values()];
}

/** Characters from the scripts of East Asia take two cells. */
function labelWidth(label: string): number {
  const cells = [...label].reduce((sum, c) => sum + (c >= "\u2e80" ? 2 : 1), 0);
  return Math.min(cells, LONGEST_LABEL) * CHARACTER;
}

/** An elbow from the parent's right edge to the box's left. */
export function edgeTo({ x, y, parent }: Box): string {
  if (!parent) return "";
  const [startY, endY] = [parent.y + NODE_HEIGHT / 2, y + NODE_HEIGHT / 2];
  const [startX, bend] = [parent.x + parent.width, x - GAP / 2];
  if (startY === endY) return `M${startX} ${startY}H${x}`;
  return `M${startX} ${startY}H${bend}V${endY - 6}q0 6 6 6H${x}`;
}

/** A node's index, and those of the nodes around it. */
export function lineage(nodes: Node[], index: number | undefined): number[] {
  const indices: number[] = [];
  for (let at = index; at !== undefined && at >= 0; at = nodes[at]?.parent) indices.push(at);
  return indices;
}
