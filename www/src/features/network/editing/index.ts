/** Editing the picture. The engine turns each gesture into an edit of the text. */

import type { Playground } from "../../../state/playground.ts";
import { commands, isImmediate } from "./commands.ts";
import { inTurn } from "./target.ts";
import "./editing.css";

export { drag } from "./dragging.ts";
export { commands };

let isAsking = false;

export function run(playground: Playground, frame: HTMLElement, name: keyof typeof commands): void {
  // Letters that are typed for a field which is not open yet must not be taken for commands.
  if (isAsking) return;
  isAsking = !isImmediate(name);
  const isOfHistory = name === "undo" || name === "redo";
  void inTurn(playground, frame, commands[name], isOfHistory).finally(() => {
    if (!isImmediate(name)) isAsking = false;
  });
}
