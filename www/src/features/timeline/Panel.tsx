import { type ReactNode, useRef } from "react";
import { timeline } from "../../state/timeline.ts";
import { Button } from "../../ui/Button.tsx";

interface Props {
  label: string;
  head: ReactNode;
  children?: ReactNode;
}

/** A drawer under the timeline. Closing it gives the focus back to its button. */
export function Panel({ label, head, children }: Props) {
  const section = useRef<HTMLElement>(null);

  function close() {
    const opener = '.timeline-bar [aria-expanded="true"]';
    section.current?.parentElement?.querySelector<HTMLElement>(opener)?.focus();
    timeline.setState({ panel: undefined });
  }

  return (
    <section
      ref={section}
      className="timeline-panel"
      aria-label={label}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <div className="timeline-panel-head">
        {head}
        <Button icon="close" label={`Close the ${label.toLowerCase()}`} onClick={close} />
      </div>
      {children}
    </section>
  );
}
