/** Runs jobs one at a time and in order, so that a fast pointer cannot get ahead of the engine. */
export class SerialQueue {
  #last: Promise<void> = Promise.resolve();
  /** The job at the back of the line, if a newer one of its kind may take its place. */
  #replaceable: { kind: string; job: () => Promise<void> } | undefined;

  add(job: () => Promise<void>): void {
    this.#replaceable = undefined;
    this.#last = this.#last.then(job).catch((error) => reportError(error));
  }

  /** For a job that only matters until the next of its kind, such as following the pointer. */
  replace(kind: string, job: () => Promise<void>): void {
    if (this.#replaceable?.kind === kind) {
      this.#replaceable.job = job;
      return;
    }
    const entry = { kind, job };
    this.add(() => {
      if (this.#replaceable === entry) this.#replaceable = undefined;
      return entry.job();
    });
    this.#replaceable = entry;
  }
}
