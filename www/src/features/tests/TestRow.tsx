import type { Link, TestResult } from "../../../pkg/engine.js";
import { useActions, usePlayground } from "../../state/context.ts";
import type { Stretch } from "../../state/store.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Prose } from "../../ui/Prose.tsx";

export interface Row {
  name: string;
  points: number;
  hidden?: boolean;
  place?: Stretch;
  result?: TestResult;
  /** The line that failed. */
  fault?: Stretch & { line: number };
  /** Whether the result is about what the editor holds. */
  isCurrent: boolean;
}

const ICONS = { passed: "check", failed: "close", waiting: "clock" } as const;

export function TestRow({ row, isBusy }: { row: Row; isBusy: boolean }) {
  const { reveal } = useActions();
  const { name, points, hidden, place, result, fault, isCurrent } = row;
  const standing = !result ? "waiting" : result.passed ? "passed" : "failed";
  const replay = result?.failure?.replay;
  const head = (
    <>
      <span className="test-sign">
        <Icon name={ICONS[standing]} />
      </span>
      <span className="visually-hidden">{isCurrent ? standing : "waiting"}: </span>
      <span className="test-name">
        {name} {hidden && <small>hidden</small>}
      </span>
      <span className="test-points">
        {isCurrent ? result?.points : "–"} / {points}
        <span className="visually-hidden"> points</span>
      </span>
    </>
  );

  return (
    <li data-standing={standing} data-age={isCurrent ? undefined : isBusy ? "running" : "old"}>
      {place ? (
        <button type="button" className="test-head" onClick={() => reveal(place)}>
          {head}
        </button>
      ) : (
        <div className="test-head">{head}</div>
      )}
      {result && !result.passed && (
        <div className="test-failure">
          <p>
            <Prose text={result.message} />
          </p>
          {result.hint && (
            <p className="test-hint">
              <b>Hint:</b> <Prose text={result.hint} />
            </p>
          )}
          <div className="test-tools">
            {replay && <OpenRun name={name} link={replay} isCurrent={isCurrent} />}
            {fault && <Button label={`Go to line ${fault.line}`} onClick={() => reveal(fault)} />}
          </div>
        </div>
      )}
      {result?.warning && (
        <p className="test-warning">
          <b>Warning:</b> <Prose text={result.warning} />
        </p>
      )}
    </li>
  );
}

function OpenRun({ name, link, isCurrent }: { name: string; link: Link; isCurrent: boolean }) {
  const { store, actions } = usePlayground();
  const where = `seed ${link.seed ?? 1}, tick ${link.moment?.tick ?? 0}`;

  async function open() {
    if (!(await actions.replay(link))) return;
    const text = `This is the run that failed “${name}”, paused at ${where}.`;
    store.setState({ notice: { text, isCalm: true } });
  }

  return (
    <Button
      icon="play"
      label={`Open the run: ${where}`}
      worded
      disabled={!isCurrent}
      onClick={open}
    />
  );
}
