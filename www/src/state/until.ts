import type { ReadonlyStore } from "./store.ts";

/** Resolves once a store's state passes a test, which may be at once. */
export function until<T>(store: ReadonlyStore<T>, passes: (state: T) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const stop = store.subscribe(check);
    function check(state: T) {
      if (!passes(state)) return;
      stop();
      resolve();
    }
    check(store.getState());
  });
}
