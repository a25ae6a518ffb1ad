/** Panning and zooming for a picture in a scrolling box, which keeps scrollbars and touch native. */

import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from "react";

const [LEAST, MOST] = [0.3, 2];
/** How far a pointer may slip before a click is a drag, in pixels. */
const SLIP = 4;

export function useViewport(frame: RefObject<HTMLElement | null>) {
  const [scale, setScale] = useState(1);
  /** The point that a zoom holds still, from the frame's corner, and the scale before it. */
  const pivot = useRef({ x: 0, y: 0, scale: 1 });

  function zoom(factor: number, x = 0, y = 0) {
    Object.assign(pivot.current, { x, y });
    setScale((old) => Math.min(MOST, Math.max(LEAST, old * factor)));
  }

  useLayoutEffect(() => {
    const { x, y, scale: old } = pivot.current;
    const box = frame.current;
    box?.scrollTo(
      ((box.scrollLeft + x) * scale) / old - x,
      ((box.scrollTop + y) * scale) / old - y,
    );
    pivot.current.scale = scale;
  }, [frame, scale]);

  useEffect(() => {
    const box = frame.current;
    if (!box) return;
    const listeners = new AbortController();
    const options = { signal: listeners.signal, passive: false };
    let dragged = 0;

    const onWheel = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { left, top } = box.getBoundingClientRect();
      zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, event.clientX - left, event.clientY - top);
    };
    const onMove = ({ buttons, pointerType, movementX, movementY }: PointerEvent) => {
      if (buttons !== 1 || pointerType === "touch") return;
      dragged += Math.abs(movementX) + Math.abs(movementY);
      if (dragged > SLIP) box.scrollBy(-movementX, -movementY);
    };
    const onClick = (event: MouseEvent) => {
      if (dragged > SLIP) event.stopPropagation();
    };
    box.addEventListener("wheel", onWheel, options);
    box.addEventListener("pointerdown", () => (dragged = 0), options);
    box.addEventListener("pointermove", onMove, options);
    box.addEventListener("click", onClick, { ...options, capture: true });
    return () => listeners.abort();
  }, [frame]);

  return { scale, zoom };
}
