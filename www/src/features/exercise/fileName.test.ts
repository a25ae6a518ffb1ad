import { expect, test } from "vitest";
import { exerciseFileName } from "./fileName.ts";

test.each([
  ["domain.skulk", "# Week 2: no map/guards\n\nText", "week-2-no-map-guards.skulk"],
  ["mine.skulk", "# Week 2", "mine.skulk"],
  ["domain.skulk", "# 🙂", "domain.skulk"],
  ["domain.skulk", undefined, "domain.skulk"],
])("%s with the statement %j is saved as %s", (name, statement, saved) => {
  expect(exerciseFileName(name, statement)).toBe(saved);
});
