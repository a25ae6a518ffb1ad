import { evaluateGlJs } from "env";
import init, * as bindings from "../../../pkg/viewer.js";
import type { Camera, Size } from "./camera.ts";
import type { Scene, Theme } from "./scene.ts";

export interface Frame {
  scene: Scene;
  camera: Camera;
  theme: Theme;
  /** In device pixels. */
  size: Size;
  /** Device pixels to a CSS pixel. */
  density: number;
}

export type Draw = (frame: Frame) => void;

const ignore = () => {};
let loading: Promise<unknown> | undefined;
let isInstanceUsed = false;

/**
 * Binds the wasm module to a context. The module serves one at a time, so this ends any earlier
 * viewer. Resolves to nothing if `signal` aborts while the module loads.
 */
export async function openViewer(
  gl: WebGLRenderingContext,
  signal: AbortSignal,
): Promise<Draw | undefined> {
  loading ??= init();
  await loading;
  if (signal.aborted || gl.isContextLost()) return;
  // macroquad cannot rebuild its GL objects, so a new context needs a new instance.
  if (isInstanceUsed) bindings.__wbg_reset_state();
  isInstanceUsed = true;
  const wasm = await init();

  // gl.js grabs the focus, the wheel, Tab and every paste, and draws without end. So it sees
  // only these stand-ins.
  const deaf = { addEventListener: ignore };
  const surface = { ...deaf, clientWidth: 1, clientHeight: 1, getContext: () => gl, focus: ignore };
  evaluateGlJs(
    { ...deaf, requestAnimationFrame: ignore, cancelAnimationFrame: ignore },
    { ...deaf, querySelector: () => surface, hasFocus: () => true },
    (message) => {
      throw new Error(message);
    },
    wasm,
  );
  bindings.start();

  let shown: Scene | undefined;
  return ({ scene, camera, theme, size, density }) => {
    // Resizing clears the canvas, so it happens only here, just before drawing.
    if (gl.canvas.width !== size.width) gl.canvas.width = size.width;
    if (gl.canvas.height !== size.height) gl.canvas.height = size.height;
    wasm.resize(size.width, size.height);
    if (scene.backdrop !== shown?.backdrop) bindings.setBackdrop(scene.backdrop);
    if (scene.shapes !== shown?.shapes) bindings.setShapes(scene.shapes);
    shown = scene;
    bindings.setView(camera.origin.x, camera.origin.y, camera.scale, density, theme === "dark");
    wasm.frame();
  };
}
