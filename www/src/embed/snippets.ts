/** The HTML that puts a source on someone else's page. */

import { toInline } from "./inline.ts";
import type { PaneName } from "./panes.ts";

export interface Wish {
  panes: PaneName[];
  /** In CSS pixels. */
  height: number;
  seed: number;
  isPaused: boolean;
  title: string;
}

/** `script` is the address of embed.js. */
export function elementSnippet(script: string, source: string, wish: Wish): string {
  const { panes, height, seed, isPaused, title } = wish;
  const given = attributes({
    panes: panes.join(" "),
    title: title || undefined,
    seed: seed === 1 ? undefined : String(seed),
    paused: isPaused ? "" : undefined,
    style: `height: ${height}px`,
  });
  // After a blank line, Markdown leaves a <script> alone, the source's own blank lines included.
  return `<script async${attributes({ src: script })}></script>
<skulk-playground${given}>

<script type="text/skulk">${toInline(source)}</script>
</skulk-playground>`;
}

/** The seed travels in the fragment. */
export function frameSnippet(page: string, fragment: string, wish: Wish): string {
  const { panes, height, isPaused, title } = wish;
  const query = ["embed", `panes=${panes.join("+")}`];
  if (isPaused) query.push("paused");
  if (title) query.push(String(new URLSearchParams({ title })));
  const given = attributes({
    src: `${page}?${query.join("&")}#${fragment}`,
    title: title || "Skulk playground",
    // As attributes, since a course site may strip the style.
    width: "100%",
    height: String(height),
    loading: "lazy",
    style: "border: 0; border-radius: 12px",
  });
  return `<iframe${given}></iframe>`;
}

function attributes(values: Record<string, string | undefined>): string {
  const entities: Record<string, string> = {
    "&": "&amp;",
    '"': "&quot;",
    "<": "&lt;",
    ">": "&gt;",
  };
  return Object.entries(values)
    .map(([name, value]) => {
      if (!value) return value === "" ? ` ${name}` : "";
      return ` ${name}="${value.replace(/[&"<>]/g, (letter) => entities[letter] ?? letter)}"`;
    })
    .join("");
}
