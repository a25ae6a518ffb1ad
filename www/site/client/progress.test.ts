import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { KEY, progressOn } from "./progress.ts";

function shelfWith(text?: string) {
  const values = new Map([[KEY, text]]);
  return {
    read: (key: string) => values.get(key),
    write: (key: string, value: string) => !!values.set(key, value),
  };
}

test("version 1 is still read", () => {
  const sample = readFileSync(new URL("samples/course-v1.json", import.meta.url), "utf8");
  expect([...progressOn(shelfWith(sample)).solved()]).toEqual(["first-action", "recursion"]);
});

test("two tabs keep each other's lessons", () => {
  const shelf = shelfWith();
  const [one, other] = [progressOn(shelf), progressOn(shelf)];
  one.solve("a");
  other.solve("b");
  expect([...one.solved()]).toEqual(["a", "b"]);
});

test.each(["{", "null", '{"solved": 3}', '{"solved": [3]}'])("%s is no progress", (text) => {
  expect(progressOn(shelfWith(text)).solved().size).toBe(0);
});

test("with no storage, a lesson stays solved for as long as the page", () => {
  const progress = progressOn({ read: () => undefined, write: () => false });
  expect(progress.solve("a")).toBe(false);
  expect([...progress.solved()]).toEqual(["a"]);
});
