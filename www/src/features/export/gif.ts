/**
 * Frames to an animated GIF. A frame holds only the pixels that changed. Most colours come from the
 * first frame and never change, or whatever moves would leave a trail of slightly different ones.
 */

import { GIFEncoder, nearestColorIndexWithDistance, type Palette, quantize } from "gifenc";

/** Of the 256 places in a palette: the first frame's commonest colours, exactly. */
const EXACT = 48;
/** Those and the rest of the first frame's. Each frame fills the other places for itself. */
const LASTING = 208;
const UNCHANGED = 255;
/** The squared distance from a lasting colour, beyond which a pixel needs one of its frame's own. */
const NEAR_ENOUGH = 64;
/** GIF's code for drawing the next frame over this one. */
const KEEP = 1;

export class GifWriter {
  readonly #encoder = GIFEncoder();
  #lasting: Palette | undefined;
  /** For each pixel value met so far: its lasting colour's index, or -1 if none is near. */
  readonly #matches = new Map<number, number>();
  #last: Uint32Array | undefined;

  /** `delay` is how long the frame shows, in ms. */
  add({ data, width, height }: Pick<ImageData, "data" | "width" | "height">, delay: number): void {
    const [pixels, last] = [new Uint32Array(data.buffer), this.#last];
    this.#lasting ??= lastingColours(pixels);
    const lasting = this.#lasting;
    const indices = new Uint8Array(pixels.length).fill(UNCHANGED);
    const misfits: number[] = [];
    for (let at = 0; at < pixels.length; at++) {
      const pixel = pixels[at] ?? 0;
      if (pixel === last?.[at]) continue;
      const index = remembered(this.#matches, pixel, () => {
        const [index, distance] = nearestColorIndexWithDistance(lasting, rgbOf(pixel));
        return distance <= NEAR_ENOUGH ? index : -1;
      });
      if (index < 0) misfits.push(at);
      else indices[at] = index;
    }

    const unmatched = Uint32Array.from(misfits, (at) => pixels[at] ?? 0);
    const palette = [...lasting, ...reduced(unmatched, UNCHANGED - lasting.length)];
    const own = new Map<number, number>();
    for (const at of misfits) {
      const pixel = pixels[at] ?? 0;
      const nearest = () => nearestColorIndexWithDistance(palette, rgbOf(pixel))[0];
      indices[at] = remembered(own, pixel, nearest);
    }
    while (palette.length <= UNCHANGED) palette.push([0, 0, 0]);

    const over = { transparent: last !== undefined, transparentIndex: UNCHANGED, dispose: KEEP };
    this.#encoder.writeFrame(indices, width, height, { palette, delay, ...over });
    this.#last = pixels;
  }

  finish(): Blob {
    this.#encoder.finish();
    return new Blob([this.#encoder.bytes()], { type: "image/gif" });
  }
}

function lastingColours(pixels: Uint32Array): Palette {
  const counts = new Map<number, number>();
  for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, EXACT);
  return [...commonest.map(([pixel]) => rgbOf(pixel)), ...reduced(pixels, LASTING - EXACT)];
}

function reduced(pixels: Uint32Array, most: number): Palette {
  return pixels.length === 0 ? [] : quantize(new Uint8Array(pixels.buffer), most);
}

function rgbOf(pixel: number): number[] {
  return [pixel & 0xff, (pixel >> 8) & 0xff, (pixel >> 16) & 0xff];
}

function remembered(known: Map<number, number>, pixel: number, find: () => number): number {
  let index = known.get(pixel);
  if (index === undefined) {
    index = find();
    known.set(pixel, index);
  }
  return index;
}
