/** Reading HDDL files, and saving the text that shows. */

import type { Refusable } from "../../../pkg/engine.js";
import { runJob } from "../../engine/jobs.ts";
import { split } from "../../state/hddl.ts";
import type { Playground } from "../../state/playground.ts";
import { download } from "../files/files.ts";
import { solverOf } from "./solving.ts";

/** A tab could not hold the 256 MiB that `skulk solve` reads, along with its editor's copies. */
const LARGEST = 32 << 20;

/** Nothing for a file of another kind. Whatever its name, one that begins as Lisp does is HDDL. */
export async function readHddl(file: File): Promise<Refusable<string> | undefined> {
  if (/\.skulk(\.txt)?$/i.test(file.name)) return undefined;
  const isNamed = /\.[hp]ddl(\.txt)?$/i.test(file.name);
  const read = await readText(file);
  return isNamed || ("Ok" in read && /^\s*[(;]/.test(read.Ok)) ? read : undefined;
}

async function readText(file: File): Promise<Refusable<string>> {
  if (file.size > LARGEST)
    return { Err: "it is over the page’s limit of 32 MiB. `skulk solve` takes more" };
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return { Err: "it is a folder, or cannot be read" };
  const job = await runJob("decode", [new Uint8Array(bytes)]);
  return job.status === "done" ? job.value : { Err: "the engine failed on it" };
}

export function saveHddl(playground: Playground): void {
  const { part } = solverOf(playground).state.getState();
  download(`${part}.hddl`, split(playground.store.getState().source)[part]);
}
