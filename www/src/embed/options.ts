/** What an embed's query asks for. The element's attributes arrive there too. */

import { isSeed, MAX_SEED } from "../storage/kinds.ts";
import { PANES, type PaneName, readPanes } from "./panes.ts";

export interface Options {
  panes: PaneName[];
  seed?: number;
  plays: boolean;
  theme: string;
  title: string;
  /** The name of one of the site's missions, whose variations are then run too. */
  mission?: string;
  /** Whether the host is about to send the source. */
  waits: boolean;
  /** What was not understood, for the page's author. */
  mistakes: string[];
}

export function readOptions(search: string, mayPlay: boolean): Options {
  // Some course sites escape an address twice.
  const query = new URLSearchParams(search.replaceAll("&amp;", "&"));
  const { panes, unknown } = readPanes(query.get("panes"));
  const [seed, theme] = [query.get("seed")?.trim(), query.get("theme") ?? ""];
  const isSound = !!seed && /^\d+$/.test(seed) && isSeed(Number(seed));
  const mistakes = [
    unknown.length > 0 &&
      `There is no pane called ${unknown.map((name) => `“${name}”`).join(" or ")}. The panes are ${PANES.join(", ")}.`,
    seed && !isSound && `The seed “${seed}” is not a whole number from 0 to ${MAX_SEED}.`,
    !["", "auto", "light", "dark"].includes(theme) &&
      `The theme “${theme}” is not light, dark or auto.`,
  ];
  return {
    panes,
    seed: isSound ? Number(seed) : undefined,
    plays: mayPlay && ["false", "0"].includes(query.get("paused") ?? "false"),
    theme,
    title: query.get("title") ?? "",
    mission: query.get("mission")?.match(/^[a-z\d-]+$/)?.[0],
    waits: query.get("embed") === "wait",
    mistakes: mistakes.filter((mistake): mistake is string => !!mistake),
  };
}
