import type { Update } from "../engine/protocol.ts";

/** A picture of the world, as `skulk-scene` encodes it. */
export interface Scene {
  /** The same array for as long as it is unchanged. */
  backdrop: Float32Array;
  shapes: Float32Array;
  /** For a level that is being painted: where its top left tile has got to. */
  corner?: { x: number; y: number };
  /** The agent for the camera to follow. `picks` counts how often a person has asked for that. */
  followed?: { x: number; y: number; picks: number };
  /** How long, in ms, what has moved should take to get here from the last scene. */
  glide?: number;
}

/** For how long after a key press the person counts as typing, in ms. */
const TYPING = 400;
/** While someone types, the canvas rests this many times as long as it took to draw. */
const REST = 3;
/** The longest that a key or a rest holds a scene back, in ms. */
const MAX_KEY_HOLD = 60;
const MAX_REST = 200;
/** In ms. Scenes that come faster are smooth as they are, and slower ones are single steps. */
const SHORTEST_GLIDE = 25;
const LONGEST_GLIDE = 250;

/**
 * Carries scenes from the engine to the canvas, past React: they come 30 times a second.
 *
 * Without a GPU, drawing takes most of the main thread, so it gives way to typing. The waits are
 * in proportion to what a frame costs, and with a GPU they are too short to drop one.
 */
export class SceneStream {
  #latest: Scene = { backdrop: new Float32Array(), shapes: new Float32Array() };
  readonly #listeners = new Set<(scene: Scene) => void>();
  #frame = { endedAt: 0, cost: 0 };
  #typedAt = Number.NEGATIVE_INFINITY;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isTiming = false;
  #deliveredAt = Number.NEGATIVE_INFINITY;

  subscribe(listener: (scene: Scene) => void): () => void {
    this.#listeners.add(listener);
    listener(this.#latest);
    return () => this.#listeners.delete(listener);
  }

  /** `follow` is where the selected agent is, if a camera should follow one that a person picks. */
  publish(scene: NonNullable<Update["scene"]>, follow?: [number, number], isPicked = false): void {
    const { backdrop = this.#latest.backdrop, shapes } = scene;
    const picks = (this.#latest.followed?.picks ?? 0) + Number(isPicked);
    this.#latest = { backdrop, shapes, followed: follow && { x: follow[0], y: follow[1], picks } };
    this.#deliver();
  }

  giveWayToTyping(): void {
    this.#typedAt = performance.now();
  }

  #deliver(): void {
    clearTimeout(this.#timer);
    const wait = this.#wait();
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#deliver(), wait);
      return;
    }
    this.#timeNextFrame();
    const scene = { ...this.#latest, glide: this.#glide() };
    this.#deliveredAt = performance.now();
    for (const listener of this.#listeners) listener(scene);
  }

  /** The next scene should take as long as this one did. Frames between them must come cheap. */
  #glide(): number {
    const now = performance.now();
    const gap = now - this.#deliveredAt;
    const isAffordable = now - this.#typedAt > TYPING && REST * this.#frame.cost < gap;
    return isAffordable && gap >= SHORTEST_GLIDE && gap <= LONGEST_GLIDE ? gap : 0;
  }

  #wait(): number {
    const now = performance.now();
    if (now - this.#typedAt > TYPING) return 0;
    const { endedAt, cost } = this.#frame;
    const rested = endedAt + Math.min(REST * cost, MAX_REST);
    return Math.max(rested, this.#typedAt + Math.min(REST * cost, MAX_KEY_HOLD)) - now;
  }

  #timeNextFrame(): void {
    if (this.#isTiming) return;
    this.#isTiming = true;
    requestAnimationFrame(() => {
      const start = performance.now();
      // A task queued from an animation frame runs once that frame has been rendered.
      setTimeout(() => {
        const endedAt = performance.now();
        this.#frame = { endedAt, cost: endedAt - start };
        this.#isTiming = false;
      });
    });
  }
}
