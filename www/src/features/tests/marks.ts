/** Marks in the editor: the items of an exercise that may be changed, and the lines that fail. */

import type { EditorState, Extension } from "@codemirror/state";
import { Decoration, ViewPlugin } from "@codemirror/view";
import type { Playground } from "../../state/playground.ts";
import { carry, difference } from "../editor/difference.ts";
import { layer } from "../editor/marks.ts";
import { type Results, resultsOf } from "./results.ts";

const EDITABLE = Decoration.line({ class: "editable-item" });
const FAILING = Decoration.mark({ class: "failing-line" });

const { set, field } = layer();

export function testMarks(playground: Playground): Extension {
  const results = resultsOf(playground);
  const follow = ViewPlugin.define((view) => ({
    destroy: results.subscribe((state, previous) => {
      if (!state.outline && !previous.outline) return;
      if (state.outline === previous.outline && state.verdicts === previous.verdicts) return;
      view.dispatch({ effects: set.of(marksOf(state, view.state)) });
    }),
  }));
  return [field.init((state) => marksOf(results.getState(), state)), follow];
}

function marksOf({ outline, verdicts }: Results, { doc }: EditorState) {
  if (!outline) return Decoration.none;
  const since = difference(outline.source, doc.toString());
  const editable = outline.editable.flatMap((item) => {
    const { from, to } = carry(since, item);
    const [first, last] = [doc.lineAt(from).number, doc.lineAt(to).number];
    return Array.from({ length: last - first + 1 }, (_, at) =>
      EDITABLE.range(doc.line(first + at).from),
    );
  });
  const failing = verdicts.flatMap((verdict) => {
    const range =
      verdict?.source === outline.source && verdict.failure && carry(since, verdict.failure);
    return range && range.from < range.to ? [FAILING.range(range.from, range.to)] : [];
  });
  return Decoration.set([...editable, ...failing], true);
}
