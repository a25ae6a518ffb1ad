import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./Button.tsx";
import "./dialog.css";

interface Props {
  title: string;
  className?: string;
  onClose(): void;
  children: ReactNode;
}

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog(props: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it, and not just removing it, gives the focus back.
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      className={`dialog ${props.className ?? ""}`}
      aria-labelledby={titleId}
      closedby="any"
      onClose={props.onClose}
    >
      <div className="dialog-head">
        <h2 id={titleId}>{props.title}</h2>
        <Button icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {props.children}
    </dialog>
  );
}
