/** The engine as the page sees it. Parts of it may load later, and a command waits for its part. */

import type { Call, Catalogue, Command, PlanView, Update } from "./protocol.ts";

export interface Engine {
  readonly isIdle: boolean;
  /** Whether the source compiles, but waits for a part of the engine before it can run. */
  readonly isSourceWaiting: boolean;
  start(): void;
  /** Ends the Worker if it is idle. The next command, or `start`, rebuilds the run in another. */
  rest(): void;
  send(command: Command): void;
  /** Sends a call and gives its answer, or nothing if it had to be given up. */
  request(call: Call): Promise<unknown>;
  /** Fetches the missing parts now, and not when they are first needed. */
  preload(): void;
}

export interface EngineListener {
  /** A Worker has taken over the run. */
  ready(catalogue: Catalogue): void;
  /** The plan for an edit, whose update is about to follow. */
  plan?(plan: PlanView): void;
  update(update: Update, command: Command): void;
  /** A command killed two Workers and was dropped. A dropped `restore` loses the run. */
  gaveUp(command: Command, reason: string): void;
  /** No Worker can be started. Commands wait for the next `start`. */
  unavailable(reason: string): void;
  /** A command needs a part that could not be loaded. It waits for the next `preload`. */
  loadFailed(reason: string): void;
}

export interface EngineOptions {
  /** The seed for a Worker that is about to start. */
  seed(): number;
  /** For a page that is sure to need the whole engine. It saves a download. */
  loadsAllAtOnce?: boolean;
}
