import { isolateHistory } from "@codemirror/commands";
import type { Playground } from "../../state/playground.ts";
import { difference } from "../editor/difference.ts";
import { editorOf } from "../editor/view.ts";
import { resultsOf } from "../tests/results.ts";

/** Puts the author's new text in the editor, unless that no longer holds the old. */
export function rewrite(playground: Playground, before: string, after: string): void {
  if (playground.store.getState().source !== before || after === before) return;
  const changes = difference(before, after);
  editorOf(playground).dispatch({ changes, annotations: isolateHistory.of("full") });
  resultsOf(playground).chooseMode("written");
}
