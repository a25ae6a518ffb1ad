import type { ReactNode } from "react";
import { Dialog } from "../../ui/Dialog.tsx";
import { Framed } from "../share/Framed.tsx";

interface Props {
  title: string;
  fragment: string | undefined;
  plays?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** A failure or a match, in a playground of its own. */
export function Replay({ title, fragment, plays, onClose, children }: Props) {
  return (
    <Dialog title={title} className="grade-dialog" onClose={onClose}>
      <p>{children}</p>
      {fragment ? (
        <Framed
          title="Replay"
          panes="editor world network plan timeline"
          {...{ fragment, plays }}
        />
      ) : (
        <p className="grade-note">There is no run that could show this.</p>
      )}
    </Dialog>
  );
}
