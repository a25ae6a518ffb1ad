import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { paced } from "./paced.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function slowQuestion(cost: number) {
  const [start, times] = [performance.now(), [] as number[]];
  const pace = paced(async () => {
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, cost));
  });
  return { pace, times };
}

test("a slow question is followed by a rest, however often it is wanted", async () => {
  const { pace, times } = slowQuestion(100);
  for (let frame = 0; frame < 130; frame++) {
    pace.soon(20);
    await vi.advanceTimersByTimeAsync(10);
  }
  expect(times).toEqual([20, 620, 1220]);
});

test("typing puts a question off, and a person's request ends a rest", async () => {
  const { pace, times } = slowQuestion(100);
  for (let key = 0; key < 3; key++) {
    pace.after(80);
    await vi.advanceTimersByTimeAsync(50);
  }
  await vi.advanceTimersByTimeAsync(50);
  pace.now();
  await vi.advanceTimersByTimeAsync(1_000);
  expect(times).toEqual([180, expect.closeTo(280, -1)]);
});
