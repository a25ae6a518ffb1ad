/**
 * A presenter's two buttons. Forward goes through a search move by move, shows the plan that it
 * made, and then plays until the next search. Back goes the same way in reverse.
 */

import type { Playground } from "../../state/playground.ts";
import { SerialQueue } from "../../state/serialQueue.ts";
import { until } from "../../state/until.ts";
import { debuggerOf } from "../why/state.ts";

/** How long a press waits for the explanation of the present tick, in ms. */
const PATIENCE = 5_000;

export class Presenter {
  readonly #playground: Playground;
  readonly #presses = new SerialQueue();
  /** The search whose moves have all been shown. */
  #finished: string | undefined;
  /** While it plays on: the tick of the search that it started from. */
  #playsFrom: number | undefined;

  constructor(playground: Playground) {
    this.#playground = playground;
  }

  /** Listens to the keys and to the run, until the result is called. */
  attach(): () => void {
    const { store, actions } = this.#playground;
    const onKeyDown = (event: KeyboardEvent) => {
      const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.shiftKey;
      if (!isPlain || !["PageDown", "PageUp"].includes(event.key)) return;
      // Before the editor or a slider can take it.
      event.preventDefault();
      event.stopPropagation();
      this.press(event.key === "PageDown" ? "forward" : "back");
    };
    addEventListener("keydown", onKeyDown, { capture: true });
    const unwatch = debuggerOf(this.#playground).watch();
    const unsubscribe = store.subscribe(({ view, playing }) => {
      const from = this.#playsFrom;
      if (from === undefined || (playing && !view?.outcome && view?.plan.madeAt === from)) return;
      this.#playsFrom = undefined;
      if (!playing || !view) return;
      if (view.outcome) return actions.setPlaying(false);
      actions.seek(view.plan.madeAt);
      this.press("forward");
    });
    actions.preloadEngine();
    return () => {
      removeEventListener("keydown", onKeyDown, { capture: true });
      unsubscribe();
      unwatch();
      debuggerOf(this.#playground).showMove(undefined);
    };
  }

  press(direction: "forward" | "back"): void {
    this.#presses.add(async () => {
      const wasPlaying = this.#playground.store.getState().playing;
      this.#playground.actions.setPlaying(false);
      await this.#explained();
      await (direction === "forward" ? this.#forward(wasPlaying) : this.#back());
    });
  }

  #forward(wasPlaying: boolean): void {
    const { store, actions } = this.#playground;
    const why = debuggerOf(this.#playground);
    const { explanation, move } = why.getState();
    const { view } = store.getState();
    const next = move === undefined ? 0 : move + 1;
    const isNew = move !== undefined || this.#search() !== this.#finished;
    const hasNext = isNew && next < (explanation?.moves.length ?? 0);
    why.showMove(hasNext ? next : undefined);
    if (hasNext) return;
    this.#finished = this.#search();
    if (wasPlaying || move !== undefined || !view || view.outcome) return;
    actions.setPlaying(true);
    this.#playsFrom = view.plan.madeAt;
  }

  async #back(): Promise<void> {
    const { store } = this.#playground;
    const why = debuggerOf(this.#playground);
    const { explanation, move = explanation?.moves.length ?? 0 } = why.getState();
    if (move > 0) return why.showMove(move - 1);
    const { view } = store.getState();
    const start = view?.outcome ? view.tick : view?.plan.madeAt;
    if (!start) return;
    // First to a tick of the plan before, which tells when that plan was made.
    await this.#seek(start - 1);
    await this.#seek(store.getState().view?.plan.madeAt ?? 0);
    await this.#explained();
    why.showMove(undefined);
    this.#finished = this.#search();
  }

  async #seek(tick: number): Promise<void> {
    this.#playground.actions.seek(tick);
    await until(this.#playground.store, ({ seeking }) => seeking === undefined);
  }

  async #explained(): Promise<void> {
    const { store } = this.#playground;
    async function wait(why: ReturnType<typeof debuggerOf>) {
      await until(store, ({ seeking }) => seeking === undefined);
      await until(why, ({ explanation }) => {
        const { view, isHddl } = store.getState();
        return isHddl || !view || !!view.outcome || explanation?.tick === view.tick;
      });
    }
    const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    await Promise.race([wait(debuggerOf(this.#playground)), timeout]);
  }

  #search(): string {
    const { view, source } = this.#playground.store.getState();
    return `${view?.selected} ${view?.seed} ${view?.plan.madeAt} ${source}`;
  }
}
