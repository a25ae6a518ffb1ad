/** How training's figures are written, and the ends of an axis. */

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const SIGNED = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
  signDisplay: "exceptZero",
});

export const compact = (value: number) => COMPACT.format(value).replace("K", "k");
export const signed = (value: number) => SIGNED.format(value).replace("K", "k");

/** The round number at or beyond a value, away from 0. */
export function roundOut(value: number): number {
  const size = Math.abs(value);
  if (size === 0) return 0;
  const power = 10 ** Math.floor(Math.log10(size));
  const times = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8].find((it) => it * power >= size) ?? 10;
  return Math.sign(value) * times * power;
}
