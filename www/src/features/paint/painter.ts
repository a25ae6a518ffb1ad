/** The painter as a tool of the canvas. It gathers strokes; the engine says what they do. */

import { createStore } from "zustand/vanilla";
import type { BrushView, Picture, Sketch, Stroke } from "../../../pkg/engine.js";
import type { Playground } from "../../state/playground.ts";
import { SerialQueue } from "../../state/serialQueue.ts";
import type { Point } from "../canvas/camera.ts";
import { isSame, isShortcut, stepped, tileAt } from "../canvas/cursor.ts";
import { type Scene, type SceneFeed, worldSize } from "../canvas/scene.ts";
import type { Drag, Tool } from "../canvas/tool.ts";
import { sentence, tileName } from "../interaction/words.ts";
import type { Direction, LevelHistory } from "./history.ts";

/** In tiles: how far past the level's edges the cursor goes. */
const REACH = 12;
const WRITTEN_OUT = "The level is now drawn in the source. Undo makes it generated again.";

interface PainterState {
  palette: BrushView[];
  brush?: BrushView;
  /** For each brush that has several tiles, the index of the chosen one. */
  variants: Record<string, number>;
  boxed: boolean;
  /** The level that is shown. During a stroke, it is a preview of the result. */
  sketch?: Sketch;
  corner: Point;
  /** Why the source has no level to show. */
  trouble?: string;
  cursor?: Point;
  hovered?: Point;
  /** Whether the keyboard is in the middle of a stroke. */
  isDown: boolean;
  news?: string;
}

/** The editor, whose text the painter shares. */
export interface Editor {
  write(source: string): void;
}

export class Painter implements Tool, SceneFeed {
  readonly takesFocus = true;
  readonly state = createStore<PainterState>(() => ({
    palette: [],
    variants: {},
    boxed: false,
    corner: { x: 0, y: 0 },
    isDown: false,
  }));
  readonly #editor: Editor;
  readonly #playground: Playground;
  readonly #history: LevelHistory;
  readonly #queue = new SerialQueue();
  readonly #listeners = new Set<(scene: Scene) => void>();
  #scene: Scene | undefined;
  /** Where the level's top left tile is. Tiles keep their coordinates here when the level grows. */
  #corner: Point = { x: 0, y: 0 };
  /** The same for every level seen, by key, so that an undo does not move the picture either. */
  readonly #corners = new Map<number, Point>();
  /** Where the cursor is, shown or not. */
  #tile: Point | undefined;
  #drag: Drag | undefined;
  #isGenerated = false;

  constructor(playground: Playground, editor: Editor, history: LevelHistory) {
    this.#playground = playground;
    this.#editor = editor;
    this.#history = history;
  }

