import type { Point, Size } from "./camera.ts";

/** A picture of the world, as `skulk-scene` encodes it. */
export interface Scene {
  /** The same array for as long as it is unchanged. */
  backdrop: Float32Array;
  shapes: Float32Array;
  /** For a level that is being painted: where its top left tile has got to. */
  corner?: Point;
  /** The agent for the camera to follow. `picks` counts how often a person has asked for that. */
  quarry?: Point & { picks: number };
}

export interface SceneFeed {
  /** Calls the listener at once with the latest scene. Returns a function that unsubscribes. */
  subscribe(listener: (scene: Scene) => void): () => void;
}

export type Theme = "light" | "dark";

/** In tiles. */
export function worldSize({ backdrop }: Scene): Size {
  return { width: backdrop[0] ?? 0, height: backdrop[1] ?? 0 };
}
