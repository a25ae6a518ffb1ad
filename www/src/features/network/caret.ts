/** Keeps the editor's cursor and the picture's selection on the same node. */

import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Playground } from "../../state/playground.ts";
import { editorOf } from "../editor/view.ts";
import { debuggerOf } from "../why/state.ts";
import type { Item } from "./items.ts";
import { networkOf, type Picture } from "./state.ts";

export function followCaret(playground: Playground): Extension {
  return EditorView.updateListener.of(({ state, transactions }) => {
    // The debugger picks among a node's calls by what the search made of each.
    const { isOpen, explanation } = debuggerOf(playground).getState();
    if ((isOpen && explanation) || !transactions.some((it) => it.isUserEvent("select"))) return;
    networkOf(playground).selectAt(playground.store.getState().source, state.selection.main.head);
  });
}

/** Shows an item's text. The editor takes the focus only if it is told to. */
export function showSource(playground: Playground, picture: Picture, item: Item, focus: boolean) {
  const { network, explanation } = picture;
  const why = debuggerOf(playground).getState();
  const from = item.written?.from ?? explanation?.nodes[item.explained[0] ?? -1]?.from;
  if (from === undefined || network?.isStock) return;
  const source = network?.source ?? why.source;
  if (focus) return playground.actions.reveal({ source, from, to: from });
  if (!network || source !== playground.store.getState().source) return;
  const effects = EditorView.scrollIntoView(from, { yMargin: 60 });
  editorOf(playground).dispatch({ selection: { anchor: from }, effects });
}
