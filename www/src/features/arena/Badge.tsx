const COLOURS = [
  "--code-blue",
  "--accent",
  "--code-violet",
  "--code-teal",
  "--code-rose",
  "--muted",
];

export function colourOf(file: number): string {
  return `var(${COLOURS[file % COLOURS.length]})`;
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
