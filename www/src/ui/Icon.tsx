const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5";

/** Outlines on a grid of 16. */
const PATHS = {
  play: "M5 3v10l8-5z",
  pause: "M4.5 3.5H6v9H4.5zM10 3.5h1.5v9H10z",
  step: "M3.5 3.5v9l6.5-4.5zM12.75 3.5v9",
  restart: "M2.75 8.5a5.3 5.3 0 1 0 1.5-4.2L2.75 5.75m0-3.25v3.25H6",
  dice: "M4.5 2.25h7a2.25 2.25 0 0 1 2.25 2.25v7a2.25 2.25 0 0 1-2.25 2.25h-7a2.25 2.25 0 0 1-2.25-2.25v-7A2.25 2.25 0 0 1 4.5 2.25M5.3 5.3h.4v.4h-.4zM7.8 7.8h.4v.4h-.4zM10.3 10.3h.4v.4h-.4z",
  sun: "M8 5.25a2.75 2.75 0 1 0 0 5.5 2.75 2.75 0 0 0 0-5.5M8 1.5v1M8 13.5v1M1.5 8h1m11 0h1M3.4 3.4l.7.7m7.8 7.8.7.7m0-9.2-.7.7m-7.8 7.8-.7.7",
  moon: "M13.5 9.6A5.8 5.8 0 1 1 6.4 2.5a4.9 4.9 0 0 0 7.1 7.1",
  help: `${RING}M6.2 6.4c.2-2 3.6-2 3.6 0C9.8 7.7 8 7.7 8 9m0 2.2v.1`,
  error: `${RING}M6 6l4 4m0-4-4 4`,
  clock: `${RING}M8 4.75V8l2 1.5`,
  warning: "M8 2.25 14.25 13.25H1.75zM8 6.75v2.5m0 2v.1",
  bolt: "M9 1.75 3.25 9.25H7.5L7 14.25l5.75-7.5H8.5z",
  check: "m3.5 8.5 3 3 6-7",
  close: "m4 4 8 8m0-8-8 8",
  chevron: "m5 6.5 3 3 3-3",
  text: "M2.5 4h11M2.5 8h11M2.5 12h6.5",
  insert: "M8 3v10M3 8h10",
  bin: "M2.75 4.25h10.5M6 4V2.25h4V4M4 4.5l.6 9.25h6.8L12 4.5",
  flag: "M3.5 14V2.5h9l-2 3.25 2 3.25h-9",
  eye: "M1.5 8C4.5 2.5 11.5 2.5 14.5 8c-3 5.5-10 5.5-13 0M8 6.75a1.25 1.25 0 1 0 0 2.5 1.25 1.25 0 0 0 0-2.5",
};

const FILLED: IconName[] = ["play", "pause", "step"];

/** One of the common icons, or a feature's own outline on the same grid. */
export type IconName = keyof typeof PATHS | { path: string };

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={typeof name === "string" ? PATHS[name] : name.path}
        fill={FILLED.includes(name) ? "currentColor" : undefined}
      />
    </svg>
  );
}
