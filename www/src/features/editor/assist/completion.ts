import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  closeCompletion,
  nextSnippetField,
  selectedCompletion,
  snippet,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Completion as Offer } from "../../../../pkg/engine.js";
import type { Playground } from "../../../state/playground.ts";
import { wholeEngine } from "../../../state/wholeEngine.ts";
import { element } from "../prose.ts";
import { card } from "./lookup.ts";
import { placeDescription } from "./placing.ts";

/** For a field that holds only part of a source, `head` and `tail` are the rest. */
export function completion(playground: Playground, { head = "", tail = "" } = {}): Extension {
  async function source(context: CompletionContext) {
    const { state, pos, explicit, view } = context;
    // It opens by itself only after a letter, so that it is not in the way of Enter.
    if (!explicit && !/\p{XID_Continue}$/u.test(state.sliceDoc(Math.max(0, pos - 2), pos)))
      return null;
    if (!explicit) await wholeEngine(playground);
    if (context.aborted) return null;
    const found = await playground.actions.ask(
      "complete",
      head + state.doc.toString() + tail,
      head.length + pos,
    );
    if (!found || !view?.hasFocus) return null;
    const validFor = /^\p{XID_Continue}+$/u;
    return {
      from: Math.max(0, found.word.from - head.length),
      options: found.options.map(option),
      validFor,
    };
  }

  return [
    Prec.highest(
      keymap.of([
        { key: "Enter", run: enter },
        { key: "Tab", run: tab },
      ]),
    ),
    autocompletion({
      override: [source],
      icons: false,
      positionInfo: placeDescription,
      optionClass: ({ type }) => `offer-${type}`,
      addToOptions: [
        { position: 90, render: ({ type }) => element("span", "offer-kind", type ?? "") },
      ],
    }),
  ];
}

function option({ label, detail, params, rank, meaning }: Offer): Completion {
  const fields = params?.map((name, index) => `#{${index + 1}:${name}}`);
  return {
    label,
    detail,
    type: meaning.class,
    boost: rank * 20,
    info: () => card(meaning),
    apply: fields && snippet(`${label}(${fields.join(", ")})#{${fields.length + 1}}`),
  };
}

/** After a word that is already whole, Enter starts a new line as it would with no list open. */
function enter(view: EditorView): boolean {
  if (isWordFinished(view)) closeCompletion(view);
  return false;
}

/** Accepts the selected completion. If the word is already complete, goes to the next argument. */
function tab(view: EditorView): boolean {
  if (!isWordFinished(view)) return acceptCompletion(view);
  closeCompletion(view);
  nextSnippetField(view);
  return true;
}

function isWordFinished({ state }: EditorView): boolean {
  const [chosen, word] = [selectedCompletion(state), state.wordAt(state.selection.main.head)];
  return !!chosen && !!word && !chosen.apply && state.sliceDoc(word.from, word.to) === chosen.label;
}
