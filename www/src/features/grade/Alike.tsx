import { useState } from "react";
import type { Pair, Student } from "../../../pkg/engine.js";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Headings } from "../../ui/Headings.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { Listing } from "./Listing.tsx";
import { titleOf } from "./points.ts";
import { useGrading } from "./state.ts";

export function Alike({ students }: { students: Student[] }) {
  const similarity = useGrading((state) => state.similarity);
  const [opened, open] = useState<Pair>();
  const titles = (indices: number[]) => indices.flatMap((at) => students[at] ?? []).map(titleOf);
  const namesOf = ({ indices }: Pair) => titles(indices);
  if (!similarity?.value) {
    const waiting = similarity ? "Comparing…" : "This report comes when everyone is graded.";
    return <p className="grade-note">{similarity?.trouble ?? waiting}</p>;
  }
  const { pairs, left_out, crowds } = similarity.value;
  return (
    <>
      <p className="grade-note">
        It compares structure, whatever the names, numbers, comments and layout. What the starter
        has, or much of the class, does not count. Being alike is a reason to look, and is no proof
        of copying. It changes no mark.
      </p>
      {crowds.map((crowd) => (
        <p key={crowd[0]}>
          <b>{crowd.length} answers have the same structure.</b> Either the task has one answer, or
          this one has gone round: {titles(crowd).join(", ")}.
        </p>
      ))}
      {pairs.length === 0 ? (
        <p>No {crowds.length > 0 ? "other " : ""}two submissions are unusually alike.</p>
      ) : (
        <Scroller>
          <table className="grade-table">
            <caption>Pairs that are alike</caption>
            <Headings names={["Alike", "Parts in common", "Submission", "And", "Their items"]} />
            <tbody>
              {pairs.map((pair) => (
                <tr key={pair.indices.join()}>
                  <td className="grade-number">{Math.round(pair.score * 100)}%</td>
                  <td className="grade-number">{pair.parts}</td>
                  {namesOf(pair).map((name, side) => (
                    <td key={side}>{name}</td>
                  ))}
                  <td>
                    <Button label="Side by side" onClick={() => open(pair)} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          {left_out > 0 && <p className="grade-note">And {left_out} pairs that are less alike.</p>}
        </Scroller>
      )}
      {opened && (
        <Dialog
          title={`${Math.round(opened.score * 100)}% alike`}
          className="grade-dialog"
          onClose={() => open(undefined)}
        >
          <div className="grade-pair">
            {namesOf(opened).map((name, side) => (
              <div key={side}>
                <h3>{name}</h3>
                <Listing
                  label={side === 0 ? "The first answer" : "The second answer"}
                  text={opened.texts[side] ?? ""}
                />
              </div>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
