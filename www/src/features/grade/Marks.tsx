import { memo, useState } from "react";
import type { Graded, Student, TestInfo } from "../../../pkg/engine.js";
import { Dialog } from "../../ui/Dialog.tsx";
import { pointsText, sentence, sum } from "../../ui/format.ts";
import { Prose } from "../../ui/Prose.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { Listing } from "./Listing.tsx";
import { titleOf } from "./points.ts";
import { Replay } from "./Replay.tsx";
import { useGrading } from "./state.ts";

/** A student, and one of the tests or else the whole answer. */
type Opened = { student: number; test?: number };

export function Marks({ tests, students }: { tests: TestInfo[]; students: Student[] }) {
  const graded = useGrading((state) => state.graded);
  const [opened, open] = useState<Opened>();
  const [isByPoints, setByPoints] = useState(false);
  const hasIds = students.some(({ id }) => id);
  const order = [...students.entries()];
  const key = (index: number) =>
    graded[index]?.is_unread === false ? graded[index].marks.points : -1;
  if (isByPoints) order.sort(([a], [b]) => key(a) - key(b));

  return (
    <Scroller>
      <table className="grade-table">
        <caption>Marks</caption>
        <thead>
          <tr>
            <th scope="col">Submission</th>
            {hasIds && <th scope="col">Id</th>}
            <th scope="col" aria-sort={isByPoints ? "ascending" : undefined}>
              <button
                type="button"
                title="Put the lowest first"
                onClick={() => setByPoints(!isByPoints)}
              >
                Points
              </button>{" "}
              <small>of {pointsText(sum(tests.map((it) => it.points)))}</small>
            </th>
            {tests.map(({ name, points, hidden }) => (
              <th key={name} scope="col" className="grade-test">
                {name} <small>{hidden ? `hidden, of ${points}` : `of ${points}`}</small>
              </th>
            ))}
            <th scope="col">Notes</th>
          </tr>
        </thead>
        <tbody>
          {order.map(([index, student]) => (
            <Row
              key={index}
              {...{ index, student, hasIds, open }}
              graded={graded[index]}
              width={tests.length}
            />
          ))}
        </tbody>
      </table>
      {opened && (
        <Detail
          student={students[opened.student]}
          graded={graded[opened.student]}
          test={opened.test}
          onClose={() => open(undefined)}
        />
      )}
    </Scroller>
  );
}

interface RowProps {
  index: number;
  student: Student;
  graded: Graded | undefined;
  hasIds: boolean;
  /** How many tests there are. */
  width: number;
  open(opened: Opened): void;
}

const Row = memo(function Row({ index, student, graded, hasIds, width, open }: RowProps) {
  const { points = 0, refusal, notes = [], tests = [] } = graded?.marks ?? {};
  const hasMark = graded && !graded.is_unread;
  const isStopped = tests.some((it) => it.is_timed_out);
  const remarks = [refusal, ...notes, isStopped && "a test was stopped after a minute"];
  return (
    <tr data-unread={graded?.is_unread || undefined}>
      <th scope="row">
        {graded?.answer === undefined ? (
          student.name
        ) : (
          <button type="button" title="Show the answer" onClick={() => open({ student: index })}>
            {student.name}
          </button>
        )}
      </th>
      {hasIds && <td>{student.id}</td>}
      <td className="grade-number">{hasMark ? <b>{pointsText(points)}</b> : "not graded"}</td>
      {hasMark && refusal === undefined ? (
        tests.map(({ name, passed, points }, test) => (
          <td
            key={name}
            className="grade-number"
            data-result={passed ? "passed" : points > 0 ? "part" : "failed"}
          >
            {passed ? (
              pointsText(points)
            ) : (
              <button
                type="button"
                title="Replay this failure"
                aria-label={`${pointsText(points)}: replay ${name}`}
                onClick={() => open({ student: index, test })}
              >
                {pointsText(points)}
              </button>
            )}
          </td>
        ))
      ) : (
        <td colSpan={width} />
      )}
      <td className="grade-words">
        {remarks.map(
          (text, at) =>
            text && (
              <p key={at}>
                <Prose text={sentence(text)} />
              </p>
            ),
        )}
      </td>
    </tr>
  );
});

function Detail({
  student,
  graded,
  test,
  onClose,
}: {
  student?: Student;
  graded?: Graded;
  test?: number;
  onClose(): void;
}) {
  if (!student || !graded) return null;
  const result = graded.marks.tests[test ?? -1];
  if (!result) {
    return (
      <Dialog title={titleOf(student)} className="grade-dialog" onClose={onClose}>
        <Listing label="Answer" text={graded.answer ?? ""} isNumbered />
      </Dialog>
    );
  }
  return (
    <Replay
      title={`${titleOf(student)}: ${result.name}`}
      fragment={graded.links[test ?? -1]}
      onClose={onClose}
    >
      <Prose text={sentence(result.message)} />
    </Replay>
  );
}
