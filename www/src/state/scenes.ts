import type { Update } from "../engine/protocol.ts";

interface Scene {
  backdrop: Float32Array;
  shapes: Float32Array;
}

/** Carries scenes from the engine to the canvas, past React: they come 30 times a second. */
export class Scenes {
  #latest: Scene = { backdrop: new Float32Array(), shapes: new Float32Array() };
  readonly #listeners = new Set<(scene: Scene) => void>();

  subscribe(listener: (scene: Scene) => void): () => void {
    this.#listeners.add(listener);
    listener(this.#latest);
    return () => this.#listeners.delete(listener);
  }

  publish({ backdrop, shapes }: NonNullable<Update["scene"]>): void {
    this.#latest = { backdrop: backdrop ?? this.#latest.backdrop, shapes };
    for (const listener of this.#listeners) listener(this.#latest);
  }
}
