/** More lines than this are not numbered, as each number is an element. */
const MOST_NUMBERED = 5_000;

/** A student's text. */
export function Listing({
  label,
  text,
  isNumbered,
}: {
  label: string;
  text: string;
  isNumbered?: boolean;
}) {
  const lines = text.split(/\r\n?|\n/);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="grade-listing" aria-label={label} tabIndex={0}>
      <pre>
        {isNumbered && lines.length <= MOST_NUMBERED
          ? lines.map((line, index) => <span key={index}>{`${line}\n`}</span>)
          : text}
      </pre>
    </section>
  );
}
