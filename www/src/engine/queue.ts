import type { Command } from "./protocol.ts";

export type SourceCommand = Extract<Command, { source: string }>;

export function hasSource(command: Command): command is SourceCommand {
  return "source" in command;
}

/** Each step counts, and each call has someone waiting for its answer. */
function isReplaceable(command: Command): boolean {
  return command.kind !== "step" && !("method" in command);
}

/** Commands waiting for the Worker. One is dropped when a later one makes it pointless. */
export class Queue {
  #commands: Command[] = [];

  get isEmpty(): boolean {
    return this.#commands.length === 0;
  }

  get hasSource(): boolean {
    return this.#commands.some(hasSource);
  }

  push(command: Command): void {
    if (hasSource(command)) {
      // The latest source wins, but an edit needs the file that was loaded before it.
      const stale = ["edit", "advance", command.kind];
      this.#commands = [...this.#commands.filter(({ kind }) => !stale.includes(kind)), command];
    } else if (isReplaceable(command) && this.#commands.at(-1)?.kind === command.kind) {
      this.#commands.splice(-1, 1, command);
    } else {
      this.#commands.push(command);
    }
  }

  /** Puts back a command that was cut short, as if it had never left. */
  putBack(command: Command): void {
    const later = this.#commands;
    this.#commands = [command];
    for (const other of later) this.push(other);
  }

  /** Takes an edit, and the questions before it, if nothing else is before it. */
  takeUpToEdit(): Command[] {
    const first = this.#commands.findIndex(({ kind }) => kind !== "ask");
    return this.#commands[first]?.kind === "edit" ? this.#commands.splice(0, first + 1) : [];
  }

  shift(): Command | undefined {
    return this.#commands.shift();
  }
}
