import type { ReactNode } from "react";
import { useActions, useSelector } from "../../state/context.ts";
import { countErrors } from "../../state/store.ts";
import { Button } from "../../ui/Button.tsx";
import { counted, pointsText, sum } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { Editables, Mode, Objections } from "./Marking.tsx";
import { useResults } from "./results.ts";
import { TestRow } from "./TestRow.tsx";
import "./tests.css";

/** More than this would slow typing, and nobody would read them. */
const SHOWN = 200;

const ICONS = { waiting: "clock", passed: "check", failed: "error" } as const;

const FIRST_TEST = `test "there is a plan" {
  plan != none
}`;

export default function Tests({ tools }: { tools?: ReactNode }) {
  const { outline, rows, finished, review, mode, isStarter, exercise, trouble, retry } = useResults(
    (it) => it,
  );
  // Not the source itself, or every keystroke would render the list.
  const isDone = useSelector((state) => state.source === finished?.source);
  const current = useSelector(({ source }) =>
    rows.some(({ verdict }) => verdict?.source === source) ? source : undefined,
  );
  const hasErrors = useSelector((state) => countErrors(state.analysis) > 0 || !!state.refusal);
  const counting = rows.filter((row) => !row.isOwn);
  const isBusy = !isDone && !hasErrors && !trouble;
  const passed = counting.filter((row) => row.verdict?.passed);
  const earned = sum(counting.map(({ verdict }) => verdict?.points ?? 0));
  const most = sum(counting.map(({ points }) => points));
  const status = !isDone ? "waiting" : finished?.passed ? "passed" : "failed";
  const points =
    isStarter && status === "failed"
      ? "No points yet"
      : `${pointsText(earned)} of ${counted(Number(pointsText(most)), "point")}`;

  function summary() {
    if (hasErrors && !isDone) return "The tests run once the errors are fixed.";
    if (trouble) return `The tests could not run: ${trouble}.`;
    if (!isDone) return "Running…";
    if (passed.length < counting.length)
      return `${passed.length} of ${counted(counting.length, "test")} passed`;
    return counting.length === 1 ? "The test passed" : `All ${counting.length} tests passed`;
  }

  return (
    <Pane title="Tests" note="they run again as you type" tools={tools}>
      {rows.length > 0 && (
        <div className="tests-summary" data-status={status}>
          <Icon name={ICONS[status]} />
          <p role="status" aria-label="Test results" aria-busy={isBusy}>
            {summary()}
          </p>
          {trouble && <Button label="Try again" onClick={retry} />}
          {isDone && <span>{points}</span>}
        </div>
      )}
      <Scroller>
        {mode && exercise === undefined && <Mode mode={mode} />}
        {review && <Objections review={review} />}
        {rows.length === 0 ? (
          <NoTests />
        ) : (
          <ul className="tests" aria-label="Tests">
            {rows.slice(0, SHOWN).map((row, index) => (
              <TestRow
                key={index}
                row={row}
                isBusy={isBusy}
                isCurrent={!!row.verdict && row.verdict.source === current}
              />
            ))}
            {rows.length > SHOWN && <li className="remark">And {rows.length - SHOWN} more.</li>}
          </ul>
        )}
        {outline && outline.editable.length > 0 && <Editables outline={outline} />}
      </Scroller>
    </Pane>
  );
}

function NoTests() {
  const { append } = useActions();
  const isOpen = useSelector((state) => state.openCount > 0);
  return (
    <div className="remark tests-none">
      <strong>No tests yet</strong>
      <p>
        <Prose text="A `test` says what an agent should plan, or how its runs should go. It stands in the same file, and is checked after every edit." />
      </p>
      <Button
        icon="insert"
        label="Add a test"
        worded
        disabled={!isOpen}
        onClick={() => append(FIRST_TEST)}
      />
    </div>
  );
}
