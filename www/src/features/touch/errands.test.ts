import { expect, test } from "vitest";
import { Errands } from "./errands.ts";

test("a waiting job gives way to a newer one of its kind, but never across another job", async () => {
  const errands = new Errands();
  const done: string[] = [];
  const job = (name: string) => async () => void done.push(name);
  errands.replace("move", job("move 1"));
  errands.replace("move", job("move 2"));
  errands.add(job("drop"));
  errands.replace("move", job("move 3"));
  errands.replace("hover", job("hover"));
  await new Promise<void>((resolve) => errands.add(async () => resolve()));
  expect(done).toEqual(["move 2", "drop", "move 3", "hover"]);
});
