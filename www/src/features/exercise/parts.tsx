/** What the page shows of an exercise before any of its code is needed. */

import { type ComponentType, type ReactNode, useState } from "react";
import { Button } from "../../ui/Button.tsx";
import { lazyPart } from "../../ui/lazy.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { useResults } from "../tests/results.ts";
import "./statement.css";

const Markdown = lazyPart(() => import("./Markdown.tsx"));
const HandIn = lazyPart(() => import("./HandIn.tsx"));

const CAP = { path: "M8 2.75 1.25 6 8 9.25 14.75 6zM4 7.5v3.75c1 1.6 7 1.6 8 0V7.5M14.75 6v4" };

export function useStatement(): string | undefined {
  return useResults(({ outline }) => outline?.statement) || undefined;
}

export function StatementPane({ tools }: { tools?: ReactNode }) {
  return (
    <Pane title="Statement" isRegion tools={tools}>
      <Markdown text={useStatement() ?? ""} />
    </Pane>
  );
}

/** For a layout with no room for the pane. */
export function StatementAbove() {
  const statement = useStatement();
  if (!statement) return null;
  return (
    <section className="statement-above" aria-label="Statement">
      <details open>
        <summary>Statement</summary>
        <Markdown text={statement} />
      </details>
    </section>
  );
}

/** Only a student sees it. */
export function HandInButton({ isQuiet }: { isQuiet?: boolean }) {
  const isShown = useResults(
    ({ outline, mode }) => mode === "marked" || (!!outline?.editable.length && !outline.has_hidden),
  );
  const [isOpen, setOpen] = useState(false);
  if (!isShown) return null;
  return (
    <>
      <Button
        primary={!isQuiet}
        label="Hand in"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      />
      {isOpen && <HandIn onClose={() => setOpen(false)} />}
    </>
  );
}

export function AuthorButton({
  Dialog,
  worded,
}: {
  Dialog: ComponentType<{ onClose(): void }>;
  worded?: boolean;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        icon={CAP}
        label="Make an exercise"
        worded={worded}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      />
      {isOpen && <Dialog onClose={() => setOpen(false)} />}
    </>
  );
}
