/** The text of the pages, cut at their headings, for the site's search. */

import type { Passage } from "./client/ranking.ts";
import { plainText, type Section } from "./pages.ts";

/** A page about a thing comes before a section about it. */
const TITLE_WORTH = 1.3;

export function passagesOf({ title: section, pages }: Section): Passage[] {
  return pages.flatMap(({ address, title, summary, tokens }, rank) => {
    // The last few pages are about how Skulk is made, which few readers are after.
    const weight = 1 - (rank / pages.length) ** 8 / 2;
    const passages: Passage[] = [];
    for (const [at, token] of tokens.entries()) {
      const passage = passages.at(-1);
      if (token.type === "heading_open") {
        const isTitle = token.tag === "h1";
        passages.push({
          address: isTitle ? address : `${address}#${token.attrGet("id")}`,
          place: isTitle ? section : `${section} › ${title}`,
          heading: plainText(tokens[at + 1]),
          summary: isTitle ? summary : undefined,
          text: "",
          weight: isTitle ? weight * TITLE_WORTH : weight,
        });
      } else if (passage && tokens[at - 1]?.type !== "heading_open") {
        const text = token.type === "fence" ? token.content : plainText(token);
        if (text) passage.text += `${text.replace(/\s+/g, " ").trim()} `;
      }
    }
    return passages;
  });
}
