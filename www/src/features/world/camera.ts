export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** CSS pixels left around a fitted world. */
const MARGIN = 14;
/** In CSS pixels to a tile: the most that fitting gives, and the most that zooming does. */
const LARGEST_FIT = 64;
const LARGEST_SCALE = 200;
/** The farthest view, as a share of the fitted scale. */
const SMALLEST_SHARE = 0.5;

/** Which part of a world a viewport shows. It keeps the world fitted until a person moves it. */
export class Camera {
  #world: Size = { width: 0, height: 0 };
  #viewport: Size = { width: 0, height: 0 };
  #moved: { centre: Point; scale: number } | undefined;

  get isFitted(): boolean {
    return !this.#moved;
  }

  /** CSS pixels to a tile. */
  get scale(): number {
    return this.#moved?.scale ?? this.#fittedScale;
  }

  /** Where the world's origin is in the viewport. */
  get origin(): Point {
    const { x, y } = this.#centre;
    const { width, height } = this.#viewport;
    return { x: width / 2 - x * this.scale, y: height / 2 - y * this.scale };
  }

  /** A world of another size is another level, so it is fitted afresh. */
  setWorld(world: Size): void {
    if (world.width !== this.#world.width || world.height !== this.#world.height) this.fit();
    this.#world = world;
  }

  setViewport(viewport: Size): void {
    this.#viewport = viewport;
  }

  toTiles({ x, y }: Point): Point {
    const { origin, scale } = this;
    return { x: (x - origin.x) / scale, y: (y - origin.y) / scale };
  }

  fit(): void {
    this.#moved = undefined;
  }

  /** Drags the world by this many CSS pixels. */
  pan({ x, y }: Point): void {
    const { scale } = this;
    this.#moveTo({ x: this.#centre.x - x / scale, y: this.#centre.y - y / scale }, scale);
  }

  /** Keeps what is under `anchor`, by default the middle of the viewport, where it is. */
  zoom(factor: number, anchor?: Point): void {
    const scale = clamp(this.scale * factor, this.#fittedScale * SMALLEST_SHARE, LARGEST_SCALE);
    const centre = this.#centre;
    const held = anchor ? this.toTiles(anchor) : centre;
    const kept = this.scale / scale;
    const towards = (from: number, to: number) => from + (to - from) * kept;
    this.#moveTo({ x: towards(held.x, centre.x), y: towards(held.y, centre.y) }, scale);
  }

  /** The centre stays over the world, so the world cannot be lost. */
  #moveTo({ x, y }: Point, scale: number): void {
    const centre = { x: clamp(x, 0, this.#world.width), y: clamp(y, 0, this.#world.height) };
    this.#moved = { centre, scale };
  }

  get #centre(): Point {
    return this.#moved?.centre ?? { x: this.#world.width / 2, y: this.#world.height / 2 };
  }

  get #fittedScale(): number {
    const along = (side: keyof Size) =>
      Math.max(this.#viewport[side] - 2 * MARGIN, 1) / this.#world[side];
    return Math.min(along("width"), along("height"), LARGEST_FIT);
  }
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
