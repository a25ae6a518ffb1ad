/** The canvas's default tool: it selects agents, drags them and things, and opens and shuts doors. */

import { createStore } from "zustand/vanilla";
import type { SpotView } from "../../../pkg/engine.js";
import type { Playground } from "../../state/playground.ts";
import { SerialQueue } from "../../state/serialQueue.ts";
import type { Point, Size } from "../canvas/camera.ts";
import { isPress, isSame, isShortcut, middleOf, stepped, tileAt } from "../canvas/cursor.ts";
import { worldSize } from "../canvas/scene.ts";
import type { Drag, Tool } from "../canvas/tool.ts";
import { sentence, tileName } from "./words.ts";

interface SelectToolState {
  /** The tile cursor, while the keyboard is in use. */
  cursor?: Point;
  /** What is under the pointer. */
  hovered?: SpotView;
  /** The name of the agent or thing that is being carried. */
  held?: string;
  /** What has just happened, or what the cursor has come to. */
  news?: string;
}

/** The name of what can be picked up. */
function movable(spot: SpotView | undefined): string | undefined {
  return spot?.agent ?? spot?.thing;
}

export class SelectTool implements Tool {
  readonly takesFocus = false;
  readonly state = createStore<SelectToolState>(() => ({}));
  readonly #playground: Playground;
  readonly #queue = new SerialQueue();
  #size: Size = { width: 0, height: 0 };
  #hasFocus = false;
  /** Whether the keyboard has been used since the focus came. */
  #isKeyed = false;
  /** Where the cursor is, shown or not. */
  #tile: Point | undefined;
  #landmark = 0;
  /** What the keyboard carries. */
  #drag: Drag | undefined;

  constructor(playground: Playground) {
    this.#playground = playground;
  }

  /** Follows the page until the returned function is called. */
  attach(): () => void {
    const stop = this.#playground.scenes.subscribe((scene) => {
      const size = worldSize(scene);
      if (size.width === this.#size.width && size.height === this.#size.height) return;
      this.#size = size;
      // A picture can come well after its edit, when the keyboard is already on the new map.
      const { x = size.width, y = size.height } = this.#tile ?? {};
      if (!this.#isKeyed || x >= size.width || y >= size.height) this.#tile = undefined;
      this.state.setState({ cursor: undefined, hovered: undefined, news: undefined });
      if (this.#isKeyed) this.#showCursor();
    });
    return () => {
      stop();
      this.blur();
    };
  }

  async dragFrom(at: Point): Promise<Drag | undefined> {
    const name = movable(await this.#spot(at));
    return name === undefined ? undefined : this.#hold(name, at);
  }

  click(at: Point): void {
    this.#queue.add(async () => {
      const spot = await this.#spot(at);
      if (spot?.toggle && !spot.agent) await this.#toggle(at);
      else this.#playground.actions.pick(at.x, at.y);
    });
  }

