import { expect, test } from "vitest";
import { brokenLine, ceilingOf, line, perMinute, rangeOf, stacked } from "./curves.ts";

test("an axis ends on a round number", () => {
  expect([[], [0], [7], [100], [101], [640]].map(ceilingOf)).toEqual([4, 4, 8, 100, 150, 800]);
});

test("a steady total has a steady rate, once a span has passed", () => {
  expect(perMinute([0, 10, 20, 30, 35], [0, 5, 10, 15, 17.5], 20)).toEqual([0, 15, 30, 30, 30]);
});

test("series stack, and a line has y down", () => {
  expect(
    stacked([
      [1, 2],
      [3, 4],
    ]),
  ).toEqual([
    [1, 2],
    [4, 6],
  ]);
  expect(line([0, 1], [0, 0.25])).toBe("M0.00 100.00L100.00 75.00");
});

test("a metric's axis covers zero and what is finite", () => {
  expect(rangeOf([0.3, 0.45])).toEqual([0, 0.5]);
  expect(rangeOf([-7, Number.POSITIVE_INFINITY, 120, Number.NaN])).toEqual([-8, 150]);
  expect(rangeOf([-2])).toEqual([-2, 0]);
  expect(rangeOf([Number.NaN])).toEqual([0, 1]);
  expect(rangeOf([1.7e308])).toEqual([0, Number.MAX_VALUE]);
});

test("a line has a gap where a value is not finite", () => {
  expect(brokenLine([0, 0.25, 0.5, 1], [0, 1, Number.NaN, 0.5])).toBe(
    "M0.00 100.00h0L25.00 0.00M100.00 50.00h0",
  );
});
