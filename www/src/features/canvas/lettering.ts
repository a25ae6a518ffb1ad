/** Prints people's text from the system's fonts, into the texture that the viewer draws it from. */

import { Shelves } from "./shelves.ts";

/** As in the viewer's `lettering.rs`. */
const TEXTURE_UNIT = 7;
/** Of the texture, which grows between these as one frame needs more room. */
const FIRST_SIDE = 512;
const LARGEST_SIDE = 4096;
/** The most new texts in one frame. The rest wait, so that a zoom over a crowd cannot stall. */
const MOST_NEW = 150;
const EMOJI_FONTS = `"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji"`;

/** In device pixels. */
export interface Order {
  text: string;
  size: number;
  /** To fit the width, it shrinks as far as this size before it is cut. */
  leastSize: number;
  width: number;
  rgb: number;
}

/** A text's size in pixels, and its left, top, right and bottom as shares of the texture. */
type Stamp = number[];

export class Lettering {
  readonly #gl: WebGLRenderingContext;
  readonly #family: string;
  readonly #printed = new Map<string, { stamp: Stamp; frame: number }>();
  #pen: CanvasRenderingContext2D | null | undefined;
  #shelves = new Shelves(0);
  #frame = { number: 0, used: 0, added: 0, isFull: false };

  constructor(gl: WebGLRenderingContext, family: string) {
    this.#gl = gl;
    this.#family = family;
    gl.activeTexture(gl.TEXTURE0 + TEXTURE_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    this.#empty(FIRST_SIDE);
  }

  /** Nothing if it has to wait. */
  stamp(order: Order): Stamp | undefined {
    const { text, size, leastSize, width, rgb } = order;
    const key = `${size} ${leastSize} ${width} ${rgb} ${text}`;
    const frame = this.#frame;
    let entry = this.#printed.get(key);
    if (!entry) {
      const stamp = !frame.isFull && ++frame.added <= MOST_NEW && this.#print(order);
      if (!stamp) return;
      entry = { stamp, frame: -1 };
      this.#printed.set(key, entry);
    }
    if (entry.frame !== frame.number) frame.used++;
    entry.frame = frame.number;
    return entry.stamp;
  }

  /** Ends a frame, and says when to draw it again for the texts that it lacked. */
  endFrame(): "now" | "soon" | undefined {
    const { number, used, added, isFull } = this.#frame;
    this.#frame = { number: number + 1, used: 0, added: 0, isFull: false };
    if (!isFull) return added > MOST_NEW ? "soon" : undefined;
    const { side } = this.#shelves;
    const isMostlyStale = used < this.#printed.size / 2;
    if (!isMostlyStale && side === LARGEST_SIDE) return;
    this.#empty(isMostlyStale ? side : 2 * side);
    return "now";
  }

  #empty(side: number): void {
    const gl = this.#gl;
    this.#printed.clear();
    this.#shelves = new Shelves(side);
    gl.activeTexture(gl.TEXTURE0 + TEXTURE_UNIT);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  }

  #print(order: Order): Stamp | undefined {
    // The hint keeps it off the GPU, where so small a canvas costs more than it saves.
    this.#pen ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    if (!this.#pen) return;
    const { canvas } = this.#pen;
    write(this.#pen, order, this.#family);
    const at = this.#shelves.place(canvas);
    this.#frame.isFull = !at;
    if (!at) return;
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + TEXTURE_UNIT);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, at.x, at.y, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    const { width, height } = canvas;
    const edges = [at.x, at.y, at.x + width, at.y + height];
    return [width, height, ...edges.map((edge) => edge / this.#shelves.side)];
  }
}

/** Leaves the pen's canvas holding just this text. */
function write(pen: CanvasRenderingContext2D, order: Order, family: string): void {
  let { text, size } = order;
  // A text font may have faces of its own, with no colour. But an emoji font has poor digits.
  const isEmoji = /\p{Emoji_Presentation}|\uFE0F/u.test(text) && !/[\d#* ]/.test(text);
  const font = () => `600 ${size}px ${isEmoji ? `${EMOJI_FONTS}, ${family}` : family}`;
  // Isolated, a text takes its direction from its own first letter.
  const line = () => `\u2068${text}\u2069`;
  function measure() {
    pen.font = font();
    const ink = pen.measureText(line());
    return { ink, width: ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight };
  }
  const fitting = Math.floor((size * order.width) / Math.max(measure().width, order.width));
  size = Math.max(fitting, order.leastSize);
  if (fitting < size) {
    const symbols = graphemes(text);
    while (symbols.length > 1 && measure().width > order.width) {
      symbols.pop();
      text = `${symbols.join("")}…`;
    }
  }

  const { ink, width } = measure();
  // Words share a baseline, and a tower of accents is cut off.
  const within = (reach: number, least: number, most: number) =>
    Math.ceil(Math.min(Math.max(reach, least * size), most * size)) + 1;
  const above = within(ink.actualBoundingBoxAscent, 0.92, 1.3);
  pen.canvas.width = Math.ceil(Math.min(Math.max(width, 0), 2 * order.width)) + 2;
  pen.canvas.height = above + within(ink.actualBoundingBoxDescent, 0.22, 0.6);
  pen.font = font(); // resizing resets it
  pen.fillStyle = `#${order.rgb.toString(16).padStart(6, "0")}`;
  pen.fillText(line(), Math.round(ink.actualBoundingBoxLeft) + 1, above);
}

function graphemes(text: string): string[] {
  // Firefox has had it only since 2024.
  if (!Intl.Segmenter) return [...text];
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}
