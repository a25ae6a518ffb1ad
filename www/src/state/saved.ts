/** The saved form of a visitor's drafts. People keep these for years: never break version 1. */

import type { Shelf } from "./storage.ts";

/** A later version must take a key of its own, so that an older page cannot overwrite it. */
export const SAVED_KEY = "skulk.drafts.v1";
/** Where data that cannot be read is put before it is overwritten. */
export const DAMAGED_KEY = "skulk.drafts.damaged";
/** What one tab has open, so that a reload does not bring up the last tab's draft. */
const BOOKMARK_KEY = "skulk.tab.v1";
export const MAX_SEED = 0xffff_ffff;

export interface Draft {
  id: string;
  title: string;
  /** The name of the example that it began as. */
  example: string;
  source: string;
}

/** What the editor holds: an example by its name, a draft by its id, or a link, which is not saved. */
export interface Place {
  kind: "example" | "draft" | "link";
  id: string;
}

export interface Bookmark {
  open?: Place;
  seed: number;
}

export interface Saved extends Bookmark {
  drafts: Draft[];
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

/** Says whether it was kept. */
export function writeSaved(shelf: Shelf, { open, seed, drafts }: Saved): boolean {
  return shelf.write(SAVED_KEY, JSON.stringify({ version: 1, open, seed, drafts }));
}

export function readBookmark(shelf: Shelf): Bookmark | undefined {
  const { open, seed } = fieldsOf(parse(shelf.read(BOOKMARK_KEY) ?? ""));
  return isPlace(open) && isSeed(seed) ? { open, seed } : undefined;
}

export function writeBookmark(shelf: Shelf, { open, seed }: Bookmark): void {
  shelf.write(BOOKMARK_KEY, JSON.stringify({ open, seed }));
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
