/** How examples and links become drafts. They never change, and no edit overwrites another draft. */

import type { Link } from "../../pkg/engine.js";
import type { Example } from "../engine/protocol.ts";
import { newId } from "../storage/ids.ts";
import type { Document, SavedDraft } from "../storage/kinds.ts";
import type { DocumentId } from "./bookmark.ts";
import { isHddl } from "./hddl.ts";

/** Some editors add `.txt` to a name that they do not know. */
const EXTENSION = /(\.skulk|\.hddl)?(\.txt)?$/i;

export interface Draft extends SavedDraft {
  id: string;
}

/** An embed's reader may have a version of their own, which began as the `origin`. */
export type Linked = Link & Pick<Document, "origin">;

export interface Library {
  examples: Example[];
  drafts: Draft[];
  open?: DocumentId;
  /** The last link that was opened. */
  linked?: Linked;
}

export const LINK: DocumentId = { kind: "link", id: "" };
export const LINK_TITLE = "Shared link";

type DraftsAndOpen = Pick<Library, "drafts" | "open">;

/** An example has no seed of its own, so it gets `seed`. */
export function documentAt(
  library: Library,
  place: DocumentId,
  seed: number,
): Document | undefined {
  const { examples, drafts, linked } = library;
  const sourceOf = (example: string) => examples.find(({ name }) => name === example)?.source;
  if (place.kind === "draft") {
    const draft = drafts.find(({ id }) => id === place.id);
    return draft && { ...documentOf(draft), origin: draft.origin ?? sourceOf(draft.example) };
  }
  if (place.kind === "link") {
    if (!linked) return undefined;
    const { source, seed, policies = [], origin = source } = linked;
    return { source, seed: seed ?? 1, policies, origin };
  }
  const source = sourceOf(place.id);
  return source === undefined ? undefined : { source, seed, policies: [], origin: source };
}

export function documentOf({ source, seed, policies, origin }: Document): Document {
  return { source, seed, policies, origin };
}

/** Whether two documents have the same source and policies. Their seeds may differ. */
export function isSameWork(a: Pick<Document, "source" | "policies">, b: typeof a): boolean {
  return a.source === b.source && isSameList(a.policies, b.policies);
}

export function isSameList(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

export function openDraft({ drafts, open }: Library): Draft | undefined {
  return open?.kind === "draft" ? drafts.find(({ id }) => id === open.id) : undefined;
}

/** The example that is open, or that the open draft began as. */
export function openExample(library: Library): Example | undefined {
  const name = openDraft(library)?.example ?? library.open?.id;
  return library.examples.find((example) => example.name === name);
}

export function openTitle(library: Library): string | undefined {
  if (library.open?.kind === "link") return LINK_TITLE;
  return (openDraft(library) ?? openExample(library))?.title;
}

/** The drafts and the open document's id, after the open document is changed to `document`. */
export function withDocument(library: Library, document: Document): DraftsAndOpen {
  const draft = openDraft(library);
  const example = openExample(library);
  if (document.source === example?.source && document.policies.length === 0) {
    const drafts = library.drafts.filter((other) => other !== draft);
    return { drafts, open: { kind: "example", id: example.name } };
  }
  if (draft) {
    const drafts = library.drafts.map((it) => (it === draft ? { ...draft, ...document } : it));
    return { drafts, open: library.open };
  }
  const base = library.open?.kind === "link" ? LINK_TITLE : (example?.title ?? "Untitled");
  const title = freeTitle(library.drafts, (number) => `${base}, draft ${number}`);
  return withDraft(library, { title, example: example?.name ?? "", ...document });
}

/** The drafts, and what to open, once a file has been read. One that is there already is reused. */
export function withFile(
  library: Library & { seed: number },
  name: string,
  text: string,
): DraftsAndOpen {
  const [stem, source] = [name.replace(EXTENSION, ""), text.replace(/\r\n?/g, "\n")];
  const ending = isHddl(source) ? "hddl" : "skulk";
  const titled = (number: number) => `${stem}${number > 1 ? ` (${number})` : ""}.${ending}`;
  const { drafts, seed } = library;
  const isSame = (draft: Draft) => isSameWork(draft, { source, policies: [] });
  const same = drafts.find((draft) => draft.title.startsWith(stem) && isSame(draft));
  if (same) return { drafts, open: { kind: "draft", id: same.id } };
  const title = freeTitle(drafts, titled);
  return withDraft(library, { title, example: "", source, seed, policies: [], origin: source });
}

/** What to save the open source as: the file that it came from, or else its example. */
export function fileName(library: Library): string {
  const title = openDraft(library)?.title ?? "";
  return title.endsWith(".skulk") ? title : `${openExample(library)?.name ?? "domain"}.skulk`;
}

export function withDraft({ drafts }: Library, draft: SavedDraft): DraftsAndOpen {
  const id = newId();
  return { drafts: [...drafts, { ...draft, id }], open: { kind: "draft", id } };
}

/** The title itself, if no draft has it. A file's title keeps its ending. */
export function titleOfCopy(drafts: Draft[], title: string): string {
  const numbered = (number: number) =>
    title.replace(/( \(copy \d+\))?(\.skulk|\.hddl)?$/, ` (copy ${number})$2`);
  return drafts.some((draft) => draft.title === title) ? freeTitle(drafts, numbered) : title;
}

export function freeTitle(drafts: Draft[], titled: (number: number) => string): string {
  for (let number = 1; ; number++) {
    const title = titled(number);
    if (drafts.every((draft) => draft.title !== title)) return title;
  }
}
