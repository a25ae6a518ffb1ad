/** Runs a crowded forest in a build of the engine. */

import { readFileSync } from "node:fs";
import type * as Engine from "../pkg/engine.js";

export const SECOND = 30;
/** In ticks. Until then no animal is hungry, and few are adult. */
export const WARM_UP = 60 * SECOND;

/** `checkout` is the address of a repository's root. */
export function crowdedForest(checkout: URL, animals: number): string {
  const foxes = Math.floor(animals / 6);
  const rules = `fixed_population = true rabbits = ${animals - foxes} foxes = ${foxes}`;
  return `${readFileSync(new URL("examples/forest.skulk", checkout), "utf8")}\nrules { ${rules} }`;
}

/** A session that is past the warm-up. `tick` runs one, and gives its time in ms. */
export async function warmForest(checkout: URL, animals: number) {
  // An instance of its own, since wasm memory never shrinks.
  const url = new URL(`www/pkg/engine.js?forest-${animals}`, checkout);
  const { initSync, Session }: typeof Engine = await import(url.href);
  const { memory } = initSync({
    module: readFileSync(new URL("www/pkg/engine_bg.wasm", checkout)),
  });
  const session = new Session(1);
  session.load(crowdedForest(checkout, animals));
  function tick(): number {
    const start = performance.now();
    session.advance(1);
    return performance.now() - start;
  }
  for (let count = 0; count < WARM_UP; count++) tick();
  return { tick, memory };
}
