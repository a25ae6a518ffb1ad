/** Records a clip tick by tick, from a copy of the run in a Worker of its own. */

import type { Journal } from "../../../pkg/engine.js";
import { openWorker } from "../../engine/builds/index.ts";
import type { Connection } from "../../engine/connection.ts";
import type { View } from "../../engine/protocol.ts";
import { paintFrame } from "./frame.ts";
import { GifWriter } from "./gif.ts";
import { imageOf } from "./raster.ts";
import { framesOf, type Stretch, timeOf } from "./stretch.ts";
import { selectedName } from "./subjects.ts";

/** How long the last frame shows before the clip starts again, in ms. */
const LAST_PAUSE = 1_500;

interface Order {
  journal: Journal;
  /** The name of the agent to follow. */
  agent: string | undefined;
  stretch: Stretch;
  /** Each frame is painted here. */
  canvas: HTMLCanvasElement;
  signal: AbortSignal;
  /** With the share that is done, up to 1. */
  onProgress(share: number): void;
}

export interface Recording {
  gif: Blob;
  /** What it shows, which ends early if the run does. */
  stretch: Stretch;
}

/** Rejects with a clause on what went wrong, or once it is cancelled. */
export async function record(order: Order): Promise<Recording> {
  const { journal, signal } = order;
  const connection = await openWorker(journal.seed);
  const close = () => connection.close(new Error("the recording is over"));
  signal.addEventListener("abort", close);
  try {
    signal.throwIfAborted();
    const checkpoint = { journal, tick: 0, lastTick: 0, selected: 0 };
    await connection.ask({ kind: "restore", checkpoint });
    return await film(connection, order);
  } finally {
    signal.removeEventListener("abort", close);
    close();
  }
}

async function film(connection: Connection, order: Order): Promise<Recording> {
  const { agent, stretch, canvas, signal, onProgress } = order;
  const ticks = framesOf(stretch);
  const writer = new GifWriter();
  let to = stretch.from;

  for (const [frame, tick] of ticks.entries()) {
    let view = await seek(connection, tick);
    // On every frame, as in a crowd it may not be born yet.
    if (agent && selectedName({ view }) !== agent) {
      const selected = await connection.ask({ kind: "call", method: "selectNamed", args: [agent] });
      view = selected.view ?? view;
    }
    if (frame === 0 && view.tick < tick)
      throw new Error(`the run ends on tick ${view.tick}, before the clip would start`);
    const { answer } = await connection.ask({ kind: "ask", method: "worldFile", args: [""] });
    const world = await imageOf(String(answer));
    signal.throwIfAborted();

    const next = view.outcome ? undefined : ticks[frame + 1];
    const delay = next === undefined ? LAST_PAUSE : timeOf(stretch, next) - timeOf(stretch, tick);
    // Browsers slow a shorter frame down to a tenth of a second.
    writer.add(paintFrame(canvas, world, view, frame === 0), Math.max(delay, 20));
    onProgress((frame + 1) / ticks.length);
    to = view.tick;
    if (next === undefined) break;
  }
  return { gif: writer.finish(), stretch: { ...stretch, to } };
}

/** It stops short if the run ends. */
async function seek(connection: Connection, tick: number): Promise<View> {
  for (;;) {
    const { view, isOnTheWay } = await connection.ask({ kind: "seek", tick });
    if (!view) throw new Error("the run could not be rebuilt");
    if (!isOnTheWay) return view;
  }
}
