import { useState } from "react";
import type { ClassRoll, ExerciseFile } from "../../../pkg/engine.js";
import { Button } from "../../ui/Button.tsx";
import { counted } from "../../ui/format.ts";
import { Prose } from "../../ui/Prose.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { Alike } from "./Alike.tsx";
import { HardTests } from "./HardTests.tsx";
import { Inputs } from "./Inputs.tsx";
import { Marks } from "./Marks.tsx";
import { Sheets } from "./Sheets.tsx";
import { cancel, resume, useGrading } from "./state.ts";
import { Tournament } from "./Tournament.tsx";
import "./grade.css";

/** More than this would bury the marks. */
const MOST_WARNINGS = 20;

export function GradePage() {
  const exercise = useGrading((state) => state.exercise?.value);
  const roll = useGrading((state) => state.roll?.value);
  return (
    <main className="grade">
      <Inputs />
      {exercise && roll && <Results exercise={exercise} roll={roll} />}
    </main>
  );
}

function Results({ exercise, roll }: { exercise: ExerciseFile; roll: ClassRoll }) {
  const [tab, setTab] = useState("Marks");
  const { students, warnings } = roll;
  const tabs = [
    {
      name: "Marks",
      content: (
        <>
          <HardTests tests={exercise.tests} />
          <Marks tests={exercise.tests} students={students} />
        </>
      ),
    },
    { name: "Similarity", content: <Alike students={students} /> },
    { name: "Tournament", content: <Tournament exercise={exercise} students={students} /> },
  ];
  return (
    <section className="grade-card" aria-label="Results">
      <div className="grade-row">
        <Progress count={students.length} />
        <Sheets tests={exercise.tests} roll={roll} />
      </div>
      {warnings.length > 0 && (
        <ul className="grade-warnings" aria-label="Warnings">
          {warnings.slice(0, MOST_WARNINGS).map((warning, index) => (
            <li key={index}>{warning}.</li>
          ))}
          {warnings.length > MOST_WARNINGS && <li>And {warnings.length - MOST_WARNINGS} more.</li>}
        </ul>
      )}
      <Tabs label="Reports" tabs={tabs} current={tab} onChange={setTab} />
    </section>
  );
}

function Progress({ count }: { count: number }) {
  const { graded, isRunning, trouble } = useGrading();
  const done = graded.filter(Boolean).length;
  const unread = graded.filter((it) => it?.is_unread).length;
  const all = counted(count, "submission");
  const summary =
    done < count
      ? `Stopped after ${done} of ${all}.`
      : `Graded ${all}.${unread > 0 ? ` ${unread} got no mark: see the notes.` : ""}`;
  return (
    <div className="grade-progress">
      <p role="status" aria-label="Grading">
        <Prose text={trouble ?? (isRunning ? `Grading ${all}…` : summary)} />
      </p>
      {isRunning && (
        <>
          <progress aria-label="Progress" value={done} max={count} />
          <span>
            {done} of {count}
          </span>
          <Button label="Cancel" onClick={cancel} />
        </>
      )}
      {!isRunning && done < count && <Button primary label="Grade the rest" onClick={resume} />}
    </div>
  );
}
