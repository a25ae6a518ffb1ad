/** How one tab's drafts join those that other tabs have saved meanwhile. No text is dropped. */

import { freeTitle, newId } from "./drafts.ts";
import type { Draft } from "./saved.ts";

export interface Merged {
  drafts: Draft[];
  /** Our versions of drafts that both sides changed, by the id that the other side keeps. */
  copies: Map<string, Draft>;
}

/** `base` is what this tab last saw saved, `ours` what it has now, and `theirs` what is saved now. */
export function merge(base: Draft[], ours: Draft[], theirs: Draft[]): Merged {
  const [before, drafts] = [byId(base), byId(theirs)];
  const copies = new Map<string, Draft>();
  const kept = byId(ours);
  for (const { id, source } of base) {
    // A deletion is of the text that this tab saw, and of no other.
    if (!kept.has(id) && drafts.get(id)?.source === source) drafts.delete(id);
  }
  for (const draft of ours) {
    const [was, saved] = [before.get(draft.id), drafts.get(draft.id)];
    if (draft.source === was?.source || draft.source === saved?.source) continue;
    if (!saved || saved.source === was?.source) {
      drafts.set(draft.id, draft);
      continue;
    }
    const title = freeTitle([...drafts.values()], (number) => copyTitle(draft.title, number));
    const copy = { ...draft, id: newId(), title };
    drafts.set(copy.id, copy);
    copies.set(draft.id, copy);
  }
  return { drafts: [...drafts.values()], copies };
}

function byId(drafts: Draft[]): Map<string, Draft> {
  return new Map(drafts.map((draft) => [draft.id, draft]));
}

/** A file's title keeps its ending. */
function copyTitle(title: string, number: number): string {
  return title.replace(/( \(copy \d+\))?(\.skulk)?$/, ` (copy ${number})$2`);
}
