/** Everything that the page shows, as plain data. Features read it; only actions change it. */

import { createStore, type StoreApi } from "zustand/vanilla";
import type { Analysis, PlanView, View } from "../engine/protocol.ts";
import type { Document } from "../storage/kinds.ts";
import type { Bookmark } from "./bookmark.ts";
import type { Library } from "./drafts.ts";
import type { Part } from "./hddl.ts";

/** A range in one particular source, in UTF-16 units. */
export interface SourceRange {
  source: string;
  from: number;
  to: number;
}

export interface Notice {
  text: string;
  action?: { label: string; run(): void };
  /** It reports no problem, so it disappears by itself. */
  isCalm?: boolean;
  /** It says that saving fails, so it disappears once saving works. */
  isAboutSaving?: boolean;
}

/** The fields of `Document` are the open document's. Its `source` is the text in the editor. */
export interface State extends Library, Document {
  engine: { status: "loading" | "ready" } | { status: "unavailable"; reason: string };
  highlights: string[];
  /** Whether every part of the engine has loaded. Until then, a question may start a download. */
  isEngineComplete: boolean;
  /** Whether the source compiles, but waits for a part of the engine before it can run. */
  isSourceWaiting?: boolean;

  /** Whether the source is an HDDL domain and problem. The engine then runs nothing. */
  isHddl: boolean;
  /** Which of those two texts the editor shows. */
  hddlPart: Part;
  /** Counts the documents opened. When it changes, per-document state such as undo history is reset. */
  openCount: number;
  /** While a link is open or awaited: what was open before, which stays saved as it was. */
  beforeLink?: Bookmark;
  /** Why some work is not saved, if that is so. */
  unsaved?: string;
  /** Whether the person has trained, loaded or dropped a policy since the document was opened. */
  hasOwnPolicy?: boolean;
  /** Of the last source that the engine has read, which may be behind the editor's. */
  analysis?: Analysis;
  /** Why the engine could not read the last source at all. */
  refusal?: string;
  /** The last source that compiled, or that of a replay. */
  runningSource?: string;
  /** The latest request to show a place in the editor. */
  reveal?: SourceRange;

  view?: View;
  /** An edit's plan, until the view has it. */
  earlyPlan?: PlanView;
  /** The tick that the engine has been asked for, until it is there. */
  seeking?: number;
  playing: boolean;
  /** Simulated seconds for each real one. */
  speed: number;
  /** The speed that the run really reaches, while it cannot keep up with `speed`. */
  slowedTo?: number;
  notice?: Notice;
}

/** Only the code in `state/` holds this. */
export type Store = StoreApi<State>;

/** A store as all other code gets it. To change one, call an action. */
export type ReadonlyStore<T = State> = Pick<
  StoreApi<Readonly<T>>,
  "getState" | "getInitialState" | "subscribe"
>;

export function makeStore(bookmark: Bookmark, playing: boolean): Store {
  return createStore<State>(() => ({
    ...bookmark,
    drafts: [],
    engine: { status: "loading" },
    examples: [],
    highlights: [],
    isEngineComplete: false,
    source: "",
    policies: [],
    isHddl: false,
    hddlPart: "domain",
    openCount: 0,
    playing,
    speed: 1,
  }));
}

export function countErrors(analysis: Analysis | undefined): number {
  return analysis?.problems.filter(({ severity }) => severity === "error").length ?? 0;
}
