/** Adds a node from the palette. Its arguments are chosen from lists, so nothing has to be typed. */

import type { NetworkView, WrittenNode } from "../../../../pkg/engine.js";
import { choose } from "./Chooser.tsx";
import { elementOf, perform, refuse, type Target } from "./target.ts";

/** A place among a node's children: before one of them, or else last. */
export interface Slot {
  parent: WrittenNode;
  before?: WrittenNode;
}

export function slotBefore(node: WrittenNode, { nodes }: NetworkView): Slot | undefined {
  const parent = nodes[node.parent ?? -1];
  return parent && { parent, before: node };
}

export function slotAfter(node: WrittenNode, { nodes }: NetworkView): Slot | undefined {
  const parent = nodes[node.parent ?? -1];
  const at = parent?.children.findIndex((index) => nodes[index] === node) ?? 0;
  return parent && { parent, before: nodes[parent.children[at + 1] ?? -1] };
}

export async function add(target: Target, slot: Slot | undefined): Promise<void> {
  const { playground, network, item } = target;
  if (!slot) return refuse(playground, `\`${item.label}\` is an action, and holds no other nodes.`);
  const { parent, before } = slot;
  const entries = await playground.actions.ask(
    "palette",
    network.source,
    network.agent,
    parent.from,
  );
  if (!entries?.length) return refuse(playground, `Nothing can be added to \`${parent.label}\`.`);

  const anchor = elementOf(target, item);
  const where = `\`${parent.label}\`${before ? `, before \`${before.label}\`` : ""}`;
  const offers = entries.map((value) => {
    const { label, group, doc } = value;
    return { value, label, group, detail: doc, isCode: true };
  });
  const entry = await choose(anchor, `Add to ${where}`, offers);
  if (!entry) return;
  const args: string[] = [];
  for (const { name, choices } of entry.params) {
    const offers = choices.map(({ id, label }) => ({ value: id, label }));
    const title = `\`${entry.label}\`: choose \`${name}\``;
    const arg = offers.length === 1 ? offers[0]?.value : await choose(anchor, title, offers);
    if (arg === undefined) return;
    args.push(arg);
  }
  const place = { parent: parent.from, before: before?.from };
  const done = `Added \`${entry.label}\` to ${where}.`;
  await perform(target, { kind: "add", entry: entry.id, args, ...place }, done);
}
