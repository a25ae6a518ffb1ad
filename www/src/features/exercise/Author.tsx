/** The dialog in which a teacher makes an exercise of the open file. All that it sets is in the text. */

import { type ComponentType, type ReactNode, useEffect, useMemo, useState } from "react";
import { usePlayground, useSelector } from "../../state/context.ts";
import { fileName } from "../../state/drafts.ts";
import { SerialQueue } from "../../state/serialQueue.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { download } from "../../ui/files.ts";
import { sentence } from "../../ui/format.ts";
import { Prose } from "../../ui/Prose.tsx";
import { GRADING_PAGE, sitePage } from "../../ui/site.ts";
import { Tabs } from "../../ui/Tabs.tsx";
import { CopyField } from "../share/CopyField.tsx";
import { Framed } from "../share/Framed.tsx";
import type { Written } from "../share/offers.ts";
import { isSiteLocal, siteAddress } from "../share/siteAddress.ts";
import { Check } from "./Check.tsx";
import { exerciseFileName } from "./fileName.ts";
import { writeHandout } from "./handout.ts";
import Markdown from "./Markdown.tsx";
import { useStatement } from "./parts.tsx";
import { Roles } from "./Roles.tsx";
import { rewrite } from "./rewrite.ts";
import { useAnswer } from "./useAnswer.ts";
import "../share/share.css";
import "./dialogs.css";

interface Props {
  Snippets: ComponentType<Written>;
  onClose(): void;
}

export function Author({ Snippets, onClose }: Props) {
  const source = useSelector((state) => state.source);
  const [current, setCurrent] = useState("Parts");
  const guide = sitePage("docs/teaching.html");
  const steps = {
    Parts: <Roles />,
    Statement: <Statement />,
    Check: <Check source={source} />,
    "Student’s view": (
      <WithHandout>
        {({ fragment }) => (
          <Framed
            title="The student’s view"
            panes="editor world network tests"
            fragment={`#${fragment}`}
          />
        )}
      </WithHandout>
    ),
    "Hand out": <WithHandout>{(written) => <HandOut {...{ written, Snippets }} />}</WithHandout>,
  };
  const tabs = Object.entries(steps).map(([name, step]) => ({
    name,
    content: name === current && step,
  }));
  return (
    <Dialog title="Make an exercise" className="exercise-dialog author-dialog" onClose={onClose}>
      <Tabs label="Steps" tabs={tabs} current={current} onChange={setCurrent} />
      <p className="exercise-row">
        <a href={GRADING_PAGE} target="_blank" rel="noopener">
          Grade a class
        </a>
        {guide && (
          <a href={guide} target="_blank" rel="noopener">
            The teacher’s guide
          </a>
        )}
      </p>
    </Dialog>
  );
}

function Statement() {
  const playground = usePlayground();
  const { store, actions } = playground;
  const [text, setText] = useState<string>();
  const edits = useMemo(() => new SerialQueue(), []);
  useEffect(() => {
    void actions.ask("outline", store.getState().source).then((it) => setText(it?.statement ?? ""));
  }, [store, actions]);
  if (text === undefined) return null;

  function change(next: string) {
    setText(next);
    edits.replace("statement", async () => {
      const { source } = store.getState();
      rewrite(playground, source, (await actions.ask("withStatement", source, next)) ?? source);
    });
  }

  return (
    <>
      <p>Students see this beside the editor. It is Markdown, with no HTML and no pictures.</p>
      <div className="exercise-statement">
        <textarea
          aria-label="Statement in Markdown"
          placeholder={"# Week 1\n\nGet the spy **out**."}
          value={text}
          onInput={(event) => change(event.currentTarget.value)}
        />
        <Markdown text={text} />
      </div>
    </>
  );
}

function WithHandout({ children }: { children(written: Written): ReactNode }) {
  const playground = usePlayground();
  const source = useSelector((state) => state.source);
  const { value, trouble } = useAnswer(source, async (signal) => {
    const outline = await playground.actions.ask("outline", source);
    if (!outline?.editable.length)
      throw new Error("nothing is editable yet, so a student’s changes would not count");
    return writeHandout(playground, source, signal);
  });
  if (value) return children(value);
  return (
    <p role="status" data-tone={trouble && "bad"}>
      <Prose text={trouble ? `There is no handout. ${sentence(trouble)}` : "Making the handout…"} />
    </p>
  );
}

function HandOut({ written, Snippets }: { written: Written; Snippets: Props["Snippets"] }) {
  const { store } = usePlayground();
  const name = exerciseFileName(fileName(store.getState()), useStatement());
  return (
    <>
      <h3>For you</h3>
      <div className="exercise-row">
        <Button
          primary
          label="Save the exercise"
          onClick={() => download(name, store.getState().source)}
        />
        <span>Keep this file, to grade with. It has your solution and your hidden tests.</span>
      </div>
      <h3>For your students</h3>
      <p>
        The link, the file and the snippet have nothing hidden in them.{" "}
        {isSiteLocal() &&
          "This playground is on your own computer, so students will need the file."}
      </p>
      <CopyField label="Link" text={`${siteAddress()}#${written.fragment}`} />
      <div className="exercise-row">
        <Button
          label="Save the handout"
          onClick={() => download(`handout-${name}`, written.link.source)}
        />
      </div>
      <h3>For a course page</h3>
      <Snippets {...written} />
    </>
  );
}
