/** Paces questions that come unasked, so that they never keep the engine from keys and ticks. */

/** A question is followed by a rest of this many times as long as it took. */
const REST = 5;
const LONGEST_REST = 3_000;

export interface Paced {
  /** Asks after a wait, in ms. If it is due sooner already, it is asked then. */
  soon(wait: number): void;
  /** Asks once this long has passed with no other call. */
  after(wait: number): void;
  /** Asks without a rest, because a person is waiting. */
  now(): void;
  cancel(): void;
}

/** `ask` never runs twice at once. A call made while it runs is heeded when it has ended. */
export function paced(ask: () => Promise<void>): Paced {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let due: number | undefined;
  let rested = 0;
  let isAsking = false;

  function schedule(time: number | undefined) {
    clearTimeout(timer);
    due = time;
    if (due === undefined || isAsking) return;
    timer = setTimeout(run, Math.max(due, rested) - performance.now());
  }

  async function run() {
    const began = performance.now();
    [due, isAsking] = [undefined, true];
    try {
      await ask();
    } finally {
      const ended = performance.now();
      // A call of `now` has set `due` to 0.
      rested = due === 0 ? 0 : ended + Math.min(LONGEST_REST, REST * (ended - began));
      isAsking = false;
      schedule(due);
    }
  }

  return {
    soon: (wait) => schedule(Math.min(due ?? Number.POSITIVE_INFINITY, performance.now() + wait)),
    after: (wait) => schedule(performance.now() + wait),
    now() {
      rested = 0;
      schedule(0);
    },
    cancel: () => schedule(undefined),
  };
}
