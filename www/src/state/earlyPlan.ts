/** Shows an edit's plan in the very next frame. The rest of its update takes far longer to render, and follows. */

import type { PlanView } from "../engine/protocol.ts";
import { reuse } from "./reuse.ts";
import type { Store } from "./store.ts";

/** A hidden tab has no frames. In ms. */
const LONGEST_HOLD = 100;

export class EarlyPlan {
  readonly #store: Store;
  #isAwaitingFrame = false;
  #held: (() => void) | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  show(plan: PlanView): void {
    this.#release();
    const shown = this.#store.getState().view?.plan;
    const earlyPlan = reuse(shown, plan);
    if (!shown || earlyPlan === shown) return;
    this.#store.setState({ earlyPlan });
    this.#isAwaitingFrame = true;
    const timer = setTimeout(() => this.#release(), LONGEST_HOLD);
    // A timer from an animation frame runs once that frame, and what was waiting for it, are done.
    requestAnimationFrame(() => {
      clearTimeout(timer);
      setTimeout(() => this.#release(), 2);
    });
  }

  /** Updates keep their order. Only the one that follows an early plan waits for its frame. */
  apply(update: () => void): void {
    if (this.#isAwaitingFrame && !this.#held) this.#held = update;
    else {
      this.#release();
      update();
    }
  }

  #release(): void {
    const held = this.#held;
    [this.#held, this.#isAwaitingFrame] = [undefined, false];
    held?.();
  }
}
