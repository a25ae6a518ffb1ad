import { useEffect, useRef, useState } from "react";
import { Button } from "../../ui/Button.tsx";
import { MOD } from "../../ui/format.ts";

/** A line of text, or several `rows`, with a button that copies it. */
export function CopyField({ label, text, rows }: { label: string; text: string; rows?: number }) {
  const Field = rows ? "textarea" : "input";
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState<"copied" | "refused">();

  useEffect(() => {
    // So that Enter copies, unless the person has gone on to another control.
    if (document.activeElement?.matches(".share-head *"))
      field.current?.parentElement?.querySelector("button")?.focus();
  }, []);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("copied");
    } catch {
      // Pages on plain HTTP, and most frames, have only the older way.
      field.current?.focus();
      field.current?.select();
      setOutcome(document.execCommand("copy") ? "copied" : "refused");
    }
  }

  return (
    <div className="copy-field field">
      <Field
        ref={field}
        aria-label={label}
        value={text}
        rows={rows}
        readOnly
        onFocus={() => field.current?.select()}
      />
      <Button
        primary
        worded
        icon={outcome === "copied" ? "check" : undefined}
        label={outcome === "copied" ? "Copied" : `Copy ${label.toLowerCase()}`}
        onClick={copy}
      />
      <span role="status" className={outcome === "refused" ? "share-note" : "visually-hidden"}>
        {outcome === "copied" && `${label} copied.`}
        {outcome === "refused" && `The browser did not allow that. Press ${MOD} C to copy it.`}
      </span>
    </div>
  );
}
