/** Keeps a Worker alive: feeds it commands, and replaces it from its journal if it dies. */

import type { Connection } from "./connection.ts";
import type { EngineListener } from "./engine.ts";
import type { Call, Checkpoint, Command, Update, View } from "./protocol.ts";
import { hasSource, Queue } from "./queue.ts";
import { reasonOf } from "./reason.ts";

interface Listener extends Omit<EngineListener, "loadFailed"> {
  /** Hears the answer to each command that was sent, even one that does not change the run. */
  answered?(command: Command, update: Update): void;
}

/** A Worker that is ready to take the run over. */
interface Successor {
  connection: Connection;
  /** Called once it has the run. Gives the commands that go ahead of all that wait. */
  backlog(): Command[];
  /** It could not rebuild the run, so the old Worker goes on. */
  failed(reason: string): void;
}

/** How long a Worker may be silent before it counts as hung, in ms. */
export const TIMEOUTS = {
  /** While a newer source is waiting, which may well fix the problem. */
  outdated: 2_000,
  first: 5_000,
  /** Longer, in case the machine is only slow. */
  second: 15_000,
  restore: 30_000,
};

const OUTDATED = new Error("a newer source is waiting");

export class Supervisor {
  readonly #launch: () => Promise<Connection>;
  readonly #listener: Listener;
  readonly #queue = new Queue();

  #connection: Connection | undefined;
  #successor: Successor | undefined;
  /** The command that the Worker is on. */
  #current: Command | undefined;
  /** An edit that was sent behind that one, after any questions that were waiting. These are next. */
  readonly #ahead: { command: Command; reply: Promise<Update> }[] = [];
  #lastSeed: Command | undefined;
  #checkpoint: Checkpoint | undefined;
  #state: "stopped" | "idle" | "working" = "stopped";
  /** The command that killed the last Worker. It may have been chance, so it gets one more try. */
  #suspect: Command | undefined;
  #failedRestores = 0;
  readonly #waiting = new WeakMap<Command, (answer: unknown) => void>();

  constructor(launch: () => Promise<Connection>, listener: Listener) {
    this.#launch = launch;
    this.#listener = listener;
  }

  get isIdle(): boolean {
    return this.#state === "idle";
  }

  start(): void {
    if (this.#state !== "working") void this.#work();
  }

  rest(): void {
    if (this.#state !== "idle") return;
    this.#connection?.close(new Error("it is resting"));
    this.#connection = undefined;
  }

  send(command: Command): void {
    this.#queue.push(command);
    if (this.#state === "idle") void this.#work();
    else if (command.kind === "edit") this.#sendAhead();
  }

  /** Otherwise an edit would wait for the page to hear the last answer, and that waits for the key's frame. */
  #sendAhead(): void {
    const isOnOther = this.#current && !hasSource(this.#current) && this.#current !== this.#suspect;
    if (!isOnOther || this.#ahead.length > 0 || this.#successor || !this.#connection) return;
    for (const command of this.#queue.takeUpToEdit()) {
      const reply = this.#connection.ask(command);
      this.#ahead.push({ command, reply });
      // If the Worker dies before its turn, it is sent again.
      reply.catch(() => {});
    }
  }

  request(call: Call): Promise<unknown> {
    return new Promise((resolve) => {
      this.#waiting.set(call, resolve);
      this.send(call);
    });
  }

  /** Moves the run to another Worker, between two commands. */
  handOver(successor: Successor): void {
    this.#successor = successor;
    this.start();
  }

  async #swap({ connection, backlog, failed }: Successor): Promise<void> {
    const checkpoint = this.#checkpoint;
    const command: Command | undefined = checkpoint
      ? { kind: "restore", checkpoint }
      : this.#lastSeed;
    const result = command && (await this.#ask(connection, command, TIMEOUTS.restore));
    this.#successor = undefined;
    if (result instanceof Error) return failed(result.message);
    this.#connection?.close(new Error("another Worker has taken over"));
    for (const waiting of backlog().reverse()) this.#queue.putBack(waiting);
    this.#adopt(connection);
    if (command && result) this.#accept(result, command);
  }

  #adopt(connection: Connection): void {
    this.#connection = connection;
    connection.onPlan = this.#listener.plan;
    this.#listener.ready(connection.catalogue);
  }

  async #work(): Promise<void> {
    this.#state = "working";
    while (!this.#connection || !this.#queue.isEmpty || this.#successor) {
      if (this.#successor) {
        await this.#swap(this.#successor);
        continue;
      }
      if (!this.#connection) {
        if (await this.#replace()) continue;
        this.#state = "stopped";
        return;
      }
      const command = this.#queue.shift();
      const connection = this.#connection;
      if (command) await this.#attempt(connection, command);
      while (this.#ahead[0]) await this.#attempt(connection, this.#ahead[0].command);
    }
    this.#state = "idle";
  }

  /** Starts a Worker and brings it to the checkpoint. Says whether one could be started. */
  async #replace(): Promise<boolean> {
    let connection: Connection;
    try {
      connection = await this.#launch();
    } catch (error) {
      this.#listener.unavailable(reasonOf(error));
      return false;
    }
    this.#adopt(connection);
    const checkpoint = this.#checkpoint;
    if (checkpoint) await this.#restore(connection, checkpoint);
    return true;
  }

  async #restore(connection: Connection, checkpoint: Checkpoint): Promise<void> {
    const command: Command = { kind: "restore", checkpoint };
    const result = await this.#ask(connection, command, TIMEOUTS.restore);
    if (!(result instanceof Error)) {
      this.#failedRestores = 0;
      this.#accept(result, command);
    } else if (++this.#failedRestores === 2) {
      this.#failedRestores = 0;
      this.#checkpoint = undefined;
      this.#listener.gaveUp(command, result.message);
    }
  }

  async #attempt(connection: Connection, command: Command): Promise<void> {
    const isRetry = command === this.#suspect;
    this.#current = command;
    const result = await this.#ask(connection, command, isRetry ? TIMEOUTS.second : TIMEOUTS.first);
    this.#current = undefined;
    if (result instanceof Error) {
      for (const unheard of this.#ahead.splice(0).reverse()) this.#queue.putBack(unheard.command);
    }
    if (!(result instanceof Error)) {
      const { isPostponed } = result;
      if (command.kind === "seed") this.#lastSeed = command;
      this.#listener.answered?.(command, result);
      // The update for an `ask`, or for a postponed `call`, has no view of the run.
      const showsRun = isPostponed ? !("method" in command) : command.kind !== "ask";
      if (showsRun) this.#accept(result, command);
      if (!isPostponed) this.#waiting.get(command)?.(result.answer);
    } else if (isRetry && result !== OUTDATED) {
      this.#listener.gaveUp(command, result.message);
      this.#waiting.get(command)?.(undefined);
    } else {
      this.#suspect = command;
      this.#queue.putBack(command);
    }
  }

  async #ask(connection: Connection, command: Command, timeout: number): Promise<Update | Error> {
    const yields = hasSource(command) || command.kind === "advance";
    const hung = setTimeout(() => connection.close(new Error("it stopped answering")), timeout);
    const outdated = setInterval(() => {
      if (yields && (this.#queue.hasSource || this.#ahead.length > 0)) connection.close(OUTDATED);
    }, TIMEOUTS.outdated);
    try {
      return await (this.#ahead.shift()?.reply ?? connection.ask(command));
    } catch (error) {
      const reason = error instanceof Error ? error : new Error(reasonOf(error));
      connection.close(reason);
      if (connection === this.#connection) this.#connection = undefined;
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
