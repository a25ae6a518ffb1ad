/** Made by `miniquad-plugin.ts`. */
declare module "env" {
  /**
   * Runs miniquad's gl.js with these in place of its globals, and binds it to the instance. All
   * instances share their imports, so call the result before each use of this one.
   */
  export function evaluateGlJs(
    window: object,
    document: object,
    alert: (message: string) => void,
    wasm: { memory: WebAssembly.Memory },
    /** What the viewer's `lettering.rs` calls. */
    printText: (...numbers: [number, number, number, number, number, number, number]) => boolean,
  ): () => void;
}
