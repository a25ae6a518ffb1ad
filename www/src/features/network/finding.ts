/** Finds the item for a place in the text, or for a node of the explanation, even inside a fold. */

import type { NetworkView, WrittenNode } from "../../../pkg/engine.js";
import type { Item, Items } from "./items.ts";

/** The innermost node that is written around a place. */
export function writtenAt({ nodes }: NetworkView, offset: number): WrittenNode | undefined {
  // Each node comes after those that are around it. One that starts here beats one that ends here.
  return nodes.findLast(({ from, to }) => from <= offset && offset <= to);
}

/** The item for a node. Of several calls of its task, it takes the one with the nearest key. */
export function findWritten(items: Items, node: WrittenNode, near = ""): Item | undefined {
  const entered = new Set<WrittenNode | undefined>();
  const stack = [items.root()];
  for (let item = stack.pop(); item; item = stack.pop()) {
    if (item.written === node || item.holder === node) return item;
    if (item.written && entered.has(item.holder)) continue;
    entered.add(item.holder);
    const children = items.children(item).filter(({ holder }) => holder);
    const isNear = ({ prefix }: Item) => Number(near.startsWith(prefix));
    for (const child of children.reverse().sort((a, b) => isNear(a) - isNear(b))) stack.push(child);
  }
  return undefined;
}

/** The item for the first node of a lineage, or else for the nearest that has one. */
export function findExplained(items: Items, lineage: number[]): Item | undefined {
  const wanted = new Set(lineage);
  const isOnTheWay = ({ explained }: Item) => explained.some((index) => wanted.has(index));
  let found: Item | undefined;
  for (let item = items.root(); item; item = items.children(item).find(isOnTheWay)) found = item;
  return lineage.length > 0 ? found : undefined;
}
