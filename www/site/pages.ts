/** Finds the Markdown files that become pages, and reads what the navigation needs of each. */

import { posix } from "node:path";
import Slugger from "github-slugger";
import MarkdownIt, { type Token } from "markdown-it";
import { MISSIONS_FOLDER } from "../src/embed/missionAddress.ts";
import { type Repository, textOf } from "./repository.ts";

export interface Heading {
  level: number;
  id: string;
  text: string;
}

export interface Page {
  /** In the repository. */
  file: string;
  /** In the site. */
  address: string;
  name: string;
  title: string;
  summary: string;
  /** The heading that it is listed under, such as "Teach". Lessons have none. */
  group?: string | undefined;
  headings: Heading[];
  tokens: Token[];
}

export interface Section {
  kind: "course" | "missions" | "manual";
  /** Its tab in the masthead. Sections with one title share their contents. */
  title: string;
  front: Page;
  pages: Page[];
}

const LESSONS = "examples/lessons";
const MISSIONS = "examples/missions";
const MANUAL_FRONT = `# Docs

The manual of Skulk, grouped by what you want to do. If game AI is new to you, start with
[the lessons](../${LESSONS}/README.md).`;

const parser = new MarkdownIt({ html: true });

export function findSections(repository: Repository): Section[] {
  const read = (file: string) => textOf(repository.read(file) ?? Buffer.of());
  const section = (folder: string, address: string, front: string) => ({
    front: pageOf(`${folder}/README.md`, address, "index", read(`${folder}/README.md`) || front),
    pages: repository.list(folder).flatMap((path) => {
      const file = path.endsWith(".md") ? path : `${path}/README.md`;
      if (file === `${folder}/README.md` || !repository.read(file)) return [];
      // A number only orders the pages, so that adding a lesson moves no address.
      const name = posix.basename(path, ".md").replace(/^\d+-/, "");
      return [pageOf(file, address, name, read(file))];
    }),
  });
  const manual = section("docs", "docs", MANUAL_FRONT);
  manual.pages = asListed(manual.pages, read("README.md"));
  const sections: Section[] = [
    { kind: "course", title: "Learn", ...section(LESSONS, "learn", "# Learn") },
    { kind: "missions", title: "Learn", ...section(MISSIONS, MISSIONS_FOLDER, "# Missions") },
    { kind: "manual", title: "Docs", ...manual },
  ];
  return sections.filter(({ kind, pages }) => kind !== "missions" || pages.length > 0);
}

/**
 * In the order of the README's tables of pages, with their summaries, and each in the group of the
 * heading above its table. Any others join the last group.
 */
function asListed(pages: Page[], readme: string): Page[] {
  const tokens = parser.parse(readme, {});
  const listed = new Map<string, Page>();
  let heading: string | undefined;
  for (const [at, token] of tokens.entries()) {
    if (token.type === "heading_open") heading = plainText(tokens[at + 1]);
    if (token.type !== "tr_open") continue;
    // A cell is three tokens: its start, its text and its end.
    const [link, summary] = [tokens[at + 2]?.children?.[0], plainText(tokens[at + 5])];
    const page = pages.find(({ file }) => file === link?.attrGet("href"));
    if (page && !listed.has(page.file)) listed.set(page.file, { ...page, summary, group: heading });
  }
  const group = [...listed.values()].at(-1)?.group;
  const others = pages.filter(({ file }) => !listed.has(file));
  return [...listed.values(), ...others.map((page) => ({ ...page, group }))];
}

function pageOf(file: string, folder: string, name: string, markdown: string): Page {
  const tokens = parser.parse(markdown, {});
  const slugger = new Slugger();
  const headings = tokens.flatMap((token, at) => {
    if (token.type !== "heading_open") return [];
    const text = plainText(tokens[at + 1]);
    const id = slugger.slug(text);
    token.attrSet("id", id);
    return [{ level: Number(token.tag.slice(1)), id, text }];
  });
  const title = headings.find(({ level }) => level === 1)?.text;
  if (!title) throw new Error(`${file}:1: a page needs a title, such as "# Recursion"`);
  const opening = plainText(tokens.find((_, at) => tokens[at - 1]?.type === "paragraph_open"));
  const summary = opening.split(/(?<=[.?!]) (?=\p{Lu})/u)[0] ?? "";
  return { file, address: `${folder}/${name}.html`, name, title, summary, headings, tokens };
}

export function plainText(inline: Token | undefined): string {
  const textOfToken = ({ type, content }: Token) =>
    type === "softbreak" ? " " : type === "html_inline" ? "" : content;
  return inline?.children?.map(textOfToken).join("") ?? "";
}
