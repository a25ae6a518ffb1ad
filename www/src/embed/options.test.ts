import { expect, test } from "vitest";
import { readOptions } from "./options.ts";

test("panes are read in any case, with spaces or commas, and once each", () => {
  const { panes, mistakes } = readOptions("?embed&panes=Plan,+editor%20plan", true);
  expect([panes, mistakes]).toEqual([["plan", "editor"], []]);
});

test("what is not understood is named, and the rest is kept", () => {
  const { panes, seed, mistakes } = readOptions("?embed&panes=map+plan&seed=1e3&theme=blue", true);
  expect([panes, seed]).toEqual([["plan"], undefined]);
  expect(mistakes).toEqual([
    expect.stringContaining("no pane called “map”"),
    expect.stringContaining("seed “1e3”"),
    expect.stringContaining("theme “blue”"),
  ]);
});

test.each([
  ["?embed", true, true],
  ["?embed", false, false],
  ["?embed&paused", true, false],
  ["?embed&amp;paused", true, false],
  ["?embed&paused=paused", true, false],
  ["?embed&paused=false", true, true],
])("%s, where motion is %s, plays: %s", (search, mayPlay, plays) => {
  expect(readOptions(search, mayPlay).plays).toBe(plays);
});
