import { useSelector } from "../../state/context.ts";
import { countErrors, type State } from "../../state/store.ts";
import { Icon } from "../../ui/Icon.tsx";

/** Says whether what runs is what the editor holds. */
export function EditorStatus() {
  const trouble = useSelector(describeTrouble);
  const isRunning = useSelector((state) => state.view !== undefined);
  const isReady = useSelector((state) => state.engine.status === "ready");
  const unsaved = useSelector((state) => !state.canSave && state.drafts.length > 0);
  const isLive = isRunning && isReady && !trouble;

  return (
    <div className="editor-status" data-tone={trouble ? "bad" : isLive ? "good" : undefined}>
      <Icon name={trouble ? "error" : isLive ? "bolt" : "clock"} />
      <span role="status">
        {trouble
          ? `${trouble} ${isRunning ? "The last good domain is still running." : "Nothing can run yet."}`
          : isLive
            ? "Live: each edit takes over at once."
            : "Waiting for the engine…"}
      </span>
      {unsaved && <strong role="alert">Not saved: this browser’s storage is off or full.</strong>}
    </div>
  );
}

function describeTrouble({ refusal, analysis }: State): string | undefined {
  if (refusal) return `This source stops the engine (${refusal}).`;
  const errors = countErrors(analysis);
  return errors === 0 ? undefined : `${errors} ${errors === 1 ? "error" : "errors"}.`;
}
