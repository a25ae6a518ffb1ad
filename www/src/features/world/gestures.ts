import type { Camera, Point } from "./camera.ts";

export const ZOOM_STEP = 1.4;
/** CSS pixels: how far an arrow key pans, and how far a click may slip before it is a drag. */
const PAN_STEP = 48;
const CLICK_SLIP = 5;
const PIXELS_PER_WHEEL_LINE = 32;

const KEYS = new Map<string, (camera: Camera) => void>([
  ["ArrowLeft", (camera) => camera.pan({ x: PAN_STEP, y: 0 })],
  ["ArrowRight", (camera) => camera.pan({ x: -PAN_STEP, y: 0 })],
  ["ArrowUp", (camera) => camera.pan({ x: 0, y: PAN_STEP })],
  ["ArrowDown", (camera) => camera.pan({ x: 0, y: -PAN_STEP })],
  ["+", (camera) => camera.zoom(ZOOM_STEP)],
  ["=", (camera) => camera.zoom(ZOOM_STEP)],
  ["-", (camera) => camera.zoom(1 / ZOOM_STEP)],
  ["0", (camera) => camera.fit()],
]);

export interface GestureTarget {
  moveCamera(move: (camera: Camera) => void): void;
  /** In CSS pixels from the canvas's corner. */
  click(at: Point): void;
}

/** Turns drags, pinches, the wheel and keys on the canvas into moves, until `signal` aborts. */
export function watchGestures(canvas: HTMLElement, target: GestureTarget, signal: AbortSignal) {
  const pointers = new Map<number, Point>();
  let mayBeClick = false;

  function on<K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ) {
    canvas.addEventListener(type, listener, { signal, passive: false });
  }

  function place({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  // The caret stays in the editor; only Tab brings the focus here.
  on("mousedown", (event) => event.preventDefault());

  on("pointerdown", (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    mayBeClick = pointers.size === 1 && event.button === 0;
  });

  on("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), place(event)];
    if (!from || (mayBeClick && distance(from, to) < CLICK_SLIP)) return;
    mayBeClick = false;
    const before = grip([...pointers.values()]);
    pointers.set(event.pointerId, to);
    const after = grip([...pointers.values()]);
    target.moveCamera((camera) => {
      camera.pan({ x: after.x - before.x, y: after.y - before.y });
      if (before.spread > 0 && after.spread > 0) camera.zoom(after.spread / before.spread, after);
    });
  });

  on("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && mayBeClick) target.click(place(event));
  });
  on("pointercancel", (event) => pointers.delete(event.pointerId));

  on("wheel", (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    // A pinch on a trackpad arrives as a wheel with Ctrl, in much smaller steps.
    const steps = (-event.deltaY * unit) / (event.ctrlKey ? 35 : 160);
    const factor = ZOOM_STEP ** Math.min(Math.max(steps, -1), 1);
    target.moveCamera((camera) => camera.zoom(factor, place(event)));
  });

  on("keydown", (event) => {
    const move = KEYS.get(event.key);
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    target.moveCamera(move);
  });
}

/** The middle of some fingers, and how far they are from it in all. */
function grip(points: Point[]): Point & { spread: number } {
  const sum = (of: (point: Point) => number) => points.reduce((all, one) => all + of(one), 0);
  const middle = { x: sum(({ x }) => x) / points.length, y: sum(({ y }) => y) / points.length };
  return { ...middle, spread: sum((point) => distance(point, middle)) };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
