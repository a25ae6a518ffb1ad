import { type Saved, writeSaved } from "./saved.ts";
import type { Shelf } from "./storage.ts";
import type { Store } from "./store.ts";

/** The longest that a change stays unsaved, in ms. */
const DELAY = 250;

/** Saves the drafts soon after each change, and at once when the page is left. */
export function autosave(store: Store, shelf: Shelf): void {
  let saved: Saved = store.getState();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function save() {
    clearTimeout(timer);
    timer = undefined;
    const state = store.getState();
    if (!differ(state, saved)) return;
    const canSave = writeSaved(shelf, saved, state);
    if (canSave) saved = state;
    store.setState({ canSave });
  }

  store.subscribe((state, previous) => {
    if (differ(state, previous)) timer ??= setTimeout(save, DELAY);
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

function differ(a: Saved, b: Saved): boolean {
  return a.drafts !== b.drafts || a.open !== b.open || a.seed !== b.seed;
}
