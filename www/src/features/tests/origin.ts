/** Which exercise, if any, the editor's text is an answer to. */

import type { Outline } from "../../../pkg/engine.js";
import type { Playground } from "../../state/playground.ts";
import { difference } from "../editor/difference.ts";

export function outlinesOf({ actions }: Playground, ...sources: (string | undefined)[]) {
  // Most files have none of these words, and then cost nothing.
  const outline = (source = "") =>
    /test|editable|statement/.test(source) ? actions.ask("outline", source) : undefined;
  return Promise.all(sources.map(outline));
}

export function isExercise(outline: Outline | undefined): outline is Outline {
  return !!outline?.editable.length && outline.tests.length > 0;
}

/**
 * An exercise that is pasted over a file becomes its origin, unless it answers the present
 * exercise.
 */
export async function adoptPasted(playground: Playground, before: string): Promise<void> {
  const { store, actions } = playground;
  const { source, origin, openCount } = store.getState();
  let pasted = 0;
  difference(before, source).iterChangedRanges((_from, _to, from, to) => {
    pasted += to - from;
  });
  if (pasted < source.length / 2) return;
  const [next, last] = await outlinesOf(playground, source, origin);
  if (!isExercise(next) || store.getState().openCount !== openCount) return;
  const shares = (part: "editable" | "tests") =>
    last?.[part].some(({ name }) => next[part].some((other) => other.name === name));
  if (!shares("editable") || !shares("tests")) actions.setOrigin(source);
}
