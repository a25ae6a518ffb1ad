import { useEffect } from "react";
import { useActions, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { Prose } from "../../ui/Prose.tsx";
import "./notice.css";

/** How long a calm notice stays, in ms. */
const CALM = 10_000;

export function Notice() {
  const { dismissNotice } = useActions();
  const notice = useSelector((state) => state.notice);
  useEffect(() => {
    const timer = notice?.isCalm ? setTimeout(dismissNotice, CALM) : undefined;
    return () => clearTimeout(timer);
  }, [notice, dismissNotice]);
  if (!notice) return null;
  const { text, action, isCalm } = notice;

  return (
    <div className="notice" role={isCalm ? "status" : "alert"}>
      <p>
        <Prose text={text} />
      </p>
      {action && (
        <Button
          primary
          label={action.label}
          onClick={() => {
            dismissNotice();
            action.run();
          }}
        />
      )}
      <Button icon="close" label="Dismiss" onClick={dismissNotice} />
    </div>
  );
}
