/** Opening and saving `.skulk` files. A file opens as a draft of its own, so no other is touched. */

import { fileName, withFile } from "../../state/drafts.ts";
import type { Playground } from "../../state/playground.ts";

/** More than any source within the limit, in any encoding: enough for the engine to refuse it. */
const ENOUGH = 4 << 20;
const ENOUGH_FOR_A_POLICY = 33 << 20;

export function chooseFiles(playground: Playground): void {
  askForFiles((files) => openFiles(playground, files));
}

export function askForFiles(take: (files: File[]) => void): void {
  const input = document.createElement("input");
  // No `accept`: a phone would grey out the files of a type that it does not know.
  Object.assign(input, { type: "file", multiple: true });
  input.addEventListener("change", () => take([...(input.files ?? [])]));
  input.click();
}

/** Makes a draft of each, and shows the last. */
export async function openFiles(playground: Playground, files: File[]): Promise<void> {
  const { store, actions } = playground;
  const refusals: string[] = [];
  const planning = files.filter(({ name }) => /\.[hp]ddl(\.txt)?$/i.test(name));
  if (planning.length > 0) {
    const refusal = await (await import("../hddl/files.ts")).openHddl(playground, planning);
    if (refusal) refusals.push(refusal);
  }
  for (const file of files.filter((file) => !planning.includes(file))) {
    if (/\.safetensors$/i.test(file.name)) {
      const bytes = await readPolicy(file);
      // After any source that came with it, and with its own way to say what is wrong.
      void import("../learn/school.ts").then((it) =>
        it.schoolOf(playground).load(file.name, bytes),
      );
      continue;
    }
    const source = await readFile(playground, file);
    if ("Err" in source) {
      refusals.push(`Cannot open “${file.name}”: ${source.Err}.`);
      continue;
    }
    const { drafts, open } = withFile(store.getState(), file.name, source.Ok);
    store.setState({ drafts });
    actions.open(open);
  }
  const more = refusals.length > 1 ? ` Nor ${refusals.length - 1} more.` : "";
  store.setState({ notice: refusals[0] ? { text: refusals[0] + more } : undefined });
}

export async function readFile({ store, actions }: Playground, file: File) {
  if (store.getState().engine.status === "unavailable")
    return { Err: "the engine has not started" };
  try {
    const bytes = new Uint8Array(await file.slice(0, ENOUGH).arrayBuffer());
    return (await actions.ask("readSource", bytes)) ?? { Err: "the engine failed on it" };
  } catch {
    return { Err: "it is a folder, or cannot be read" };
  }
}

/** One that cannot be read is as good as empty. */
export async function readPolicy(file: File): Promise<Uint8Array> {
  return new Uint8Array(
    await file
      .slice(0, ENOUGH_FOR_A_POLICY)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0)),
  );
}

export function saveFile(playground: Playground): void {
  const state = playground.store.getState();
  if (state.isHddl) void import("../hddl/files.ts").then(({ saveHddl }) => saveHddl(playground));
  else download(fileName(state), state.source);
}

export function download(name: string, content: BlobPart): void {
  // Not text/plain, to which some browsers add `.txt`.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
