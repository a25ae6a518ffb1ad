/** A page's Markdown as HTML. */

import { posix } from "node:path";
import MarkdownIt, { type Token } from "markdown-it";
import type { Engine } from "./engine.ts";
import { liveFigure } from "./figures.ts";
import { Html, html } from "./html.ts";
import { Fault, type Links, relative } from "./links.ts";
import { plainListing, skulkListing } from "./listing.ts";
import { missionFigure, solutionIn } from "./missions.ts";
import { type Page, plainText } from "./pages.ts";

/** Any other would get past the checks on links, or is a placeholder that a forge would swallow. */
const ALLOWED_HTML = /<!--[\s\S]*?-->|<\/?(details|summary|kbd|br|sub|sup)\s*\/?>/g;

const { renderer, options } = new MarkdownIt({ html: true });
renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>\n';
renderer.rules.table_close = () => "</table></div>\n";

/** Rewrites the page's tokens, so call it once. What is wrong goes to `faults`, with its place. */
export function article(page: Page, links: Links, engine: Engine, faults: string[]): Html {
  const { tokens } = page;
  let line = 1;
  const attempt = (work: () => void) => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Fault || error instanceof URIError)) throw error;
      faults.push(`${page.file}:${line}: ${error.message}`);
    }
  };
  /** The sources that a snippet may be an excerpt of. */
  const wholes: string[] = [];
  const fences: Token[] = [];

  const figure = (link: Token, label: string) => {
    const [kind, ...options] = attribute(link, "title").split(/\s+/);
    const href = attribute(link, "href");
    const source = links.text(page, href);
    const plain = href.endsWith(".hddl") && plainListing(source);
    if (kind === "mission") {
      const { markup, handout } = missionFigure({ page, label, source }, links, engine);
      wholes.push(handout);
      return markup;
    }
    if (kind === "answer" || kind === "solution") {
      const answer = kind === "answer" ? source : solutionIn(source);
      // Its names get their meaning from the exercise above it.
      const inContext = [`${answer}\n${wholes.at(-1) ?? ""}`];
      const snippet = { source: answer, wholes: inContext, from: page.address };
      const code = plain || skulkListing(snippet, engine);
      return html`<details><summary>${label}</summary>${code}</details>\n`;
    }
    wholes.push(source);
    const listing = plain || skulkListing({ source, from: page.address }, engine);
    if (kind !== "live") throw new Fault(`the title of ${href} must start "live" or "answer"`);
    const key = `${page.name}/${posix.parse(href).name}`;
    return liveFigure({ label, address: links.copy(page, href), options, listing, key });
  };

  const rewrite = (token: Token) => {
    if (token.type === "softbreak") line += 1;
    if (token.type === "fence") fences.push(token);
    if (token.type === "image") token.attrSet("src", links.copy(page, attribute(token, "src")));
    if (token.type === "link_open") {
      const href = attribute(token, "href");
      // Only the site has the grading page, so on a code host such a link leads to its manual.
      const isGrading = token.attrGet("title") === "grading page";
      token.attrSet(
        "href",
        isGrading ? `${relative(page.address, "grade")}/` : links.link(page, href),
      );
      if (/^[^:]*\.skulk$/.test(href)) wholes.push(links.text(page, href));
    }
    const tag =
      token.type.startsWith("html_") && token.content.replace(ALLOWED_HTML, "").match(/<.*/);
    if (tag) throw new Fault(`a page may not hold the HTML ${tag}: use Markdown, or backticks`);
  };

  for (const [at, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    const link = token.type === "paragraph_open" && loneSourceLink(tokens[at + 1]);
    if (link) {
      const label = plainText(tokens.splice(at + 1, 2)[0]);
      attempt(() => replace(token, figure(link, label)));
    } else {
      for (const part of [token, ...(token.children ?? [])]) attempt(() => rewrite(part));
    }
  }
  for (const fence of fences) {
    const { content, info } = fence;
    const snippet = { source: content, wholes, from: page.address };
    replace(fence, info === "skulk" ? skulkListing(snippet, engine) : plainListing(content));
  }
  tokens.forEach(polish);
  return new Html(renderer.render(tokens, options, {}));
}

function loneSourceLink(inline: Token | undefined): Token | undefined {
  const parts = inline?.children ?? [];
  const [link] = parts;
  const isAlone = parts.findIndex(({ type }) => type === "link_close") === parts.length - 1;
  return isAlone && link?.attrGet("title") && /\.(skulk|hddl)$/.test(attribute(link, "href"))
    ? link
    : undefined;
}

/** Gives a heading a link to itself, makes an empty header a plain cell, and marks long cells. */
function polish(token: Token, at: number, tokens: Token[]) {
  const [content, close] = [tokens[at + 1], tokens[at + 2]];
  if (!content || !close) return;
  if (token.type === "heading_open" && token.tag !== "h1") {
    const link = html`<a class="anchor" href="#${attribute(token, "id")}" aria-hidden="true" tabindex="-1"></a>`;
    replace(close, html`${link}</${token.tag}>\n`);
  }
  if (token.type === "th_open" && !content.content) token.tag = close.tag = "td";
  if (token.type === "td_open" && plainText(content).length > 50) token.attrSet("class", "prose");
}

function attribute(token: Token, name: string): string {
  return String(token.attrGet(name) ?? "");
}

function replace(token: Token, markup: Html) {
  token.type = "html_block";
  token.content = markup.text;
}
