import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { carry, difference } from "./difference.ts";

test("the difference between any two texts turns one into the other", () => {
  const texts = ["", "a", "aa", "aba", "a\nb", "a\n\nb", "🦊", "🦉", "b🦊a"];
  for (const before of texts) {
    for (const after of texts) {
      const changed = difference(before, after).apply(Text.of(before.split("\n")));
      expect(changed.toString()).toBe(after);
    }
  }
});

test("a range follows its text past what was typed since", () => {
  const since = difference("when near(at)", "when not near(at)");
  expect(carry(since, { from: 0, to: 4 })).toEqual({ from: 0, to: 4 });
  expect(carry(since, { from: 10, to: 12 })).toEqual({ from: 14, to: 16 });
});

test("a range whose text is gone, or that is past the end, is empty", () => {
  const since = difference("one two three", "one 2");
  for (const range of [
    { from: 5, to: 7 },
    { from: 90, to: 99 },
  ]) {
    const { from, to } = carry(since, range);
    expect(from).toBe(to);
  }
});
