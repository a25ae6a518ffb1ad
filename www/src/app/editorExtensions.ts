import type { EditorExtensions } from "../features/editor/view.ts";
import { followCaret } from "../features/network/caret.ts";
import { testMarks } from "../features/tests/marks.ts";
import { breakpointGutter } from "../features/timeline/gutter.ts";
import { verdictGutter } from "../features/why/gutter.ts";
import type { Playground } from "../state/playground.ts";

/** These features import the editor, so the editor cannot import them. */
export function editorExtensions(playground: Playground): EditorExtensions {
  return {
    gutters: [verdictGutter(playground), breakpointGutter(playground)],
    decorations: [testMarks(playground), followCaret(playground)],
  };
}
