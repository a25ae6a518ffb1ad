/** What can be done to the selected node, by a key, a button or its menu. */

import { redo, undo } from "@codemirror/commands";
import type { WrittenNode } from "../../../../pkg/engine.js";
import { counted } from "../../../ui/format.ts";
import { editorOf } from "../../editor/view.ts";
import { showSource } from "../caret.ts";
import { isCall } from "../folding.ts";
import { around, nameOf } from "../items.ts";
import { networkOf } from "../state.ts";
import { add, type Slot, slotAfter, slotBefore } from "./adding.ts";
import { type Choice, choose } from "./Chooser.tsx";
import { editField } from "./field.ts";
import { elementOf, inTurn, lastEdit, perform, refuse, type Target } from "./target.ts";

type Command = (target: Target, node: WrittenNode) => unknown;

/** A node that only a search has made has no text to edit. */
function ofWritten(command: Command) {
  return (target: Target) => {
    const { written, label } = target.item;
    if (written) return command(target, written);
    return refuse(target.playground, `\`${label}\` comes from the search, and is not in the text.`);
  };
}

export const commands = {
  undo: ({ playground }: Target) => undo(editorOf(playground)),
  redo: ({ playground }: Target) => redo(editorOf(playground)),
  earlier: ofWritten((target, node) => shift(target, node, -1)),
  later: ofWritten((target, node) => shift(target, node, 1)),
  delete: ofWritten(remove),
  unwrap: ofWritten((target, { from, label }) =>
    perform(target, { kind: "unwrap", node: from }, `Unwrapped \`${label}\`.`),
  ),
  add: ofWritten((target, node) => add(target, usualSlot(target, node))),
  rename: ofWritten((target, node) => editField(target, node, "name")),
  guard: ofWritten((target, node) => editField(target, guardedOf(target, node), "guard")),
  wrap: ofWritten(wrap),
  moveInto: ofWritten(moveInto),
  connect: ofWritten(chooseState),
  menu: ofWritten(menu),
};

/** Whether it asks nothing more of the person. */
export function isImmediate(name: keyof typeof commands): boolean {
  return ["undo", "redo", "earlier", "later", "delete", "unwrap"].includes(name);
}

/** Inside a compound task, but after a call: the task that it calls may be used elsewhere too. */
function usualSlot({ item, network }: Target, node: WrittenNode): Slot | undefined {
  const { holder = node } = item;
  const isInside = holder.isContainer && (!isCall(item) || holder.children.length === 0);
  return isInside ? { parent: holder } : slotAfter(node, network);
}

/** The guard that the picture shows: a call's own, or else its task's. */
function guardedOf({ item: { holder } }: Target, node: WrittenNode): WrittenNode {
  return !node.caption && holder?.caption ? holder : node;
}

async function remove(target: Target, node: WrittenNode) {
  const { network, playground } = target;
  const isInside = (other?: WrittenNode) => !!other && around(other, network).includes(node);
  const gotos = network.nodes.filter(
    (it) => it.kind === "goto" && !isInside(it) && isInside(network.nodes[it.target ?? -1]),
  );
  const done = `Deleted \`${node.label}\``;
  const isDone = await perform(target, { kind: "delete", node: node.from }, `${done}.`);
  if (!isDone || gotos.length === 0) return;
  const text = `${done}, and ${counted(gotos.length, "transition")} to it.`;
  networkOf(playground).say({ text, kind: "aside" });
}

function shift(target: Target, node: WrittenNode, by: -1 | 1) {
  const { picture, network, item, playground } = target;
  if (node.parent === undefined)
    return refuse(playground, `\`${node.label}\` has no place to move from.`);
  const siblings = picture.drawn.flatMap(({ above, written, kind }) => {
    const isPeer = above === item.above && (!picture.isDiagram || kind === item.kind);
    return isPeer && written ? [written] : [];
  });
  const other = siblings[siblings.indexOf(node) + by];
  const slot = other && (by < 0 ? slotBefore : slotAfter)(other, network);
  if (!slot)
    return refuse(playground, `\`${node.label}\` is ${by < 0 ? "first" : "last"} already.`);
  return move(target, node, slot, `${by < 0 ? "before" : "after"} \`${other.label}\``);
}

export function move(target: Target, node: WrittenNode, { parent, before }: Slot, where: string) {
  const gesture = {
    kind: "move",
    node: node.from,
    parent: parent.from,
    before: before?.from,
  } as const;
  return perform(target, gesture, `Moved \`${node.label}\` ${where}.`);
}

