import type { ReactNode } from "react";
import { useSelector } from "../../state/context.ts";
import { Pane } from "../../ui/Pane.tsx";
import { Problems } from "../problems/Problems.tsx";
import { Editor } from "./Editor.tsx";
import { EditorStatus } from "./EditorStatus.tsx";
import { Tools } from "./Tools.tsx";

const BRAIN_KINDS: Record<string, string> = {
  htn: "a hierarchical task network",
  tree: "a behaviour tree",
  fsm: "a state machine",
  goap: "goals and priced actions",
  lookahead: "a score to look ahead for",
  ppo: "observations and rewards",
};

/** The layout may add `toggle` to the pane's own tools, and put something `above` the editor. */
export function DomainPane({ toggle, above }: { toggle?: ReactNode; above?: ReactNode }) {
  const brainKind = useSelector(({ view }) => view?.plan.brainKind);
  const tools = (
    <>
      {toggle}
      <Tools />
    </>
  );
  return (
    <Pane
      title="Domain"
      note={`the brain, as ${BRAIN_KINDS[brainKind ?? ""] ?? BRAIN_KINDS.htn}`}
      tools={tools}
    >
      {above}
      <Editor />
      <Problems />
      <EditorStatus />
    </Pane>
  );
}
