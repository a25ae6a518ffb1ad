/** The saved form of a visitor's drafts. People keep these for years: never break version 1. */

import type { Shelf } from "./storage.ts";

/** A later version must take a key of its own, so that an older page cannot overwrite it. */
export const SAVED_KEY = "skulk.drafts.v1";
/** Where data that cannot be read is put before it is overwritten. */
export const DAMAGED_KEY = "skulk.drafts.damaged";
export const MAX_SEED = 0xffff_ffff;

export interface Draft {
  id: string;
  title: string;
  /** The name of the example that it began as. */
  example: string;
  source: string;
}

/** What the editor holds: an example by its name, or a draft by its id. */
export interface Place {
  kind: "example" | "draft";
  id: string;
}

export interface Saved {
  drafts: Draft[];
  open?: Place;
  seed: number;
}

export function isSeed(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MAX_SEED;
}

export function readSaved(shelf: Shelf): Saved {
  const text = shelf.read(SAVED_KEY);
  if (text === undefined) return { drafts: [], seed: 1 };
  const { version, drafts, open, seed } = fieldsOf(parse(text));
  const sound = Array.isArray(drafts) ? drafts.filter(isDraft) : [];
  if (version !== 1 || !Array.isArray(drafts) || sound.length < drafts.length) {
    shelf.write(DAMAGED_KEY, text);
  }
  return { drafts: sound, open: isPlace(open) ? open : undefined, seed: isSeed(seed) ? seed : 1 };
}

/**
 * Saves what changed between `before` and `after` over what is stored now, so that two tabs
 * keep each other's drafts. Says whether it was kept.
 */
export function writeSaved(shelf: Shelf, before: Saved, after: Saved): boolean {
  const drafts = new Map(readSaved(shelf).drafts.map((draft) => [draft.id, draft]));
  for (const { id } of before.drafts) {
    if (!after.drafts.some((draft) => draft.id === id)) drafts.delete(id);
  }
  for (const draft of after.drafts) {
    if (!before.drafts.includes(draft)) drafts.set(draft.id, draft);
  }
  const saved = { version: 1, open: after.open, seed: after.seed, drafts: [...drafts.values()] };
  return shelf.write(SAVED_KEY, JSON.stringify(saved));
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

function isDraft(value: unknown): value is Draft {
  const { id, title, example, source } = fieldsOf(value);
  return [id, title, example, source].every((field) => typeof field === "string");
}

function isPlace(value: unknown): value is Place {
  const { kind, id } = fieldsOf(value);
  return (kind === "example" || kind === "draft") && typeof id === "string";
}
