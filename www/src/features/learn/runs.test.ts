import { expect, test } from "vitest";
import { curvesCsv, readRuns, writeRuns } from "./runs.ts";
import sample from "./samples/trainings-v1.json";

function shelfWith(text?: string) {
  const shelf = {
    text,
    read: () => shelf.text,
    write(_key: string, value: string) {
      shelf.text = value;
      return true;
    },
  };
  return shelf;
}

test("the frozen sample of version 1 opens whole", () => {
  const runs = readRuns(shelfWith(JSON.stringify(sample))) ?? [];
  expect(runs).toEqual(sample.runs);
  expect(runs.map(curvesCsv)).toEqual([
    "steps,reward,lifetime,entropy\n2560,,,2.19\n5120,-1,52.5,2.1\n",
  ]);
});

test("another tab's runs are kept, and a newer version's are left alone", () => {
  const shelf = shelfWith(JSON.stringify(sample));
  const ours = (readRuns(shelf) ?? []).map((run) => ({ ...run, id: "ours" }));
  expect(writeRuns(shelf, ours, new Set())).toBe(true);
  expect(readRuns(shelf)?.map(({ id }) => id)).toEqual(["1-2", "ours"]);

  const newer = shelfWith('{"version": 2}');
  expect(writeRuns(newer, ours, new Set())).toBe(false);
  expect(newer.text).toBe('{"version": 2}');
});
