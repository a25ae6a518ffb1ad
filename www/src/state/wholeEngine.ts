import type { Playground } from "./playground.ts";
import { until } from "./until.ts";

/**
 * Fetches the rest of the engine, and waits for it. This is for help that comes unasked, as a person
 * types or points. Its questions would pile up in the engine, and raise an alert at each failed fetch.
 */
export async function wholeEngine({ store, actions }: Playground): Promise<void> {
  if (store.getState().engine.status === "ready") actions.preloadEngine();
  await until(store, (state) => state.isEngineComplete);
}
