import type { CSSProperties } from "react";
import type { Trial } from "../../../pkg/engine.js";

const COLOURS = [
  "--code-blue",
  "--accent",
  "--code-violet",
  "--code-teal",
  "--code-rose",
  "--muted",
];

/** Without the accent, which looks like a timeout's colour. */
const OUTCOME_COLOURS = COLOURS.filter((colour) => colour !== "--accent");

export function colourOf(file: number): string {
  return `var(${COLOURS[file % COLOURS.length]})`;
}

/** The attributes that colour an outcome. A file's own go by their order, whatever they are called. */
export function outcomeLook({ outcome, own_outcome }: Trial) {
  if (own_outcome === undefined) return { "data-outcome": outcome };
  const tone = OUTCOME_COLOURS[own_outcome % OUTCOME_COLOURS.length];
  const style: CSSProperties & Record<`--${string}`, string> = {
    "--tone": `var(${tone})`,
    "--filling": own_outcome % 2 === 0 ? `var(${tone})` : "none",
  };
  return { "data-outcome": "own", style };
}

/** Stands for a file where its name would not fit. */
export function Badge({ file }: { file: number }) {
  return (
    <span className="arena-badge" style={{ background: colourOf(file) }} aria-hidden="true">
      {file + 1}
    </span>
  );
}

export function FileName({ file, name }: { file: number; name: string }) {
  return (
    <span className="arena-name" title={name}>
      <Badge file={file} />
      <span>{name}</span>
    </span>
  );
}
