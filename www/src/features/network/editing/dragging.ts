/** Drags a node to another place, or in a machine's diagram draws a transition. */

import type { Playground } from "../../../state/playground.ts";
import { element, prose } from "../../editor/prose.ts";
import { nameOf } from "../items.ts";
import { networkOf } from "../state.ts";
import { SLIP } from "../viewport.ts";
import { slotAfter, slotBefore } from "./adding.ts";
import { connect, move } from "./commands.ts";
import { type Drop, dropAt } from "./dropping.ts";
import { inTurn } from "./target.ts";

/** Within this many pixels of the frame's edge, the picture scrolls. */
const EDGE = 28;

/** `end` is the release of the press, which may have come already. */
export function drag(
  playground: Playground,
  frame: HTMLElement,
  press: PointerEvent,
  end: Promise<PointerEvent>,
): void {
  const pictures = networkOf(playground);
  const node = press.target instanceof Element && press.target.closest<HTMLElement>("[data-index]");
  const sheet = frame.querySelector<HTMLElement>(".network-sheet");
  const first = pictures.getState().picture;
  const item = node ? first?.drawn[Number(node.dataset.index)] : undefined;
  if (!node || !sheet || !first || !item) return;

  const ghost = element("div", "network-ghost");
  const marker = element("div", "network-drop");
  const listeners = new AbortController();
  const { signal } = listeners;
  let pointer = press;
  let hasMoved = false;

  /** The run may redraw the picture during a drag, so nodes are looked up again. */
  function aim() {
    const { picture } = pictures.getState();
    const dragged = picture?.drawn.findIndex(({ key }) => key === item?.key) ?? -1;
    if (!picture || !sheet || dragged < 0 || picture.network?.source !== first?.network?.source)
      return;
    const [{ left, top }, scale] = [sheet.getBoundingClientRect(), Number(sheet.style.scale)];
    const [x, y] = [(pointer.clientX - left) / scale, (pointer.clientY - top) / scale];
    const isInFrame = Math.max(...overshoot(frame, pointer).map(Math.abs)) < 2 * EDGE;
    const drop = isInFrame ? dropAt(picture, dragged, x, y) : undefined;
    return { picture, dragged, drop, x, y };
  }

  function draw() {
    if (signal.aborted) return;
    requestAnimationFrame(draw);
    const [dx, dy] = overshoot(frame, pointer);
    if (Math.max(Math.abs(dx), Math.abs(dy)) < 2 * EDGE) frame.scrollBy(dx / 3, dy / 3);
    const { picture, drop, dragged = -1, x = 0, y = 0 } = aim() ?? {};
    const [box, other] = [
      picture?.layout.boxes[drop?.index ?? -1],
      picture?.drawn[drop?.index ?? -1],
    ];
    const isMovedOut =
      drop?.relation !== "into" && !picture?.isDiagram && other?.parent?.key !== item?.parent?.key;
    const words = [
      quoted(item),
      other && `${drop?.relation} ${quoted(other)}`,
      other && isMovedOut && `in ${quoted(other.parent)}`,
    ]
      .filter(Boolean)
      .join(" ");
    if (ghost.title !== words)
      Object.assign(ghost, { title: words }).replaceChildren(...prose(words));
    // Above the pointer, where a finger does not hide it.
    ghost.style.left = `${Math.max(4, Math.min(pointer.clientX - ghost.offsetWidth / 2, innerWidth - ghost.offsetWidth - 4))}px`;
    ghost.style.top = `${pointer.clientY - 48}px`;
    marker.hidden = !box;
    marker.dataset.relation = drop?.relation;
    if (box)
      marker.style.cssText = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
    const from = picture?.isDiagram && picture.layout.boxes[dragged];
    if (from) stretch(line, from.x + from.width / 2, from.y + from.height / 2, x, y);
  }
  const line = element("div", "network-line");

  function follow(event: PointerEvent) {
    if (event.pointerId !== press.pointerId) return;
    pointer = event;
    if (
      hasMoved ||
      Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) <= 2 * SLIP
    )
      return;
    hasMoved = true;
    pictures.select(item);
    document.body.append(ghost);
    sheet?.append(marker, line);
    frame.dataset.dragging = "";
    if (node) node.dataset.dragged = "";
    draw();
  }

  function stop() {
    listeners.abort();
    for (const part of [ghost, marker, line]) part.remove();
    delete frame.dataset.dragging;
    if (node) delete node.dataset.dragged;
  }

  addEventListener("pointermove", follow, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
  void end.then((release) => {
    if (release.type === "pointercancel" || signal.aborted) return stop();
    follow(release);
    stop();
    const { picture, drop } = (hasMoved && aim()) || {};
    const other = drop && picture?.drawn[drop.index];
    if (other) void settle(playground, frame, [item.key, other.key], drop.relation);
  });
}

function quoted(item?: { label: string }): string {
  return `\`${item ? nameOf(item) : ""}\``;
}

function settle(
  playground: Playground,
  frame: HTMLElement,
  keys: string[],
  relation: Drop["relation"],
) {
  return inTurn(playground, frame, (target) => {
    const [item, other] = keys.map((wanted) =>
      target.picture.drawn.find(({ key }) => key === wanted),
    );
    if (!item?.written || !other?.written) return;
    if (relation === "to") return connect(target, item.written, other.written);
    const beside = relation === "before" ? slotBefore : slotAfter;
    const slot =
      relation === "into"
        ? other.holder && { parent: other.holder }
        : beside(other.written, target.network);
    return slot && move(target, item.written, slot, `${relation} \`${other.label}\``);
  });
}

/** How far the pointer is into the strips along the frame's edges, or past them. */
function overshoot(frame: HTMLElement, { clientX, clientY }: PointerEvent): [number, number] {
  const { left, right, top, bottom } = frame.getBoundingClientRect();
  const past = (at: number, start: number, end: number) =>
    Math.min(0, at - start - EDGE) + Math.max(0, at - end + EDGE);
  return [past(clientX, left, right), past(clientY, top, bottom)];
}

function stretch(line: HTMLElement, x: number, y: number, toX: number, toY: number) {
  const [length, angle] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x)];
  line.style.cssText = `left:${x}px;top:${y}px;width:${length}px;rotate:${angle}rad`;
}