async function moveInto(target: Target, node: WrittenNode) {
  const { network, picture, item } = target;
  const tasks = new Set(
    picture.drawn.flatMap(({ holder }) => (holder ? around(holder, network) : [])),
  );
  const choices = network.nodes.flatMap((parent): Choice<WrittenNode>[] => {
    if (!parent.isContainer) return [];
    const path = around(parent, network);
    if (path.includes(node) || !path.some((it) => tasks.has(it))) return [];
    const detail = path.slice(1).reverse().map(nameOf).join(" › ");
    return [{ value: parent, label: parent.label, isCode: true, detail: detail || parent.kind }];
  });
  const parent = await choose(elementOf(target, item), `Move \`${node.label}\` into`, choices);
  if (parent) await move(target, node, { parent }, `into \`${parent.label}\``);
}

async function wrap(target: Target, node: WrittenNode) {
  const { playground, network, item } = target;
  const options = await playground.actions.ask("nodeOptions", network.source, node.from);
  if (!options?.wrappers.length) return refuse(playground, `\`${node.label}\` cannot be wrapped.`);
  const choices = options.wrappers.map((value) => ({ value, label: value, isCode: true }));
  const wrapper = await choose(elementOf(target, item), `Wrap \`${node.label}\` in`, choices);
  if (!wrapper) return;
  const done = `Wrapped \`${node.label}\` in \`${wrapper}\`.`;
  await perform(target, { kind: "wrap", node: node.from, wrapper }, done);
}

function isState({ kind }: WrittenNode): boolean {
  return kind === "state" || kind === "machine";
}

async function chooseState(target: Target, from: WrittenNode) {
  const { network, playground, item } = target;
  if (!isState(from)) return refuse(playground, "A transition starts from a state of a machine.");
  const machine = around(from, network).at(-1);
  const states = network.nodes.filter(
    (node) => node.kind === "state" && around(node, network).at(-1) === machine,
  );
  const choices = states.map((value) => ({ value, label: value.label, isCode: true }));
  const to = await choose(elementOf(target, item), `Go from \`${nameOf(from)}\` to`, choices);
  if (to) await connect(target, from, to);
}

/** Adds a transition, and then asks for its guard. Both are one edit, which Escape takes back. */
export async function connect(target: Target, from: WrittenNode, to: WrittenNode) {
  const done = `Added a transition from \`${nameOf(from)}\` to \`${nameOf(to)}\`.`;
  if (!(await perform(target, { kind: "connect", from: from.from, to: to.from }, done))) return;
  const [amends, source] = [lastEdit, target.playground.store.getState().source];
  void inTurn(target.playground, target.frame, async (next) => {
    const { written } = next.item;
    if (written?.kind !== "goto" || next.network.source !== source) return;
    const isCancelled = await editField({ ...next, amends }, written, "guard");
    if (isCancelled && next.playground.store.getState().source === source) commands.undo(next);
  });
}

async function menu(target: Target, node: WrittenNode) {
  const { playground, network, item, picture } = target;
  const { holder = node } = item;
  const options = await playground.actions.ask("nodeOptions", network.source, node.from);
  if (!options) return;
  const has = (part: "name" | "guard" | "arguments") => options.parts.includes(part);
  const isStep = node.parent !== undefined;
  const entry = (isOffered: unknown, label: string, keys: string, value: () => unknown) =>
    isOffered ? [{ label, keys, value }] : [];
  const guard = (of: WrittenNode) => () => editField(target, of, "guard");
  const guarded = guardedOf(target, node);
  const taskGuard =
    holder.kind === "action" ? "the action’s preconditions" : "the task’s own guard";
  const choices = [
    ...entry(has("guard"), "Edit the guard", guarded === node ? "G" : "", guard(node)),
    ...entry(holder !== node, `Edit ${taskGuard}`, guarded === holder ? "G" : "", guard(holder)),
    ...entry(has("arguments"), "Edit the arguments", "", () =>
      editField(target, node, "arguments"),
    ),
    ...entry(has("name"), node.kind === "goto" ? "Rename its state" : "Rename", "F2", () =>
      editField(target, node, "name"),
    ),
    ...entry(isState(node), "Add a transition…", "T", () => chooseState(target, node)),
    ...entry(holder.isContainer, "Add inside…", "", () => add(target, { parent: holder })),
    ...entry(isStep, "Add before…", "", () => add(target, slotBefore(node, network))),
    ...entry(isStep, "Add after…", "", () => add(target, slotAfter(node, network))),
    ...entry(isStep, "Move earlier", "Alt ↑", () => shift(target, node, -1)),
    ...entry(isStep, "Move later", "Alt ↓", () => shift(target, node, 1)),
    ...entry(isStep, "Move into…", "M", () => moveInto(target, node)),
    ...entry(options.wrappers.length, "Wrap in…", "W", () => wrap(target, node)),
    ...entry(options.canUnwrap, "Unwrap", "U", () => commands.unwrap(target)),
    ...entry(isStep, "Delete", "Delete", () => commands.delete(target)),
    ...entry(true, "Go to its text", "Enter", () => showSource(playground, picture, item, true)),
  ];
  await (await choose(elementOf(target, item), `Edit \`${node.label}\``, choices, false))?.();
}
