/** A small dialog at a node. It is in the top layer, so the pane's edge does not cut it off. */

/** The least room between it and the window's edge, in pixels. */
const EDGE = 8;

export interface Popover {
  element: HTMLElement;
  /** Call it once it has its content. It goes over the node, or else beside it. */
  show(isOver: boolean): void;
  /** Gives the focus back to the picture, unless the person has put it elsewhere. */
  close(): void;
}

export function popoverAt(anchor: HTMLElement, label: string, onOutside: () => void): Popover {
  const element = document.createElement("div");
  const frame = anchor.closest<HTMLElement>(".network");
  const listeners = new AbortController();
  Object.assign(element, { popover: "manual", className: "network-popover", role: "dialog" });
  element.ariaLabel = label.replaceAll("`", "");
  (frame?.parentElement ?? document.body).append(element);

  const ifOutside = ({ target }: Event) => {
    if (target instanceof Node && !element.contains(target)) onOutside();
  };
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ifOutside, { signal: listeners.signal, capture: true });
  }
  // A change of layout takes the pane away, and the popover with it.
  const observer = new ResizeObserver(() => (element.isConnected ? place() : onOutside()));
  let place = () => {};

  return {
    element,
    show(isOver) {
      const at = anchor.getBoundingClientRect();
      place = () => {
        const { offsetWidth: width, offsetHeight: height } = element;
        const within = (start: number, length: number, room: number) =>
          `${Math.max(EDGE, Math.min(start, room - length - EDGE))}px`;
        const beside =
          at.right + width + 2 * EDGE < innerWidth ? at.right + EDGE : at.left - width - EDGE;
        const left = isOver ? (at.left + at.right - width) / 2 : beside;
        element.style.left = within(left, width, innerWidth);
        element.style.top = within(at.top, height, visualViewport?.height ?? innerHeight);
      };
      element.showPopover();
      place();
      observer.observe(element);
      visualViewport?.addEventListener("resize", place, { signal: listeners.signal });
    },
    close() {
      const hadFocus = element.contains(document.activeElement);
      listeners.abort();
      observer.disconnect();
      element.remove();
      if (hadFocus)
        frame?.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
    },
  };
}
