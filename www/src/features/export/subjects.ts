/** What can be pictured, and how each is asked of the engine. */

import type { Explanation } from "../../../pkg/engine.js";
import { fileName, openDraft } from "../../state/drafts.ts";
import type { Playground } from "../../state/playground.ts";
import type { State } from "../../state/store.ts";
import { counted } from "../../ui/format.ts";
import { decomposition } from "./decomposition.ts";

export interface Drawing {
  svg: string;
  /** A sentence on what it shows. */
  about: string;
  /** A graph comes in these forms too. */
  dot?: string;
  mermaid?: string;
}

/** A drawing, or a sentence on why there is none. */
export type Drawn = Drawing | string;

const FAILED = "The engine could not draw this.";

/** Such as `spy-network.svg`, for the document that is saved as `spy.skulk`. */
export function nameOfFile(state: State, subject: string, ending: string): string {
  const title = openDraft(state)?.title ?? "";
  const stem = (title.endsWith(".hddl") ? title : fileName(state)).replace(/\.\w+$/, "");
  return `${stem}-${subject.toLowerCase()}.${ending}`;
}

export function selectedName({ view }: Pick<State, "view">): string | undefined {
  return view?.agents.find(({ id }) => id === view.selected)?.name;
}

export async function drawNetwork({ store, actions }: Playground): Promise<Drawn> {
  const about = `The brain of ${selectedName(store.getState())}, as it is written.`;
  const drawing = await inEachFormat(about, (format) => actions.ask("networkFile", format));
  return drawing ?? "The selected agent has no network to draw.";
}

export async function drawDecomposition(playground: Playground): Promise<Drawn> {
  const explanation = await playground.actions.ask("explain", false);
  const figures = explanation ? decomposition(explanation) : [];
  if (!explanation || figures.length === 0)
    return "The selected agent has no plan on this tick, so there is no decomposition to draw.";
  const { agent, tick } = explanation;
  const title = `What ${agent} has chosen on tick ${tick}`;
  const shown = figures.filter(({ step }) => step !== undefined).length;
  const total = playground.store.getState().view?.plan.total ?? shown;
  const cut = shown < total ? ` It shows ${shown} of the plan’s ${counted(total, "step")}.` : "";
  const drawing = await inEachFormat(`${title}.${cut}`, (format) =>
    playground.actions.ask("pictureFile", title, figures, format),
  );
  return drawing ?? FAILED;
}

export async function drawSolution({ actions }: Playground, solved?: Explanation): Promise<Drawn> {
  const figures = solved ? decomposition(solved) : [];
  if (figures.length === 0) return "There is no plan, so there is no decomposition to draw.";
  const title = "The decomposition of the plan";
  const drawing = await inEachFormat(`${title}.`, (format) =>
    actions.ask("pictureFile", title, figures, format),
  );
  return drawing ?? FAILED;
}

export async function drawWorld({ store, actions }: Playground): Promise<Drawn> {
  const title = `The world on tick ${store.getState().view?.tick}`;
  const svg = await actions.ask("worldFile", title);
  return svg ? { svg, about: `${title}.` } : FAILED;
}

async function inEachFormat(
  about: string,
  write: (format: "svg" | "dot" | "mermaid") => Promise<string | undefined>,
): Promise<Drawing | undefined> {
  const [svg, dot, mermaid] = await Promise.all([write("svg"), write("dot"), write("mermaid")]);
  return svg === undefined ? undefined : { svg, about, dot, mermaid };
}
