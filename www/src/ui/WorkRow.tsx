import { type ReactNode, useState } from "react";
import "./work-row.css";

interface Props {
  name: string;
  note?: string;
  source?: string;
  /** Its buttons. */
  children?: ReactNode;
}

/** As much as a preview shows, in characters. */
const PREVIEW = 20_000;

/** One piece of saved work in a list. It unfolds to show its source. */
export function WorkRow({ name, note, source, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  const heading = (
    <>
      <b>{name}</b> {note && <small>{note}</small>}
    </>
  );
  return (
    <li className="work-row">
      {source === undefined ? (
        <p>{heading}</p>
      ) : (
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>{heading}</summary>
        </details>
      )}
      <span className="work-row-tools">{children}</span>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      {isOpen && <pre tabIndex={0}>{source?.slice(0, PREVIEW)}</pre>}
    </li>
  );
}
