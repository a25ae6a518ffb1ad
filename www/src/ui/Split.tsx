import { type ReactNode, useEffect, useRef } from "react";
import { Group, Panel, Separator, usePanelRef } from "react-resizable-panels";
import "./split.css";

interface Props {
  /** Says what the handle between the two resizes. */
  label: string;
  orientation: "horizontal" | "vertical";
  /** The first one's share, in percent, until a person drags the handle. */
  share: number;
  /** The least size of each, in pixels. */
  least: [number, number];
  /** The second may come and go, and the first is not made anew. */
  children: [ReactNode, ReactNode];
}

/** Two panes with a handle between them, for the pointer or the arrow keys. */
export function Split({ label, orientation, share, least, children }: Props) {
  const first = usePanelRef();
  const { current: firstShare } = useRef(share);
  const lastShare = useRef(share);
  useEffect(() => {
    if (share !== lastShare.current) first.current?.resize(`${share}%`);
    lastShare.current = share;
  }, [share, first]);

  return (
    <Group orientation={orientation}>
      <Panel panelRef={first} defaultSize={`${firstShare}%`} minSize={least[0]}>
        {children[0]}
      </Panel>
      {children[1] && (
        <>
          <Separator className="split-handle" aria-label={label} />
          <Panel defaultSize={`${100 - firstShare}%`} minSize={least[1]}>
            {children[1]}
          </Panel>
        </>
      )}
    </Group>
  );
}
