/** Starts Workers for the engine, fetching its wasm once for them all. */

import wasmUrl from "../../pkg/engine_bg.wasm?url";
import { type Link, openLink } from "./link.ts";
import EngineWorker from "./worker.ts?worker";

let wasm: ArrayBuffer | undefined;

export async function launch(seed: number): Promise<Link> {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has no WebAssembly");
  if (typeof Worker === "undefined") throw new Error("this browser has no Web Workers");
  const bytes = wasm ?? (await download());
  const link = await openLink(new EngineWorker({ name: "engine" }), bytes, seed);
  wasm = bytes; // only now, so that a damaged download is not kept
  return link;
}

async function download(): Promise<ArrayBuffer> {
  const response = await fetch(wasmUrl).catch(() => {
    throw new Error("its WebAssembly file could not be fetched");
  });
  if (!response.ok) throw new Error(`its WebAssembly file gave HTTP ${response.status}`);
  return response.arrayBuffer();
}
