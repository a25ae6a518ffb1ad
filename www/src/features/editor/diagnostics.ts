/** Problems in place: underlined, with their help and their fix on hover. */

import { type Action, type Diagnostic, forEachDiagnostic } from "@codemirror/lint";
import type { ChangeSet } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Analysis, Problem } from "../../engine/protocol.ts";
import { applyFix, describeFix } from "../../state/fixes.ts";
import { splitCode } from "../../ui/Prose.tsx";
import { carry, difference } from "./difference.ts";

export function diagnosticsOf({ source, problems }: Analysis, since: ChangeSet): Diagnostic[] {
  return problems.map((problem) => ({
    ...carry(since, problem),
    severity: problem.severity,
    message: problem.message,
    renderMessage: () => render(problem),
    actions: problem.fix ? [fixAction(source, problem.fix)] : [],
  }));
}

/** Applies the fix of a problem on the cursor's line, the nearest if there are several. */
export function fixAtCursor(view: EditorView): boolean {
  const cursor = view.state.selection.main.head;
  const line = view.state.doc.lineAt(cursor);
  const fixes: { action: Action; from: number; to: number }[] = [];
  forEachDiagnostic(view.state, ({ actions }, from, to) => {
    const action = actions?.[0];
    if (action && from <= line.to && to >= line.from) fixes.push({ action, from, to });
  });
  const gap = ({ from, to }: { from: number; to: number }) => Math.max(from - cursor, cursor - to);
  const [nearest] = fixes.sort((a, b) => gap(a) - gap(b));
  nearest?.action.apply(view, nearest.from, nearest.to);
  return nearest !== undefined;
}

function fixAction(source: string, fix: NonNullable<Problem["fix"]>): Action {
  return {
    name: describeFix(source, fix),
    apply(view) {
      // A fix is only sure to be right for the source that it was made for.
      if (view.state.doc.toString() !== source) return;
      view.dispatch({ changes: difference(source, applyFix(source, fix)), userEvent: "fix" });
      view.focus();
    },
  };
}

function render({ message, help }: Problem): HTMLElement {
  const element = prose(message);
  if (help) element.appendChild(prose(help)).className = "diagnostic-help";
  return element;
}

function prose(text: string): HTMLElement {
  const code = (textContent: string) =>
    Object.assign(document.createElement("code"), { className: "quoted", textContent });
  const element = document.createElement("div");
  element.append(...splitCode(text).map((part, index) => (index % 2 === 0 ? part : code(part))));
  return element;
}
