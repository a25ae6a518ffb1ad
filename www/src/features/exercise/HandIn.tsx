import { useState } from "react";
import type { TestResult } from "../../../pkg/engine.js";
import { resultOf, runJob } from "../../engine/jobs.ts";
import { usePlayground, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { download } from "../../ui/files.ts";
import { counted, pointsText, sentence, sum } from "../../ui/format.ts";
import { Prose } from "../../ui/Prose.tsx";
import { CopyField } from "../share/CopyField.tsx";
import { siteAddress } from "../share/siteAddress.ts";
import { Objections } from "../tests/Marking.tsx";
import { useResults } from "../tests/results.ts";
import { writeHandout } from "./handout.ts";
import { useAnswer } from "./useAnswer.ts";
import "../share/share.css";
import "../tests/tests.css";
import "./dialogs.css";

export default function HandIn({ onClose }: { onClose(): void }) {
  const playground = usePlayground();
  const source = useSelector((state) => state.source);
  const embedded = useResults((results) => results.exercise);
  const exercise = useSelector((state) => embedded ?? state.origin ?? source);
  const written = useAnswer(source, (signal) => writeHandout(playground, source, signal));
  const marks = useAnswer(source, (signal) => mark(exercise, source, signal));
  const [name, setName] = useState("");
  const { review, tests = [] } = marks.value ?? {};
  const [points, most] = [sum(tests.map((it) => it.points)), sum(tests.map((it) => it.out_of))];

  function summary() {
    if (marks.trouble) return `The tests could not run: ${marks.trouble}.`;
    if (!marks.value) return "Running the tests…";
    if (tests.length === 0) return "This exercise shows no tests.";
    return `The visible tests earn ${pointsText(points)} of ${counted(Number(pointsText(most)), "point")}.`;
  }

  const save = () => download(`${name.trim() || "answer"}.skulk`, written.value?.link.source ?? "");
  return (
    <Dialog title="Hand in" className="exercise-dialog" onClose={onClose}>
      <p role="status" aria-label="Points">
        <b>{summary()}</b> Your teacher may have more tests.
      </p>
      {review && <Objections review={{ ...review, source }} />}
      {tests.length > 0 && !review?.refusal && (
        <table aria-label="Visible tests">
          <tbody>
            {tests.map(({ name, passed, points, out_of }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td data-tone={passed ? "good" : "bad"}>
                  {pointsText(points)} of {out_of}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p>
        Nothing is sent from here. Give your teacher the link or the file, as they have asked. Both
        hold your answer as it is now, so after an edit you need a new one.
      </p>
      {written.trouble ? (
        <p role="alert" data-tone="bad">
          <Prose text={sentence(written.trouble)} />
        </p>
      ) : (
        <CopyField
          label="Link"
          text={written.value && `${siteAddress()}#${written.value.fragment}`}
        />
      )}
      <div className="exercise-row">
        <label className="field">
          Your name
          <input
            value={name}
            autoComplete="name"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <Button label="Save the file" disabled={!written.value} onClick={save} />
      </div>
    </Dialog>
  );
}

async function mark(exercise: string, source: string, signal: AbortSignal) {
  const review = resultOf(await runJob("review", [exercise, source], signal));
  if (!review)
    throw new Error(
      "what you opened has errors, so open the handout and paste your answer over it",
    );
  const listed = resultOf(await runJob("listTests", [exercise], signal));
  const tests: TestResult[] = [];
  for (const [index, { hidden }] of listed.entries()) {
    if (!hidden) tests.push(resultOf(await runJob("markTest", [exercise, source, index], signal)));
  }
  return { review, tests };
}
