import { usePlayground } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { MOD } from "../../ui/format.ts";
import { chooseFiles, saveFile } from "../files/files.ts";
import { type CommandName, runCommand } from "./commands.ts";
import { editorOf } from "./view.ts";

const BULB =
  "M6 11.5c0-2-2.25-2.5-2.25-5.5a4.25 4.25 0 0 1 8.5 0c0 3-2.25 3.5-2.25 5.5zM6.5 14.25h3";
const INDENT = "M2.5 3h11M7 6.3h6.5M7 9.7h6.5M2.5 13h11M2.5 6.3 4.3 8 2.5 9.7";
const FOLDER = "M1.75 12.75v-9.5h4l1.5 2h5v2M1.75 12.75l2-5.5h10.75l-2 5.5z";
const DOWNLOAD = "M8 2.25v7.5M4.75 6.75 8 10l3.25-3.25M2.75 11v2.5h10.5V11";

export function Tools() {
  const playground = usePlayground();
  const command = (name: CommandName) => () => {
    void runCommand(playground, editorOf(playground), name);
  };
  return (
    <div className="editor-tools">
      {tool("Fix, explain or rename", "Alt Enter", BULB, command("menu"))}
      {tool("Format", "Shift Alt F", INDENT, command("format"))}
      <FileTools />
    </div>
  );
}

export function FileTools() {
  const playground = usePlayground();
  return (
    <>
      {tool("Open a file", `${MOD} O`, FOLDER, () => chooseFiles(playground))}
      {tool("Save as a file", `${MOD} S`, DOWNLOAD, () => saveFile(playground))}
    </>
  );
}

function tool(label: string, keys: string, path: string, onClick: () => void) {
  return <Button label={label} title={`${label} (${keys})`} icon={{ path }} onClick={onClick} />;
}
