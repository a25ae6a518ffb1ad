// Skulk's planner in wasm, for the planner benchmark. `src/planner/peer.rs` has the protocol.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [folder, domain] = process.argv.slice(2);
const { initSync, Planner } = await import(pathToFileURL(join(folder, "planner.js")));
initSync({ module: readFileSync(join(folder, "planner_bg.wasm")) });

const planner = new Planner(domain);
console.log(planner.plans());
for await (const line of createInterface({ input: process.stdin })) {
  const start = performance.now();
  planner.repeat(Number(line));
  console.log((performance.now() - start) / 1000);
}
