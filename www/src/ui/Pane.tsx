import type { ReactNode } from "react";

interface Props {
  title: string;
  note?: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
}

export function Pane({ title, note, tools, children }: Props) {
  return (
    <section className="pane">
      <div className="pane-head">
        <h2>{title}</h2>
        <p className="pane-note">{note}</p>
        {tools}
      </div>
      {children}
    </section>
  );
}
