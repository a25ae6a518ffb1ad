import { expect, test } from "vitest";
import { merge } from "./merge.ts";
import type { Draft } from "./saved.ts";

const draft = (id: string, source = id): Draft => ({ id, title: id, example: "", source });
const [a, b] = [draft("a"), draft("b")];

test("each side's changes, additions and deletions are kept", () => {
  const ours = [draft("a", "ours"), draft("c")];
  expect(merge([a, b], ours, [a, b, draft("d")]).drafts).toEqual([ours[0], draft("d"), ours[1]]);
  expect(merge([a, b], [a, b], [draft("b", "theirs")]).drafts).toEqual([draft("b", "theirs")]);
});

test("a draft that both sides changed becomes two", () => {
  const file = { ...a, title: "spy.skulk" };
  const taken = { ...b, title: "spy (copy 1).skulk" };
  const theirs = [{ ...file, source: "theirs" }, taken];
  const { drafts, copies } = merge([file], [{ ...file, source: "ours" }], theirs);
  expect(drafts).toEqual([...theirs, copies.get("a")]);
  expect(copies.get("a")).toMatchObject({ title: "spy (copy 2).skulk", source: "ours" });
});

test("whatever two tabs do to a draft, each new text is kept once", () => {
  const fates = [[], [a], [draft("a", "one")], [draft("a", "two")]];
  for (const ours of fates) {
    for (const theirs of fates) {
      const written = [...theirs, ...ours]
        .map(({ source }) => source)
        .filter((text) => text !== "a");
      const isUntouched = ours[0] === a && theirs[0] === a;
      const { drafts } = merge([a], ours, theirs);
      expect(drafts.map(({ source }) => source)).toEqual(
        isUntouched ? ["a"] : [...new Set(written)],
      );
    }
  }
});
