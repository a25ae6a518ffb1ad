import type { Audit, TestResult } from "../../../pkg/engine.js";
import { resultOf, runJob } from "../../engine/jobs.ts";
import { pointsText, sentence, sum } from "../../ui/format.ts";
import { Headings } from "../../ui/Headings.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { useAnswer } from "./useAnswer.ts";

/** Whether the solution earns everything, and the starter does not. */
export function Check({ source }: { source: string }) {
  const { value, trouble } = useAnswer(source, async (signal) => {
    const audit = resultOf(await runJob("audit", [source], signal));
    if (!audit) throw new Error("the text has errors");
    return audit;
  });
  const waiting = trouble ? `It cannot be checked: ${trouble}.` : "Running the tests…";
  return (
    <>
      <div role="status" aria-label="Check">
        {value
          ? findings(value).map(([isGood, text]) => (
              <p key={text} data-tone={isGood ? "good" : "bad"}>
                {isGood ? "✓" : "✕"} <Prose text={text} />
              </p>
            ))
          : waiting}
      </div>
      {value && value.starter.length > 0 && (
        <table aria-label="Points by test">
          <Headings names={["Test", "Starter", "Solution"]} />
          <tbody>
            {value.starter.map((starter, index) => {
              const solution = value.solution?.tests[index];
              return (
                <tr key={starter.name}>
                  <th scope="row">{starter.name}</th>
                  <td>{earned([starter])}</td>
                  <td data-tone={solution?.passed === false ? "bad" : undefined}>
                    {solution ? earned([solution]) : "–"}
                    {solution?.passed === false && <Prose text={`: ${solution.message}`} />}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
    </>
  );
}

function earned(results: TestResult[]): string {
  const total = (part: "points" | "out_of") => pointsText(sum(results.map((it) => it[part])));
  return `${total("points")} of ${total("out_of")}`;
}

function findings({ starter, solution }: Audit): [boolean, string][] {
  if (starter.length === 0) return [[false, "There is no `test`, so there are no points to earn."]];
  const isSolved = !!solution?.tests.every((it) => it.passed);
  const isFree = starter.some((it) => it.points > 0);
  const ofSolution = !solution
    ? "There is no solution. Under Parts, make a finished task editable, with a solution."
    : solution.refusal
      ? `The solution would be refused. ${sentence(solution.refusal)}`
      : `The solution earns ${isSolved ? "everything: " : "only "}${earned(solution.tests)}.`;
  const ofStarter = isFree
    ? `The starter already earns ${earned(starter)}. A student gets that for any small edit.`
    : "The starter earns nothing.";
  return [
    [isSolved, ofSolution],
    [!isFree, ofStarter],
  ];
}
