/** What the page and the engine's Worker say to each other. The data types come from Rust. */

import type { Example, Journal, PlanView, Problem, Session, View } from "../../pkg/engine.js";

export type { Example, FactView, PlanView, Problem, View } from "../../pkg/engine.js";

export const TICKS_PER_SECOND = 30;

/** Something done to the run. Each is answered with an `Update`. */
export type Command =
  | { kind: "edit"; source: string }
  | { kind: "load"; source: string }
  | { kind: "advance"; ticks: number }
  | { kind: "step" }
  | { kind: "seek"; tick: number }
  | { kind: "restart" }
  | { kind: "seed"; seed: number }
  | { kind: "select"; agent: number }
  | { kind: "pick"; x: number; y: number }
  | { kind: "restore"; checkpoint: Checkpoint }
  | Call;

/** The methods of the engine's session, for what no other command covers. */
export type SessionMethod = Exclude<keyof Session, symbol | "free">;

/** A `call` may change the run. An `ask` does not, and its update holds only the answer. */
export interface Call {
  kind: "call" | "ask";
  method: SessionMethod;
  args: unknown[];
}

/** All that a new Worker needs to carry on where a dead one stopped. */
export interface Checkpoint {
  journal: Journal;
  tick: number;
  lastTick: number;
  selected: number;
  /** The view's revision, so that the page does not notice that the run was rebuilt. */
  revision?: number;
}

/** What is built into the engine. */
export interface Catalogue {
  /** Whether this Worker has all of the engine. If not, it may postpone a command. */
  isComplete: boolean;
  examples: Example[];
  /** The names of the kinds of token. */
  highlights: string[];
}

/** What the engine makes of one source. Offsets count UTF-16 units of that source. */
export interface Analysis {
  source: string;
  problems: Problem[];
  /** Triples: from, to, and an index into the catalogue's `highlights`. */
  tokens: Uint32Array;
}

export interface Update {
  /** The command was not carried out, because it needs a part of the engine that is not loaded. */
  isPostponed?: boolean;
  /** What the method of a `Call` returned. */
  answer?: unknown;
  /** A long seek has gone only part of the way, and should be sent again. */
  isOnTheWay?: boolean;
  /** A person has just selected an agent. */
  hasSelected?: boolean;
  analysis?: Analysis;
  /** Absent until a source has compiled. */
  view?: View;
  /** The backdrop is left out while it is the same as the last one sent. */
  scene?: { backdrop?: Float32Array; shapes: Float32Array };
  /** Left out while it is the same as the last one sent. */
  journal?: Journal;
}

/** A call of one of the engine's free functions. Its update holds only the answer. */
export interface Job {
  kind: "job";
  name: string;
  args: unknown[];
}

export type Request = { kind: "boot"; wasm: ArrayBuffer; seed: number } | Command | Job;

export type Reply =
  | { kind: "ready"; catalogue: Catalogue }
  /** Comes ahead of the update for an edit. */
  | { kind: "plan"; plan: PlanView }
  | { kind: "update"; update: Update }
  | { kind: "crash"; reason: string };
