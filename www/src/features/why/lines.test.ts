import { expect, test } from "vitest";
import { followLines, rewordLines } from "./lines.ts";

const followed = (before: string, after: string) =>
  [...before].map((_, index) =>
    followLines([...before].join("\n"), [...after].join("\n"))(index + 1),
  );

test.each([
  ["abc", "abc", [1, 2, 3]],
  ["abc", "xyabc", [3, 4, 5]],
  ["abcd", "acbd", [1, 3, 2, 4]],
  ["abc", "xabcy", [2, 3, 4]],
  ["abc", "axc", [1, undefined, 3]],
  ["aba", "xabay", [2, 3, 4]],
  ["aba", "xbay", [undefined, 2, undefined]],
])("the lines of %s in %s", (before, after, lines) => {
  expect(followed(before, after)).toEqual(lines);
});

test("quoted code is not reworded", () => {
  const sentence = '`say("line 2")` on line 2 is a dead end';
  expect(rewordLines(sentence, (line) => `line ${line + 5}`)).toBe(
    '`say("line 2")` on line 7 is a dead end',
  );
});
