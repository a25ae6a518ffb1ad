import { Pane } from "../../ui/Pane.tsx";
import { Problems } from "../problems/Problems.tsx";
import { Editor } from "./Editor.tsx";
import { EditorStatus } from "./EditorStatus.tsx";
import { Tools } from "./Tools.tsx";

export function DomainPane() {
  return (
    <Pane title="Domain" note="the brain, as a hierarchical task network" tools={<Tools />}>
      <Editor />
      <Problems />
      <EditorStatus />
    </Pane>
  );
}
