/** The way in to editing, whose code is fetched when it is first used. */

import type { Playground } from "../../state/playground.ts";
import { unfetched } from "../../ui/format.ts";
import type * as Editing from "./editing/index.ts";
import { networkOf } from "./state.ts";

export type CommandName = keyof typeof Editing.commands;

const KEYS: Record<string, CommandName> = {
  "Alt ArrowUp": "earlier",
  "Alt ArrowLeft": "earlier",
  "Alt ArrowDown": "later",
  "Alt ArrowRight": "later",
  "Mod z": "undo",
  "Mod Shift z": "redo",
  "Mod y": "redo",
  "Alt Enter": "menu",
  "Shift F10": "menu",
  ContextMenu: "menu",
  Delete: "delete",
  Backspace: "delete",
  Insert: "add",
  F2: "rename",
  a: "add",
  g: "guard",
  m: "moveInto",
  t: "connect",
  u: "unwrap",
  w: "wrap",
};

type Keys = Pick<KeyboardEvent, "key" | "altKey" | "ctrlKey" | "metaKey" | "shiftKey">;

export function commandFor({ key, altKey, ctrlKey, metaKey, shiftKey }: Keys) {
  const held = [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && "Shift"];
  return KEYS[[...held.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join(" ")];
}

/** One promise for all who wait, so that commands run in the order given. */
let loading: Promise<typeof Editing | undefined> | undefined;

async function loadEditing(playground: Playground): Promise<typeof Editing | undefined> {
  loading ??= import("./editing/index.ts").catch(() => {
    loading = undefined;
    return undefined;
  });
  const editing = await loading;
  if (editing) playground.actions.preloadEngine();
  else networkOf(playground).say({ text: unfetched("Editing the picture"), kind: "refusal" });
  return editing;
}

/** It is for the node that is selected now, however long it has to wait. */
export async function runCommand(playground: Playground, frame: HTMLElement, name: CommandName) {
  const { selected = "", picture } = networkOf(playground).getState();
  const aim = { key: selected, source: picture?.network?.source };
  (await loadEditing(playground))?.run(playground, frame, name, aim);
}

/** The press may have ended by the time that the code is there, so its end is kept for it. */
export async function startDrag(playground: Playground, frame: HTMLElement, press: PointerEvent) {
  const listeners = new AbortController();
  const end = new Promise<PointerEvent>((resolve) => {
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, resolve, { signal: listeners.signal });
    }
  }).finally(() => listeners.abort());
  (await loadEditing(playground))?.drag(playground, frame, press, end);
}
