/** A mission's file, as the parts of its page. */

import { missionAddress } from "../src/embed/missionAddress.ts";
import { missionId, PARS, type Par, parId, parOf } from "./client/pars.ts";
import type { Engine } from "./engine.ts";
import { type Html, html } from "./html.ts";
import { Fault, type Links } from "./links.ts";
import { skulkListing } from "./listing.ts";
import type { Page } from "./pages.ts";

const PANES = "editor world tests network plan";

interface Mission {
  page: Page;
  label: string;
  source: string;
}

/** The element gets only the handout. Its frame fetches the whole file, by the mission's name. */
export function missionFigure({ page, label, source }: Mission, links: Links, engine: Engine) {
  const handout = engine.handout(source);
  if (handout === undefined) throw new Fault("the mission has errors");
  const names = engine.testNames(source);
  const bound = (par: Par) => {
    const name = names.find((name) => parOf(name) === par);
    if (!name) throw new Fault(`the mission has no test named "par for ${par}: …"`);
    return name;
  };
  links.add(page, missionAddress(page.name), source);
  const address = links.add(page, missionAddress(`${page.name}.handout`), handout);
  const markup = html`<figure class="live exercise mission">
${parMarks(page.name, bound)}
<skulk-playground src="${address}" title="${label}" panes="${PANES}" mission="${page.name}" remember="${missionId(page.name)}"></skulk-playground>
<div class="still"><p>${label}</p>${skulkListing({ source: handout, from: page.address }, engine)}</div>
<p class="verdict" role="status"></p>
</figure>\n`;
  return { markup, handout };
}

/** The script marks those that this browser has met. */
export function parMarks(name: string, words = (par: Par): string => par): Html {
  const mark = (par: Par) =>
    html`<span data-par="${parId(missionId(name), par)}">${words(par)}</span> `;
  return html`<span class="pars">${PARS.map(mark)}</span>`;
}

/** The hidden items that end the file, as a reader would write them. */
export function solutionIn(source: string): string {
  const start = source.search(/^hidden (?!test\b)/m);
  const solution = source.slice(start).replace(/^hidden /gm, "");
  if (start < 0 || /^test\b/m.test(solution)) {
    throw new Fault("a mission must end with its `hidden` solution");
  }
  return solution;
}
