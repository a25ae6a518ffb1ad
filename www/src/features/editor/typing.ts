/** Typing aids: indentation, brackets, comments, search and undo. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete?brackets";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

const languageData = {
  commentTokens: { line: "//" },
  closeBrackets: { brackets: ["(", "{", "[", '"', '"""'] },
  indentOnInput: /^\s*[})\]]$/,
};

/** Follows the line above, a level deeper after an opening bracket and back before a closing one. */
const indentation = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  let above = context.lineAt(position, -1);
  if (above.from === line.from) above = { text: "", from: line.from };
  while (above.text.trim() === "" && above.from > 0) above = context.lineAt(above.from - 1, -1);

  const opens = /[{([]$/.test((above.text.split("//")[0] ?? "").trimEnd());
  const closes = /^\s*[})\]]/.test(context.textAfterPos(position, 1));
  const depth = context.countColumn(above.text, Math.max(0, above.text.search(/\S/)));
  return Math.max(0, depth + (Number(opens) - Number(closes)) * context.unit);
});

export const typing: Extension = [
  EditorState.languageData.of(() => [languageData]),
  EditorState.allowMultipleSelections.of(true),
  EditorState.tabSize.of(2),
  history(),
  indentation,
  indentOnInput(),
  closeBrackets(),
  bracketMatching(),
  search({ top: true }),
  // Tab is left alone, to move the focus on, and Mod-Enter is the page's.
  keymap.of([
    { key: "F8", run: nextDiagnostic },
    ...closeBracketsKeymap,
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...searchKeymap,
    ...historyKeymap,
  ]),
];
