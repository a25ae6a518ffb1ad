/** Edits a node's guard, name or arguments in place, with the editor's own completion. */

import { closeBrackets, completionStatus, startCompletion } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { WrittenNode } from "../../../../pkg/engine.js";
import { completion } from "../../editor/assist/completion.ts";
import { element, prose } from "../../editor/prose.ts";
import { popoverAt } from "./popover.ts";
import { attempt, elementOf, refuse, type Target } from "./target.ts";
import "../../editor/assist/assist.css";

const PARTS = {
  guard: { name: "Guard", example: "when …" },
  name: { name: "Name", example: "a name" },
  arguments: { name: "Arguments", example: "" },
};

/** Says whether it was cancelled. Leaving it applies it, and a refusal keeps it open. */
export async function editField(target: Target, node: WrittenNode, part: keyof typeof PARTS) {
  const { playground, network, item } = target;
  const field = await playground.actions.ask("field", network.source, node.from, part);
  if (!field) return refuse(playground, `\`${node.label}\` has no ${part} to edit.`);
  const { name, example } = PARTS[part];
  const isShared = part === "guard" && node !== item.written;
  const title = `${name} of \`${node.label}\`${isShared ? ", wherever it is called" : ""}`;

  return new Promise<boolean>((resolve) => {
    const popover = popoverAt(elementOf(target, item), title, () => void apply(true));
    const problem = Object.assign(element("p", "field-problem"), { role: "alert" });
    const host = element("div", "editor");
    let [refused, isBusy]: [string | undefined, boolean] = [undefined, false];

    const listeners = new AbortController();
    const cancel = () => close(true);
    function close(isCancelled = false) {
      listeners.abort();
      popover.close();
      view.destroy();
      resolve(isCancelled);
      return true;
    }

    async function apply(isLeaving: boolean) {
      const text = view.state.doc.toString().trim();
      // Leaving a second time gives up.
      if (text === field?.text || (isLeaving && text === refused)) return close();
      if (isBusy) return;
      isBusy = true;
      const gesture = { kind: "write", node: node.from, part, text } as const;
      const reason = await attempt(target, gesture, `Changed the ${part} of \`${node.label}\`.`);
      isBusy = false;
      if (!reason || !popover.element.isConnected) return close();
      refused = text;
      problem.replaceChildren(...prose(reason));
      view.focus();
    }

    const view = new EditorView({
      doc: field.text,
      selection: { anchor: part === "name" ? 0 : field.text.length, head: field.text.length },
      parent: host,
      extensions: [
        part === "name" ? [] : [completion(playground, field), closeBrackets()],
        history(),
        keymap.of([
          { key: "Enter", run: () => Boolean(apply(false)) },
          ...standardKeymap,
          ...historyKeymap,
        ]),
        EditorState.transactionFilter.of((change) =>
          change.newDoc.lines > 1 ? onOneLine(change.newDoc.toString(), view) : change,
        ),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": name }),
        placeholder(example),
      ],
    });
    // Escape first closes the list of completions.
    addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && completionStatus(view.state) !== "active" && cancel(),
      { capture: true, signal: listeners.signal },
    );
    const button = (text: string, className: string, onclick: () => void) =>
      Object.assign(element("button", `button worded ${className}`, text), { onclick });
    const buttons = element("div", "field-buttons");
    if (part !== "name") {
      buttons.append(
        button("Suggest", "", () => {
          view.focus();
          startCompletion(view);
        }),
      );
    }
    buttons.append(
      button("Cancel", "", cancel),
      button("Apply", "primary", () => void apply(false)),
    );
    const heading = element("p", "field-title");
    heading.append(...prose(title));
    popover.element.append(heading, host, problem, buttons);
    popover.show(true);
    view.focus();
  });
}

/** For a paste of several lines. */
function onOneLine(text: string, { state }: EditorView) {
  const insert = text.replace(/\s*\n\s*/g, " ");
  return {
    changes: { from: 0, to: state.doc.length, insert },
    selection: { anchor: insert.length },
  };
}
