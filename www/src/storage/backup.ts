/** All of a person's work as one file. */

import type { Refusable } from "../../pkg/engine.js";
import type { Version } from "./database.ts";
import { fieldsOf, isText, parse } from "./fields.ts";
import { digest } from "./ids.ts";
import { ANSWERS, DRAFTS, isOf, type Kind, SOLVED, TRAININGS } from "./kinds.ts";
import type { WorkStorage } from "./service.ts";

const FORMAT = "skulk-work";
const VERSION = 1;
const KINDS: Kind<unknown>[] = [DRAFTS, ANSWERS, TRAININGS, SOLVED];
export const LARGEST_BACKUP = 256 << 20;

type Entry = Pick<Version, "key" | "value" | "savedAt">;

/** Deleted work and earlier versions are left out, as the file may be handed to someone. */
export async function writeBackup(storage: WorkStorage): Promise<string> {
  const { records } = await storage.read("");
  const work = records.map(({ key, savedAt, value }) => ({ key, savedAt, value }));
  return JSON.stringify({ format: FORMAT, version: VERSION, work });
}

export function isBackup(start: string): boolean {
  return new RegExp(`^\\s*\\{\\s*"format"\\s*:\\s*"${FORMAT}"`).test(start);
}

/**
 * Adds what the browser lacks, and gives how many pieces that was. Nothing is replaced: where the
 * browser has another version, the file's becomes a copy. A damaged file changes nothing.
 */
export async function restoreBackup(
  storage: WorkStorage,
  text: string,
): Promise<Refusable<number>> {
  const { format, version, work } = fieldsOf(parse(text));
  if (format !== FORMAT || !Array.isArray(work)) {
    return {
      Err: isBackup(text) ? "it is damaged or cut short" : "it is not a file of saved work",
    };
  }
  if (version !== VERSION) return { Err: "it is from a newer version of Skulk" };
  if (!work.every(isEntry)) {
    return { Err: `its entry ${work.findIndex((it) => !isEntry(it)) + 1} is damaged` };
  }

  const name = ({ key, value }: Entry) => key.replace(/(~[\w-]+)+$/, "") + JSON.stringify(value);
  const present = new Set((await storage.read("")).records.map(name));
  const missing = work.filter((entry) => !present.has(name(entry)));
  for (const { key, value, savedAt } of missing) {
    const writer = `file-${digest(JSON.stringify(value))}`;
    storage.write({ key, value, savedAt, writer, count: 1 });
  }
  await storage.flush();
  return storage.trouble ? { Err: storage.trouble } : { Ok: missing.length };
}

function isEntry(entry: unknown): entry is Entry {
  const { key, value, savedAt } = fieldsOf(entry);
  const isKnown = isText(key) && KINDS.some((kind) => isOf(kind, { key, value }));
  return isKnown && typeof savedAt === "number";
}
