/** The playground's own engine, which colours sources and says whether they run. */

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

export interface Engine {
  /** The tokens of a source: where each starts and ends, and its kind. */
  highlight(source: string): { from: number; to: number; kind: string }[];
  compiles(source: string): boolean;
  /** An exercise without its hidden items. Undefined if it has errors. */
  handout(source: string): string | undefined;
  testNames(source: string): string[];
  /** The source of the example `infiltration`, whose level has several guards. */
  carefulSpy: string;
}

export async function loadEngine(root: string): Promise<Engine> {
  const engine: typeof import("../pkg/engine.js") = await import(
    pathToFileURL(resolve(root, "pkg/engine.js")).href
  );
  engine.initSync({ module: readFileSync(resolve(root, "pkg/engine_bg.wasm")) });
  const kinds = engine.highlights();
  const highlight = (source: string) => {
    const triples = engine.highlight(source);
    return Array.from({ length: triples.length / 3 }, (_, token) => {
      const [from = 0, to = 0, kind = 0] = triples.subarray(3 * token);
      return { from, to, kind: kinds[kind] ?? "" };
    });
  };
  const compiles = (source: string) => {
    const session = new engine.Session(1);
    const problems = session.load(source);
    session.free();
    return problems.every(({ severity }) => severity !== "error");
  };
  const handout = (source: string) => {
    const made = engine.handout(source);
    return "Ok" in made ? made.Ok : undefined;
  };
  const testNames = (source: string) => engine.listTests(source).map(({ name }) => name);
  const carefulSpy = engine.examples().find(({ name }) => name === "infiltration")?.source ?? "";
  return { highlight, compiles, handout, testNames, carefulSpy };
}
