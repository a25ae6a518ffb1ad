/** Whether a person can see and reach a thing, which being in the DOM does not say. */

import { expect, type Locator } from "@playwright/test";

export interface Size {
  width: number;
  height: number;
}

const ANY_CONTROL: Size = { width: 12, height: 12 };
const CONTROLS = 'button, a[href], select, input, textarea, [role="separator"]';

/**
 * Each match shows at least this much of itself, with nothing over it, after any scrolling that a
 * person could do. There must be a match.
 */
export async function expectReachable(target: Locator, least = ANY_CONTROL): Promise<void> {
  await expect(target.first()).toBeAttached();
  await expect.poll(() => target.evaluateAll(findFaults, { least, mayScroll: true })).toEqual([]);
}

/** The same, as the page stands: with no scrolling. */
export async function expectInSight(target: Locator, least = ANY_CONTROL): Promise<void> {
  await expect(target.first()).toBeAttached();
  await expect.poll(() => target.evaluateAll(findFaults, { least, mayScroll: false })).toEqual([]);
}

/** Every control that is laid out can be reached. */
export async function expectControlsReachable(within: Locator): Promise<void> {
  const shown = within.locator(CONTROLS).filter({ visible: true });
  // Marks may overlap each other, and a handle is as thin as a gap.
  const controls = shown.and(within.locator(":not(.marks *)"));
  await expectReachable(controls, { width: 8, height: 8 });
}

/** Runs in the page. Says what is wrong with each element, and leaves all scrolling as it was. */
function findFaults(
  elements: Element[],
  { least, mayScroll }: { least: Size; mayScroll: boolean },
) {
  const nameOf = (element: Element) => {
    const words = element.ariaLabel ?? element.getAttribute("title") ?? element.textContent;
    return `${element.localName}.${element.getAttribute("class") ?? ""} “${words?.slice(0, 30)}”`;
  };

  /** Brings it to the middle of each box that has a scrollbar. `hidden` scrolls only for scripts. */
  function scrollTo(element: Element): (() => void)[] {
    const undo = [];
    for (let box = element.parentElement; box; box = box.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(box);
      const scrolls = (overflow: string) => overflow === "auto" || overflow === "scroll";
      const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
      undo.push(box.scrollTo.bind(box, box.scrollLeft, box.scrollTop));
      if (scrolls(overflowX)) box.scrollLeft += (inner.x + inner.right - outer.x - outer.right) / 2;
      if (scrolls(overflowY))
        box.scrollTop += (inner.y + inner.bottom - outer.y - outer.bottom) / 2;
    }
    return undo;
  }

  function faultOf(element: Element): string | undefined {
    // Of a link that wraps, its first line.
    const { x, y, width, height } = element.getClientRects()[0] ?? new DOMRect();
    if (width < least.width || height < least.height) {
      return `is ${Math.round(width)} × ${Math.round(height)}`;
    }
    // A small thing must show whole. Of a large one, the middle must.
    const span = (size: number, wanted: number) => Math.min(size, Math.max(wanted, 32)) / 2 - 2;
    const [across, down] = [span(width, least.width), span(height, least.height)];
    const points = [
      [0, 0],
      [-across, 0],
      [across, 0],
      [0, -down],
      [0, down],
    ];
    for (const [right = 0, below = 0] of points) {
      const hit = document.elementFromPoint(x + width / 2 + right, y + height / 2 + below);
      if (!hit) return "is off the screen";
      if (element.contains(hit)) continue;
      return hit.contains(element) ? `is cut off in ${nameOf(hit)}` : `is under ${nameOf(hit)}`;
    }
    if (!(element instanceof HTMLSelectElement)) return;
    const [pen, style] = [new OffscreenCanvas(1, 1).getContext("2d"), getComputedStyle(element)];
    if (!pen) return;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room =
      element.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    const start = element.selectedOptions[0]?.text.slice(0, 9) ?? "";
    if (pen.measureText(start).width > room + 1) return `has no room for “${start}”`;
  }

  return elements.flatMap((element) => {
    const undo = mayScroll ? scrollTo(element) : [];
    const fault = faultOf(element);
    for (const step of undo) step();
    return fault ? [`at ${innerWidth} × ${innerHeight}, ${nameOf(element)} ${fault}`] : [];
  });
}
