import { type ReactNode, useEffect, useId, useState } from "react";
import { Button } from "../../ui/Button.tsx";
import { askForFiles } from "../../ui/files.ts";
import { counted, pointsText, sum } from "../../ui/format.ts";
import { Prose } from "../../ui/Prose.tsx";
import { sitePage } from "../../ui/site.ts";
import { giveExercise, giveHandIns, pathOf, useGrading } from "./state.ts";

/** How long typing must pause before the hand-ins are read again, in ms. */
const DEBOUNCE = 500;

export function Inputs() {
  const { exerciseName, exercise, files, roll } = useGrading();
  const tests = exercise?.value?.tests ?? [];
  const worth = pointsText(sum(tests.map((it) => it.points)));
  const names = files.length > 3 ? counted(files.length, "file") : files.map(pathOf).join(", ");
  const guide = sitePage("docs/grading.html");

  function add(more: File[]) {
    const paths = new Set(more.map(pathOf));
    void giveHandIns({ files: [...files.filter((it) => !paths.has(pathOf(it))), ...more] });
  }

  useEffect(() => {
    // A file that misses its box would take the page's place, and the marks with it.
    const keep = (event: DragEvent) => {
      if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
    };
    const listeners = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, keep, listeners);
    return () => listeners.abort();
  }, []);

  return (
    <section className="grade-card" aria-label="What to grade">
      <p>
        Give your exercise and what the class handed in, and grading starts. Nothing leaves this
        browser, and nothing is kept when you close the page.{" "}
        {guide && <a href={guide}>How it works</a>}
      </p>
      <div className="grade-inputs">
        <div>
          <FileBox label="Exercise" onFiles={([file]) => file && giveExercise(file)}>
            {exerciseName ?? "Your .skulk file, with its hidden tests. Choose it, or drop it here."}
          </FileBox>
          <Outcome reading={exercise}>
            {counted(tests.length, "test")}, of which {tests.filter((it) => it.hidden).length}{" "}
            hidden, for {worth} points in all.{" "}
            {tests.every((it) => !it.hidden) &&
              "If this is the handout, give your own file in its place."}
          </Outcome>
        </div>
        <div>
          <FileBox label="Hand-ins" isMultiple onFiles={(files) => giveHandIns({ files })}>
            {names ||
              "A zip from Moodle, Canvas or Blackboard, some files, or a class list as CSV."}
          </FileBox>
          <Outcome reading={roll}>
            {counted(roll?.value?.students.length ?? 0, "submission")}.
          </Outcome>
          <div className="grade-row">
            {files.length > 0 && <Button label="Add files" onClick={() => askForFiles(add)} />}
            <Button
              label="Choose a folder"
              onClick={() => askForFiles((files) => giveHandIns({ files }), true)}
            />
            {files.length > 0 && (
              <Button label="Remove the files" onClick={() => giveHandIns({ files: [] })} />
            )}
          </div>
          <Typed
            label="Pasted links"
            part="pasted"
            example="Or paste links here, one on each line"
          />
          {files.some(({ name }) => /\.[ct]sv$/i.test(name)) && (
            <Typed
              label="Column to grade"
              part="linkColumn"
              example="Its heading, if several have links"
            />
          )}
        </div>
      </div>
    </section>
  );
}

interface FileBoxProps {
  label: string;
  isMultiple?: boolean;
  onFiles(files: File[]): void;
  children: ReactNode;
}

/** The input lies unseen over the whole box, so the browser takes both clicks and drops. */
export function FileBox({ label, isMultiple, onFiles, children }: FileBoxProps) {
  const id = useId();
  return (
    <div className="file-box">
      <label htmlFor={id}>{label}</label>
      <p id={`${id}-about`}>{children}</p>
      <input
        id={id}
        type="file"
        multiple={isMultiple}
        aria-describedby={`${id}-about`}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Or choosing the same file again, after correcting it, would do nothing.
          currentTarget.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </div>
  );
}

function Outcome({
  reading,
  children,
}: {
  reading?: { value?: unknown; trouble?: string };
  children: ReactNode;
}) {
  if (!reading?.trouble)
    return <p className="grade-note">{reading && (reading.value ? children : "Reading…")}</p>;
  return (
    <p className="grade-trouble" role="alert">
      <Prose text={reading.trouble} />
    </p>
  );
}

function Typed({
  label,
  part,
  example,
}: {
  label: string;
  part: "pasted" | "linkColumn";
  example: string;
}) {
  const [text, setText] = useState(useGrading.getState()[part]);
  useEffect(() => {
    if (text === useGrading.getState()[part]) return;
    const timer = setTimeout(() => giveHandIns({ [part]: text }), DEBOUNCE);
    return () => clearTimeout(timer);
  }, [text, part]);
  const id = useId();
  const Field = part === "pasted" ? "textarea" : "input";
  return (
    <div className="grade-field">
      <label htmlFor={id}>{label}</label>
      <Field
        id={id}
        value={text}
        placeholder={example}
        spellCheck={false}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </div>
  );
}
