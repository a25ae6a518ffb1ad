/** How examples and links become drafts. They never change, and no edit overwrites another draft. */

import type { Link } from "../../pkg/engine.js";
import type { Example } from "../engine/protocol.ts";
import { isHddl } from "./hddl.ts";
import type { Draft, Place } from "./saved.ts";

/** Some editors add `.txt` to a name that they do not know. */
const EXTENSION = /(\.skulk|\.hddl)?(\.txt)?$/i;

export interface Library {
  examples: Example[];
  drafts: Draft[];
  open?: Place;
  /** The last link that was opened. */
  linked?: Link;
}

export const LINK: Place = { kind: "link", id: "" };
export const LINK_TITLE = "Shared link";

export function sourceAt({ examples, drafts, linked }: Library, place: Place): string | undefined {
  if (place.kind === "link") return linked?.source;
  const found =
    place.kind === "draft"
      ? drafts.find(({ id }) => id === place.id)
      : examples.find(({ name }) => name === place.id);
  return found?.source;
}

export function openDraft({ drafts, open }: Library): Draft | undefined {
  return open?.kind === "draft" ? drafts.find(({ id }) => id === open.id) : undefined;
}

/** The example that is open, or that the open draft began as. */
export function openExample(library: Library): Example | undefined {
  const name = openDraft(library)?.example ?? library.open?.id;
  return library.examples.find((example) => example.name === name);
}

/** The drafts, and what is open, once the editor holds `source`. */
export function withSource(library: Library, source: string): Omit<Library, "examples"> {
  const draft = openDraft(library);
  const example = openExample(library);
  if (source === example?.source) {
    const drafts = library.drafts.filter((other) => other !== draft);
    return { drafts, open: { kind: "example", id: example.name } };
  }
  if (draft) {
    const drafts = library.drafts.map((other) => (other === draft ? { ...draft, source } : other));
    return { drafts, open: library.open };
  }
  const base = library.open?.kind === "link" ? LINK_TITLE : (example?.title ?? "Untitled");
  const title = freeTitle(library.drafts, (number) => `${base}, draft ${number}`);
  return withDraft(library, { title, example: example?.name ?? "", source });
}

/** The drafts, and what to open, once a file has been read. One that is there already is reused. */
export function withFile(library: Library, name: string, text: string): Omit<Library, "examples"> {
  const [stem, source] = [name.replace(EXTENSION, ""), text.replace(/\r\n?/g, "\n")];
  const ending = isHddl(source) ? "hddl" : "skulk";
  const titled = (number: number) => `${stem}${number > 1 ? ` (${number})` : ""}.${ending}`;
  const { drafts } = library;
  const same = drafts.find((draft) => draft.title.startsWith(stem) && draft.source === source);
  if (same) return { drafts, open: { kind: "draft", id: same.id } };
  return withDraft(library, { title: freeTitle(drafts, titled), example: "", source });
}

/** What to save the open source as: the file that it came from, or else its example. */
export function fileName(library: Library): string {
  const title = openDraft(library)?.title ?? "";
  return title.endsWith(".skulk") ? title : `${openExample(library)?.name ?? "domain"}.skulk`;
}

function withDraft({ drafts }: Library, draft: Omit<Draft, "id">): Omit<Library, "examples"> {
  const id = newId();
  return { drafts: [...drafts, { id, ...draft }], open: { kind: "draft", id } };
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function freeTitle(drafts: Draft[], titled: (number: number) => string): string {
  for (let number = 1; ; number++) {
    const title = titled(number);
    if (drafts.every((draft) => draft.title !== title)) return title;
  }
}
