/** The canvas as a test touches it: by tiles. */

import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, type Skulk } from "./skulk.ts";

export type Tile = [number, number];

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const BUILDING = `world infiltration
agent spy = htn go
fact bold = false
selector go {
  leave(exit) for exit: Exit when bold and reachable(me, exit)
  rest
}
action leave(exit: Exit) { do move_to(exit) }
action rest { do wait(9) }
rules { map_known = true }
level """
  #############
  #@.....A...>#
  #......######
  #a.....#..1.#
  #############
"""
`;

/** Opens the page on a source, and waits until the canvas shows it. */
export async function openOn(skulk: Skulk, source = BUILDING): Promise<void> {
  await skulk.open();
  await expect.poll(() => skulk.description()).not.toBe("");
  const before = await skulk.description();
  await skulk.write(source);
  await expect(skulk.steps).toHaveText(["rest"]);
  // An edit's plan is shown before all else.
  await expect.poll(() => skulk.description()).not.toBe(before);
  await expect(skulk.world).toHaveAttribute("data-drawn");
}

/** The middle of a tile, in the page. */
export function pixelOf(skulk: Skulk, [column, row]: Tile) {
  return skulk.world.evaluate(
    async (canvas, { column, row }) => {
      // Long enough for a scene that gave way to typing, and the frame that draws it.
      await new Promise((resolve) => setTimeout(resolve, 250));
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      const read = (name: string) => parseFloat(getComputedStyle(canvas).getPropertyValue(name));
      const { left, top } = canvas.getBoundingClientRect();
      return {
        x: left + read("--left") + (column + 0.5) * read("--tile"),
        y: top + read("--top") + (row + 0.5) * read("--tile"),
      };
    },
    { column, row },
  );
}

/** With one tile, it is a click. */
export async function drag(skulk: Skulk, first: Tile, ...rest: Tile[]): Promise<void> {
  const { mouse } = skulk.page;
  const [start, ...path] = await Promise.all([first, ...rest].map((tile) => pixelOf(skulk, tile)));
  if (start) await mouse.move(start.x, start.y);
  await mouse.down();
  for (const { x, y } of path) await mouse.move(x, y, { steps: 3 });
  await mouse.up();
}

export async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export function news(page: Page) {
  return page.getByRole("status", { name: "On the map" });
}

export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html}`))).toEqual([]);
  }
}
