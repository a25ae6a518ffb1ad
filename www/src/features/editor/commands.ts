/** The keys and clicks that call on the language's help, which is fetched when first needed. */

import { Compartment, type EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Playground } from "../../state/playground.ts";
import { unfetched } from "../../ui/format.ts";
import type * as Assist from "./assist/index.ts";
import { refuse, reportWhile } from "./message.ts";

export type CommandName = keyof typeof Assist.commands;

const KEYS: [string, CommandName][] = [
  ["Mod-.", "fix"],
  ["Alt-Enter", "menu"],
  ["Mod-i", "explain"],
  ["F12", "define"],
  ["F2", "rename"],
];

const slot = new Compartment();
const EMPTY: Extension = [];

async function load(playground: Playground, view: EditorView) {
  const assist = await import("./assist/index.ts").catch(() => undefined);
  if (assist && slot.get(view.state) === EMPTY) {
    view.dispatch({ effects: slot.reconfigure(assist.extensions(playground)) });
  }
  return assist;
}

/** Keeps the loaded language help, as a completion in progress would throw without it. */
export function replaceState(view: EditorView, state: EditorState): void {
  const help = slot.get(view.state) ?? EMPTY;
  view.setState(state.update({ effects: slot.reconfigure(help) }).state);
}

export async function runCommand(playground: Playground, view: EditorView, name: CommandName) {
  const assist = await load(playground, view);
  if (!assist) return refuse(unfetched("The editor’s help"));
  const { engine, isEngineComplete } = playground.store.getState();
  if (engine.status === "unavailable") {
    return refuse("That needs the engine, which has not started.");
  }
  const work = assist.commands[name](playground, view);
  await (isEngineComplete ? work : reportWhile("Waiting for the rest of the engine…", work));
}

export function languageCommands(playground: Playground): Extension {
  const run = (view: EditorView, name: CommandName) => {
    void runCommand(playground, view, name);
    return true;
  };
  const prepare = (_: Event, view: EditorView) => {
    if (slot.get(view.state) === EMPTY) void load(playground, view);
  };
  return [
    slot.of(EMPTY),
    Prec.high(keymap.of(KEYS.map(([key, name]) => ({ key, run: (view) => run(view, name) })))),
    EditorView.clickAddsSelectionRange.of(({ altKey }) => altKey),
    EditorView.domEventObservers({ focus: prepare, keydown: prepare, mouseover: prepare }),
    EditorView.domEventHandlers({
      // On a Mac this key types a letter, which a keymap would leave alone.
      keydown(event, view) {
        const { key, code, shiftKey, altKey, ctrlKey, metaKey } = event;
        const isF = /^[a-z]$/i.test(key) ? key.toLowerCase() === "f" : code === "KeyF";
        return isF && shiftKey && altKey && !ctrlKey && !metaKey && run(view, "format");
      },
      mousedown(event, view) {
        const anchor = view.posAtCoords(event);
        if (event.button !== 0 || !(event.ctrlKey || event.metaKey) || anchor === null) return;
        view.dispatch({ selection: { anchor } });
        view.focus();
        return run(view, "define");
      },
    }),
  ];
}
