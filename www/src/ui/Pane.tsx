import type { ReactNode } from "react";

interface Props {
  title: string;
  note?: ReactNode;
  tools?: ReactNode;
  /** Whether it is a landmark, named by its title. */
  isRegion?: boolean;
  children: ReactNode;
}

export function Pane({ title, note, tools, isRegion, children }: Props) {
  return (
    <section className="pane" aria-label={isRegion ? title : undefined}>
      <div className="pane-head">
        <h2>{title}</h2>
        <p className="pane-note">{note}</p>
        {tools}
      </div>
      {children}
    </section>
  );
}
