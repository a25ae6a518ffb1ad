/** What stands around an article: the masthead, the contents, and the way to the next page. */

import { cardTags } from "./card.ts";
import { missionId } from "./client/pars.ts";
import { type Html, html } from "./html.ts";
import { relative } from "./links.ts";
import { parMarks } from "./missions.ts";
import type { Page, Section } from "./pages.ts";

export const SCRIPT = "docs/site.js";
export const STYLE = "docs/site.css";

export const SEARCH_INDEX = "docs/search.json";
export const SEARCH_SCRIPT = "docs/ranking.js";

export type Place = Pick<Page, "address" | "name" | "title" | "summary" | "headings">;

/** Outlines on a grid of 16, as in the playground. */
const ICONS = {
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8 3.2 3.2",
  theme: "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5v12.5M8 5h5M8 8h6M8 11h5",
};

function icon(name: keyof typeof ICONS): Html {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
}

/** What a section calls a page, if its pages are numbered and can be solved. */
const COUNTED = { course: "Lesson", missions: "Mission", manual: undefined };

/** What the browser remembers a solved page as. */
function progressId({ name }: Place, { kind }: Section): string {
  return kind === "missions" ? missionId(name) : name;
}

// The ids here have a dot, which no heading's can.
export function layout(page: Place, section: Section, sections: Section[], article: Html): Html {
  const to = (address: string) => relative(page.address, address);
  const number = section.pages.findIndex(({ address }) => address === page.address) + 1;
  const counted = number > 0 && COUNTED[section.kind];
  const family = sections.filter(({ title }) => title === section.title);
  const tabs = sections
    .filter((it, at) => it.title !== sections[at - 1]?.title)
    .map(
      ({ front, title }) =>
        html`<a href="${to(front.address)}"${title === section.title && html` aria-current="true"`}>${title}</a>`,
    );
  // A front page also lists the sections that follow it under its tab.
  const listed = page === section.front ? family.slice(family.indexOf(section)) : [];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${page.title} · Skulk</title>
<meta name="description" content="${page.summary}">
${cardTags(page)}
<link rel="icon" href="${to("icon.svg")}">
<link rel="stylesheet" href="${to(STYLE)}">
<script src="${to(SCRIPT)}"></script>
${article.text.includes("<skulk-playground") && html`<script async src="${to("embed.js")}"></script>`}
</head>
<body class="${section.kind}">
<header class="top">
<a class="skip" href="#site.main">Skip to the text</a>
<button type="button" class="button menu" popovertarget="site.contents" aria-label="Contents">${icon("menu")}</button>
<a class="brand" href="${to("index.html")}" aria-label="Skulk"><img src="${to("icon.svg")}" alt="" width="28" height="28"><span>Skulk</span></a>
<nav aria-label="Site">${tabs}<a href="${to("index.html")}">Playground</a></nav>
<button type="button" class="button find" aria-label="Search" aria-keyshortcuts="/" hidden>${icon("search")}<span>Search</span><kbd aria-hidden="true">/</kbd></button>
<button type="button" class="button theme" hidden>${icon("theme")}</button>
</header>
<dialog class="search" aria-label="Search" closedby="any" data-index="${to(SEARCH_INDEX)}" data-script="${to(SEARCH_SCRIPT)}">
<input type="search" aria-label="Search the course and the docs" placeholder="Search the course and the docs" autocomplete="off" spellcheck="false">
<p role="status"></p>
<ul aria-label="Results"></ul>
</dialog>
<div class="columns">
${contents(page, family)}
<main id="site.main"${counted && html` data-lesson="${progressId(page, section)}"`}>
${counted && html`<p class="eyebrow">${counted} ${number} of ${section.pages.length}</p>`}
${article}
${listed.map((it) => cards(page, it))}
${neighbours(page, family)}
</main>
</div>
</body>
</html>
`;
}

/** The script fills this in for a lesson or a mission that is solved. */
function badge(page: Page, section: Section): Html | false {
  const number = section.pages.indexOf(page) + 1;
  return (
    section.kind !== "manual" &&
    number > 0 &&
    html`<span class="badge" data-badge="${progressId(page, section)}">${number}</span> `
  );
}

type Group = [title: string | undefined, pages: Page[]];

function groupsOf({ pages }: Section): Group[] {
  const titles = new Set(pages.map(({ group }) => group));
  return [...titles].map((title) => [title, pages.filter(({ group }) => group === title)]);
}

function contents(current: Place, family: Section[]): Html {
  const headings = current.headings
    .filter(({ level }) => level === 2 || level === 3)
    .map(
      ({ level, id, text }) => html`<li class="level-${level}"><a href="#${id}">${text}</a></li>`,
    );
  const entry = (page: Page, section: Section) => {
    const isHere = page === current;
    return html`<li><a href="${relative(current.address, page.address)}"${isHere && html` aria-current="page"`}>${badge(page, section)}${page.title}</a>
${isHere && headings.length > 0 && html`<ul class="headings" aria-label="On this page">${headings}</ul>`}</li>`;
  };
  const list = (section: Section) => {
    const entries = (pages: Page[]) => pages.map((page) => entry(page, section));
    const group = ([title, pages]: Group) =>
      title
        ? html`<li class="group"><strong>${title}</strong><ul aria-label="${title}">${entries(pages)}</ul></li>`
        : entries(pages);
    return html`<ul>${entries([section.front])}${groupsOf(section).map(group)}</ul>`;
  };
  return html`<nav class="contents" id="site.contents" aria-label="Contents" popover>
${family.map(list)}
</nav>`;
}

function cards(current: Place, section: Section): Html {
  const to = ({ address }: Page) => relative(current.address, address);
  const pars = (page: Page) => section.kind === "missions" && parMarks(page.name);
  const card = (page: Page) =>
    html`<li><a href="${to(page)}">${badge(page, section)}<strong>${page.title}</strong> <span>${page.summary}</span>${pars(page)}</a></li>\n`;
  const counted = COUNTED[section.kind];
  const group = ([title, pages]: Group) =>
    html`${title && html`<h2>${title}</h2>`}
<ul class="cards" aria-label="${title ?? `${counted ?? "Page"}s`}">${pages.map(card)}</ul>`;
  const { front } = section;
  const first = section.pages[0];
  return html`${front !== current && html`<h2>${front.title}</h2>\n<p>${front.summary} <a href="${to(front)}">How they work</a></p>`}
${counted && first && html`<p class="progress"><a class="button primary" href="${to(first)}">Start the first ${counted.toLowerCase()}</a><span></span></p>`}
${groupsOf(section).map(group)}`;
}

function neighbours(current: Place, family: Section[]): Html | false {
  const pages = family.flatMap(({ front, pages }) => [front, ...pages]);
  const at = pages.findIndex(({ address }) => address === current.address);
  const link = (page: Page | undefined, rel: string, word: string) =>
    page &&
    html`<a rel="${rel}" href="${relative(current.address, page.address)}"><span>${word}</span> <strong>${page.title}</strong></a>`;
  return (
    at > 0 &&
    html`<nav class="neighbours" aria-label="Previous and next">${link(pages[at - 1], "prev", "Previous")}${link(pages[at + 1], "next", "Next")}</nav>`
  );
}
