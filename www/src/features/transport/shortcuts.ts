import { useEffect } from "react";
import { useActions } from "../../state/context.ts";

/** Play, pause and restart from anywhere on the page, the editor included. */
export function useTransportShortcuts(): void {
  const { togglePlaying, restart } = useActions();

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (event.shiftKey) restart();
      else togglePlaying();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [togglePlaying, restart]);
}
