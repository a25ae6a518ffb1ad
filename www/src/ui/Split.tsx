import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import "./split.css";

interface Props {
  /** Says what the handle between the two resizes. */
  label: string;
  orientation: "horizontal" | "vertical";
  /** The first one's share at the start, in percent. */
  share: number;
  /** The least size of each, in pixels. */
  least: [number, number];
  /** The second may come and go, and the first is not made anew. */
  children: [ReactNode, ReactNode];
}

/** Two panes with a handle between them, for the pointer or the arrow keys. */
export function Split({ label, orientation, share, least, children }: Props) {
  return (
    <Group orientation={orientation}>
      <Panel defaultSize={`${share}%`} minSize={least[0]}>
        {children[0]}
      </Panel>
      {children[1] && (
        <>
          <Separator className="split-handle" aria-label={label} />
          <Panel defaultSize={`${100 - share}%`} minSize={least[1]}>
            {children[1]}
          </Panel>
        </>
      )}
    </Group>
  );
}
