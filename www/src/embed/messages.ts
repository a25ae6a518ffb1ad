/** What an embed and its host say to each other. Other people's pages rely on it: never break version 1. */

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

/**
 * `found`, `theme`, `saved`, `original`, `policies`, `isOriginal` and `edition` are between the element and its frame, which
 * are released together. An edition counts the sources sent, so that an edit which crossed a newer
 * one on its way can be told.
 */
export type FromEmbed =
  | { type: "found" | "ready" }
  | { type: "change"; source: string; edition?: number; isOriginal?: boolean }
  | ({ type: "tests" } & TestReport);

export type SourceMessage = {
  type: "source";
  source: string;
  original?: string;
  edition?: number;
  policies?: string[];
};

export type FromHost =
  SourceMessage | { type: "theme"; theme: string } | { type: "saved"; isSaved: boolean };

const VERSION = 1;

/** To any origin, as either side may be a file or a sandbox, which has none to name. */
export function post(target: Window | null | undefined, message: FromEmbed | FromHost): void {
  target?.postMessage({ skulk: VERSION, ...message }, "*");
}

export function readFromHost(event: MessageEvent, host: Window): FromHost | undefined {
  const { type, source, original, edition, policies, theme, isSaved } = fieldsFrom(event, host);
  if (type === "source" && isText(source)) {
    return {
      type,
      source,
      original: isText(original) ? original : undefined,
      edition: ifNumber(edition),
      policies: Array.isArray(policies) ? policies.filter(isText) : undefined,
    };
  }
  if (type === "theme" && isText(theme)) return { type, theme };
  if (type === "saved" && typeof isSaved === "boolean") return { type, isSaved };
  return undefined;
}

export function readFromEmbed(event: MessageEvent, embed?: Window | null): FromEmbed | undefined {
  const { type, source, edition, isOriginal, passed, tests, notes } = fieldsFrom(event, embed);
  if (type === "found" || type === "ready") return { type };
  if (!isText(source)) return undefined;
  if (type === "change")
    return { type, source, edition: ifNumber(edition), isOriginal: isOriginal === true };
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

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

function isText(value: unknown): value is string {
  return typeof value === "string";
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
