/** The editor's undo history, for other parts of the page that change the source. */

import * as commands from "@codemirror/commands";
import type { Playground } from "../../state/playground.ts";
import { editorOf } from "./view.ts";

/** Takes back the last change, whoever made it. Says whether there was one. */
export function undo(playground: Playground): boolean {
  return commands.undo(editorOf(playground));
}

export function redo(playground: Playground): boolean {
  return commands.redo(editorOf(playground));
}
