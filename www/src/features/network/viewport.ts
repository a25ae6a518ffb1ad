/** Panning and zooming for a picture in a scrolling box, which keeps scrollbars and touch native. */

import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from "react";

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const ZOOM_STEP = 1.25;
/** How far a pointer may slip before a click is a drag, in pixels. */
export const SLIP = 5;
/** The room around the picture, before scaling. Badges and notes hang outside the nodes. */
export const MARGIN = { x: 14, top: 14, bottom: 36 };
const [LEAST, MOST] = [0.02, 3];
/** A picture fits itself to its frame, but no smaller than this. */
const LEAST_LEGIBLE = 0.9;

/** `size` is the picture's own. Until a person zooms, it fits its frame, at `most` that scale. */
export function useViewport(
  frame: RefObject<HTMLElement | null>,
  size: { width: number; height: number },
  most: number,
) {
  const [width, height] = [size.width + 2 * MARGIN.x, size.height + MARGIN.top + MARGIN.bottom];
  const [room, setRoom] = useState({ width: 0, height: 0 });
  const [chosen, choose] = useState<number>();
  // Less a scrollbar, which would otherwise come and go with the scale.
  const whole = Math.min(most, (room.width - 12) / width, (room.height - 12) / height);
  const scale = chosen ?? Math.max(LEAST_LEGIBLE * Math.max(1, most / 2), whole);
  /** The point that a zoom holds still, in the frame and in the picture. */
  const pivot = useRef<{ at: [number, number]; held: [number, number] }>(undefined);

  /** Where a point of the picture is, from the corner of what the frame shows. */
  function toFrame(x: number, y: number): [number, number] {
    const {
      clientWidth = 0,
      clientHeight = 0,
      scrollLeft = 0,
      scrollTop = 0,
    } = frame.current ?? {};
    const centring = (room: number, length: number) => Math.max(0, room - length * scale) / 2;
    return [
      centring(clientWidth, width) + (x + MARGIN.x) * scale - scrollLeft,
      centring(clientHeight, height) + (y + MARGIN.top) * scale - scrollTop,
    ];
  }

  /** Scrolls so that a point of the picture is at a place in the frame. */
  function hold([x, y]: [number, number], [left, top]: [number, number]) {
    const now = toFrame(x, y);
    frame.current?.scrollBy(now[0] - left, now[1] - top);
  }

  function zoom(factor: number, at: [number, number] = [room.width / 2, room.height / 2]) {
    const [left, top] = toFrame(0, 0);
    pivot.current = { at, held: [(at[0] - left) / scale, (at[1] - top) / scale] };
    choose((old) => Math.min(MOST, Math.max(LEAST, (old ?? scale) * factor)));
  }

  /** Unlike `scrollIntoView`, this never moves the page around the picture. */
  function bringIntoView(box: Rect) {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const [left, top] = toFrame(box.x - MARGIN.x, box.y - MARGIN.top);
    const [right, bottom] = toFrame(
      box.x + box.width + MARGIN.x,
      box.y + box.height + MARGIN.bottom,
    );
    const by = (start: number, beyond: number) => Math.min(start, Math.max(0, beyond));
    frame.current?.scrollBy(by(left, right - clientWidth), by(top, bottom - clientHeight));
  }

  useLayoutEffect(() => {
    if (pivot.current) hold(pivot.current.held, pivot.current.at);
    pivot.current = undefined;
  }, [scale]);

  const latestZoom = useRef(zoom);
  latestZoom.current = zoom;
  useLayoutEffect(() => {
    const box = frame.current;
    if (!box) return;
    const measure = () => setRoom({ width: box.offsetWidth, height: box.offsetHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, [frame]);
  useEffect(() => {
    if (frame.current) return listen(frame.current, (...args) => latestZoom.current(...args));
  }, [frame]);

  const fit = () => choose(Math.max(LEAST, whole));
  return { scale, width, height, room, zoom, fit, toFrame, hold, bringIntoView };
}

function listen(box: HTMLElement, zoom: (factor: number, at: [number, number]) => void) {
  const listeners = new AbortController();
  const options = { signal: listeners.signal, passive: false };
  let dragged = 0;
  let isPanning = false;
  let spread: number | undefined;

  function zoomAt(factor: number, x: number, y: number) {
    const { left, top } = box.getBoundingClientRect();
    zoom(factor, [x - left, y - top]);
  }
  function onWheel(event: WheelEvent) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomAt(event.deltaY < 0 ? 1.1 : 1 / 1.1, event.clientX, event.clientY);
  }
  function onPinch(event: TouchEvent) {
    const [a, b] = event.touches;
    const before = spread;
    spread = a && b && Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!a || !b || !spread) return;
    if (event.cancelable) event.preventDefault();
    if (before) zoomAt(spread / before, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
  }
  function onDown({ target, pointerType, offsetX, offsetY }: PointerEvent) {
    const isOnBar = target === box && (offsetX >= box.clientWidth || offsetY >= box.clientHeight);
    const isOnHandle = target instanceof Element && target.closest("[data-draggable]");
    [dragged, isPanning] = [0, pointerType !== "touch" && !isOnHandle && !isOnBar];
  }
  function onMove({ buttons, movementX, movementY }: PointerEvent) {
    if (buttons === 0) return;
    dragged += Math.abs(movementX) + Math.abs(movementY);
    if (isPanning && dragged > SLIP) box.scrollBy(-movementX, -movementY);
  }
  function onClick(event: MouseEvent) {
    if (dragged > 2 * SLIP && event.detail > 0) event.stopPropagation();
  }
  box.addEventListener("wheel", onWheel, options);
  box.addEventListener("touchstart", onPinch, options);
  box.addEventListener("touchmove", onPinch, options);
  box.addEventListener("pointerdown", onDown, options);
  box.addEventListener("pointermove", onMove, options);
  box.addEventListener("pointerup", () => (isPanning = false), options);
  box.addEventListener("click", onClick, { ...options, capture: true });
  return () => listeners.abort();
}
