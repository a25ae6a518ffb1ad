import { expect, test } from "vitest";
import type { Status } from "../../../pkg/engine.js";
import { decomposition } from "./decomposition.ts";

type Row = [parent: number | undefined, label: string, kind: string, status: Status, step?: number];

function drawn(rows: Row[], result: "found" | "no_plan" = "found") {
  const nodes = rows.map(([parent, label, kind, status, step]) => {
    return { parent, label, kind, status, step, detail: undefined };
  });
  return decomposition({ result, nodes }).map(({ parent, kind, label, caption, step }) =>
    [parent ?? "-", kind, label, caption, step].filter((it) => it || it === 0).join(" "),
  );
}

test("only chosen nodes are drawn, and a `for` is one with its binding", () => {
  expect(
    drawn([
      [undefined, "escape", "selector", "chosen"],
      [0, "hide", "sequence", "abandoned"],
      [1, "duck", "action", "chosen"],
      [0, "explore", "for", "chosen"],
      [3, "way = a", "sequence", "rejected"],
      [3, "way = b", "sequence", "chosen"],
      [5, "enter(b)", "action", "chosen", 1],
      [5, "leave(way)", "for", "chosen"],
      [7, "leave(c)", "action", "chosen", 2],
    ]),
  ).toEqual([
    "- selector escape",
    "0 sequence explore way = b",
    "1 action enter(b) 1",
    "1 action leave(c) 2",
  ]);
});

test("a goal's steps stand side by side", () => {
  expect(
    drawn([
      [undefined, "fed", "goal", "chosen"],
      [0, "pick", "action", "chosen", 1],
      [1, "cook", "action", "chosen", 2],
      [2, "eat", "action", "chosen", 3],
      [1, "drop", "action", "explored"],
    ]),
  ).toEqual(["- goal fed", "0 action pick 1", "0 action cook 2", "0 action eat 3"]);
});

test("a machine shows its active path", () => {
  expect(
    drawn([
      [undefined, "guard", "machine", "active"],
      [0, "idle", "state", "left"],
      [0, "goto chase", "goto", "chosen"],
      [0, "chase", "state", "active"],
      [3, "run", "action", "chosen", 1],
    ]),
  ).toEqual(["- machine guard", "0 state chase", "1 action run 1"]);
});

test("no plan has no decomposition", () => {
  expect(drawn([[undefined, "escape", "selector", "chosen"]], "no_plan")).toEqual([]);
});
