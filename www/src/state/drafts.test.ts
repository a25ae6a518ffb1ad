import { expect, test } from "vitest";
import { type Library, withDocument } from "./drafts.ts";

const start: Library = {
  examples: [{ name: "heist", title: "Heist", summary: "", source: "original" }],
  drafts: [],
  open: { kind: "example", id: "heist" },
};
const edited = (library: Library, source: string, policies: string[] = []) => ({
  ...library,
  ...withDocument(library, { source, seed: 1, policies }),
});

test("the first edit of an example makes a draft, and later ones change it", () => {
  const { drafts, open } = edited(edited(start, "one"), "two");
  expect(drafts).toMatchObject([{ title: "Heist, draft 1", source: "two" }]);
  expect(open).toEqual({ kind: "draft", id: drafts[0]?.id });
});

test("editing the example again leaves the earlier draft alone", () => {
  const { drafts } = edited({ ...edited(start, "one"), open: start.open }, "two");
  expect(drafts).toMatchObject([
    { title: "Heist, draft 1", source: "one" },
    { title: "Heist, draft 2", source: "two" },
  ]);
});

test("a draft that is undone to its example is the example again", () => {
  expect(edited(edited(start, "one"), "original")).toEqual(start);
});

test("an example that is trained is a draft, with its policy", () => {
  expect(edited(start, "original", ["AAAA"]).drafts).toMatchObject([{ policies: ["AAAA"] }]);
});
