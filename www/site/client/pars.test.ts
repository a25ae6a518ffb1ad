import { expect, test } from "vitest";
import { judgeMission } from "./pars.ts";

const PARS = [
  { name: "par for time: 4 seconds", passed: true },
  { name: "par for damage: none", passed: false },
  { name: "par for size: 3 nodes", passed: true },
];
const judge = (goal: boolean, ...variations: boolean[]) =>
  judgeMission([
    { name: "gets out", passed: goal },
    ...PARS,
    ...variations.map((passed, at) => ({ name: `variation ${at}`, passed })),
  ]);

test("a mission that is done keeps the pars that it meets", () => {
  expect(judge(true, true, true)).toMatchObject({ isDone: true, met: ["time", "size"] });
});

test.each([
  ["the goal fails", judge(false, true)],
  ["a variation fails", judge(true, true, false)],
  ["no variation has run", judge(true)],
])("nothing counts if %s", (_, verdict) => {
  expect(verdict).toMatchObject({ isDone: false, met: [] });
});

test("a worse brain does not undo a mission that was done", () => {
  const { words } = judgeMission([{ name: "gets out", passed: false }], true);
  expect(words).toMatch(/^Done before/);
});
