import { useState } from "react";
import type { TestInfo } from "../../../pkg/engine.js";
import { Button } from "../../ui/Button.tsx";
import { Headings } from "../../ui/Headings.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { difficulties } from "./points.ts";
import { useGrading } from "./state.ts";

const SHOWN_AT_FIRST = 4;

export function HardTests({ tests }: { tests: TestInfo[] }) {
  const graded = useGrading((state) => state.graded);
  const [isWhole, setWhole] = useState(false);
  const all = difficulties(tests, graded);
  if (all.length === 0) return null;
  return (
    <Scroller>
      <table className="grade-table">
        <caption>Hardest tests</caption>
        <Headings names={["Test", "Points earned", "Passed", "The most usual failure"]} />
        <tbody>
          {all
            .slice(0, isWhole ? undefined : SHOWN_AT_FIRST)
            .map(({ test, passed, tried, share, usual }) => (
              <tr key={test.name}>
                <th scope="row">
                  {test.name} {test.hidden && <small>hidden</small>}
                </th>
                <td className="grade-number">
                  <meter aria-hidden="true" value={share} /> {Math.round(share * 100)}%
                </td>
                <td className="grade-number">
                  {passed} of {tried}
                </td>
                <td className="grade-words">
                  {usual && <Prose text={`${usual.count} times: ${usual.message}`} />}
                </td>
              </tr>
            ))}
        </tbody>
      </table>
      {all.length > SHOWN_AT_FIRST && (
        <Button
          label={`Show all ${all.length} tests`}
          aria-pressed={isWhole}
          onClick={() => setWhole(!isWhole)}
        />
      )}
    </Scroller>
  );
}
