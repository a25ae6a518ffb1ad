/** The grading page's Workers. It has no run of its own, so it takes every core. */

import { jobsOn } from "../../engine/jobs.ts";

const LANES = Math.min(Math.max(1, navigator.hardwareConcurrency || 2), 16);

export const job = jobsOn(LANES);

/** Does `work` for each item, as many at once as there are Workers, until it is aborted. */
export async function inLanes<T>(
  items: T[],
  signal: AbortSignal,
  work: (item: T) => Promise<void>,
) {
  const waiting = items.values();
  async function lane() {
    for (const item of waiting) if (!signal.aborted) await work(item);
  }
  await Promise.all(Array.from({ length: LANES }, lane));
}

/** Past any source's or level's limit, so that the engine refuses what is cut off here. */
export const MOST_TEXT_BYTES = 8 << 20;

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
