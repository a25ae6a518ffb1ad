import type { EditorView } from "@codemirror/view";

/** Asks about the text and the cursor. Gives nothing if the text has changed by the answer. */
export async function question<T>(
  view: EditorView,
  ask: (source: string, cursor: number) => Promise<T>,
): Promise<T | undefined> {
  const { doc, selection } = view.state;
  const answer = await ask(doc.toString(), selection.main.head);
  return view.state.doc === doc ? answer : undefined;
}
