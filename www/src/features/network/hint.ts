/** A file's own suggestion to move a branch, put into the picture's terms. */

import type { Drawn } from "./folding.ts";
import { nameOf } from "./items.ts";

export interface Hint {
  /** The key of the node to move. */
  key: string;
  /** With code between backticks. */
  text: string;
}

/**
 * For a first comment that says "Try it: move `a` above `b`, and so on." It is given until `a` is
 * just before `b`.
 */
export function hintOf(source: string, drawn: Drawn[]): Hint | undefined {
  const comment = /^(\/\/.*\n)*/.exec(source.slice(0, 2_000))?.[0].replace(/\s*\/\/\s*/g, " ");
  const [, moved, other, rest] =
    /Try it: move `(.+?)` above `(.+?)`([^.]*)/.exec(comment ?? "") ?? [];
  const first = drawn.find((item) => nameOf(item) === other);
  const later = drawn.find((item) => nameOf(item) === moved);
  if (!first || !later) return undefined;
  if (later.above === first.above && later.position === first.position - 1) return undefined;
  return {
    key: later.key,
    text: `Try it: drag \`${moved}\` just to the left of \`${other}\`${rest}.`,
  };
}
