/** The language's help in the editor. Every answer comes from the engine. */

import type { Extension } from "@codemirror/state";
import type { Playground } from "../../../state/playground.ts";
import { completion } from "./completion.ts";
import { fix, menu } from "./fixing.ts";
import { format } from "./format.ts";
import { define, explain, hover } from "./lookup.ts";
import { popups } from "./popup.ts";
import { rename } from "./rename.ts";
import "./assist.css";

export const commands = { define, explain, fix, format, menu, rename };

export function extensions(playground: Playground): Extension {
  return [completion(playground), hover(playground), popups];
}
