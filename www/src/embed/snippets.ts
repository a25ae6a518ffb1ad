/** The HTML that puts a source on someone else's page. */

import { toInline } from "./inline.ts";
import { defaultHeights, type PaneName } from "./panes.ts";

export interface Wish {
  panes: PaneName[];
  /** In CSS pixels. Without it, the panes decide. */
  height?: number;
  seed: number;
  isPaused: boolean;
  theme: string;
  title: string;
  /** The name that the element keeps a reader's edits under, if it does. */
  remember?: string;
  /** In base64. */
  policies?: string[];
}

/** `script` is the address of embed.js. */
export function elementSnippet(script: string, source: string, wish: Wish): string {
  const { panes, height, seed, isPaused, theme, title } = wish;
  const given = attributes({
    panes: panes.join(" "),
    title: title || undefined,
    seed: seed === 1 ? undefined : String(seed),
    paused: isPaused ? "" : undefined,
    theme: theme === "auto" ? undefined : theme,
    remember: wish.remember,
    policy: wish.policies?.map((file) => `data:;base64,${file}`).join(" ") || undefined,
    style: height ? `height: ${height}px` : undefined,
  });
  // Python-Markdown leaves all of a <div> alone, and CommonMark a <script> after a blank line.
  return `<div>
<script async${attributes({ src: script })}></script>
<skulk-playground${given}>

<script type="text/skulk">${toInline(source)}</script>
</skulk-playground>
</div>`;
}

/** The seed travels in the fragment. */
export function frameAddress(page: string, fragment: string, wish: Wish): string {
  const { panes, isPaused, theme, title } = wish;
  const query = ["embed", `panes=${panes.join("+")}`];
  if (isPaused) query.push("paused");
  if (theme !== "auto") query.push(`theme=${theme}`);
  if (title) query.push(String(new URLSearchParams({ title })));
  return `${page}?${query.join("&")}#${fragment}`;
}

export function frameSnippet(page: string, fragment: string, wish: Wish): string {
  const given = attributes({
    title: wish.title || "Skulk playground",
    // As attributes, since a course site may strip the style.
    width: "100%",
    height: String(wish.height ?? defaultHeights(wish.panes).medium),
    loading: "lazy",
    style: "border: 0; border-radius: 12px",
    src: frameAddress(page, fragment, wish),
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
