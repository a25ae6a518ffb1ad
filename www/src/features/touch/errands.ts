/** Runs jobs one at a time and in order, so that a fast pointer cannot get ahead of the engine. */
export class Errands {
  #last: Promise<void> = Promise.resolve();
  /** The job at the back of the line, if a newer one of its kind may take its place. */
  #spare: { kind: string; job: () => Promise<void> } | undefined;

  add(job: () => Promise<void>): void {
    this.#spare = undefined;
    this.#last = this.#last.then(job).catch((error) => reportError(error));
  }

  /** For a job that only matters until the next of its kind, such as following the pointer. */
  replace(kind: string, job: () => Promise<void>): void {
    if (this.#spare?.kind === kind) {
      this.#spare.job = job;
      return;
    }
    const spare = { kind, job };
    this.add(() => {
      if (this.#spare === spare) this.#spare = undefined;
      return spare.job();
    });
    this.#spare = spare;
  }
}
