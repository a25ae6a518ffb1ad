/** Splits a message at its pairs of backticks: the parts at odd places are code. */
export function splitCode(text: string): string[] {
  return text.split(/`([^`]+)`/);
}

/** A message from the engine, with the names that it quotes set as code. */
export function Prose({ text }: { text: string }) {
  return splitCode(text).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="quoted">
        {part}
      </code>
    ),
  );
}
