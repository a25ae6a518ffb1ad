/** How English is cut into the terms that a search matches. */

import { stemmer } from "stemmer";

/** Names such as `move_to` and `--seed` are one word. */
export const WORD = /(?:--)?[\p{L}\p{N}_]+/gu;

/** The words that make a question and say nothing of its subject. */
const FILLERS = new Set(
  `a about an and are as at be by can could did do does for from get how i if in into is it me my of
   on or s should so t that the there this to use want was what when where which why will with would
   you your`.split(/\s+/),
);

/** British endings, and the American ones that stand for both. */
const SPELLINGS: [RegExp, string][] = [
  [/(?<=\w{3})our/, "or"],
  [/(?<=\w{3}[iy])s(?=e[sdr]?$|ing$|ations?$)/, "z"],
  [/(?<=\w{2}[bt])re(?=s?$)/, "er"],
  [/(?<=\w{3})ence(?=s?$)/, "ense"],
];

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** A query of nothing but fillers keeps them, as `when` and `for` are words of the language. */
export function keywordsOf(query: string): string[] {
  const words = wordsOf(query);
  const keywords = words.filter((word) => !FILLERS.has(word));
  return keywords.length > 0 ? keywords : words;
}

export function stemOf(word: string): string {
  return stemmer(SPELLINGS.reduce((spelt, [from, to]) => spelt.replace(from, to), word));
}

/** What finds a word: its stem, the word itself while it is half typed, and a name's parts. */
export function termsOf(word: string): string[] {
  const parts = word.split(/[-_]/).filter(Boolean);
  return [...new Set([word, stemOf(word), ...parts.map(stemOf)])];
}
