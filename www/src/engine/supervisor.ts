/**
 * Keeps an engine alive: feeds it commands, and replaces it from its journal if it dies, or if a
 * command needs the full build.
 */

import { Held } from "./held.ts";
import type { Link } from "./link.ts";
import type { Build, Call, Catalogue, Checkpoint, Command, Update, View } from "./protocol.ts";
import { hasSource, Queue } from "./queue.ts";
import { reasonOf } from "./reason.ts";

export interface Listener {
  ready(catalogue: Catalogue): void;
  update(update: Update, command: Command): void;
  /** A command killed two Workers and was dropped. A dropped `restore` loses the run. */
  gaveUp(command: Command, reason: string): void;
  /** No Worker can be started. Commands wait for the next `start`. */
  unavailable(reason: string): void;
  /** A command needs the full engine, which could not be had. It waits for the next `upgrade`. */
  stayedLean(reason: string): void;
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
  readonly #launch: (build: Build) => Promise<Link>;
  readonly #listener: Listener;
  readonly #queue = new Queue();
  readonly #held = new Held();
  #build: Build;
  #link: Link | undefined;
  /** The full engine, while it is fetched and until it takes over. */
  #successor: Link | "coming" | undefined;
  #lastSeed: Command | undefined;
  #checkpoint: Checkpoint | undefined;
  #state: "stopped" | "idle" | "working" = "stopped";
  /** The command that killed the last Worker. It may have been chance, so it gets one more try. */
  #suspect: Command | undefined;
  #failedRestores = 0;
  readonly #waiting = new WeakMap<Command, (answer: unknown) => void>();

  constructor(launch: (build: Build) => Promise<Link>, listener: Listener, build: Build = "lean") {
    this.#build = build;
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

  /** Fetches the full engine while the lean one works on, and then swaps between two commands. */
  upgrade(): void {
    if (this.#build === "full" || this.#successor) return;
    this.#successor = "coming";
    this.#launch("full").then(
      (link) => {
        this.#successor = link;
        if (this.#state !== "working") void this.#work();
      },
      (error) => this.#stayLean(reasonOf(error)),
    );
  }

  #stayLean(reason: string): void {
    this.#successor = undefined;
    if (!this.#held.isEmpty) this.#listener.stayedLean(reason);
  }

  async #swap(link: Link): Promise<void> {
    const checkpoint = this.#checkpoint;
    const command: Command | undefined = checkpoint
      ? { kind: "restore", checkpoint }
      : this.#lastSeed;
    const result = command && (await this.#ask(link, command, PATIENCE.restore));
    if (result instanceof Error) return this.#stayLean(result.message);
    this.#link?.close(new Error("the full engine has taken over"));
    this.#successor = undefined;
    for (const held of this.#held.release().reverse()) this.#queue.putBack(held);
    this.#adopt(link);
    if (command && result) this.#accept(result, command);
  }

  #adopt(link: Link): void {
    this.#link = link;
    if (link.catalogue.isFull) this.#build = "full";
    this.#listener.ready(link.catalogue);
  }

  async #work(): Promise<void> {
    this.#state = "working";
    while (!this.#link || !this.#queue.isEmpty || typeof this.#successor === "object") {
      if (typeof this.#successor === "object") {
        await this.#swap(this.#successor);
        continue;
      }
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
    let link: Link;
    try {
      link = await this.#launch(this.#build);
    } catch (error) {
      this.#listener.unavailable(reasonOf(error));
      return false;
    }
    this.#adopt(link);
    const checkpoint = this.#checkpoint;
    if (checkpoint) await this.#restore(link, checkpoint);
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
      const { needsFull = false } = result;
      if (command.kind === "seed") this.#lastSeed = command;
      this.#held.note(command, needsFull);
      // A method that is missing leaves the run as it is, and says nothing of it.
      const showsRun = needsFull ? !("method" in command) : command.kind !== "ask";
      if (showsRun) this.#accept(result, command);
      if (needsFull) this.upgrade();
      else this.#waiting.get(command)?.(result.answer);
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
      if (link === this.#link) this.#link = undefined;
      return reason;
    } finally {
      clearTimeout(hung);
      clearInterval(outdated);
    }
  }

  #accept(update: Update, command: Command): void {
    const { view, journal = this.#checkpoint?.journal } = update;
    this.#checkpoint = view && journal && checkpointOf(view, journal);
    this.#listener.update(update, command);
  }
}

function checkpointOf(view: View, journal: Checkpoint["journal"]): Checkpoint {
  const { tick, lastTick, selected, revision } = view;
  return { journal, tick, lastTick, selected, revision };
}
