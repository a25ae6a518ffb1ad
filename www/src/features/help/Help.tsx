import { useId, useRef } from "react";
import { Button } from "../../ui/Button.tsx";
import { MOD } from "../../ui/format.ts";
import { VERSION } from "../../ui/site.ts";
import "../../ui/dialog.css";
import "./help.css";

const LANGUAGE = [
  ["fact", "Something that an agent remembers. The world adds senses."],
  ["action", "One step of a plan."],
  ["when, while", "What must hold for it to start, and to go on."],
  ["do", "The operator that carries it out in the world."],
  ["set, predict", "What it changes, and what it expects the world to change."],
  ["sequence", "All of its steps, in order."],
  ["selector", "The first child that leads to a whole plan."],
  ["for … by", "Tries each object, lowest first."],
  ["pause", "Ends the plan here, and plans the rest later."],
];

const KEYS = [
  [`${MOD} Enter`, "Play or pause"],
  [`${MOD} Shift Enter`, "Restart"],
  [`${MOD} /`, "Comment lines out, or back in"],
  ["Alt ↑, Alt ↓", "Move lines, or a node of the network"],
  [`${MOD} ], ${MOD} [`, "Indent, outdent"],
  ["F8", "Go to the next problem"],
  [`${MOD} .`, "Apply this line’s quick fix"],
  [`${MOD} F`, "Find and replace"],
  ["Ctrl Space", "Suggest what can come here"],
  ["F12, F2", "Go to the definition, rename"],
  ["Shift Alt F", "Format"],
  ["Alt Enter", "All fixes and actions"],
  ["F9", "Set a breakpoint"],
  ["[, ]", "On the timeline: previous, next mark"],
];

export function Help() {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  return (
    <>
      <Button icon="help" label="Help" onClick={() => dialog.current?.showModal()} />
      <dialog ref={dialog} className="dialog help" aria-labelledby={titleId} closedby="any">
        <div className="dialog-head">
          <h2 id={titleId}>How Skulk works</h2>
          <Button icon="close" label="Close" onClick={() => dialog.current?.close()} />
        </div>
        <p>
          The <b>domain</b> is an agent’s brain, written as a hierarchical task network (HTN): tasks
          that break down into smaller tasks, and in the end into actions. The planner looks ahead
          through it, top to bottom, and takes the first complete <b>plan</b>. When the agent’s{" "}
          <b>facts</b> change, or you change the domain, it plans again.
        </p>
        <p>
          The <b>network</b> is the same brain as a picture: drag its nodes, and the text follows.
          Click any agent to see into its head, press <b>Why?</b> to ask about its plan, and drag
          the timeline to go back. Drag a guard, shut a door, or <b>Paint</b> a level of your own.
          Your edits are kept as drafts in this browser, and nothing leaves it.
        </p>
        <div className="help-columns">
          <Terms title="The language" terms={LANGUAGE} />
          <Terms title="Keys" terms={KEYS} />
        </div>
        <p className="help-version">Skulk {VERSION}</p>
      </dialog>
    </>
  );
}

function Terms({ title, terms }: { title: string; terms: string[][] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {terms.map(([term, meaning]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
