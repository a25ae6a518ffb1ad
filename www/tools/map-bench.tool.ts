/** What a tick costs in wasm when a crowd chases goals that move, on a map of a file's own. */

import { readFileSync } from "node:fs";
import { test } from "@playwright/test";
import type * as Engine from "../pkg/engine.js";

const SIDE = 128;
const SECOND = 30;
const TICKS = 60 * SECOND;
const HARES = 50;

/** Whether a tile is a wall, given a random number from 0 to 1. */
type Walls = (x: number, y: number, chance: number) => boolean;

const MAPS: Record<string, Walls> = {
  "open floor": () => false,
  "scattered rocks": (_x, _y, chance) => chance < 0.2,
  "rooms and doors": (x, y) => (x % 16 === 0 && y % 16 !== 8) || (y % 16 === 0 && x % 16 !== 8),
  "long walls": (x, y) => x % 8 === 0 && y !== (x % 16 === 0 ? 2 : SIDE - 3),
};

/** Each hound runs to a hare, and then to the next. The hares never stop. */
function source(walls: Walls, hounds: number): string {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const tiles = Array.from({ length: SIDE * SIDE }, (_, at): string =>
    walls(at % SIDE, Math.floor(at / SIDE), random()) ? "#" : ".",
  );
  for (let placed = 0; placed < hounds + HARES; ) {
    const at = Math.floor(random() * tiles.length);
    if (tiles[at] === ".") tiles[at] = placed++ < hounds ? "d" : "h";
  }
  const rows = Array.from({ length: SIDE }, (_, y) =>
    tiles.slice(y * SIDE, (y + 1) * SIDE).join(""),
  );
  return `level """\n${rows.join("\n")}\n"""
    legend { "d" = Hound  "h" = Hare }
    type Hound
    type Hare
    shared fact catches = 0
    metric caught = catches
    agent each Hare = htn roam
    agent each Hound = htn hunt
    action roam { do wander(3) }
    sequence hunt { random selector { ${Array.from({ length: HARES }, (_, n) => `chase(hare_${n + 1})`).join(" ")} } }
    action chase(h: Hare) { do move_to(h)  set catches += 1 }`;
}

test("a map in wasm", async () => {
  test.setTimeout(0);
  const { initSync, Session }: typeof Engine = await import(
    new URL("../pkg/engine.js?map", import.meta.url).href
  );
  initSync({ module: readFileSync(new URL("../pkg/engine_bg.wasm", import.meta.url)) });
  console.log(
    `\nHounds after ${HARES} hares on ${SIDE} × ${SIDE} tiles, with a timeline, in wasm, in Node ${process.version}.\n`,
  );
  console.log("| map | hounds | first tick | mean tick | worst later tick | real time | catches |");
  console.log("| --- | --- | --- | --- | --- | --- | --- |");
  for (const [name, walls] of Object.entries(MAPS)) {
    for (const hounds of name === "open floor" ? [100, 1_000] : [1_000]) {
      const session = new Session(1);
      session.load(source(walls, hounds));
      const times = Array.from({ length: TICKS }, () => {
        const start = performance.now();
        session.advance(1);
        return performance.now() - start;
      });
      const mean = times.reduce((sum, time) => sum + time) / TICKS;
      const cells = [
        name,
        hounds,
        `${times[0]?.toFixed(0)} ms`,
        `${mean.toFixed(2)} ms`,
        `${Math.max(...times.slice(1)).toFixed(0)} ms`,
        `${(1000 / SECOND / mean).toFixed(1)}×`,
        session.view()?.metrics.find((metric) => metric.name === "caught")?.value,
      ];
      console.log(`| ${cells.join(" | ")} |`);
      session.free();
    }
  }
});
