/** What is open. A reload brings up what its own tab had, and a new tab what any had last. */

import { fieldsOf, isText, parse } from "../storage/fields.ts";
import { isSeed } from "../storage/kinds.ts";
import { DRAFTS_V1 } from "../storage/migration.ts";
import type { Shelf } from "../storage/shelf.ts";

const KEY = "skulk.tab.v1";

/** What the editor holds: an example by its name, a draft by its id, or a link, which is not saved. */
export interface Place {
  kind: "example" | "draft" | "link";
  id: string;
}

export interface Bookmark {
  open?: Place;
  seed: number;
}

export interface Shelves {
  local: Shelf;
  tab: Shelf;
}

export function readBookmark({ local, tab }: Shelves): Bookmark {
  const { open, seed } = fieldsOf(parse(tab.read(KEY) ?? local.read(KEY) ?? local.read(DRAFTS_V1)));
  return { open: isPlace(open) ? open : undefined, seed: isSeed(seed) ? seed : 1 };
}

export function writeBookmark({ local, tab }: Shelves, { open, seed }: Bookmark): void {
  for (const shelf of [local, tab]) shelf.write(KEY, JSON.stringify({ open, seed }));
}

function isPlace(value: unknown): value is Place {
  const { kind, id } = fieldsOf(value);
  return (kind === "example" || kind === "draft") && isText(id);
}
