/** Which ticks a clip shows, and for how long. */

import { TICKS_PER_SECOND, type View } from "../../engine/protocol.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** In seconds of the clip. */
export const LONGEST_CLIP = 30;
/** In minutes: how far past the furthest tick so far a clip may reach. */
const FURTHEST_AHEAD = 10;
const FRAMES_PER_SECOND = 15;
const USUAL_TICKS = 10 * TICKS_PER_SECOND;

export interface Stretch {
  from: number;
  to: number;
  speed: number;
}

/** The ten seconds up to the present tick, or the first ten of a run that is younger. */
export function usualStretch({ tick, outcome }: Pick<View, "tick" | "outcome">): Stretch {
  const to = outcome && tick > 0 ? tick : Math.max(tick, USUAL_TICKS);
  return { from: Math.max(0, to - USUAL_TICKS), to, speed: 1 };
}

export function secondsOf({ from, to, speed }: Stretch): number {
  return (to - from) / TICKS_PER_SECOND / speed;
}

/** Why it cannot be recorded, if it cannot. */
export function refusalOf(stretch: Stretch, lastTick: number): string | undefined {
  const { from, to } = stretch;
  if (![from, to].every((tick) => Number.isInteger(tick) && tick >= 0))
    return "A tick is a whole number, from 0 up.";
  if (to <= from) return "The last tick must come after the first.";
  const furthest = lastTick + FURTHEST_AHEAD * 60 * TICKS_PER_SECOND;
  if (to > furthest)
    return `A clip can reach ${FURTHEST_AHEAD} minutes past the run so far, which is tick ${furthest}.`;
  const seconds = secondsOf(stretch);
  if (seconds <= LONGEST_CLIP) return undefined;
  return `That is ${Math.ceil(seconds)} s of clip, and the limit is ${LONGEST_CLIP} s. Take fewer ticks, or a higher speed.`;
}

/** The tick of each frame. The first and the last are those that were asked for. */
export function framesOf({ from, to, speed }: Stretch): number[] {
  const stride = Math.max(1, (speed * TICKS_PER_SECOND) / FRAMES_PER_SECOND);
  const length = Math.ceil((to - from) / stride) + 1;
  return Array.from({ length }, (_, frame) => Math.min(to, from + frame * stride));
}

/** When a tick shows, in ms. A GIF counts in hundredths, and rounding here keeps it from drifting. */
export function timeOf(stretch: Stretch, tick: number): number {
  return 10 * Math.round(100 * secondsOf({ ...stretch, to: tick }));
}
