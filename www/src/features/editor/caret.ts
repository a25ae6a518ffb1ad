import { EditorView, ViewPlugin } from "@codemirror/view";

/** Keeps the caret in sight when the editor shrinks, as for a list of problems or a keyboard. */
export const caretInSight = ViewPlugin.define((view) => {
  const { scrollDOM } = view;
  let lastHeight = 0;
  const observer = new ResizeObserver(() => {
    const { top, height } = scrollDOM.getBoundingClientRect();
    const { head } = view.state.selection.main;
    const caret = height < lastHeight && view.hasFocus && view.coordsAtPos(head);
    // One that the person had scrolled away from stays away.
    if (caret && caret.top < top + lastHeight && caret.bottom > top + height) {
      view.dispatch({ effects: EditorView.scrollIntoView(head) });
    }
    lastHeight = height;
  });
  observer.observe(scrollDOM);
  return { destroy: () => observer.disconnect() };
});
