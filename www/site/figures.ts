/**
 * A link to a `.skulk` or `.hddl` file that stands alone in its paragraph, and whose title says how to show it:
 * "answer", or "live" and the embed's panes and options. A forge shows the plain link.
 */

import { PANES } from "../src/embed/panes.ts";
import { type Html, html } from "./html.ts";
import { Fault } from "./links.ts";

export interface LiveSource {
  label: string;
  address: string;
  /** The words after "live". */
  options: string[];
  /** For print, and for a browser that runs no script. */
  listing: Html;
  /** What an exercise keeps its reader's work under. */
  key: string;
}

export function liveFigure({ label, address, options, listing, key }: LiveSource): Html {
  const panes = options.filter((word) => PANES.some((pane) => pane === word));
  const seed = options.find((word) => /^seed=\d+$/.test(word));
  const unknown = options.find((word) => ![...panes, seed, "paused"].includes(word));
  if (unknown) {
    const known = [...PANES, "paused", "seed=N"].join(", ");
    throw new Fault(`a live example has no \`${unknown}\`: it takes ${known}`);
  }
  const isExercise = panes.includes("tests");
  const attributes = [
    panes.length > 0 && html` panes="${panes.join(" ")}"`,
    seed && html` seed="${seed.slice("seed=".length)}"`,
    options.includes("paused") && html` paused`,
    isExercise && html` remember="${key}"`,
  ];
  return html`<figure class="${isExercise ? "live exercise" : "live"}">
<skulk-playground src="${address}" title="${label}"${attributes}></skulk-playground>
<div class="still"><p>${label}</p>${listing}</div>
${isExercise && html`<p class="verdict" role="status"></p>`}
</figure>\n`;
}
