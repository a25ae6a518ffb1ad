/**
 * Where the engine's wasm and its Workers come from. Each build has bindings of its own. Nothing
 * else knows of files, so a page with another way to get them replaces only this module.
 */

import fullUrl from "../../pkg/engine_bg.wasm?url";
import leanUrl from "../../pkg/lean_bg.wasm?url";
import type { Build } from "./protocol.ts";
import FullWorker from "./worker-full.ts?worker";
import LeanWorker from "./worker-lean.ts?worker";

/** The build that a page starts on, unless it asks for the full one. */
export const FIRST_BUILD: Build = "lean";

export async function fetchEngine(build: Build): Promise<ArrayBuffer> {
  const fail = () => {
    throw new Error("its WebAssembly file could not be fetched");
  };
  const response = await fetch(build === "full" ? fullUrl : leanUrl).catch(fail);
  if (!response.ok) throw new Error(`its WebAssembly file gave HTTP ${response.status}`);
  return response.arrayBuffer().catch(fail);
}

export function startWorker(build: Build): Worker {
  return new (build === "full" ? FullWorker : LeanWorker)({ name: `${build} engine` });
}
