import { useEffect, useState } from "react";
import type { Parting, Side } from "../../../pkg/engine.js";
import { usePlayground, useSelector } from "../../state/context.ts";
import { setComparison, showPanel, useTimeline } from "../../state/timeline.ts";
import { words } from "../../ui/format.ts";
import { Prose } from "../../ui/Prose.tsx";
import { Select } from "../../ui/Select.tsx";
import { Panel } from "./Panel.tsx";
import { endBurst, versionsBefore } from "./versions.ts";
import "./compare.css";

const NO_EDIT = "Nothing has been edited yet. Change the domain, then ask again.";
const FAILED = "The engine could not replay the run.";

/** While this is open and the two runs differ, the page shows the replay. */
export default function Compare() {
  const { store, actions } = usePlayground();
  const [versions] = useState(() => versionsBefore(store.getState().runningSource));
  const [chosen, setChosen] = useState(0);
  const hasErrors = useSelector((state) => state.source !== state.runningSource);
  const comparison = useTimeline((state) => state.comparison);
  const result = useComparison(versions[chosen]);

  const head = (
    <>
      <p className="parting" role="status">
        {typeof result === "string" ? (
          result
        ) : (
          <>
            <b>{result.parts ? "The runs first differ on " : "The runs never differ."}</b>
            {result.parts && (
              <button type="button" onClick={() => actions.seek(result.tick)}>
                tick {result.tick}
              </button>
            )}
            {result.parts && ":"} <Prose text={result.summary} />
            {hasErrors && " “New” is the last source without errors."}
          </>
        )}
      </p>
      {versions.length > 1 && (
        <Select label="Compare with" value={chosen} onChange={(value) => setChosen(Number(value))}>
          {versions.map((_, index) => (
            <option key={index} value={index}>
              {index === 0 ? "1 edit ago" : `${index + 1} edits ago`}
            </option>
          ))}
        </Select>
      )}
    </>
  );

  return (
    <Panel label="Comparison" head={head}>
      {comparison && (
        <div className="sides" data-routes={comparison.hasRoutes || undefined}>
          <Steps name="Old" side={comparison.old} other={comparison.new} />
          <Steps name="New" side={comparison.new} other={comparison.old} />
        </div>
      )}
      {comparison && comparison.metrics.length > 0 && (
        <ul className="readings" aria-label="Metrics that differ">
          {comparison.metrics.map((metric) => (
            <li key={metric.name}>
              <code>{metric.name}</code> is <b>{metric.new}</b>, and was <b>{metric.old}</b>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}

/** Compares with `old` for as long as it is in use, and keeps both plans up to date. */
function useComparison(old: string | undefined): Parting | string {
  const { store, actions } = usePlayground();
  const [result, setResult] = useState<Parting | string>("Replaying…");

  useEffect(() => {
    if (old === undefined) return;
    let [isOpen, isReplaying] = [true, false];
    const close = () => showPanel(undefined);

    async function refresh() {
      const comparison = await actions.ask("comparison");
      if (!isOpen) return;
      setComparison(comparison);
      // A restart, or a new Worker, has gone back to the live run.
      if (!comparison) close();
    }

    endBurst();
    const { playing } = store.getState();
    actions.setPlaying(false);
    void actions.call("compare", old).then((parting = FAILED) => {
      if (!isOpen) return;
      setResult(parting);
      isReplaying = typeof parting !== "string" && parting.parts;
      if (isReplaying) void refresh();
      else if (playing) actions.setPlaying(playing);
    });
    const leave = store.subscribe((state, previous) => {
      if (state.source !== previous.source) close();
      else if (isReplaying && state.view !== previous.view) void refresh();
    });

    return () => {
      isOpen = false;
      leave();
      setComparison(undefined);
      void actions.call("endComparison");
      if (isReplaying) actions.setPlaying(playing);
    };
  }, [store, actions, old]);

  return old === undefined ? NO_EDIT : result;
}

function Steps({ name, side, other }: { name: string; side: Side; other: Side }) {
  const left = ({ plan }: Side) => plan.steps.slice(plan.current ?? plan.steps.length);
  const [steps, others] = [left(side), left(other)];
  const nothing = side.plan.status === "idle" ? "nothing to do" : words(side.plan.status);

  return (
    <div data-side={name}>
      <h3>{name} plan</h3>
      {side.outcome !== undefined || steps.length === 0 ? (
        <p>{side.outcome === undefined ? nothing : `ended: ${words(side.outcome)}`}</p>
      ) : (
        <ol aria-label={`${name} plan`}>
          {steps.map(({ text }, index) => (
            <li key={index}>
              <code>{text === others[index]?.text ? text : <mark>{text}</mark>}</code>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
