/** Opening `.hddl` files, and saving the text that shows. */

import { runJob } from "../../engine/jobs.ts";
import { withFile } from "../../state/drafts.ts";
import { isHddl, join, PARTS, split } from "../../state/hddl.ts";
import type { Playground } from "../../state/playground.ts";
import { download } from "../files/files.ts";
import { solverOf } from "./solving.ts";

/** A tab could not hold the 256 MiB that `skulk solve` reads, along with its editor's copies. */
const LARGEST = 32 << 20;

/** They make one draft. A domain or a problem alone is paired with the other that is open. */
export async function openHddl(
  { store, actions }: Playground,
  files: File[],
): Promise<string | undefined> {
  const state = store.getState();
  const texts = split(state.isHddl ? state.source : "");
  let title = "";
  for (const file of files) {
    const read = await readText(file);
    if ("Err" in read) return `Cannot open “${file.name}”: ${read.Err}.`;
    const parts = split(read.Ok.replace(/\r\n?/g, "\n"));
    for (const part of PARTS) texts[part] = parts[part] || texts[part];
    if (parts.problem || !title) title = file.name;
  }
  const { drafts, open } = withFile(store.getState(), title, join(texts));
  store.setState({ drafts });
  actions.open(open);
  return undefined;
}

async function readText(file: File) {
  if (file.size > LARGEST)
    return { Err: "it is over the page’s limit of 32 MiB. `skulk solve` takes more" };
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return { Err: "it is a folder, or cannot be read" };
  const job = await runJob("decode", [new Uint8Array(bytes)]);
  if (job.status !== "done") return { Err: "the engine failed on it" };
  if ("Ok" in job.value && !isHddl(job.value.Ok))
    return { Err: "it does not begin with `(define (domain` or `(define (problem`" };
  return job.value;
}

export function saveHddl(playground: Playground): void {
  const { part } = solverOf(playground).state.getState();
  download(`${part}.hddl`, split(playground.store.getState().source)[part]);
}
