import { expect, test } from "vitest";
import { Shelves } from "./shelves.ts";

test("things of about one height share a row, until the square is full", () => {
  const shelves = new Shelves(40);
  const place = (width: number, height: number) => shelves.place({ width, height });
  expect(place(41, 1)).toBeUndefined();
  expect([place(20, 14), place(10, 5), place(20, 16), place(1, 9), place(30, 8)]).toEqual([
    { x: 0, y: 0 },
    { x: 0, y: 16 },
    { x: 20, y: 0 },
    { x: 0, y: 24 },
    { x: 10, y: 16 },
  ]);
  expect(place(1, 1)).toBeUndefined();
});
