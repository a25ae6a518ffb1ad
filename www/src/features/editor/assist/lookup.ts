/** What a word means, and where it is declared. */

import { EditorView, hoverTooltip } from "@codemirror/view";
import type { Meaning } from "../../../../pkg/engine.js";
import type { Playground } from "../../../state/playground.ts";
import { wholeEngine } from "../../../state/wholeEngine.ts";
import { refuse, report } from "../message.ts";
import { element, prose } from "../prose.ts";
import { openPopup } from "./popup.ts";
import { question } from "./question.ts";

export function card(meaning: Meaning): HTMLElement {
  const signature = element("code", `signature token-${meaning.class}`, meaning.signature);
  const lines = meaning.doc.split("\n").filter(Boolean);
  const paragraphs = lines.map((line) => element("p", "", ...prose(line)));
  return element("div", "meaning", signature, ...paragraphs);
}

export function hover(playground: Playground) {
  return hoverTooltip(
    async (view, at) => {
      const { doc } = view.state;
      await wholeEngine(playground);
      if (view.state.doc !== doc) return null;
      const found = await question(view, (source) => playground.actions.ask("hover", source, at));
      if (!found) return null;
      const { word, meaning } = found;
      return { pos: word.from, end: word.to, above: true, create: () => ({ dom: card(meaning) }) };
    },
    { hideOnChange: true },
  );
}

/** The hover, from the keyboard. */
export async function explain({ actions }: Playground, view: EditorView) {
  const found = await question(view, (source, at) => actions.ask("hover", source, at));
  if (!found) return refuse("There is no known word at the cursor.");
  const { word, meaning } = found;
  openPopup(view, word.from, card(meaning));
  view.dispatch({ effects: EditorView.announce.of(`${meaning.signature}. ${meaning.doc}`) });
}

/** The world's and the language's names are declared nowhere, so they are explained instead. */
export async function define(playground: Playground, view: EditorView) {
  const { ask } = playground.actions;
  const found = await question(view, (source, at) => ask("definition", source, at));
  if (!found) return explain(playground, view);
  view.dispatch({
    selection: { anchor: found.from, head: found.to },
    effects: EditorView.scrollIntoView(found.from, { y: "nearest", yMargin: 80 }),
  });
  report(`Declared on line ${view.state.doc.lineAt(found.from).number}.`);
}