  /** Shows the source's level, as it changes, until the returned function is called. */
  attach(): () => void {
    this.#refresh();
    return this.#playground.store.subscribe(({ source, seed }, previous) => {
      if (source !== previous.source || seed !== previous.seed) this.#refresh();
    });
  }

  subscribe(listener: (scene: Scene) => void): () => void {
    this.#listeners.add(listener);
    if (this.#scene) listener(this.#scene);
    return () => this.#listeners.delete(listener);
  }

  choose(brush: BrushView, variant?: number): void {
    this.state.setState(({ variants }) => ({
      brush,
      variants: { ...variants, [brush.id]: variant ?? variants[brush.id] ?? 0 },
      news: undefined,
    }));
  }

  async dragFrom(at: Point): Promise<Drag> {
    return this.#begin(at);
  }

  click(at: Point): void {
    this.#begin(at).drop(at);
  }

  hover(at: Point | undefined): void {
    const hovered = at && tileAt(at);
    if (!isSame(hovered, this.state.getState().hovered)) this.state.setState({ hovered });
  }

  keyDown(event: KeyboardEvent): boolean {
    if (isShortcut(event)) return this.#shortcut(event);
    const tile = this.#tile ?? this.#middle();
    const to = stepped(tile, event, ...this.#bounds());
    const typed = this.state.getState().palette.find((brush) => brush.symbols.includes(event.key));
    if (to) {
      this.#drag?.move(to);
      this.#goTo(to);
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.#press(tile, event.key === " ");
    } else if (event.key === "Escape" && this.#drag) {
      this.#lift()?.cancel();
      event.stopPropagation();
    } else if (typed) {
      this.choose(typed, typed.symbols.indexOf(event.key));
      const variant = typed.symbols.length > 1 ? ` ${event.key}` : "";
      this.state.setState({ news: `Brush: ${typed.name}${variant}. ${typed.doc}` });
    } else {
      return false;
    }
    return true;
  }

  focus(byKeyboard: boolean): void {
    if (byKeyboard && this.#scene) this.#goTo(this.#tile ?? this.#middle());
  }

  blur(): void {
    this.#lift()?.cancel();
    this.state.setState({ cursor: undefined });
  }

  #shortcut({ key, shiftKey, altKey }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    if (altKey || (letter !== "z" && letter !== "y")) return false;
    this.#lift()?.cancel();
    this.step(letter === "y" || shiftKey ? "redo" : "undo");
    return true;
  }

  /** Takes a change of the level back or makes it again, after any stroke that is on its way. */
  step(direction: Direction): void {
    this.#queue.add(async () => this.state.setState({ news: await this.#step(direction) }));
  }

  /** Says why not, if it cannot. */
  async #step(direction: Direction): Promise<string | undefined> {
    const { store, actions } = this.#playground;
    const { source, seed } = store.getState();
    const level = this.#history.next(direction);
    if (level === undefined) return `The level has no change to ${direction}.`;
    const answer = await actions.ask("withLevel", source, seed, level);
    if (store.getState().source !== source) return "The source changed meanwhile. Try again.";
    if (!answer || "Err" in answer) return sentence(answer?.Err ?? "the engine failed");
    this.#history.step(direction);
    this.#editor.write(answer.Ok);
    return undefined;
  }

  #press(tile: Point, staysDown: boolean): void {
    this.#tile = tile;
    this.state.setState({ cursor: tile });
    if (this.#drag || !staysDown) {
      (this.#lift() ?? this.#begin(tile)).drop(tile);
      return;
    }
    this.#drag = this.#begin(tile);
    this.#drag.move(tile);
    const news = "The brush is down. Arrows draw, Space lifts it, Escape cancels.";
    this.state.setState({ isDown: true, news });
  }

  #lift(): Drag | undefined {
    const drag = this.#drag;
    this.#drag = undefined;
    this.state.setState({ isDown: false });
    return drag;
  }

  #bounds(): [Point, Point] {
    const { x, y } = this.state.getState().corner;
    const { width, height } = this.#scene ? worldSize(this.#scene) : { width: 0, height: 0 };
    return [
      { x: x - REACH, y: y - REACH },
      { x: x + width + REACH, y: y + height + REACH },
    ];
  }

  #middle(): Point {
    const [least, most] = this.#bounds();
    return tileAt({ x: (least.x + most.x) / 2, y: (least.y + most.y) / 2 });
  }

  #goTo(tile: Point): void {
    this.#tile = tile;
    this.state.setState({ cursor: tile });
    this.#queue.replace("tell", () => this.#tell(tile, ""));
  }

  async #tell(tile: Point, preface: string): Promise<void> {
    const { source, seed } = this.#playground.store.getState();
    const at = { x: tile.x - this.#corner.x, y: tile.y - this.#corner.y };
    const what = await this.#playground.actions.ask("tile", source, seed, at.x, at.y);
    if (what) this.state.setState({ news: `${preface}${tileName(at)}: ${what}.` });
  }

  /** A stroke is only shown until it ends, and then reaches the source as one edit. */
  #begin(from: Point): Drag {
    const { brush, variants, boxed } = this.state.getState();
    const id = brush?.id ?? "";
    const style = { brush: id, variant: variants[id] ?? 0, boxed: boxed && !!brush?.spreads };
    const path = [tileAt(from)];
    const reach = (to: Point) => {
      const isNew = !isSame(path.at(-1), tileAt(to));
      if (isNew) path.push(tileAt(to));
      return isNew;
    };
    const stroke = (): Stroke => {
      const { x, y } = this.#corner;
      return { ...style, path: path.map((tile) => [tile.x - x, tile.y - y]) };
    };
    return {
      move: (to) => {
        this.hover(this.#drag ? undefined : to);
        if (!reach(to) && path.length > 1) return;
        this.#queue.replace("preview", async () => {
          const picture = await this.#ask(stroke());
          if (typeof picture !== "string") this.#show(picture, this.#cornerAfter(picture));
        });
      },
      drop: (at) => {
        reach(at);
        this.#queue.add(() => this.#commit(stroke(), tileAt(at)));
      },
      cancel: () => {
        this.state.setState({ news: "The stroke is cancelled." });
        this.#refresh();
      },
    };
  }

  async #commit(stroke: Stroke, end: Point): Promise<void> {
    const { store } = this.#playground;
    const { source } = store.getState();
    const picture = await this.#ask(stroke);
    if (typeof picture === "string" || store.getState().source !== source) {
      const reason = typeof picture === "string" ? picture : "the source changed under the stroke";
      this.state.setState({ news: sentence(reason) });
      return this.#refresh();
    }
    const wasGenerated = this.#isGenerated;
    this.#history.add(picture.level);
    this.#settle(picture, this.#cornerAfter(picture));
    this.#editor.write(picture.painted.source);
    if (wasGenerated && !this.#isGenerated) this.state.setState({ news: WRITTEN_OUT });
    else if (this.state.getState().cursor) await this.#tell(end, "Painted. ");
    else this.state.setState({ news: undefined });
  }

  #refresh(): void {
    this.#queue.replace("refresh", async () => {
      const picture = await this.#ask(undefined);
      if (typeof picture === "string") this.state.setState({ trouble: sentence(picture) });
      else this.#settle(picture, this.#corners.get(picture.key) ?? this.#corner);
    });
  }

  async #ask(stroke: Stroke | undefined): Promise<Picture | string> {
    const { source, seed } = this.#playground.store.getState();
    const picture = await this.#playground.actions.ask("picture", source, seed, stroke);
    return picture ?? "the engine could not draw this level";
  }

  #cornerAfter({ painted }: Picture): Point {
    return { x: this.#corner.x + painted.corner[0], y: this.#corner.y + painted.corner[1] };
  }

  /** Shows a level that is the source's own. */
  #settle(picture: Picture, corner: Point): void {
    this.#history.notice(picture.level);
    this.#corner = corner;
    this.#corners.set(picture.key, corner);
    this.#isGenerated = picture.sketch.generated;
    this.#show(picture, corner);
  }

  #show({ backdrop, shapes, sketch, palette }: Picture, corner: Point): void {
    const scene = { backdrop, shapes, corner };
    this.#scene = scene;
    for (const listener of this.#listeners) listener(scene);
    this.state.setState(({ brush }) => ({
      sketch,
      corner,
      palette,
      brush: palette.find(({ id }) => id === brush?.id) ?? palette[0],
      trouble: undefined,
    }));
  }
}
