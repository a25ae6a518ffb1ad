/** The quick fixes that come with problems. */

import type { Problem } from "../engine/protocol.ts";

type Fix = NonNullable<Problem["fix"]>;

export function applyFix(source: string, { from, to, text }: Fix): string {
  return source.slice(0, from) + text + source.slice(to);
}

export function describeFix(source: string, { from, to, text }: Fix): string {
  if (text.trim() === "") return `Remove ${brief(source.slice(from, to))}`;
  return `${from === to ? "Insert" : "Change to"} ${brief(text)}`;
}

function brief(text: string): string {
  const characters = [...text.trim()];
  return characters.length > 24 ? `${characters.slice(0, 23).join("")}…` : characters.join("");
}
