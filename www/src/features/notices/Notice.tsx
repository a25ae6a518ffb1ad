import { useActions, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import "./notice.css";

export function Notice() {
  const { dismissNotice } = useActions();
  const notice = useSelector((state) => state.notice);
  if (!notice) return null;
  const { text, action } = notice;

  return (
    <div className="notice" role="alert">
      <p>{text}</p>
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
