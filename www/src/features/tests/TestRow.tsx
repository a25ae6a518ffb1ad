import type { Link } from "../../../pkg/engine.js";
import { useActions } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { pointsText } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Prose } from "../../ui/Prose.tsx";
import type { Row } from "./rows.ts";

interface Props {
  row: Row;
  /** Whether its result is about what the editor holds. */
  isCurrent: boolean;
  isBusy: boolean;
}

const ICONS = { passed: "check", failed: "close", waiting: "clock" } as const;

export function TestRow({ row, isCurrent, isBusy }: Props) {
  const { reveal } = useActions();
  const { name, points, hidden, isOwn, place, verdict: result } = row;
  const failure = result?.failure;
  const fault = failure && failure.from < failure.to && { ...failure, source: result.source };
  const status = !result ? "waiting" : result.passed ? "passed" : "failed";
  const replay = failure?.replay;
  const head = (
    <>
      <span className="test-sign">
        <Icon name={ICONS[status]} />
      </span>
      <span className="visually-hidden">{isCurrent ? status : "waiting"}: </span>
      <span className="test-name">
        {name} {hidden && <small>hidden</small>}
      </span>
      {isOwn ? (
        <span className="test-points">not marked</span>
      ) : (
        <span className="test-points">
          {isCurrent ? pointsText(result?.points ?? 0) : "–"} / {points}
          <span className="visually-hidden"> points</span>
        </span>
      )}
    </>
  );

  return (
    <li data-status={status} data-age={isCurrent ? undefined : isBusy ? "running" : "old"}>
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
  const actions = useActions();
  const where = `seed ${link.seed ?? 1}, tick ${link.moment?.tick ?? 0}`;

  async function open() {
    if (!(await actions.replay(link))) return;
    const text = `This is the run that failed “${name}”, paused at ${where}.`;
    actions.notify({ text, isCalm: true });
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
