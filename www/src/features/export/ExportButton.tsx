import { useState } from "react";
import type { Explanation } from "../../../pkg/engine.js";
import { useActions, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { unfetched } from "../../ui/format.ts";

const CAMERA = {
  path: "M1.75 4.75h3l1-2h4.5l1 2h3v8.5H1.75zM8 6.5a2.25 2.25 0 1 0 0 4.5 2.25 2.25 0 0 0 0-4.5",
};

/**
 * Opens the dialog that saves pictures and clips, which is fetched when it is first opened. On the
 * HDDL page there is no run to ask, so `solved` is the solver's explanation.
 */
export function ExportButton({ solved }: { solved?: Explanation }) {
  const actions = useActions();
  const isReady = useSelector((state) => state.engine.status === "ready");
  const [parts, setParts] = useState<typeof import("./ExportDialog.tsx")>();

  async function open() {
    try {
      setParts(await import("./ExportDialog.tsx"));
    } catch {
      const action = { label: "Try again", run: open };
      actions.notify({ text: unfetched("The pictures"), action });
    }
  }

  return (
    <>
      <Button
        icon={CAMERA}
        label="Export"
        title="Export a picture or a clip"
        aria-haspopup="dialog"
        disabled={!isReady}
        onClick={open}
      />
      {parts && <parts.ExportDialog solved={solved} onClose={() => setParts(undefined)} />}
    </>
  );
}
