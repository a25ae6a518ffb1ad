import { evaluateGlJs } from "env";
import init, * as bindings from "../../../pkg/viewer.js";
import type { Camera, Size } from "./camera.ts";
import { Lettering } from "./lettering.ts";
import type { Scene, Theme } from "./scene.ts";

export interface Frame {
  scene: Scene;
  camera: Camera;
  theme: Theme;
  /** In device pixels. */
  size: Size;
  /** Device pixels to a CSS pixel. */
  density: number;
  /** The share of their way from the last scene that movers have still to go. */
  lag: number;
}

/** Says whether the scene needs another frame. */
export type Draw = (frame: Frame) => boolean;

/** Of those that gl.js asks for, the ones that a frame calls on. */
const NEEDED_EXTENSIONS = ["OES_vertex_array_object", "ANGLE_instanced_arrays"];

const ignore = () => {};
let loading: Promise<unknown> | undefined;
let isInstanceUsed = false;

/**
 * Binds an instance of the wasm module to a context. Resolves to nothing if `signal` aborts while
 * the module loads.
 */
export async function openViewer(
  gl: WebGLRenderingContext,
  fontFamily: string,
  signal: AbortSignal,
): Promise<Draw | undefined> {
  loading ??= init().catch(() => {
    loading = undefined;
    throw new Error("its code could not be fetched");
  });
  await loading;
  if (signal.aborted || gl.isContextLost()) return;
  const missing = NEEDED_EXTENSIONS.find((name) => !gl.getExtension(name));
  if (missing) throw new Error(`this browser’s WebGL lacks ${missing}`);
  // macroquad cannot rebuild its GL objects, so a new context needs a new instance.
  if (isInstanceUsed) bindings.__wbg_reset_state();
  isInstanceUsed = true;
  // The bindings know only the newest instance, so each viewer calls its own exports.
  const wasm = await init();

  const lettering = new Lettering(gl, fontFamily);
  const numbersAt = (at: number, length: number) =>
    new Float32Array(wasm.memory.buffer, at >>> 0, length);

  // gl.js grabs the focus, the wheel, Tab and every paste, and draws without end. So it sees
  // only these stand-ins.
  const deaf = { addEventListener: ignore };
  const surface = { ...deaf, clientWidth: 1, clientHeight: 1, getContext: () => gl, focus: ignore };
  const makeCurrent = evaluateGlJs(
    { ...deaf, requestAnimationFrame: ignore, cancelAnimationFrame: ignore },
    { ...deaf, querySelector: () => surface, hasFocus: () => true },
    // gl.js carries on after an alert, most of which are about what the viewer never uses.
    (message) => console.warn(message),
    wasm,
    (textAt, length, size, leastSize, width, rgb, stampAt) => {
      const text = String.fromCodePoint(...numbersAt(textAt, length));
      const stamp = lettering.stamp({ text, size, leastSize, width, rgb });
      if (stamp) numbersAt(stampAt, stamp.length).set(stamp);
      return stamp !== undefined;
    },
  );
  makeCurrent();
  wasm.start();

  /** Copies numbers into memory that the module will own, and gives their place and length. */
  function handOver(numbers: Float32Array): [number, number] {
    const at = wasm.__wbindgen_malloc(numbers.byteLength, numbers.BYTES_PER_ELEMENT) >>> 0;
    numbersAt(at, numbers.length).set(numbers);
    return [at, numbers.length];
  }

  let shown: Scene | undefined;
  let hasMovers = false;
  let lacksText = false;
  return ({ scene, camera, theme, size, density, lag }) => {
    // Resizing clears the canvas, so it happens only here, just before drawing.
    if (gl.canvas.width !== size.width) gl.canvas.width = size.width;
    if (gl.canvas.height !== size.height) gl.canvas.height = size.height;
    makeCurrent();
    wasm.resize(size.width, size.height);
    if (scene.shapes !== shown?.shapes) hasMovers = !!wasm.setShapes(...handOver(scene.shapes));
    wasm.setLag(lag);
    wasm.setView(camera.origin.x, camera.origin.y, camera.scale, density, Number(theme === "dark"));
    let again: ReturnType<Lettering["endFrame"]>;
    do {
      // The viewer keeps the backdrop as it drew it, with any text that was missing then.
      if (scene.backdrop !== shown?.backdrop || lacksText)
        wasm.setBackdrop(...handOver(scene.backdrop));
      wasm.frame();
      again = lettering.endFrame();
      lacksText = again !== undefined;
    } while (again === "now");
    shown = scene;
    return lacksText || (hasMovers && lag > 0);
  };
}
