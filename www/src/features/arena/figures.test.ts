import { expect, test } from "vitest";
import { axisOf, intervalText, valueText } from "./figures.ts";

test("an axis has a few round ticks, and covers zero and every value", () => {
  expect(axisOf([3, 47]).ticks).toEqual([0, 10, 20, 30, 40, 50]);
  for (const values of [[], [0], [1], [0.004], [-3, -1], [-2, 1e9], [300, 300]]) {
    const { ticks, percent } = axisOf(values);
    const [first = Number.NaN, last = Number.NaN] = [ticks[0], ticks.at(-1)];
    expect([0, ...values].every((value) => first <= value && value <= last)).toBe(true);
    expect(ticks.length).toBeLessThan(10);
    expect(percent(first)).toBeCloseTo(0);
    expect(percent(last)).toBeCloseTo(100);
  }
});

test("a share is a percentage with both ends, and any other mean has a reach", () => {
  const interval = { mean: 0.81, low: 0.7222, high: 0.8749 };
  const texts = [true, false].map((yes_or_no) => {
    const column = { name: "it", yes_or_no };
    return `${valueText(interval.mean, column)} ${intervalText(interval, column)}`;
  });
  expect(texts).toEqual(["81% 72.2–87.5%", "0.81 ± 0.06"]);
});
