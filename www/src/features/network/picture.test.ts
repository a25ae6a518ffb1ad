import { describe, expect, it } from "vitest";
import type { NetworkView, Placed, WrittenNode } from "../../../pkg/engine.js";
import { dropAt } from "./editing/dropping.ts";
import { unfold } from "./folding.ts";
import { hintOf } from "./hint.ts";
import { Items } from "./items.ts";

/** From an outline, in which a line is a kind and a label, indented by its depth. */
function itemsOf(outline: string): Items {
  const nodes: WrittenNode[] = [];
  const open: number[] = [];
  for (const [from, line] of outline.split("\n").entries()) {
    const [kind = "", label = ""] = line.trim().split(" ");
    open.length = line.search(/\S/);
    const [parent, isContainer] = [open.at(-1), kind !== "call" && kind !== "action"];
    nodes[parent ?? -1]?.children.push(from);
    nodes.push({
      kind,
      label,
      target: undefined,
      caption: "",
      from,
      to: from,
      isContainer,
      children: [],
      parent,
    });
    open.push(from);
  }
  for (const node of nodes.filter(({ kind }) => kind === "call")) {
    node.target = nodes.findIndex((it) => it.parent === undefined && it.label === node.label);
  }
  const network = { nodes, root: 0 } as NetworkView;
  return new Items({ network, isDetailed: false });
}

const SMALL = "selector top\n sequence one\n  call a\n sequence two\n  call a\naction a";
const byItself = () => undefined;

describe("folding", () => {
  it("opens a call, but not a call inside its own task", () => {
    const items = itemsOf("selector top\n call loop\nsequence loop\n call a\n call loop\naction a");
    const drawn = unfold(items, byItself).map(({ label, isOpen }) => [label, isOpen]);
    expect(drawn).toEqual([
      ["top", true],
      ["loop", true],
      ["a", undefined],
      ["loop", false],
    ]);
  });

  it("stops at its limit, even if a recursion is wished open", () => {
    const drawn = unfold(itemsOf("selector top\n call top\n call top"), () => true);
    expect(drawn).toHaveLength(2_999);
  });

  it("gives a node the same key after its branch has moved", () => {
    const keys = (outline: string) => unfold(itemsOf(outline), byItself).map(({ key }) => key);
    const moved = SMALL.replace(/one|two/g, (name) => (name === "one" ? "two" : "one"));
    expect(keys(moved).toSorted()).toEqual(keys(SMALL).toSorted());
    expect(new Set(keys(SMALL)).size).toBe(5);
  });
});

describe("a drop", () => {
  const drawn = unfold(itemsOf(SMALL), byItself);
  const corners = [
    [100, 0],
    [0, 100],
    [0, 200],
    [200, 100],
    [200, 200],
  ];
  const boxes = corners.map(([x, y]) => ({ x, y, width: 100, height: 40 }) as Placed);
  const layout = { boxes, width: 300, height: 240 };
  const picture = { drawn, layout, isDiagram: false, isDetailed: false } as Parameters<
    typeof dropAt
  >[0];

  it.each([
    ["on an earlier sibling", 3, 80, 110, { relation: "before", index: 1 }],
    ["on a later sibling", 1, 210, 110, { relation: "after", index: 3 }],
    ["on another compound", 2, 250, 110, { relation: "into", index: 3 }],
    ["just under a sibling", 1, 290, 156, { relation: "into", index: 3 }],
    ["on the left of another's child", 2, 210, 210, { relation: "before", index: 4 }],
    ["in its row, far past a sibling", 3, -150, 148, { relation: "before", index: 1 }],
    ["at the foot of a sibling", 3, 50, 139, { relation: "before", index: 1 }],
    ["inside itself", 1, 50, 210, undefined],
    ["far from all", 1, 900, 900, undefined],
  ])("%s", (_, dragged, x, y, drop) => expect(dropAt(picture, dragged, x, y)).toEqual(drop));
});

it("a suggested move is shown only until it is made", () => {
  const drawn = unfold(itemsOf(SMALL), byItself);
  expect(hintOf("// Try it: move `two` above\n// `one`, and see.\n", drawn)?.text).toBe(
    "Try it: drag `two` just to the left of `one`, and see.",
  );
  expect(hintOf("// Try it: move `one` above `two`.\n", drawn)).toBeUndefined();
});
