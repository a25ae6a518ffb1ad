/** Makes `grade/index.html`: the playground's own page, one folder down, told to start on grading. */

import type { Plugin } from "vite";

const TITLE = "Skulk: grade a class";
const SUMMARY = "Grade a class’s hand-ins in your browser. Nothing is uploaded.";

export function gradePage(): Plugin {
  return {
    name: "skulk-grade-page",
    apply: "build",
    enforce: "post",
    generateBundle(_, site) {
      const index = site["index.html"];
      if (index?.type !== "asset") return this.error("there is no index.html to make it from");
      const source = String(index.source)
        .replace("<html ", '<html data-page="grade" ')
        .replace(/\s*<(link rel="preload"|meta (property="og:|name="twitter:))[^>]*>/g, "")
        .replace(/(?<=<title>)[^<]*/, TITLE)
        .replace(/(?<=name="description" content=")[^"]*/, SUMMARY)
        .replace(/`skulk\.html.*?`/, '"../skulk.html?grade"')
        .replaceAll('="./', '="../');
      this.emitFile({ type: "asset", fileName: "grade/index.html", source });
    },
  };
}
