/** The entry point of `embed.js`. The site is the folder that this script was loaded from. */

import { SkulkPlayground, site } from "./playground.ts";

const NAME = "skulk-playground";

if (!customElements.get(NAME)) {
  // A module has no `currentScript`, and some site generators make a module of every script.
  const script = document.currentScript ?? document.querySelector('script[src*="embed.js"]');
  if (!(script instanceof HTMLScriptElement && script.src)) {
    throw new Error("Skulk: load embed.js with <script src>, so that it can find its site");
  }
  // Some hosts have no index for a folder, and others drop the query in redirecting index.html.
  const pages = script.src.startsWith("file:") ? ["skulk.html"] : ["./", "index.html"];
  site.push(...pages.map((page) => new URL(page, script.src).href));
  customElements.define(NAME, SkulkPlayground);
}
