import { useEffect, useState } from "react";
import type { ExerciseItem, Role } from "../../../pkg/engine.js";
import { usePlayground, useSelector } from "../../state/context.ts";
import { Prose } from "../../ui/Prose.tsx";
import { Select } from "../../ui/Select.tsx";
import { rewrite } from "./rewrite.ts";

const ROLES: Record<Role, string> = {
  given: "Given",
  editable: "Editable, as it is",
  answer: "Editable, with a solution",
  hidden: "Hidden",
};
/** More than this are better marked in the text. */
const MOST_LISTED = 300;

/** What students get of each item. */
export function Roles() {
  const playground = usePlayground();
  const source = useSelector((state) => state.source);
  const [listed, setListed] = useState<{ source: string; items: ExerciseItem[] }>();
  const [refusal, setRefusal] = useState<{ index: number; text: string }>();
  useEffect(() => {
    void playground.actions
      .ask("exerciseItems", source)
      .then((items = []) => setListed({ source, items }));
  }, [playground, source]);
  if (!listed) return <p>Reading the file…</p>;

  async function choose(before: string, index: number, role: Role | undefined) {
    const answer = role && (await playground.actions.ask("withRole", before, index, role));
    setRefusal(answer && "Err" in answer ? { index, text: answer.Err } : undefined);
    if (answer && "Ok" in answer) rewrite(playground, before, answer.Ok);
  }

  return (
    <>
      <p>
        Students change only what is <b>editable</b>, and may add items of their own. They never get
        what is <b>hidden</b>: your solution, its helpers, and tests that you keep back. Make a
        finished task <b>editable, with a solution</b>, and students get it empty, without the tasks
        that only it uses. Each choice is an edit of the text.
      </p>
      <table aria-label="Items">
        <tbody>
          {listed.items.slice(0, MOST_LISTED).map(({ heading, line, role, roles }, index) => (
            <tr key={index}>
              <th scope="row">
                <code>{heading}</code> <small>line {line}</small>
                {refusal?.index === index && (
                  <p role="alert" data-tone="bad">
                    <Prose text={refusal.text} />
                  </p>
                )}
              </th>
              <td>
                <Select
                  label={heading}
                  value={role}
                  onChange={(value) =>
                    choose(
                      listed.source,
                      index,
                      roles.find((it) => it === value),
                    )
                  }
                >
                  {roles.map((value) => (
                    <option key={value} value={value}>
                      {ROLES[value]}
                    </option>
                  ))}
                </Select>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {listed.items.length > MOST_LISTED && (
        <p>Mark the other {listed.items.length - MOST_LISTED} in the text.</p>
      )}
      {listed.items.every((it) => !it.is_test) && (
        <p>
          <Prose text="There is no `test` yet, and only tests earn points. Write them in the editor: the Tests pane gives you a first one." />
        </p>
      )}
    </>
  );
}
