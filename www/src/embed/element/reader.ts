/** What an element's editor holds, and its talk with the element's memory. */

import { browserStorage } from "../../storage/browser.ts";
import type { Answer } from "../../storage/kinds.ts";
import type { FromHost } from "../messages.ts";
import type { Identity } from "./identity.ts";
import { Memory } from "./memory.ts";

interface Listener {
  tellFrame(message: FromHost): void;
  /** Another tab has changed the answer. */
  followed(): void;
}

export class Reader {
  readonly #listener: Listener;
  #answer: Answer | undefined;
  /** Whether the answer was set while there was no memory to keep it. */
  #isUnkept = false;
  #memory: { identity: string; of: Memory; isLoaded?: boolean } | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Nothing for the original. It outlives the frame, which a move in the document destroys. */
  get answer(): Answer | undefined {
    return this.#answer;
  }

  keep(answer: Answer | undefined, isReplacement?: boolean): void {
    this.#answer = answer;
    this.#isUnkept = !this.#memory?.isLoaded;
    if (this.#isUnkept) return;
    this.#memory?.of.keep(answer, isReplacement);
    if (isReplacement) void this.sendVersions();
  }

  setAside(answer: Answer): void {
    this.#memory?.of.setAside(answer);
  }

  /** Takes up what is remembered, and follows it as other tabs change it. */
  async recall(identity: Identity | undefined): Promise<void> {
    if (JSON.stringify(identity) !== this.#memory?.identity) this.close();
    if (!identity) return;
    this.#memory ??= { identity: JSON.stringify(identity), of: this.#open(identity) };
    const memory = this.#memory;
    await memory.of.loaded;
    if (memory !== this.#memory || memory.isLoaded) return;
    memory.isLoaded = true;
    if (this.#isUnkept && this.#answer) this.keep(this.#answer, true);
    else this.#answer = memory.of.answer;
  }

  async sendVersions(): Promise<void> {
    const versions = await this.#memory?.of.earlierVersions();
    if (versions) this.#listener.tellFrame({ type: "versions", versions });
  }

  /** For an element that now shows something else. What is stored stays. */
  startOver(): void {
    this.#answer = undefined;
    this.close();
  }

  close(): void {
    this.#memory?.of.close();
    this.#memory = undefined;
  }

  #open(identity: Identity): Memory {
    const [storage, { tellFrame, followed }] = [browserStorage(), this.#listener];
    return new Memory(storage, identity, {
      followed: () => {
        this.#answer = this.#memory?.of.answer;
        followed();
        void this.sendVersions();
      },
      clashed: () => tellFrame({ type: "clashed" }),
      settled: () => tellFrame({ type: "saved", trouble: storage.trouble }),
    });
  }
}
