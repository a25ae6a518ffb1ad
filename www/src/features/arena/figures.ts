/** How the arena's numbers are written and laid along an axis. */

import type { Column, Interval } from "../../../pkg/engine.js";

/** About three figures, and no more than two decimals. */
export function figure(value: number, beside = value): string {
  const size = Math.abs(beside);
  const maximumFractionDigits = size >= 100 ? 0 : size >= 10 ? 1 : 2;
  return value.toLocaleString("en", { maximumFractionDigits }).replace(/^-0$/, "0");
}

export function valueText(value: number, { yes_or_no }: Column): string {
  return yes_or_no ? `${figure(value * 100, 10)}%` : figure(value);
}

export function intervalText({ mean, low, high }: Interval, column: Column): string {
  if (column.yes_or_no) return `${figure(low * 100, 10)}–${valueText(high, column)}`;
  return `± ${figure(high - mean)}`;
}

export interface Axis {
  ticks: number[];
  /** From 0 at the first tick to 100 at the last, and no further. */
  percent(value: number): number;
}

/** Round ticks that cover the values, and zero. */
export function axisOf(values: number[]): Axis {
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0) || (least < 0 ? 0 : 1);
  const rough = (most - least) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step - 1e-9)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    percent: (value) => 100 * Math.min(Math.max((value / step - first) / (last - first), 0), 1),
  };
}
