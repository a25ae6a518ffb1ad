/** Keeps an engine alive: feeds it commands, and replaces it from its journal if it dies. */

import type { Link } from "./link.ts";
import type { Call, Catalogue, Checkpoint, Command, Update } from "./protocol.ts";
import { hasSource, Queue } from "./queue.ts";
import { reasonOf } from "./reason.ts";

export interface Listener {
  ready(catalogue: Catalogue): void;
  update(update: Update, command: Command): void;
  /** A command killed two Workers and was dropped. A dropped `restore` loses the run. */
  gaveUp(command: Command, reason: string): void;
  /** No Worker can be started. Commands wait for the next `start`. */
  unavailable(reason: string): void;
}

/** How long a Worker may be silent before it counts as hung, in ms. */
export const PATIENCE = {
  /** With a newer source waiting, which may well be the cure. */
  outdated: 2_000,
  first: 5_000,
  /** Longer, in case the machine is only slow. */
  second: 15_000,
  restore: 30_000,
};

const OUTDATED = new Error("a newer source is waiting");

export class Supervisor {
  readonly #launch: () => Promise<Link>;
  readonly #listener: Listener;
  readonly #queue = new Queue();
  #link: Link | undefined;
  #checkpoint: Checkpoint | undefined;
  #state: "stopped" | "idle" | "working" = "stopped";
  /** The command that killed the last Worker. It may have been chance, so it gets one more try. */
  #suspect: Command | undefined;
  #failedRestores = 0;
  readonly #waiting = new WeakMap<Command, (answer: unknown) => void>();

  constructor(launch: () => Promise<Link>, listener: Listener) {
    this.#launch = launch;
    this.#listener = listener;
  }

  get isIdle(): boolean {
    return this.#state === "idle";
  }

  start(): void {
    if (this.#state !== "working") void this.#work();
  }

  /** Ends the Worker if it is idle. The next command, or `start`, rebuilds the run in another. */
  rest(): void {
    if (this.#state !== "idle") return;
    this.#link?.close(new Error("it is resting"));
    this.#link = undefined;
  }

  send(command: Command): void {
    this.#queue.push(command);
    if (this.#state === "idle") void this.#work();
  }

  /** Sends a call and gives its answer, or nothing if it had to be given up. */
  request(call: Call): Promise<unknown> {
    return new Promise((resolve) => {
      this.#waiting.set(call, resolve);
      this.send(call);
    });
  }

  async #work(): Promise<void> {
    this.#state = "working";
    while (!this.#link || !this.#queue.isEmpty) {
      if (!this.#link) {
        if (await this.#replace()) continue;
        this.#state = "stopped";
        return;
      }
      const command = this.#queue.shift();
      if (command) await this.#attempt(this.#link, command);
    }
    this.#state = "idle";
  }

  /** Starts a Worker and brings it to the checkpoint. Says whether one could be started. */
  async #replace(): Promise<boolean> {
    try {
      this.#link = await this.#launch();
    } catch (error) {
      this.#listener.unavailable(reasonOf(error));
      return false;
    }
    this.#listener.ready(this.#link.catalogue);
    const checkpoint = this.#checkpoint;
    if (checkpoint) await this.#restore(this.#link, checkpoint);
    return true;
  }

  async #restore(link: Link, checkpoint: Checkpoint): Promise<void> {
    const command: Command = { kind: "restore", checkpoint };
    const result = await this.#ask(link, command, PATIENCE.restore);
    if (!(result instanceof Error)) {
      this.#failedRestores = 0;
      this.#accept(result, command);
    } else if (++this.#failedRestores === 2) {
      this.#failedRestores = 0;
      this.#checkpoint = undefined;
      this.#listener.gaveUp(command, result.message);
    }
  }

  async #attempt(link: Link, command: Command): Promise<void> {
    const isRetry = command === this.#suspect;
    const result = await this.#ask(link, command, isRetry ? PATIENCE.second : PATIENCE.first);
    if (!(result instanceof Error)) {
      if (command.kind !== "ask") this.#accept(result, command);
      this.#waiting.get(command)?.(result.answer);
    } else if (isRetry && result !== OUTDATED) {
      this.#listener.gaveUp(command, result.message);
      this.#waiting.get(command)?.(undefined);
    } else {
      this.#suspect = command;
      this.#queue.putBack(command);
    }
  }

  async #ask(link: Link, command: Command, patience: number): Promise<Update | Error> {
    const yields = hasSource(command) || command.kind === "advance";
    const hung = setTimeout(() => link.close(new Error("it stopped answering")), patience);
    const outdated = setInterval(() => {
      if (yields && this.#queue.hasSource) link.close(OUTDATED);
    }, PATIENCE.outdated);
    try {
      return await link.ask(command);
    } catch (error) {
      const reason = error instanceof Error ? error : new Error(reasonOf(error));
      link.close(reason);
      this.#link = undefined;
      return reason;
    } finally {
      clearTimeout(hung);
      clearInterval(outdated);
    }
  }

  #accept(update: Update, command: Command): void {
    const { view, journal = this.#checkpoint?.journal } = update;
    this.#checkpoint = view &&
      journal && { journal, tick: view.tick, lastTick: view.lastTick, selected: view.selected };
    this.#listener.update(update, command);
  }
}
