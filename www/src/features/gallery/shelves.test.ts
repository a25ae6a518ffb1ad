import { expect, test } from "vitest";
import { shelve } from "./shelves.ts";

test("worlds of one's own come first, and an unknown example is not lost", () => {
  const names = ["first-spy", "infiltration", "hddl-heist", "heist", "unheard-of", "troll"];
  const shelves = shelve(names.map((name) => ({ name, title: "", summary: "", source: "" })));
  expect(
    shelves.map(({ title, examples }) => [title, ...examples.map(({ name }) => name)]),
  ).toEqual([
    ["Worlds of your own", "troll"],
    ["Infiltration", "first-spy", "infiltration", "heist"],
    ["More", "hddl-heist", "unheard-of"],
  ]);
});
