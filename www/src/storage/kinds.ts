/** What is stored, and under which keys. People keep these for years: only ever add to them. */

import { fieldsOf, isListOf, isText } from "./fields.ts";

export interface Kind<T> {
  /** What its keys begin with. The rest of a key is the piece's id. */
  prefix: string;
  holds(value: unknown): value is T;
}

export const MAX_SEED = 0xffff_ffff;

/** All that a run starts from. */
export interface Document {
  /** A `.skulk` source, or an HDDL domain and problem. */
  source: string;
  seed: number;
  /** For its learners: safetensors files, in base64. */
  policies: string[];
  /** The source that it began as: an example's, a link's or a file's. */
  origin?: string;
}

export interface SavedDraft extends Document {
  title: string;
  /** The name of the example that it began as, or "". */
  example: string;
}

/** A reader's version of an embed, which in a lesson is their answer. The page gives the seed. */
export interface Answer extends Pick<Document, "source" | "policies"> {
  /** Whether the page's script set it, and not the reader. */
  isGiven?: boolean;
}

/** Steps, and then the reward, the lifetime and the entropy there. */
export type CurvePoint = [number, number | null, number | null, number];

export interface SavedTraining {
  title: string;
  /** It also chooses the colour of its curves. */
  number: number;
  role: string;
  rewards: string[];
  /** What it trains on. One that was loaded from a file takes the source that was open then. */
  source: string;
  seed: number;
  steps: number;
  points: CurvePoint[];
  /** The mean lifetime before any training, in seconds. */
  untrained?: number;
  /** Its safetensors file, in base64. */
  policy: string;
}

export const DRAFTS: Kind<SavedDraft> = {
  prefix: "draft ",
  holds(value): value is SavedDraft {
    const { title, example, source, seed, policies, origin = "" } = fieldsOf(value);
    const texts = [title, example, source, origin];
    return texts.every(isText) && isSeed(seed) && isListOf(policies, isText);
  },
};

export const ANSWERS: Kind<Answer> = {
  prefix: "answer ",
  holds(value): value is Answer {
    const { source, policies } = fieldsOf(value);
    return isText(source) && isListOf(policies, isText);
  },
};

/** The answers of the element with this name, on the page at this path. An id is the page's query. */
export function answersAt(path: string, name: string): Kind<Answer> {
  return { ...ANSWERS, prefix: `${ANSWERS.prefix}${path} ${name}\n` };
}

/** Reads a key of `answersAt` back. A copy that a clash left has more after a `~`. */
export function placeOfAnswer(key: string): { page: string; name: string } {
  const [, path = "", name = "Answer", query = ""] = /^\S+ (\S*) (.*)\n([^~]*)/s.exec(key) ?? [];
  return { page: path + query, name };
}

export const TRAININGS: Kind<SavedTraining> = {
  prefix: "training ",
  holds(value): value is SavedTraining {
    const run = fieldsOf(value);
    const isFigure = (figure: unknown) => figure === null || typeof figure === "number";
    return (
      [run.title, run.role, run.source, run.policy].every(isText) &&
      [run.number, run.seed, run.steps].every((it) => typeof it === "number") &&
      isFigure(run.untrained ?? null) &&
      isListOf(run.rewards, isText) &&
      isListOf(run.points, (point) => isListOf(point, isFigure))
    );
  },
};

/** An id is a lesson's name, `mission/NAME`, or for one of its pars `mission/NAME/PAR`. */
export const SOLVED: Kind<true> = { prefix: "solved ", holds: (value) => value === true };

export function isOf<T, R extends { key: string; value: unknown }>(
  kind: Kind<T>,
  record: R,
): record is R & { value: T } {
  return record.key.startsWith(kind.prefix) && kind.holds(record.value);
}

export function isSeed(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MAX_SEED;
}
