/** What an embed and its host say to each other. Other people's pages rely on it: never break version 1. */

import { fieldsOf, isListOf, isText } from "../storage/fields.ts";

export interface TestResult {
  name: string;
  passed: boolean;
  points: number;
  message: string;
}

export interface TestReport {
  source: string;
  /** Whether there are tests, and all of them passed. */
  passed: boolean;
  tests: TestResult[];
  /** The changes that an exercise's marking ignored or refused. */
  notes: string[];
}

export interface Ending {
  outcome: string;
  ticks: number;
  seed: number;
  metrics: Record<string, number>;
  /** Why, if the run has passed a limit. */
  reason?: string;
}

export interface EarlierVersion {
  source: string;
  policies: string[];
  savedAt: number;
}

/**
 * Only `ready`, `tests`, `outcome`, and the `source` of `change` and of `source` are for other people's
 * scripts. The rest is between the element and its frame, which are released together. An edition
 * counts the sources sent, so that the element can recognise an edit of an outdated source.
 */
export type FromEmbed =
  | { type: "found" | "ready" | "versions?" }
  | ChangeMessage
  | { type: "policies"; policies: string[] }
  | ({ type: "outcome" } & Ending)
  | ({ type: "tests" } & TestReport);

export type ChangeMessage = {
  type: "change";
  source: string;
  edition?: number;
  isOriginal?: boolean;
  /** It came by Reset or from an earlier version, and not by typing. */
  isReplacement?: boolean;
};

export type SourceMessage = {
  type: "source";
  source: string;
  /** Whether the reader wrote it. Nothing is then left out of it. */
  isReaders?: boolean;
  original?: string;
  edition?: number;
  /** The original's, and those that the reader has trained. */
  policies?: string[];
  ownPolicies?: string[];
};

export type FromHost =
  | SourceMessage
  | { type: "theme"; theme: string }
  | { type: "saved"; trouble?: string }
  | { type: "clashed" }
  | { type: "versions"; versions: EarlierVersion[] };

const VERSION = 1;

/** To any origin, as either side may be a file or a sandbox, which has none to name. */
export function post(target: Window | null | undefined, message: FromEmbed | FromHost): void {
  target?.postMessage({ skulk: VERSION, ...message }, "*");
}

export function readFromHost(event: MessageEvent, host: Window): FromHost | undefined {
  const fields = fieldsFrom(event, host);
  const { type, source, original, theme, trouble, versions } = fields;
  if (type === "source" && isText(source)) {
    return {
      type,
      source,
      isReaders: fields.isReaders === true,
      original: isText(original) ? original : undefined,
      edition: ifNumber(fields.edition),
      policies: ifTexts(fields.policies),
      ownPolicies: ifTexts(fields.ownPolicies),
    };
  }
  if (type === "theme" && isText(theme)) return { type, theme };
  if (type === "saved") return { type, trouble: isText(trouble) ? trouble : undefined };
  if (type === "versions" && isListOf(versions, isVersion)) return { type, versions };
  return type === "clashed" ? { type } : undefined;
}

export function readFromEmbed(event: MessageEvent, embed?: Window | null): FromEmbed | undefined {
  const fields = fieldsFrom(event, embed);
  const { type, source, passed, tests, notes } = fields;
  if (type === "found" || type === "ready" || type === "versions?") return { type };
  if (type === "policies") return { type, policies: ifTexts(fields.policies) ?? [] };
  if (type === "outcome") return isEnding(fields) ? { ...fields, type } : undefined;
  if (!isText(source)) return undefined;
  if (type === "change") {
    const [isOriginal, isReplacement] = [!!fields.isOriginal, !!fields.isReplacement];
    return { type, source, edition: ifNumber(fields.edition), isOriginal, isReplacement };
  }
  if (
    type === "tests" &&
    typeof passed === "boolean" &&
    Array.isArray(tests) &&
    Array.isArray(notes)
  ) {
    return tests.every(isResult) && notes.every(isText)
      ? { type, source, passed, tests, notes }
      : undefined;
  }
  return undefined;
}

/** Nothing, unless the message is one of ours and comes from that window. */
function fieldsFrom({ source, data }: MessageEvent, sender?: Window | null) {
  const fields = sender && source === sender ? fieldsOf(data) : {};
  return fields.skulk === VERSION ? fields : {};
}

function ifTexts(value: unknown): string[] | undefined {
  return isListOf(value, isText) ? value : undefined;
}

function isVersion(value: unknown): value is EarlierVersion {
  const { source, policies, savedAt } = fieldsOf(value);
  return isText(source) && isListOf(policies, isText) && typeof savedAt === "number";
}

function isEnding(value: unknown): value is Ending {
  const { outcome, ticks, seed, metrics, reason = "" } = fieldsOf(value);
  const numbers = [ticks, seed, ...Object.values(fieldsOf(metrics))];
  return (
    [outcome, reason].every(isText) && !!metrics && numbers.every((it) => typeof it === "number")
  );
}

function ifNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

function isResult(value: unknown): value is TestResult {
  const { name, passed, points, message } = fieldsOf(value);
  return (
    isText(name) && isText(message) && typeof passed === "boolean" && typeof points === "number"
  );
}
