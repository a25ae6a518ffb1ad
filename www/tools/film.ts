/** Screenshots of a page, joined into a GIF by the writer that the page's own clips use. */

import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import { build } from "vite";
import type { GifWriter } from "../src/features/export/gif.ts";

interface Point {
  x: number;
  y: number;
}

/** A screenshot has no pointer, so the page draws one. */
const POINTER = `position: fixed; z-index: 99; width: 22px; height: 22px; margin: -11px;
  border: 2px solid white; border-radius: 50%; background: #0009; pointer-events: none`;
const DRAG_FRAMES = 12;

export class Film {
  readonly #page: Page;
  readonly #writer: GifWriter;

  constructor(page: Page, writer: GifWriter) {
    this.#page = page;
    this.#writer = writer;
  }

  /** The writer is bundled first, because Node cannot import its library's names. */
  static async of(page: Page): Promise<Film> {
    const entry = fileURLToPath(new URL("../src/features/export/gif.ts", import.meta.url));
    const lib = { entry, formats: ["es" as const] };
    const built = await build({
      configFile: false,
      logLevel: "warn",
      build: { write: false, lib },
    });
    const code = Array.isArray(built) ? built[0]?.output[0].code : undefined;
    const address = `data:text/javascript,${encodeURIComponent(code ?? "")}`;
    const bundle: { GifWriter: typeof GifWriter } = await import(address);
    return new Film(page, new bundle.GifWriter());
  }

  /** `delay` is how long the frame shows, in ms. */
  async shoot(delay: number): Promise<void> {
    const { data, width, height } = PNG.sync.read(await this.#page.screenshot());
    this.#writer.add({ data: new Uint8ClampedArray(data), width, height }, delay);
  }

  async drag(from: Point, to: Point): Promise<void> {
    const { mouse } = this.#page;
    const pointer = await this.#page.evaluateHandle((cssText) => {
      const dot = document.body.appendChild(document.createElement("div"));
      Object.assign(dot.style, { cssText });
      addEventListener("pointermove", ({ x, y }) => {
        Object.assign(dot.style, { left: `${x}px`, top: `${y}px` });
      });
      return dot;
    }, POINTER);
    await mouse.move(from.x, from.y);
    await this.shoot(700);
    await mouse.down();
    for (let frame = 1; frame <= DRAG_FRAMES; frame++) {
      const share = frame / DRAG_FRAMES;
      await mouse.move(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
      await this.shoot(frame === DRAG_FRAMES ? 900 : 70);
    }
    await mouse.up();
    await pointer.evaluate((dot) => dot.remove());
  }

  async finish(): Promise<Uint8Array> {
    return new Uint8Array(await this.#writer.finish().arrayBuffer());
  }
}
