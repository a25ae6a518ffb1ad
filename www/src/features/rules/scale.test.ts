import { expect, test } from "vitest";
import { NOTCHES, notchOf, valueAt } from "./scale.ts";

const RANGES = [
  { least: 0, most: 100_000, default: 100, isWhole: true },
  { least: 0.1, most: 30, default: 2, isWhole: false },
  { least: 0, most: 3000, default: 0, isWhole: true },
  { least: 1, most: 100, default: 100, isWhole: false },
  { least: 0, most: 0.5, default: 0.025, isWhole: false },
];

test("a slider rises through its whole range, and can be put back to the default", () => {
  for (const range of RANGES) {
    const values = Array.from({ length: NOTCHES + 1 }, (_, notch) => valueAt(range, notch));
    expect([values[0], values.at(-1)]).toEqual([range.least, range.most]);
    expect(values).toEqual(values.toSorted((a, b) => a - b));
    expect(valueAt(range, notchOf(range, range.default))).toBe(range.default);
    expect(!range.isWhole || values.every(Number.isInteger)).toBe(true);
    expect(values.join()).not.toContain("e");
  }
});
