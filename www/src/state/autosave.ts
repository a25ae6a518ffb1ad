/** Keeps a tab's drafts and the browser's storage in step, in both directions. */

import { openDraft } from "./drafts.ts";
import { merge } from "./merge.ts";
import { reuse } from "./reuse.ts";
import { readSaved, SAVED_KEY, type Saved, writeBookmark, writeSaved } from "./saved.ts";
import type { Shelves } from "./storage.ts";
import type { State, Store } from "./store.ts";

/** The longest that a change stays unsaved, in ms. */
const DELAY = 250;

/** Saves the drafts soon after each change, and at once when the page is left. */
export function autosave(store: Store, shelves: Shelves): void {
  let saved = savable(store.getState());
  let timer: ReturnType<typeof setTimeout> | undefined;

  function sync() {
    clearTimeout(timer);
    timer = undefined;
    const state = store.getState();
    const ours = savable(state);
    const { drafts, copies } = merge(saved.drafts, ours.drafts, readSaved(shelves.shared).drafts);
    const shown = openDraft(state);
    const copy = copies.get(ours.open?.id ?? "");
    const bookmark = {
      seed: ours.seed,
      open: copy ? ({ kind: "draft", id: copy.id } as const) : ours.open,
    };
    if (differ(ours, saved)) {
      const canSave = writeSaved(shelves.shared, { ...bookmark, drafts });
      store.setState({ canSave });
      if (!canSave) return;
      writeBookmark(shelves.tab, bookmark);
    }

    // Another tab never changes the text in this one's editor. An edit here then makes a copy.
    if (shown && !copy) {
      const at = drafts.findIndex(({ id }) => id === shown.id);
      drafts[at < 0 ? drafts.length : at] = shown;
    }
    saved = { ...bookmark, drafts: reuse(state.drafts, drafts) };
    store.setState({
      drafts: saved.drafts,
      ...(state.beforeLink ? { beforeLink: bookmark } : bookmark),
    });
    if (shown && copy) {
      const text = `Another tab has changed “${shown.title}”. Both versions are kept: this one is now “${copy.title}”.`;
      store.setState({ notice: { text } });
    }
  }

  store.subscribe((state, previous) => {
    if (differ(savable(state), savable(previous))) timer ??= setTimeout(sync, DELAY);
  });
  addEventListener("storage", ({ key }) => key === SAVED_KEY && sync());
  addEventListener("pagehide", sync);
  document.addEventListener("visibilitychange", sync);
}

/** A link is only visited: what is saved as open is what was open before it. */
function savable(state: State): Saved {
  const { open, seed } = state.beforeLink ?? state;
  return { drafts: state.drafts, open, seed };
}

function differ(a: Saved, b: Saved): boolean {
  return a.drafts !== b.drafts || a.open !== b.open || a.seed !== b.seed;
}
