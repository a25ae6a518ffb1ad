/** One popup at a time at a place in the text. Escape, an edit or a move of the cursor closes it. */

import { Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";

const set = StateEffect.define<Tooltip | null>();

const popup = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection, startState }) {
    const effect = effects.findLast((effect) => effect.is(set));
    if (effect) return effect.value;
    return docChanged || (selection && !selection.eq(startState.selection)) ? null : shown;
  },
  provide: (self) => showTooltip.from(self),
});

export const popups = [popup, Prec.high(keymap.of([{ key: "Escape", run: closePopup }]))];

/** With `focus`, the popup takes the focus there, and closes when it loses it. */
export function openPopup(view: EditorView, pos: number, dom: HTMLElement, focus?: HTMLElement) {
  const tooltip: Tooltip = { pos, create: () => ({ dom, offset: { x: 0, y: 4 } }) };
  view.dispatch({ effects: [set.of(tooltip), EditorView.scrollIntoView(pos)] });
  if (!focus) return;
  focus.focus({ preventScroll: true });
  dom.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closePopup(view);
  });
  dom.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node) || dom.contains(relatedTarget)) return;
    // Not at once, as the editor may be in the middle of an update.
    queueMicrotask(() => {
      if (view.state.field(popup, false) === tooltip) view.dispatch({ effects: set.of(null) });
    });
  });
}

export function closePopup(view: EditorView): boolean {
  if (!view.state.field(popup, false)) return false;
  view.dispatch({ effects: set.of(null) });
  view.focus();
  return true;
}
