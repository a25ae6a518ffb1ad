import type { Point, Size } from "./camera.ts";

/** Hands out places in a square, in rows that each hold things of about one height. */
export class Shelves {
  readonly side: number;
  /** The row that is being filled, for each height. */
  readonly #open = new Map<number, Point>();
  #bottom = 0;

  constructor(side: number) {
    this.side = side;
  }

  /** Nothing if there is no room. */
  place({ width, height }: Size): Point | undefined {
    const rowHeight = Math.ceil(height / 8) * 8;
    let at = this.#open.get(rowHeight);
    if (!at || at.x + width > this.side) {
      if (width > this.side || this.#bottom + rowHeight > this.side) return;
      at = { x: 0, y: this.#bottom };
      this.#bottom += rowHeight;
    }
    this.#open.set(rowHeight, { x: at.x + width, y: at.y });
    return at;
  }
}
