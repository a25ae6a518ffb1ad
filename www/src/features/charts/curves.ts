/** The arithmetic of a chart. Paths are in a box of 100 by 100, with y down. */

/** A round number that is at least the largest value. */
export function ceilingOf(values: number[]): number {
  return roundedUp(values.reduce((a, b) => Math.max(a, b), 4));
}

/** `xs` and `ys` are shares of the box, from 0 to 1. */
export function line(xs: number[], ys: number[]): string {
  const point = (y: number, at: number) =>
    `${(100 * (xs[at] ?? 0)).toFixed(2)} ${(100 - 100 * y).toFixed(2)}`;
  return ys.length > 0 ? `M${ys.map(point).join("L")}` : "";
}

/** How fast a running total grows, in a minute, over the last `span` seconds at each time. */
export function perMinute(seconds: number[], totals: number[], span: number): number[] {
  let first = 0;
  return seconds.map((second, at) => {
    while (first + 1 < at && second - (seconds[first + 1] ?? 0) >= span) first++;
    const elapsed = Math.max(second - (seconds[first] ?? 0), span);
    return (60 * ((totals[at] ?? 0) - (totals[first] ?? 0))) / elapsed;
  });
}

/** Each series on top of those before it. */
export function stacked(series: number[][]): number[][] {
  let below: number[] = [];
  return series.map((values) => {
    below = values.map((value, at) => value + (below[at] ?? 0));
    return below;
  });
}

/** A round number that is at least `value`, which is not negative. */
function roundedUp(value: number): number {
  if (value === 0) return 0;
  const power = 10 ** Math.floor(Math.log10(value));
  const times = [1, 1.5, 2, 3, 4, 5, 6, 8].find((times) => times * power >= value) ?? 10;
  return Math.min(Math.max(times * power, value), Number.MAX_VALUE);
}

/** Round ends for an axis that covers zero and the finite values. */
export function rangeOf(values: number[]): [low: number, high: number] {
  const finite = values.filter(Number.isFinite);
  const low = 0 - roundedUp(Math.abs(Math.min(0, ...finite)));
  const high = roundedUp(Math.max(0, ...finite));
  return [low, low === high ? 1 : high];
}

/** As `line`, with a gap for each value that is not finite. A point alone is a dot. */
export function brokenLine(xs: number[], ys: number[]): string {
  const piece = (y: number, at: number) => {
    if (!Number.isFinite(y)) return "";
    const start = line(xs.slice(at, at + 1), [y]);
    return Number.isFinite(ys[at - 1]) ? start.replace("M", "L") : `${start}h0`;
  };
  return ys.map(piece).join("");
}
