/**
 * Returns data equal to `next` that keeps every part of `previous` that did not change.
 * A view arrives on every tick, and this way only what changed is rendered again.
 */
export function reuse<T>(previous: unknown, next: T): T {
  if (!isObject(previous) || !isObject(next)) return next;
  if (Array.isArray(previous) !== Array.isArray(next)) return next;
  const entries = Object.entries(next).map(
    ([key, part]) => [key, reuse(previous[key], part)] as const,
  );
  const same =
    entries.length === Object.keys(previous).length &&
    entries.every(([key, part]) => key in previous && Object.is(previous[key], part));
  if (same) return previous as T;
  return (Array.isArray(next) ? entries.map(([, part]) => part) : Object.fromEntries(entries)) as T;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
