import { expect, test } from "vitest";
import { rank } from "./ranking.ts";

const passage = (heading: string, text: string) => ({ address: "", place: "Docs", heading, text });
const PASSAGES = [
  passage("Running", "A pause ends a plan. ".repeat(40)),
  passage("Pause", "It keeps the remainder."),
  passage("Operators", "Use move_to(place), or --seed."),
];
const found = (query: string) => rank(PASSAGES, query).map(({ heading }) => heading);

test("a heading outranks any number of mentions", () => {
  expect(found("PAUSE")).toEqual(["Pause", "Running"]);
});

test("every word must be there", () => {
  expect(found("pause remainder")).toEqual(["Pause"]);
  expect(found("pause teapot")).toEqual([]);
  expect(found("  ")).toEqual([]);
});

test("signs are found as they are typed", () => {
  expect(found("--seed")).toEqual(["Operators"]);
  expect(rank(PASSAGES, "move_to(")[0]?.excerpt).toEqual([
    "Use ",
    "move_to(",
    "place), or --seed.",
  ]);
});
