import { expect, test } from "vitest";
import { SerialQueue } from "./serialQueue.ts";

test("a waiting job gives way to a newer one of its kind, but never across another job", async () => {
  const queue = new SerialQueue();
  const done: string[] = [];
  const job = (name: string) => async () => void done.push(name);
  queue.replace("move", job("move 1"));
  queue.replace("move", job("move 2"));
  queue.add(job("drop"));
  queue.replace("move", job("move 3"));
  queue.replace("hover", job("hover"));
  await new Promise<void>((resolve) => queue.add(async () => resolve()));
  expect(done).toEqual(["move 2", "drop", "move 3", "hover"]);
});
