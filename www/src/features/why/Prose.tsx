/** The engine's text, in which what stands between backticks is code. */
export function Prose({ text }: { text: string }) {
  return text.split("`").map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="quoted">
        {part}
      </code>
    ),
  );
}
