import { useLayoutEffect, useRef } from "react";
import { usePlayground, useSelector } from "../../state/context.ts";
import { PARTS, type Part } from "../../state/hddl.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { FileTools } from "../editor/Tools.tsx";
import { ProblemText } from "../problems/Problems.tsx";
import { editorsOf, NAMES, show } from "./editors.ts";
import { useSolving } from "./solving.ts";

const NOTES = {
  domain: "tasks, methods and actions, in HDDL",
  problem: "objects, the first state, and what to do",
};

/** One of the two texts, over the problems of both. */
export function TextPane({ part }: { part: Part }) {
  const playground = usePlayground();
  const host = useRef<HTMLDivElement>(null);
  const unsaved = useSelector((state) => state.unsaved);
  useLayoutEffect(() => {
    const view = editorsOf(playground)[part];
    host.current?.append(view.dom);
    view.requestMeasure();
    return () => view.dom.remove();
  }, [playground, part]);

  return (
    <Pane
      title={NAMES[part]}
      note={NOTES[part]}
      tools={
        <div className="editor-tools">
          <FileTools />
        </div>
      }
    >
      <div className="editor" ref={host} />
      <Problems />
      <div className="editor-status">
        <Icon name="bolt" />
        <span>Solved as you type.</span>
        {unsaved && <strong>Not saved: {unsaved}.</strong>}
      </div>
    </Pane>
  );
}

function Problems() {
  const playground = usePlayground();
  const analyses = useSolving((solving) => solving.analyses);
  const all = PARTS.flatMap((part) => {
    const { source = "", problems = [] } = analyses?.[part] ?? {};
    return problems.map((problem) => ({ part, source, problem }));
  });
  if (all.length === 0) return null;
  return (
    <ul className="problems" aria-label="Problems">
      {all.map(({ part, source, problem }, index) => (
        <li key={index} data-severity={problem.severity}>
          <ProblemText
            problem={problem}
            file={part}
            onClick={() => show(playground, part, source, problem)}
          />
        </li>
      ))}
    </ul>
  );
}
