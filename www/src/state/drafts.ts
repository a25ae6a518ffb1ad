/** How examples become drafts. An example never changes, and no edit overwrites another draft. */

import type { Example } from "../engine/protocol.ts";
import type { Draft, Place } from "./saved.ts";

export interface Library {
  examples: Example[];
  drafts: Draft[];
  open?: Place;
}

export function sourceAt({ examples, drafts }: Library, place: Place): string | undefined {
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
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const title = freeTitle(library.drafts, example?.title ?? "Untitled");
  const drafts = [...library.drafts, { id, title, example: example?.name ?? "", source }];
  return { drafts, open: { kind: "draft", id } };
}

function freeTitle(drafts: Draft[], base: string): string {
  for (let number = 1; ; number++) {
    const title = `${base}, draft ${number}`;
    if (drafts.every((draft) => draft.title !== title)) return title;
  }
}
