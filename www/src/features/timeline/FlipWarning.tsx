import { useState } from "react";
import { usePlayground, useSelector } from "../../state/context.ts";
import { useTimeline } from "../../state/timeline.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Prose } from "../../ui/Prose.tsx";

export function FlipWarning() {
  const { actions } = usePlayground();
  const source = useSelector((state) => state.runningSource ?? "");
  const found = useTimeline((state) => (state.panel ? undefined : state.flip));
  const [dismissed, setDismissed] = useState<string>();
  const key = found && `${found.agent} ${found.fact} ${source}`;
  const flip = key === dismissed ? undefined : found;

  return (
    <div className="flip-slot" role="status" aria-label="Flip warning">
      {flip && (
        <div className="flip">
          <Icon name="warning" />
          <p>
            <b>
              <Prose
                text={`${flip.agent} keeps flipping between \`${flip.plans.join("` and `")}\` because of \`${flip.fact}\`.`}
              />
            </b>{" "}
            <Prose text={`${flip.reason} ${flip.advice}`} />{" "}
            <button
              type="button"
              className="link"
              onClick={() => {
                actions.select(flip.agentId);
                actions.seek(flip.tick);
              }}
            >
              Go to a flip
            </button>{" "}
            <button
              type="button"
              className="link"
              onClick={() => actions.reveal({ source, from: flip.from, to: flip.to })}
            >
              Show the condition
            </button>
          </p>
          <Button icon="close" label="Dismiss the warning" onClick={() => setDismissed(key)} />
        </div>
      )}
    </div>
  );
}
