import { expect, test } from "vitest";
import { framesOf, refusalOf, timeOf, usualStretch } from "./stretch.ts";

test("the usual stretch is the last ten seconds, or the first, or all of a short run", () => {
  expect(usualStretch({ tick: 1000, outcome: undefined })).toEqual({
    from: 700,
    to: 1000,
    speed: 1,
  });
  expect(usualStretch({ tick: 0, outcome: undefined })).toEqual({ from: 0, to: 300, speed: 1 });
  expect(usualStretch({ tick: 80, outcome: "caught" })).toEqual({ from: 0, to: 80, speed: 1 });
});

test("frames keep both ends, and their times do not drift", () => {
  expect(framesOf({ from: 3, to: 8, speed: 1 })).toEqual([3, 5, 7, 8]);
  expect(framesOf({ from: 0, to: 32, speed: 8 })).toEqual([0, 16, 32]);
  expect(framesOf({ from: 0, to: 2, speed: 0.25 })).toEqual([0, 1, 2]);
  const times = [0, 2, 4, 6, 900].map((tick) => timeOf({ from: 0, to: 900, speed: 1 }, tick));
  expect(times).toEqual([0, 70, 130, 200, 30_000]);
});

test("a stretch that cannot be recorded is refused, with its cause", () => {
  const refusal = (from: number, to: number, speed = 1) => refusalOf({ from, to, speed }, 100);
  expect(refusal(0, 900)).toBeUndefined();
  expect(refusal(0, 901)).toContain("31 s of clip");
  expect(refusal(0, 901, 2)).toBeUndefined();
  expect(refusal(5, 5)).toContain("after the first");
  expect(refusal(1e9, 1e9 + 1)).toContain("tick 18100");
  for (const bad of [-1, 0.5, Number.NaN]) expect(refusal(bad, 9)).toContain("whole number");
});
