import { ChangeSet } from "@codemirror/state";

/**
 * The one replacement that turns `before` into `after`. The engine answers about a source that
 * may be some keystrokes old, and this carries its offsets over to the text on screen.
 */
export function difference(before: string, after: string): ChangeSet {
  if (before === after) return ChangeSet.empty(before.length);
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const insert = after.slice(head, after.length - tail);
  return ChangeSet.of({ from: head, to: before.length - tail, insert }, before.length);
}

/** Where a range ends up after `changes`. One that was replaced shrinks to nothing. */
export function carry(changes: ChangeSet, range: { from: number; to: number }) {
  const from = changes.mapPos(Math.min(range.from, changes.length), 1);
  const to = changes.mapPos(Math.min(range.to, changes.length), -1);
  return { from: Math.min(from, to), to };
}
