/** Colours sources with the playground's own engine. */

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** The engine's tokens for a source: where each starts and ends, and its kind. */
export type Highlighter = (source: string) => { from: number; to: number; kind: string }[];

export async function engineHighlighter(root: string): Promise<Highlighter> {
  const engine: typeof import("../pkg/engine.js") = await import(
    pathToFileURL(resolve(root, "pkg/engine.js")).href
  );
  engine.initSync({ module: readFileSync(resolve(root, "pkg/engine_bg.wasm")) });
  const kinds = engine.highlights();
  return (source) => {
    const triples = engine.highlight(source);
    return Array.from({ length: triples.length / 3 }, (_, token) => {
      const [from = 0, to = 0, kind = 0] = triples.subarray(3 * token);
      return { from, to, kind: kinds[kind] ?? "" };
    });
  };
}
