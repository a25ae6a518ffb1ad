import type { Extension } from "@codemirror/state";
import type { Playground } from "../../state/playground.ts";

export function verdictGutter(_: Playground): Extension {
  return [];
}
