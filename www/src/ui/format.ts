import { TICKS_PER_SECOND } from "../engine/protocol.ts";

/** The key that shortcuts use here. */
export const MOD = /Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent) ? "⌘" : "Ctrl";

/** A tick as minutes, seconds and tenths: `1:05.3`. */
export function clockTime(tick: number): string {
  const tenths = Math.floor((tick * 10) / TICKS_PER_SECOND);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** A name from the engine as words: `failed_actions` is "failed actions". */
export function words(name: string): string {
  return name.replaceAll("_", " ");
}

/** A clause from the engine as a sentence. */
export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${text.endsWith("?") ? "" : "."}`;
}

/** A number with its noun: "1 test", "1,200 characters". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The value of a file's own metric, which may be of any size. A share is of 1. */
export function reading(value: number, isShare = false): string {
  if (Number.isNaN(value)) return "no value";
  if (isShare) return `${Math.round(value * 100)}%`;
  const size = Math.abs(value);
  const isExtreme = size >= 1e9 || (size > 0 && size < 1e-4);
  return (value + 0).toLocaleString("en", {
    notation: isExtreme ? "scientific" : "standard",
    ...(size < 100 || isExtreme ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 }),
  });
}

/** When something was saved, as the reader's own locale writes it. */
export function dateAndTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** Says that a download failed. A reload helps after a new release, and in an older browser. */
export function unfetched(what: string): string {
  return `${what} could not be loaded. Check your connection and try again, or else reload the page.`;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** With at most two decimals. */
export function pointsText(points: number): string {
  return String(Number(points.toFixed(2)));
}
