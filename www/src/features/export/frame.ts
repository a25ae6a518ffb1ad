/** One frame of a clip: the world, and under it the clock and the running step. */

import type { View } from "../../engine/protocol.ts";
import { clockTime, words } from "../../ui/format.ts";
import { penOf } from "./raster.ts";
import { selectedName } from "./subjects.ts";

/** In pixels. */
const NARROWEST = 480;
const CAPTION_HEIGHT = 36;
const MARGIN = 14;
const FONT = `600 17px ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace`;

/** The first frame sets the size. An edit may have changed the world's, so later ones are fitted. */
export function paintFrame(
  canvas: HTMLCanvasElement,
  world: HTMLImageElement,
  view: View,
  isFirst: boolean,
): ImageData {
  const { naturalWidth, naturalHeight } = world;
  if (isFirst) {
    canvas.width = Math.max(naturalWidth, NARROWEST);
    canvas.height = naturalHeight + CAPTION_HEIGHT;
  }
  const { width, height } = canvas;
  const pen = penOf(canvas);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  const scale = Math.min(1, width / naturalWidth, (height - CAPTION_HEIGHT) / naturalHeight);
  const left = Math.floor((width - naturalWidth * scale) / 2);
  pen.drawImage(world, left, 0, naturalWidth * scale, naturalHeight * scale);

  const [clock, baseline] = [`${clockTime(view.tick)}  `, height - MARGIN];
  pen.font = FONT;
  pen.fillStyle = "#535e79";
  pen.fillText(clock, MARGIN, baseline);
  const start = MARGIN + pen.measureText(clock).width;
  const room = Math.floor((width - MARGIN - start) / pen.measureText("0").width);
  pen.fillStyle = "#1b2338";
  pen.fillText(cut(captionOf(view), room), start, baseline, width - MARGIN - start);
  return pen.getImageData(0, 0, width, height);
}

function captionOf(view: View): string {
  if (view.outcome) return words(view.outcome);
  const { steps, current, brainKind, status } = view.plan;
  const isAtOnce = brainKind === "tree" || brainKind === "fsm";
  const running = steps.filter((_, index) => isAtOnce || index === current);
  const doing = status === "no_plan" ? "no plan" : running.map(({ text }) => text).join(", ");
  return [selectedName({ view }), doing].filter(Boolean).join(": ");
}

function cut(text: string, most: number): string {
  const symbols = [...text];
  return symbols.length <= most ? text : `${symbols.slice(0, most - 1).join("")}…`;
}
