/** Playing an agent: turns the keys that are down into inputs of the run. */

import { createStore } from "zustand/vanilla";
import type { InputKind } from "../../../pkg/engine.js";
import type { Playground } from "../../state/playground.ts";
import type { State } from "../../state/store.ts";
import type { Point } from "../canvas/camera.ts";
import { ARROWS, isSame, isShortcut } from "../canvas/cursor.ts";
import type { Tool } from "../canvas/tool.ts";
import type { SelectTool } from "./selectTool.ts";
import { sentence } from "./words.ts";

const STILL = { x: 0, y: 0 };
/** By place on the keyboard, so that they form the same cross in any layout. */
const LETTERS: Record<string, string> = {
  KeyW: "ArrowUp",
  KeyA: "ArrowLeft",
  KeyS: "ArrowDown",
  KeyD: "ArrowRight",
};

/** The agent that a person plays. It is read from the run, so it is right on any tick. */
export function steeredAgent({ view }: State): string | undefined {
  return view?.agents.find(({ steered }) => steered)?.name;
}

export class Steering implements Tool {
  readonly takesFocus = true;
  readonly state = createStore(() => ({ hasFocus: false }));
  readonly #playground: Playground;
  /** Doors and guards can still be poked while playing. */
  readonly #selectTool: SelectTool;
  /** The keys that are down, and the pad. */
  readonly #pushes = new Map<string, Point>();
  #way = STILL;
  /** Whom to steer again when an ended run restarts: one that the person moved in that run. */
  #again: string | undefined;

  constructor(playground: Playground, selectTool: SelectTool) {
    this.#playground = playground;
    this.#selectTool = selectTool;
  }

  /** Follows the page until the returned function is called. */
  attach(): () => void {
    const stop = this.#playground.store.subscribe((state, previous) => {
      const { view } = state;
      if (state.seeking !== undefined || state.openCount !== previous.openCount) {
        // Send no input: it would discard the later ticks that the person has gone back to watch.
        this.#again = undefined;
        this.#forget();
      } else if (steeredAgent(previous) && !steeredAgent(state)) {
        this.#forget();
      }
      const isNewRun = view?.lastTick === 0 && (previous.view?.lastTick ?? 0) > 0;
      if (isNewRun && this.#again && previous.view?.outcome && state.playing)
        void this.#steerPlayer(this.#again);
    });
    return () => {
      stop();
      this.blur();
    };
  }

  async take(): Promise<void> {
    const { store, actions } = this.#playground;
    if (store.getState().view?.outcome) actions.restart();
    // Nobody can play at the speed that they were skimming at.
    if (store.getState().speed > 1) actions.setSpeed(1);
    if ((await this.#steerPlayer()) && !store.getState().playing) actions.togglePlaying();
  }

  async giveBack(): Promise<void> {
    const agent = steeredAgent(this.#playground.store.getState());
    this.#again = undefined;
    this.#forget();
    if (agent && (await this.#perform({ release: { agent } }))) {
      this.#selectTool.state.setState({ news: `The brain controls ${agent} again.` });
    }
  }

  /** Says which way one key or the pad pushes, if any. */
  push(name: string, way: Point | undefined): void {
    if (way) this.#pushes.set(name, way);
    else this.#pushes.delete(name);
    const all = [...this.#pushes.values()];
    const along = (axis: keyof Point) => Math.sign(all.reduce((sum, one) => sum + one[axis], 0));
    this.#steer({ x: along("x"), y: along("y") });
    const { store, actions } = this.#playground;
    if (way && !store.getState().playing) actions.togglePlaying();
  }

  dragFrom = (at: Point) => this.#selectTool.dragFrom(at);
  click = (at: Point) => this.#selectTool.click(at);
  hover = (at: Point | undefined) => this.#selectTool.hover(at);

  keyDown(event: KeyboardEvent): boolean {
    if (event.key === "Escape") {
      void this.giveBack();
      return true;
    }
    if (isShortcut(event)) {
      // macOS reports no key going up while Command is down.
      this.#letGo();
      return false;
    }
    const way = ARROWS.get(LETTERS[event.code] ?? event.key);
    if (way && !this.#pushes.has(event.code)) this.push(event.code, way);
    return way !== undefined;
  }

  keyUp(event: KeyboardEvent): void {
    if (this.#pushes.has(event.code)) this.push(event.code, undefined);
  }

  focus(): void {
    this.state.setState({ hasFocus: true });
  }

  blur(): void {
    this.state.setState({ hasFocus: false });
    this.#letGo();
  }

  #letGo(): void {
    this.#pushes.clear();
    this.#steer(STILL);
  }

  #forget(): void {
    this.#pushes.clear();
    this.#way = STILL;
  }

  #steer(way: Point): void {
    const agent = steeredAgent(this.#playground.store.getState());
    if (!agent || isSame(way, this.#way)) return;
    this.#way = way;
    this.#again = agent;
    void this.#playground.actions.call("touch", { steer: { agent, ...way } });
  }

  async #steerPlayer(name?: string): Promise<boolean> {
    this.#again = undefined;
    const agent = name ?? (await this.#playground.actions.ask("abilities"))?.player?.name;
    this.#forget();
    this.#selectTool.state.setState({ news: undefined });
    return agent !== undefined && this.#perform({ steer: { agent, ...STILL } });
  }

  async #perform(input: InputKind): Promise<boolean> {
    const refusal = await this.#playground.actions.call("touch", input);
    if (refusal) this.#selectTool.state.setState({ news: sentence(refusal) });
    return !refusal;
  }
}
