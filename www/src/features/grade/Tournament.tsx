import { type FormEvent, useState } from "react";
import type { ExerciseFile, Student } from "../../../pkg/engine.js";
import { Button } from "../../ui/Button.tsx";
import { sentence } from "../../ui/format.ts";
import { Prose } from "../../ui/Prose.tsx";
import { Select } from "../../ui/Select.tsx";
import { FileBox } from "./Inputs.tsx";
import { useMeeting } from "./meeting.ts";
import { titleOf } from "./points.ts";
import { Rankings } from "./Rankings.tsx";
import { useGrading } from "./state.ts";

export function Tournament({
  exercise,
  students,
}: {
  exercise: ExerciseFile;
  students: Student[];
}) {
  const isGraded = useGrading(({ graded }) => graded.length > 0 && graded.every(Boolean));
  const { progress, played, trouble, play, cancel } = useMeeting();
  const [levels, setLevels] = useState<File[]>([]);
  const [form, setForm] = useState({
    generated: "",
    seeds: "",
    seconds: "120",
    score: "",
    versus: "",
  });
  const isStealth =
    exercise.agents.some((name) => name === "spy") && exercise.figures.includes("escaped");
  const change = (part: keyof typeof form) => (value: string) =>
    setForm({ ...form, [part]: value });
  const field = (label: string, part: keyof typeof form, example: string) => (
    <label className="grade-field">
      {label}
      <input
        value={form[part]}
        placeholder={example}
        onInput={(event) => change(part)(event.currentTarget.value)}
      />
    </label>
  );

  async function submit(event: FormEvent) {
    event.preventDefault();
    const { graded } = useGrading.getState();
    const answers = students.flatMap((student, index) => {
      const text = graded[index]?.answer;
      return text === undefined ? [] : [{ name: titleOf(student), text }];
    });
    const generated = form.generated.trim();
    const terms = {
      levels: generated ? [{ name: generated, text: generated }] : [],
      seeds: form.seeds.trim() || undefined,
      seconds: Number(form.seconds),
      score: form.score || undefined,
      versus: form.versus || undefined,
    };
    await play({ exercise: exercise.source, answers, terms }, levels);
  }

  if (!isGraded)
    return <p className="grade-note">A tournament can start when everyone is graded.</p>;
  return (
    <>
      <p className="grade-note">
        Every brain plays the same levels and seeds. If students write both the spy and the guards,
        each spy meets each student’s guards. Those with no answer are left out. It changes no mark.
      </p>
      <form className="grade-terms" onSubmit={submit}>
        <FileBox label="Levels" isMultiple onFiles={setLevels}>
          {levels.map(({ name }) => name).join(", ") || "With none, those of the hidden tests"}
        </FileBox>
        {field("A generated level", "generated", "generated(rooms: 8, guards: 3)")}
        {field("Seeds", "seeds", "some that no student knows")}
        {field("Seconds for a match", "seconds", "120")}
        <Select label="Rank by" showLabel value={form.score} onChange={change("score")}>
          <option value="">{isStealth ? "escapes, damage and time" : "choose a figure"}</option>
          {exercise.figures.flatMap((name) => [
            <option key={name} value={name}>{`the most ${name}`}</option>,
            <option key={`-${name}`} value={`-${name}`}>{`the least ${name}`}</option>,
          ])}
        </Select>
        {exercise.agents.length > 1 && (
          <Select label="Opponents" showLabel value={form.versus} onChange={change("versus")}>
            <option value="">{isStealth ? "the guards, if students write them" : "none"}</option>
            {exercise.agents.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        )}
        <div className="grade-progress">
          <Button primary type="submit" label="Play the tournament" disabled={!!progress} />
          {levels.length > 0 && <Button label="Remove the levels" onClick={() => setLevels([])} />}
          {progress && (
            <>
              <progress aria-label="Pairings played" value={progress[0]} max={progress[1]} />
              <Button label="Cancel the tournament" onClick={cancel} />
            </>
          )}
        </div>
      </form>
      {trouble && (
        <p className="grade-trouble" role="alert">
          <Prose text={sentence(trouble)} />
        </p>
      )}
      {played && <Rankings {...played} />}
    </>
  );
}
