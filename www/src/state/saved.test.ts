import { expect, test } from "vitest";
import sample from "./samples/drafts-v1.json?raw";
import {
  DAMAGED_KEY,
  type Draft,
  readBookmark,
  readSaved,
  SAVED_KEY,
  writeSaved,
} from "./saved.ts";
import { shelfOn } from "./storage.ts";

function shelfWith(text?: string) {
  const items = new Map(text === undefined ? [] : [[SAVED_KEY, text]]);
  return shelfOn(() => ({
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
  }));
}

const draft = (id: string, source = id): Draft => ({ id, title: id, example: "sandbox", source });

// The sample is frozen: browsers out there hold data like it.
test("drafts saved by version 1 are read, and written back the same", () => {
  const saved = readSaved(shelfWith(sample));
  expect(saved.seed).toBe(42);
  expect(saved.open).toEqual({ kind: "draft", id: "2817401923-90412277" });
  expect(saved.drafts[0]?.source).toContain("Posición 🦊");

  const fresh = shelfWith();
  writeSaved(fresh, saved);
  expect(JSON.parse(fresh.read("skulk.drafts.v1") ?? "")).toEqual(JSON.parse(sample));
});

test.each(["", "{", "null", "[]", '{"version":1,"drafts":7}', '{"version":1,"drafts":[{"id":1}]}'])(
  "damaged data (%s) is set aside, not lost",
  (text) => {
    const shelf = shelfWith(text);
    expect(readSaved(shelf)).toEqual({ drafts: [], seed: 1 });
    expect(shelf.read(DAMAGED_KEY)).toBe(text);
  },
);

test("one damaged draft or a bad seed does not take the other drafts with it", () => {
  const text = JSON.stringify({ version: 1, seed: -1.5, drafts: [null, draft("a")] });
  expect(readSaved(shelfWith(text))).toEqual({ drafts: [draft("a")], seed: 1 });
});

test("a tab's bookmark from version 1 is read", () => {
  const shelf = shelfWith();
  shelf.write("skulk.tab.v1", '{"open":{"kind":"draft","id":"7-7"},"seed":3}');
  expect(readBookmark(shelf)).toEqual({ open: { kind: "draft", id: "7-7" }, seed: 3 });
  shelf.write("skulk.tab.v1", '{"open":7}');
  expect(readBookmark(shelf)).toBeUndefined();
});

test("storage that throws reads as empty, and says that it kept nothing", () => {
  const shelf = shelfOn(() => {
    throw new Error("denied");
  });
  const saved = readSaved(shelf);
  expect(saved.drafts).toEqual([]);
  expect(writeSaved(shelf, { ...saved, drafts: [draft("a")] })).toBe(false);
});
