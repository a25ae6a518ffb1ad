/** Made by `miniquad-plugin.ts`. */
declare module "env" {
  /** Runs miniquad's gl.js with these in place of its globals, and binds it to the instance. */
  export function evaluateGlJs(
    window: object,
    document: object,
    alert: (message: string) => void,
    wasm: { memory: WebAssembly.Memory },
  ): void;
}
