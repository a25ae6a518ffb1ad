/** Editing the picture. The engine turns each gesture into an edit of the text. */

import type { Playground } from "../../../state/playground.ts";
import { commands, isImmediate } from "./commands.ts";
import { inTurn, type Target } from "./target.ts";
import "./editing.css";

export { drag } from "./dragging.ts";
export { commands };

let isAsking = false;

export function run(
  playground: Playground,
  frame: HTMLElement,
  name: keyof typeof commands,
  aim: Aim,
): void {
  // Letters that are typed for a field which is not open yet must not be taken for commands.
  if (isAsking) return;
  isAsking = !isImmediate(name);
  const isOfHistory = name === "undo" || name === "redo";
  const command = (target: Target) => {
    const item = isOfHistory ? target.item : aimedAt(target, aim, name !== "delete");
    return item && commands[name]({ ...target, item });
  };
  void inTurn(playground, frame, command, isOfHistory).finally(() => {
    if (!isImmediate(name)) isAsking = false;
  });
}

/** The node that was selected when a command was given, and the text that was drawn. */
interface Aim {
  key: string;
  source: string | undefined;
}

let lastKey: string | undefined;

/** If the command before has changed that node, `mayFollow` takes what it left selected. */
function aimedAt({ picture, network, item }: Target, { key, source }: Aim, mayFollow: boolean) {
  const isRepeat = key === lastKey;
  lastKey = key;
  if (source !== network.source && (isRepeat || !mayFollow)) return mayFollow ? item : undefined;
  return picture.drawn.find((it) => it.key === key) ?? (mayFollow ? item : undefined);
}
