import { expect, test } from "vitest";
import { reuse } from "./reuse.ts";

test("parts that did not change keep their identity", () => {
  const before = { tick: 1, plan: { steps: ["a"] }, facts: [{ value: "1" }, { value: "2" }] };
  const next = { tick: 2, plan: { steps: ["a"] }, facts: [{ value: "1" }, { value: "3" }] };
  const after = reuse(before, next);
  expect(after).toEqual(next);
  expect(after.plan).toBe(before.plan);
  expect(after.facts[0]).toBe(before.facts[0]);
});

test.each([
  [[1, 2], [1]],
  [{ a: 1 }, {}],
  [{ a: 1 }, { b: undefined }],
  [[], {}],
  [{ a: 1 }, undefined],
])("%j gives way to %j", (before, next) => {
  expect(reuse(before, next)).toStrictEqual(next);
});
