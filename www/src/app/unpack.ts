/** Starts `skulk.html`: unpacks the files that `plugins/one-file.ts` put in it, then runs the page. */

import { post } from "../embed/messages.ts";
import { reasonOf } from "../engine/reason.ts";

function inflate({ text, dataset }: HTMLScriptElement): Promise<Blob> {
  const packed = atob(text);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": dataset.type ?? "" } }).blob();
}

async function start() {
  const skulkFiles: Record<string, string> = {};
  const entry = document.createElement("script");
  entry.type = "module";
  for (const pack of document.querySelectorAll<HTMLScriptElement>("script[data-name]")) {
    const file = await inflate(pack);
    if ("entry" in pack.dataset) entry.text = await file.text();
    else skulkFiles[pack.dataset.name ?? ""] = URL.createObjectURL(file);
    pack.remove();
  }
  Object.assign(self, { skulkFiles });
  document.body.append(entry);
}

if (location.search.startsWith("?embed")) post(parent, { type: "found" });
start().catch((error: unknown) => {
  const text = `Skulk could not unpack itself (${reasonOf(error)}). This file is damaged, or the browser is too old.`;
  document.getElementById("loading")?.replaceChildren(text);
});
