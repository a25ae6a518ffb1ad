/** The panes that an embed can show, and the room that they need. */

export const PANES = [
  "editor",
  "world",
  "network",
  "plan",
  "facts",
  "tests",
  "timeline",
  "why",
  "charts",
  "rules",
  "training",
] as const;
export type PaneName = (typeof PANES)[number];

export const DEFAULT_PANES: PaneName[] = ["editor", "world", "plan"];

/** The widths from which two panes fit side by side, and a third beside the editor. */
export const MEDIUM = 600;
export const WIDE = 900;

export function readPanes(text: string | null): { panes: PaneName[]; unknown: string[] } {
  const names = [...new Set(text?.toLowerCase().match(/[^\s,]+/g))];
  const panes = names.filter(isPane);
  return {
    panes: panes.length > 0 ? panes : DEFAULT_PANES,
    unknown: names.filter((name) => !isPane(name)),
  };
}

function isPane(name: string): name is PaneName {
  return PANES.some((pane) => pane === name);
}

/** An embed's height in CSS pixels, where its host gives none. */
export function defaultHeights(panes: PaneName[]) {
  const boxes = panes.filter((pane) => pane !== "timeline");
  const isTall = boxes.some((pane) => ["editor", "world", "network", "why"].includes(pane));
  const extra = panes.includes("timeline") ? (panes.includes("world") ? 40 : 90) : 0;
  const [narrow, medium, wide] =
    boxes.length > 2
      ? [640, 680, 580]
      : boxes.length === 2
        ? [isTall ? 600 : 480, isTall ? 440 : 320, isTall ? 460 : 320]
        : boxes.length === 1
          ? [isTall ? 400 : 300, isTall ? 420 : 300, isTall ? 460 : 300]
          : [200, 200, 200];
  return { narrow: narrow + extra, medium: medium + extra, wide: wide + extra };
}
