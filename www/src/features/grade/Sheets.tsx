import { useState } from "react";
import type { ClassRoll, Graded, TestInfo } from "../../../pkg/engine.js";
import { Button } from "../../ui/Button.tsx";
import { download } from "../../ui/files.ts";
import { sentence } from "../../ui/format.ts";
import { isSiteNowhere, siteAddress } from "../share/siteAddress.ts";
import { useGrading } from "./state.ts";
import { job } from "./work.ts";

export function Sheets({ tests, roll }: { tests: TestInfo[]; roll: ClassRoll }) {
  const isReady = useGrading(({ isRunning, graded }) => !isRunning && graded.some(Boolean));
  const [warnings, setWarnings] = useState<string[]>([]);

  async function save(ending: string, worksheet?: string) {
    const works = roll.students.map(({ work }) => work);
    const graded = useGrading.getState().graded.map((it) => it && withAddresses(it));
    const result = await job("markSheet", [tests, works, graded, worksheet]);
    if (result.status === "failed") setWarnings([result.reason]);
    if (result.status !== "done") return;
    setWarnings(result.value.warnings);
    download(fileName(ending), result.value.csv);
  }

  return (
    <>
      <Button primary label="Save CSV" disabled={!isReady} onClick={() => save("marks")} />
      <Button
        primary={!!roll.worksheet}
        label="Save Moodle’s worksheet"
        title="To fill it in, add Moodle’s grading worksheet to the hand-ins"
        disabled={!isReady || !roll.worksheet}
        onClick={() => save("moodle", roll.worksheet)}
      />
      {warnings.length > 0 && (
        <p className="grade-trouble" role="alert">
          {warnings.map(sentence).join(" ")}
        </p>
      )}
    </>
  );
}

/** Such as `week3-marks.csv`. */
export function fileName(ending: string): string {
  return `${useGrading.getState().exerciseName?.replace(/\.[^.]*$/, "")}-${ending}.csv`;
}

/** A student can follow a link only to a playground that has an address. */
function withAddresses(graded: Graded): Graded {
  const links = graded.links.map((link) =>
    link && !isSiteNowhere() ? siteAddress() + link : undefined,
  );
  return { ...graded, links, answer: undefined };
}
