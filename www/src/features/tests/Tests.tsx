import { useActions, useSelector } from "../../state/context.ts";
import { countErrors } from "../../state/store.ts";
import { Button } from "../../ui/Button.tsx";
import { counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { type Results, useResults } from "./results.ts";
import { type Row, TestRow } from "./TestRow.tsx";
import "./tests.css";

/** More than this would slow typing, and nobody would read them. */
const SHOWN = 200;

const ICONS = { waiting: "clock", passed: "check", failed: "error" } as const;

const FIRST_TEST = `test "there is a plan" {
  plan != none
}`;

export default function Tests() {
  const results = useResults((state) => state);
  const { outline, report, trouble, retry } = results;
  // Not the source itself, or every keystroke would render the list.
  const isDone = useSelector((state) => state.source === report?.source);
  const isOutlined = useSelector((state) => state.source === outline?.source);
  const hasErrors = useSelector((state) => countErrors(state.analysis) > 0 || !!state.refusal);
  const objections = isDone ? report?.objections : undefined;
  const rows = objections ? markedRows(results) : ownRows(results, isOutlined);
  const isBusy = !isDone && !hasErrors && !trouble;
  const passed = rows.filter((row) => row.result?.passed);
  const standing = !isDone ? "waiting" : report?.passed ? "passed" : "failed";

  function summary() {
    if (hasErrors) return "The tests run once the errors are fixed.";
    if (trouble) return `The tests could not run: ${trouble}.`;
    if (!isDone) return "Running…";
    if (passed.length < rows.length)
      return `${passed.length} of ${counted(rows.length, "test")} passed`;
    return rows.length === 1 ? "The test passed" : `All ${rows.length} tests passed`;
  }

  return (
    <Pane title="Tests" note="they run again as you type">
      {rows.length > 0 && (
        <div className="tests-summary" data-standing={standing}>
          <Icon name={ICONS[standing]} />
          <p role="status" aria-label="Test results" aria-busy={isBusy}>
            {summary()}
          </p>
          {trouble && <Button label="Try again" onClick={retry} />}
          {isDone && <span>{`${total(passed)} of ${counted(total(rows), "point")}`}</span>}
        </div>
      )}
      <Scroller>
        {objections && <Objections objections={objections} />}
        {rows.length === 0 ? (
          <NoTests />
        ) : (
          <ul className="tests" aria-label="Tests">
            {rows.slice(0, SHOWN).map((row, index) => (
              <TestRow key={index} row={row} isBusy={isBusy} />
            ))}
            {rows.length > SHOWN && <li className="remark">And {rows.length - SHOWN} more.</li>}
          </ul>
        )}
        {outline && outline.editable.length > 0 && <Editables outline={outline} />}
      </Scroller>
    </Pane>
  );
}

function ownRows({ outline, verdicts }: Results, isOutlined: boolean): Row[] {
  if (!outline) return [];
  return outline.tests.map(({ name, points, hidden, from, to }, index) => {
    const result = verdicts[index];
    const place = { source: outline.source, from, to };
    const fault = result?.failure && { ...result.failure, source: result.source };
    const isCurrent = isOutlined && result?.source === outline.source;
    return { name, points, hidden, place, result, fault, isCurrent };
  });
}

/** The exercise's own tests, whose places are not in the editor's text. */
function markedRows({ report }: Results): Row[] {
  return (report?.tests ?? []).map((result) => {
    return { name: result.name, points: result.out_of, result, isCurrent: true };
  });
}

function total(rows: Row[]): number {
  // Rounded, as 0.1 + 0.2 is not 0.3.
  return Number(rows.reduce((sum, { points }) => sum + points, 0).toFixed(6));
}

function Objections({ objections }: { objections: string[] }) {
  return (
    <div className="remark tests-objections">
      <strong>
        Only the editable items and new ones count. These are the exercise’s own tests.
      </strong>
      {objections.map((text) => (
        <p key={text}>
          <Prose text={text} />
        </p>
      ))}
    </div>
  );
}

function Editables({ outline }: { outline: NonNullable<Results["outline"]> }) {
  const { reveal } = useActions();
  const { source, editable } = outline;
  return (
    <p className="remark tests-editable">
      Yours to change:{" "}
      {editable.slice(0, SHOWN).map(({ name, from }, index) => (
        <button key={index} type="button" onClick={() => reveal({ source, from, to: from })}>
          <code>{name}</code>
        </button>
      ))}
      You may also add tasks, actions and facts. Other changes do not count.
    </p>
  );
}

function NoTests() {
  const { append } = useActions();
  const isOpen = useSelector((state) => state.opening > 0);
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
