/** What is known of a source's tests. */

import type { Outline, Review, TestResult } from "../../../pkg/engine.js";
import type { Row } from "./rows.ts";

export interface Report {
  source: string;
  /** Whether there are tests, and all of them passed. */
  passed: boolean;
  /** The tests that earn points. */
  tests: TestResult[];
  /** What an exercise's marking refuses or ignores, if anything. */
  objections?: string[];
}

export interface Results {
  /** The tests and the editable items of a source, which may be behind the editor's. */
  outline?: Outline & { source: string };
  rows: Row[];
  /** For the last source whose tests all ran. An exercise's can run despite errors in ignored parts. */
  finished?: Report;
  /** The last `finished` report for a source with no errors. An embed sends it to its host. */
  report?: Report;
  /** Why the tests could not be run. */
  trouble?: string;
  /** The source that an embed was given. Its reader cannot change how it is marked. */
  exercise?: string;
  /** How the tests run, if the document began as an exercise: as the grader runs them, or as written. */
  mode?: "marked" | "written";
  /** The tasks that an answer may not change, while it is marked. */
  locked?: string[];
  /** The person's own choice of that. */
  chosenMode?: Results["mode"];
  /** Whether the text is known to be an exercise that has not been edited yet. */
  isStarter?: boolean;
  /** What marking made of the last source that it could read. */
  review?: Review & { source: string };
  /** Unset until the file has had a test, or the person has chosen. */
  isShown?: boolean;
  retry(): void;
}
