/** Where a dragged node would go, from where the pointer is in the picture. */

import type { Placed } from "../../../../pkg/engine.js";
import { type Drawn, isCall } from "../folding.ts";
import type { Picture } from "../state.ts";

export interface Drop {
  relation: "before" | "after" | "into" | "to";
  /** An index into the drawn nodes. */
  index: number;
}

/** How far from a node a drop still counts, in the picture's pixels. */
const REACH = 60;
/** How far above or below its siblings a node still counts as in their row. */
const SLACK = 14;

export function dropAt(picture: Picture, dragged: number, x: number, y: number): Drop | undefined {
  const { drawn, layout, isDiagram } = picture;
  const distance = (box: Placed) => Math.hypot(gap(x, box.x, box.width), gap(y, box.y, box.height));
  const [own, home] = [layout.boxes[dragged], drawn[dragged]?.above];
  /** A gap in its own row may be of any width, and is never a way into another branch. */
  const isInRow = (item: Drawn, box: Placed) =>
    !isDiagram &&
    item.above === home &&
    gap(y, box.y, Math.max(box.height, own?.height ?? 0)) < SLACK;
  const nearness = (item: Drawn, box: Placed) =>
    isInRow(item, box) ? distance(box) / 1_000 : distance(box);
  let nearest: { index: number; box: Placed; item: Drawn } | undefined;
  drawn.forEach((item, index) => {
    const box = layout.boxes[index];
    if (!box || !item.written || (isDiagram && item.kind !== "state")) return;
    const least = nearest ? nearness(nearest.item, nearest.box) : REACH;
    // Beside its own place, the nearest other sibling says which side is meant.
    const isPassed = index === dragged && distance(box) > REACH / 2;
    if (!isPassed && nearness(item, box) < least) nearest = { index, box, item };
  });
  if (!nearest || isWithin(drawn, nearest.index, dragged, isDiagram)) return undefined;
  const { index, box, item } = nearest;
  if (isDiagram) return { relation: "to", index };

  const across = (x - box.x) / box.width;
  const [isSibling, isOn] = [item.above === drawn[dragged]?.above, distance(box) === 0];
  const isUnder = y > box.y + box.height && across >= 0 && across <= 1;
  // On a sibling, a drop takes its place. That is what most drags are for.
  const isInside = isOn && !isSibling && !isCall(item) && across > 0.2 && across < 0.8;
  const isRoot = item.above === undefined;
  if (item.holder?.isContainer && (isUnder || isInside || isRoot)) {
    const isRight = ({ above, written }: Drawn, at: number) => {
      const child = layout.boxes[at];
      return above === index && written && at !== dragged && child && child.x + child.width / 2 > x;
    };
    const next = isInside ? -1 : drawn.findIndex(isRight);
    return next < 0 ? { relation: "into", index } : { relation: "before", index: next };
  }
  if (isRoot) return undefined;
  const isBefore = isSibling && isOn ? index < dragged : across < 0.5;
  return { relation: isBefore ? "before" : "after", index };
}

function gap(at: number, start: number, length: number): number {
  return Math.max(0, start - at, at - start - length);
}

/** A transition may lead to a state inside the one that it leaves. */
function isWithin(drawn: Drawn[], index: number, dragged: number, isDiagram: boolean): boolean {
  for (let at: number | undefined = index; at !== undefined; at = drawn[at]?.above) {
    if (at === dragged) return true;
    if (isDiagram) break;
  }
  return false;
}
