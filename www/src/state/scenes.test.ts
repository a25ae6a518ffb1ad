import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SceneStream } from "./scenes.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A feed that has drawn one scene, in a frame that cost this many ms. */
function feed(cost: number) {
  let clock = 0;
  const frames: (() => void)[] = [];
  vi.stubGlobal("requestAnimationFrame", (frame: () => void) => frames.push(frame));
  vi.spyOn(performance, "now").mockImplementation(() => clock);
  const scenes = new SceneStream();
  const drawn: (number | undefined)[] = [];
  scenes.subscribe(({ shapes }) => drawn.push(shapes[0]));
  const publish = (id: number) => scenes.publish({ shapes: Float32Array.of(id) });
  const pass = (ms: number) => {
    clock += ms;
    vi.advanceTimersByTime(ms);
  };
  publish(0);
  frames.pop()?.();
  pass(cost);
  drawn.length = 0;
  return { scenes, drawn, publish, pass };
}

test("however slow the canvas, every scene is passed on while nobody types", () => {
  const { drawn, publish } = feed(40);
  publish(1);
  publish(2);
  expect(drawn).toEqual([1, 2]);
});

test("a slow canvas gives way to a key, and then gets the latest scene", () => {
  const { scenes, drawn, publish, pass } = feed(40);
  scenes.giveWayToTyping();
  publish(1);
  pass(33);
  publish(2);
  expect(drawn).toEqual([]);
  pass(200);
  expect(drawn).toEqual([2]);
});

test("a quick canvas loses no scene to typing", () => {
  const { scenes, drawn, publish, pass } = feed(3);
  for (const id of [1, 2, 3]) {
    scenes.giveWayToTyping();
    publish(id);
    pass(33);
  }
  expect(drawn).toEqual([1, 2, 3]);
});

test.each([
  { gap: 33, cost: 3, isTyping: false, glide: 33 },
  { gap: 133, cost: 40, isTyping: false, glide: 133 },
  { gap: 16, cost: 3, isTyping: false, glide: 0 },
  { gap: 600, cost: 3, isTyping: false, glide: 0 },
  { gap: 50, cost: 40, isTyping: false, glide: 0 },
  { gap: 133, cost: 3, isTyping: true, glide: 0 },
])("a scene glides for as long as it took to come, if there is time: %o", (it) => {
  const { scenes, publish, pass } = feed(it.cost);
  let glide: number | undefined;
  scenes.subscribe((scene) => {
    glide = scene.glide;
  });
  if (it.isTyping) scenes.giveWayToTyping();
  pass(it.gap - it.cost);
  publish(1);
  expect(glide).toBe(it.glide);
});
