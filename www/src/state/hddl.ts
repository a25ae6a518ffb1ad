/**
 * An HDDL domain and its problem are one source, with a comment between them. So drafts, links,
 * embeds and the gallery need to know nothing of HDDL.
 */

export const PARTS = ["domain", "problem"] as const;
export type Part = (typeof PARTS)[number];
export type Texts = Record<Part, string>;

/** Stored in drafts and links, so it never changes. */
const DIVIDER = "\n;;; (problem)\n";
const DEFINES = /^\(\s*define\s*\(\s*(domain|problem)\b/i;
const PROBLEM = /^[ \t]*\(\s*define\s*\(\s*problem\b/im;

export function isHddl(source: string): boolean {
  const code = source.search(/^[ \t]*[^\s;]/m);
  return source.includes(DIVIDER) || (code >= 0 && DEFINES.test(source.slice(code).trimStart()));
}

/** With no divider, the problem starts where it is defined. The domain always starts at 0. */
export function split(source: string): Texts {
  const divider = source.indexOf(DIVIDER);
  if (divider >= 0) {
    return { domain: source.slice(0, divider), problem: source.slice(divider + DIVIDER.length) };
  }
  const start = source.search(PROBLEM);
  if (start < 0) return { domain: source, problem: "" };
  const isAlone = !/^[ \t]*[^\s;]/m.test(source.slice(0, start));
  return isAlone
    ? { domain: "", problem: source }
    : { domain: source.slice(0, start), problem: source.slice(start) };
}

export function join({ domain, problem }: Texts): string {
  return domain + DIVIDER + problem;
}
