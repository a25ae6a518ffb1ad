import { expect, test } from "vitest";
import { ceilingOf, line, perMinute, stacked } from "./curves.ts";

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