  hover(at: Point | undefined): void {
    this.#queue.replace("hover", async () => {
      const hovered = at && (await this.#spot(at));
      if (hovered?.words === this.state.getState().hovered?.words) return;
      this.state.setState(({ news, cursor }) => ({ hovered, news: cursor && news }));
    });
  }

  keyDown(event: KeyboardEvent): boolean {
    if (isShortcut(event)) return false;
    const isLeap = event.key.toLowerCase() === "n";
    const isEscape = event.key === "Escape";
    const { width, height } = this.#size;
    const step = (from: Point) =>
      stepped(from, event, { x: 0, y: 0 }, { x: width - 1, y: height - 1 });
    if (!(isLeap || isEscape || isPress(event) || step({ x: 0, y: 0 }))) return false;
    if (isPress(event) && event.repeat) return true;

    this.#isKeyed = true;
    this.#queue.add(async () => {
      const tile = this.#tile ?? (await this.#start());
      const drag = this.#drag;
      if (drag && (isEscape || isPress(event))) {
        this.#drag = undefined;
        return isEscape ? drag.cancel() : drag.drop(middleOf(tile));
      }
      if (isPress(event)) return this.#press(tile);
      if (isLeap) this.#landmark += event.shiftKey ? -1 : 1;
      const to = (isLeap ? await this.#landmarkTile() : step(tile)) ?? tile;
      drag?.move(middleOf(to));
      await this.#goTo(to);
    });
    return true;
  }

  focus(byKeyboard: boolean): void {
    this.#hasFocus = true;
    this.#isKeyed = byKeyboard;
    if (byKeyboard) this.#showCursor();
  }

  blur(): void {
    this.#hasFocus = false;
    this.#isKeyed = false;
    this.#queue.add(async () => {
      this.#drag?.cancel();
      this.#drag = undefined;
    });
    this.state.setState({ cursor: undefined, news: undefined });
  }

  #showCursor(): void {
    this.#queue.add(async () => this.#goTo(this.#tile ?? (await this.#start())));
  }

  #spot({ x, y }: Point) {
    return this.#playground.actions.ask("spot", x, y);
  }

  async #landmarkTile(): Promise<Point | undefined> {
    const place = await this.#playground.actions.ask("landmark", this.#landmark);
    return place && tileAt({ x: place[0], y: place[1] });
  }

  async #start(): Promise<Point> {
    this.#landmark = 0;
    const middle = { x: this.#size.width / 2, y: this.#size.height / 2 };
    return (await this.#landmarkTile()) ?? tileAt(middle);
  }

  async #goTo(tile: Point): Promise<void> {
    this.#tile = tile;
    const spot = await this.#spot(middleOf(tile));
    if (!this.#hasFocus) return;
    const keyHint = this.#drag
      ? " Enter puts it down, Escape back."
      : (movable(spot) && " Enter picks it up.") || (spot?.toggle && ` Enter ${spot.toggle}s it.`);
    const news = `${tileName(tile)}${spot ? `: ${spot.words}` : ""}.${keyHint ?? ""}`;
    this.state.setState({ cursor: tile, news });
  }

  async #press(tile: Point): Promise<void> {
    const at = middleOf(tile);
    const spot = await this.#spot(at);
    await this.#goTo(tile);
    const name = movable(spot);
    if (name) {
      this.#drag = this.#hold(name, at);
      if (spot?.agent) this.#playground.actions.pick(at.x, at.y);
      this.#drag.move(at);
      const news = `Holding ${name}. Arrows move it, Enter puts it down, Escape back.`;
      this.state.setState({ news });
    } else if (spot?.toggle) {
      await this.#toggle(at);
    } else {
      this.#playground.actions.pick(at.x, at.y);
    }
  }

  async #toggle(at: Point): Promise<void> {
    const refusal = await this.#playground.actions.call("touch", { toggle: at });
    const spot = await this.#spot(at);
    const news = sentence(refusal ?? spot?.words ?? "done");
    this.state.setState(({ hovered }) => ({ news, hovered: hovered && spot }));
  }

  /** The run waits while something is held, so that a whole drag is one input. */
  #hold(name: string, from: Point): Drag {
    const { store, actions } = this.#playground;
    let wasPlaying: boolean | undefined;
    let tile = tileAt(from);

    const end = (at: Point) => {
      if (wasPlaying === undefined) return;
      this.#queue.add(async () => {
        const news = await this.#letGo(name, tileAt(from), tileAt(at));
        this.state.setState({ held: undefined, news });
        if (wasPlaying && !store.getState().playing) actions.togglePlaying();
      });
    };
    return {
      move: (to) => {
        if (wasPlaying === undefined) {
          wasPlaying = store.getState().playing;
          if (wasPlaying) actions.togglePlaying();
          this.state.setState({ held: name, news: undefined });
        }
        if (isSame(tile, tileAt(to))) return;
        tile = tileAt(to);
        const { x, y } = middleOf(tile);
        this.#queue.replace("carry", async () => void (await actions.call("carry", name, x, y)));
      },
      drop: end,
      cancel: () => end(from),
    };
  }

  /** Gives a sentence about the result. The run changes only if it has moved. */
  async #letGo(name: string, from: Point, to: Point): Promise<string> {
    const { call } = this.#playground.actions;
    if (isSame(from, to)) {
      await call("putBack");
      return `Put ${name} back.`;
    }
    const refusal = await call("touch", { move: { agent: name, ...middleOf(to) } });
    return refusal ? sentence(refusal) : `Put ${name} down.`;
  }
}
