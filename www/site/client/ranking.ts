/** Which passages answer a query. It is a script of its own, fetched when the search first opens. */

import MiniSearch from "minisearch";
import { keywordsOf, stemOf, termsOf, WORD, wordsOf } from "./terms.ts";

export interface Passage {
  /** From the top of the site. */
  address: string;
  place: string;
  heading: string;
  /** What the page is about, on its first passage. */
  summary?: string;
  text: string;
  /** How much a match here counts, if not in full. */
  weight?: number;
}

export interface Hit extends Passage {
  /** The text before the first word found, that word, and the text after it. */
  excerpt: [string, string, string];
}

export type Rank = (query: string, most: number) => { hits: Hit[]; total: number };

const WORTH = { heading: 4, summary: 2, place: 1.5, text: 1 };

export function ranker(passages: Passage[]): Rank {
  const index = new MiniSearch<Passage & { id: number }>({
    fields: Object.keys(WORTH),
    tokenize: wordsOf,
    processTerm: termsOf,
    searchOptions: {
      tokenize: keywordsOf,
      processTerm: stemOf,
      boost: WORTH,
      boostDocument: (id) => passages[id]?.weight ?? 1,
      prefix: (_, at, terms) => at === terms.length - 1,
    },
  });
  index.addAll(passages.map((passage, id) => ({ ...passage, id })));

  const mentions = (term: string) => index.search(term, { processTerm: (same) => same }).length;
  /** Only a word that is nowhere is taken for a slip. */
  const fuzzy = (term: string) => (term.length < 6 || mentions(term) > 0 ? 0 : 0.2);
  /** MiniSearch judges rarity field by field, so a common word would shine in a heading. */
  const boostTerm = (term: string) => Math.log(1 + passages.length / (1 + mentions(term)));

  return (query, most) => {
    const results = index.search(query, { fuzzy, boostTerm });
    const hits = results.slice(0, most).flatMap(({ id, terms }) => {
      const passage = passages[id];
      return passage ? [{ ...passage, excerpt: excerpt(passage.text, terms) }] : [];
    });
    return { hits, total: results.length };
  };
}

function excerpt(text: string, terms: string[]): Hit["excerpt"] {
  const found = [...text.matchAll(WORD)].find(([word]) =>
    termsOf(word.toLowerCase()).some((term) => terms.includes(term)),
  );
  const [from, word] = [found?.index ?? 0, found?.[0] ?? ""];
  const before = from > 50 ? text.slice(from - 50, from).replace(/^\S*/, "…") : text.slice(0, from);
  return [before, word, text.slice(from + word.length, from + word.length + 200)];
}
