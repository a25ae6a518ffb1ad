import { expect, test } from "vitest";
import type { Playground } from "../../state/playground.ts";
import { SelectTool } from "./selectTool.ts";

/** A tool on a world whose spy stands at `spy.at`. `show` sends it the picture of a map. */
function tool(spy = { at: [1.5, 1.5] }) {
  let listener = (_: object) => {};
  const playground = {
    scenes: {
      subscribe(it: typeof listener) {
        listener = it;
        return () => {};
      },
    },
    actions: { ask: async (what: string) => (what === "landmark" ? spy.at : undefined) },
  };
  const select = new SelectTool(playground as unknown as Playground);
  select.attach();
  async function show(width: number, height: number) {
    listener({ backdrop: new Float32Array([width, height]) });
    await new Promise((resolve) => setTimeout(resolve));
    return select.state.getState();
  }
  return { select, show };
}

test("the cursor outlasts a picture that comes after the focus", async () => {
  const { select, show } = tool();
  await show(30, 20);
  select.focus(true);
  await show(30, 20);
  expect(await show(13, 5)).toMatchObject({ cursor: { x: 1, y: 1 }, news: "tile(1, 1)." });
});

test("a cursor that is off the new map starts again", async () => {
  const spy = { at: [20.5, 9.5] };
  const { select, show } = tool(spy);
  await show(30, 20);
  select.focus(true);
  expect((await show(30, 20)).cursor).toEqual({ x: 20, y: 9 });
  spy.at = [2.5, 3.5];
  expect((await show(13, 5)).cursor).toEqual({ x: 2, y: 3 });
});

test("a new map shows no cursor to someone who uses the pointer", async () => {
  const { select, show } = tool();
  await show(30, 20);
  select.focus(false);
  expect((await show(13, 5)).cursor).toBeUndefined();
});
