/** Which passages answer a query. Names such as `move_to` and `--seed` are found as they are typed. */

export interface Passage {
  /** From the top of the site. */
  address: string;
  place: string;
  heading: string;
  text: string;
}

export interface Hit extends Passage {
  /** The text before the first word found, that word, and the text after it. */
  excerpt: [string, string, string];
}

const HEADING_WORTH = 10;
const PLACE_WORTH = 2;
/** So that a long passage does not win by its length. */
const MOST_MENTIONS = 5;

/** The passages that have every word of the query, the best first. */
export function rank(passages: Passage[], query: string): Hit[] {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  if (words.length === 0) return [];
  return passages
    .map((passage) => ({ passage, scores: words.map((word) => score(passage, word)) }))
    .filter(({ scores }) => scores.every((it) => it > 0))
    .map(({ passage, scores }) => ({ passage, total: scores.reduce((sum, it) => sum + it) }))
    .sort((a, b) => b.total - a.total)
    .map(({ passage }) => ({ ...passage, excerpt: excerpt(passage.text, words) }));
}

function score({ heading, place, text }: Passage, word: string): number {
  const mentions = (within: string) => within.toLowerCase().split(word).length - 1;
  const own = HEADING_WORTH * mentions(heading) + Math.min(mentions(text), MOST_MENTIONS);
  return own + PLACE_WORTH * mentions(place);
}

function excerpt(text: string, words: string[]): Hit["excerpt"] {
  const lower = text.toLowerCase();
  const word = words.find((it) => lower.includes(it)) ?? "";
  const [from, to] = [lower.indexOf(word), lower.indexOf(word) + word.length];
  const before = from > 50 ? text.slice(from - 50, from).replace(/^\S*/, "…") : text.slice(0, from);
  return [before, text.slice(from, to), text.slice(to, to + 200)];
}
