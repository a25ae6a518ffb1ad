/** Source text on a page, coloured by the engine. */

import { deflateRawSync } from "node:zlib";
import type { Engine } from "./engine.ts";
import { type Html, html } from "./html.ts";
import { relative } from "./links.ts";

export function plainListing(text: string): Html {
  return listing([html`${text.trimEnd()}`]);
}

export interface Snippet {
  source: string;
  /** The files that it may be an excerpt of. */
  wholes?: string[];
  /** The address of the page that shows it. */
  from: string;
}

/**
 * An excerpt is coloured as it is in its file, where its names have a meaning. Anything else
 * links to itself in the playground, if it can run there.
 */
export function skulkListing({ source, wholes = [], from }: Snippet, engine: Engine): Html {
  const lines = source.trimEnd().split("\n");
  const found = wholes.map((whole) => ({ whole, first: firstLineOf(lines, whole) }));
  const { whole, first } = found.find(({ first }) => first >= 0) ?? { whole: source, first: 0 };
  const coloured = colouredLines(whole, engine).slice(first, first + lines.length);
  const indent = (line: string) => line.slice(0, line.length - line.trimStart().length);
  const code = listing(coloured.map((line, at) => html`${indent(lines[at] ?? "")}${line}`));
  const runnable = whole === source ? runnableForm(source, engine) : undefined;
  if (runnable === undefined) return code;
  const link = `${relative(from, "index.html")}#v1=${packed({ source: runnable })}`;
  return html`<div class="whole">${code}<a href="${link}">Open in the playground</a></div>\n`;
}

/** A brain with no world of its own, such as the stock guard, joins the careful spy's file. */
function runnableForm(source: string, { compiles, carefulSpy }: Engine): string | undefined {
  return [source, `${source}\n${carefulSpy}`].find(compiles);
}

function packed(link: { source: string }): string {
  return deflateRawSync(JSON.stringify(link)).toString("base64url");
}

function listing(lines: Html[]): Html {
  const text = lines.map((line, at) => html`${at > 0 && "\n"}${line}`);
  // Focusable, so that the keyboard can scroll it.
  return html`<pre tabindex="0"><code>${text}</code></pre>\n`;
}

function firstLineOf(excerpt: string[], whole: string): number {
  const lines = whole.split("\n").map((line) => line.trim());
  return lines.findIndex((_, first) => excerpt.every((it, at) => it.trim() === lines[first + at]));
}

/** Each line of a source, without its indentation. */
function colouredLines(source: string, engine: Engine): Html[] {
  const tokens = engine.highlight(source);
  return [...source.matchAll(/^([^\S\n]*)(.*)$/gm)].map(
    ({ index, 1: indent = "", 2: text = "" }) => {
      let at = index + indent.length;
      const end = at + text.length;
      const pieces = tokens
        .filter(({ from, to }) => from < end && to > at)
        .map(({ from, to, kind }) => {
          const gap = source.slice(at, from);
          const token = source.slice(Math.max(at, from), Math.min(to, end));
          at = to;
          return html`${gap}<span class="token-${kind}">${token}</span>`;
        });
      return html`${pieces}${source.slice(at, end)}`;
    },
  );
}
