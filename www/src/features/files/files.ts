/** Opening and saving `.skulk` files. A file opens as a draft of its own, so no other is touched. */

import { fileName } from "../../state/drafts.ts";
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

export async function openFiles(playground: Playground, files: File[]): Promise<void> {
  const opening = await import("./opening.ts").catch(() => undefined);
  const text = "Files cannot be opened until Skulk is online again. Your work is safe.";
  if (opening) await opening.openFiles(playground, files);
  else playground.store.setState({ notice: { text } });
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
