/**
 * The nodes that the picture shows: the network as it is written, with its calls expanded, and each
 * node joined to what an explanation says of it.
 */

import type { NetworkView, WrittenNode } from "../../../pkg/engine.js";
import type { Explanation } from "../why/state.ts";
import { isLayer, precedence } from "../why/statuses.ts";

export interface Item {
  /** The labels on the way to it, so that it is the same after most edits. */
  key: string;
  /** What its children's keys start with. */
  prefix: string;
  parent?: Item;
  kind: string;
  label: string;
  caption: string;
  /** Where it is written. A node that only a search has made has no such place. */
  written?: WrittenNode;
  /** What holds its children: itself, or the task that it calls. */
  holder?: WrittenNode;
  /** Its nodes in the explanation, outermost first: a `for` and its binding are one item. */
  explained: number[];
}

export interface Sources {
  /** HDDL has none. */
  network?: NetworkView;
  /** It must be of the same text as the network. */
  explanation?: Explanation;
  /** Whether to add what only the search has: several bindings of a `for`, and GOAP's states. */
  isDetailed: boolean;
}

type Unplaced = Omit<Item, "key" | "prefix" | "parent">;

/** Makes items as they are asked for, since a recursive task has no end. */
export class Items {
  readonly #sources: Sources;
  readonly #nodes: Explanation["nodes"];
  readonly #met: number[][];

  constructor(sources: Sources) {
    this.#sources = sources;
    this.#nodes = sources.explanation?.nodes ?? [];
    this.#met = this.#nodes.map(() => []);
    this.#nodes.forEach(({ parent = -1, kind }, index) => {
      // The steps of a state are written directly in it.
      const above = this.#nodes[parent];
      const owner = above?.kind === "steps" ? above.parent : parent;
      if (kind !== "steps") this.#met[owner ?? -1]?.push(index);
    });
  }

  root(): Item | undefined {
    const { network } = this.#sources;
    const written = network?.nodes[network.root];
    const met = this.#nodes.length > 0 ? 0 : undefined;
    const root = written ? this.#written(written, met) : this.#found(0);
    return root && { ...root, key: "", prefix: "" };
  }

  children(parent: Item): Item[] {
    const seen = new Map<string, number>();
    const bindings = parent.holder ? this.#layers(parent.explained.at(-1)) : [];
    const leading = this.#leading(bindings);
    const children =
      bindings.length > 0 ? bindings.map((it) => this.#binding(parent, it)) : this.#steps(parent);
    return children.map((child) => {
      const count = seen.get(child.label) ?? 0;
      seen.set(child.label, count + 1);
      const key = `${parent.prefix}\n${child.label} ${count}`;
      // The steps of the chosen binding keep their keys when the others are shown.
      const isLeading = leading !== undefined && child.explained[0] === leading;
      return { ...child, parent, key, prefix: isLeading ? parent.prefix : key };
    });
  }

  #steps({ holder, explained }: Item): Unplaced[] {
    const { network, isDetailed } = this.#sources;
    const met = this.#met[explained.at(-1) ?? -1] ?? [];
    const byPlace = new Map(met.map((index) => [this.#nodes[index]?.from, index]));
    const steps = (holder?.children ?? []).flatMap((index) => {
      const written = network?.nodes[index];
      if (!written) return [];
      if (holder?.kind === "using") return this.#written(written, this.#planned(written));
      return this.#written(written, byPlace.get(written.from));
    });
    const matched = new Set(steps.map((step) => step.explained[0]));
    const others = isDetailed ? met.filter((index) => !matched.has(index)) : [];
    return [...others.flatMap((index) => this.#found(index) ?? []), ...steps];
  }

  #written(written: WrittenNode, met: number | undefined): Unplaced {
    const holder = holderOf(written, this.#sources.network);
    const captions = [written.caption, holder !== written && holder.caption];
    const caption = captions.filter(Boolean).join(" ");
    const explained = this.#withLayers(met);
    const kind = this.#layers(explained.at(-1)).length > 0 ? "for" : holder.kind;
    // Beside the search's own steps, the list is another item, with a fold of its own.
    const label = kind === "using" && this.#sources.isDetailed ? "all actions" : written.label;
    return { kind, label, caption, written, holder, explained };
  }

  #binding({ holder }: Item, index: number): Unplaced {
    const { label = "", kind = "" } = this.#nodes[index] ?? {};
    return { kind, label, caption: "", holder, explained: this.#withLayers(index) };
  }

  #found(index: number): Unplaced | undefined {
    const node = this.#nodes[index];
    if (!node) return undefined;
    return { kind: node.kind, label: node.label, caption: node.detail ?? "", explained: [index] };
  }

  /** The step of the plan that uses one of a search's actions. The search's own nodes show more. */
  #planned(action: WrittenNode): number | undefined {
    if (this.#sources.isDetailed) return undefined;
    const { from } = holderOf(action, this.#sources.network);
    const steps = this.#nodes.flatMap(({ step, definition }, index) =>
      step !== undefined && definition?.[0] === from ? [index] : [],
    );
    return steps.find((index) => this.#nodes[index]?.running) ?? steps[0];
  }

  #withLayers(index: number | undefined): number[] {
    if (index === undefined) return [];
    const layers = this.#layers(index);
    const isOne = layers.length === 1 || !this.#sources.isDetailed;
    return [index, ...this.#withLayers(isOne ? this.#leading(layers) : undefined)];
  }

  #layers(index = -1): number[] {
    const node = this.#nodes[index];
    return (this.#met[index] ?? []).filter((at) => {
      const child = this.#nodes[at];
      return node && child && isLayer(node, child);
    });
  }

  /** The binding that was chosen, or else the one that got furthest. */
  #leading(layers: number[]): number | undefined {
    const rank = (index: number) => {
      const node = this.#nodes[index];
      return !node || node.status === "rejected" ? Number.MAX_VALUE : precedence(node);
    };
    return layers.toSorted((a, b) => rank(a) - rank(b))[0];
  }
}

export function holderOf(written: WrittenNode, network: NetworkView | undefined): WrittenNode {
  return (written.kind === "call" && network?.nodes[written.target ?? -1]) || written;
}

/** A written node, and those around it as far as its task. */
export function around(written: WrittenNode, network: NetworkView): WrittenNode[] {
  const nodes: WrittenNode[] = [];
  for (let at: WrittenNode | undefined = written; at; at = network.nodes[at.parent ?? -1]) {
    nodes.push(at);
  }
  return nodes;
}

/** An item, and those around it as far as the root. */
export function ancestry(item: Item | undefined): Item[] {
  const items: Item[] = [];
  for (let at = item; at; at = at.parent) items.push(at);
  return items;
}

/** Without its arguments. */
export function nameOf({ label }: { label: string }): string {
  return label.replace(/\(.*/s, "");
}
