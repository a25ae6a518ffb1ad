/** Which items are drawn. A small network is open, and a large one opens only near its root. */

import type { Figure, NetworkView, WrittenNode } from "../../../pkg/engine.js";
import { ancestry, type Item, type Items, nameOf } from "./items.ts";

/** A picture unfolds by itself up to this many leaves: first a task's own steps, and then calls. */
const LEAVES = { own: 24, calls: 10 };
/** On a phone, the root's branches should all be in sight. */
const FEW_LEAVES = { own: 3, calls: 3 };
/** The most nodes that are drawn at once, and the most children of one. */
const MOST_NODES = 3_000;
const MOST_CHILDREN = 1_000;

export interface Drawn extends Item {
  /** An index into the list. */
  above?: number;
  level: number;
  /** Its place among its siblings, from 1, and how many they are. */
  position: number;
  setSize: number;
  /** Unset for a leaf. */
  isOpen?: boolean;
  target?: number;
}

/** Says that an item must be open, or must be folded, or leaves it to the picture's size. */
type Wish = (item: Item) => boolean | undefined;

/** Each item comes after its parent and its earlier siblings. */
export function unfold(items: Items, wish: Wish, isNarrow = false): Drawn[] {
  const root = items.root();
  if (!root) return [];
  const [opened, folded] = [new Map<Item, Item[]>(), new Set<Item>()];
  const queues = { own: [root], calls: [] as Item[] };
  let [leaves, count] = [1, 1];
  const next = () => queues.own.shift() ?? queues.calls.shift();
  for (let item = next(); item; item = next()) {
    const children = firstOf(items.children(item), item);
    if (children.length === 0) continue;
    const room = (isNarrow ? FEW_LEAVES : LEAVES)[isCall(item) ? "calls" : "own"];
    const fits = item === root || (leaves + children.length - 1 <= room && !isRecursive(item));
    if (!(wish(item) ?? fits) || count + children.length > MOST_NODES) {
      folded.add(item);
      continue;
    }
    opened.set(item, children);
    leaves += children.length - 1;
    count += children.length;
    for (const child of children) queues[isCall(child) ? "calls" : "own"].push(child);
  }
  return inOrder(root, (item) => opened.get(item) ?? [], folded);
}

/** A machine as a diagram: its states and their `goto`s. A state's steps are its caption. */
export function statesOf(items: Items, network: NetworkView): Drawn[] {
  const root = items.root();
  if (!root) return [];
  const isDrawn = ({ kind }: { kind: string }) => kind === "state" || kind === "goto";
  const inside = (node?: WrittenNode) => node?.children.flatMap((at) => network.nodes[at] ?? []);
  const brief = (step: WrittenNode) =>
    ["enter", "exit"].includes(step.kind)
      ? `${step.kind}: ${inside(step)?.map(nameOf).join(" ")}`
      : nameOf(step);
  const drawn = inOrder(root, (item) => items.children(item).filter(isDrawn), new Set());
  const places = new Map(drawn.map(({ written }, index) => [written, index]));
  return drawn.map((item) => {
    const steps = inside(item.written)?.filter((node) => !isDrawn(node)) ?? [];
    const caption = item.kind === "goto" ? item.caption : steps.map(brief).join(", ");
    return { ...item, caption, target: places.get(network.nodes[item.written?.target ?? -1]) };
  });
}

export function figureOf({ above, kind, label, caption, target, isOpen }: Drawn): Figure {
  return { parent: above, kind, label, caption, target, isFolded: isOpen === false };
}

export function isCall({ written }: Item): boolean {
  return written?.kind === "call";
}

export function isRecursive(item: Item): boolean {
  return isCall(item) && ancestry(item.parent).some(({ holder }) => holder === item.holder);
}

function firstOf(children: Item[], parent: Item): Item[] {
  if (children.length <= MOST_CHILDREN) return children;
  const [key, label] = [`${parent.key}\n…`, `${children.length - MOST_CHILDREN} more in the text`];
  const rest = { key, prefix: key, parent, kind: "group", label, caption: "", explained: [] };
  return [...children.slice(0, MOST_CHILDREN), rest];
}

function inOrder(root: Item, childrenOf: (item: Item) => Item[], folded: Set<Item>): Drawn[] {
  const drawn: Drawn[] = [];
  function add(item: Item, place: Pick<Drawn, "above" | "level" | "position" | "setSize">) {
    const [children, above] = [childrenOf(item), drawn.length];
    const isOpen = children.length > 0 || (folded.has(item) ? false : undefined);
    drawn.push({ ...item, ...place, isOpen });
    children.forEach((child, at) => {
      add(child, { above, level: place.level + 1, position: at + 1, setSize: children.length });
    });
  }
  add(root, { level: 1, position: 1, setSize: 1 });
  return drawn;
}
