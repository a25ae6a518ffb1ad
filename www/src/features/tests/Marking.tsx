/** What the Tests pane says of an exercise, beside its tests. */

import { useActions, usePlayground, useSelector } from "../../state/context.ts";
import { openExample } from "../../state/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { counted, sentence } from "../../ui/format.ts";
import { Prose } from "../../ui/Prose.tsx";
import { resultsOf, useResults } from "./results.ts";
import type { Results } from "./state.ts";

/** More than this would bury the tests. The editor flags them all. */
const MOST_CHANGES = 10;
const MOST_NAMES = 200;

const REOPENED = "If you opened your own answer, open the handout and paste the answer over it.";

export function Objections({ review }: { review: NonNullable<Results["review"]> }) {
  const isEmbedded = useResults((results) => results.exercise !== undefined);
  const mayBeAnswer = useSelector((state) => !isEmbedded && !openExample(state));
  const { reveal } = useActions();
  const { source, refusal, is_starter, ignored, excused } = review;
  if (!refusal && ignored.length + excused.length === 0) return null;
  return (
    <div className="remark tests-objections">
      {refusal && (
        <p>
          <b>{is_starter ? "A starter" : "This"} earns no points.</b>{" "}
          <Prose text={sentence(is_starter ? `${refusal} since this was opened` : refusal)} />
          {is_starter && mayBeAnswer && ` ${REOPENED}`}
        </p>
      )}
      {excused.map((text) => (
        <p key={text}>
          <Prose text={sentence(text)} />
        </p>
      ))}
      {ignored.length > 0 && (
        <>
          <b>Marking ignores {counted(ignored.length, "change")}:</b>
          <ul aria-label="Ignored changes">
            {ignored.slice(0, MOST_CHANGES).map(({ message, line, from }, index) => (
              <li key={index}>
                {line && (
                  <button type="button" onClick={() => reveal({ source, from, to: from })}>
                    Line {line}
                  </button>
                )}{" "}
                <Prose text={`${message}.`} />
              </li>
            ))}
            {ignored.length > MOST_CHANGES && <li>And {ignored.length - MOST_CHANGES} more.</li>}
          </ul>
        </>
      )}
    </div>
  );
}

/** How the tests are run, and the way for an exercise's author to change that. */
export function Mode({ mode }: { mode: NonNullable<Results["mode"]> }) {
  const results = resultsOf(usePlayground());
  const isMarked = mode === "marked";
  return (
    <div className="tests-mode">
      <span>
        {isMarked ? "Edits are marked as a hand-in." : "Tested as written, for its author."}
      </span>
      <Button
        label={isMarked ? "Test as written" : "Mark as a hand-in"}
        onClick={() => results.chooseMode(isMarked ? "written" : "marked")}
      />
    </div>
  );
}

export function Editables({ outline }: { outline: NonNullable<Results["outline"]> }) {
  const { reveal } = useActions();
  const { source, editable } = outline;
  return (
    <p className="remark tests-editable">
      Yours to change:{" "}
      {editable.slice(0, MOST_NAMES).map(({ name, from }, index) => (
        <button key={index} type="button" onClick={() => reveal({ source, from, to: from })}>
          <code>{name}</code>
        </button>
      ))}
      You may also add tasks, actions and facts. Other changes do not count, and a starter that is
      handed in unchanged earns nothing.
    </p>
  );
}
