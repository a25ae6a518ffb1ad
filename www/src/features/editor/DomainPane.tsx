import type { ReactNode } from "react";
import { Pane } from "../../ui/Pane.tsx";
import { Problems } from "../problems/Problems.tsx";
import { Editor } from "./Editor.tsx";
import { EditorStatus } from "./EditorStatus.tsx";
import { Tools } from "./Tools.tsx";

/** `toggle` is a button that the layout adds to the pane's own tools. */
export function DomainPane({ toggle }: { toggle?: ReactNode }) {
  const tools = (
    <>
      {toggle}
      <Tools />
    </>
  );
  return (
    <Pane title="Domain" note="the brain, as a hierarchical task network" tools={tools}>
      <Editor />
      <Problems />
      <EditorStatus />
    </Pane>
  );
}
