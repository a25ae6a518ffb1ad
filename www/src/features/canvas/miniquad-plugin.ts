import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Plugin } from "vite";

const MODULE_ID = "\0env";

/**
 * miniquad imports from "env", which wasm-bindgen turns into `import ... from "env"`. This plugin
 * is that module, made from miniquad's own gl.js. `env.d.ts` declares it.
 */
export function miniquadEnv(): Plugin {
  let root = "";
  return {
    name: "miniquad-env",
    configResolved(config) {
      root = config.root;
    },
    resolveId: (id) => (id === "env" ? MODULE_ID : null),
    load(id) {
      if (id !== MODULE_ID) return null;
      const wasm = resolve(root, "pkg/viewer_bg.wasm");
      this.addWatchFile(wasm);
      return envModule(readGlJs(root), importsFromEnv(wasm));
    },
  };
}

/** The gl.js of the very miniquad that Cargo resolved. */
function readGlJs(cwd: string): string {
  const args = ["metadata", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"];
  const json = execFileSync("cargo", args, { cwd, encoding: "utf8", maxBuffer: 1 << 26 });
  const { packages }: { packages: { name: string; manifest_path: string }[] } = JSON.parse(json);
  const miniquad = packages.find(({ name }) => name === "miniquad");
  if (!miniquad) throw new Error("miniquad is not among the workspace's dependencies");
  return readFileSync(resolve(dirname(miniquad.manifest_path), "js/gl.js"), "utf8");
}

function importsFromEnv(file: string): Set<string> {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(file)));
  return new Set(imports.filter(({ module }) => module === "env").map(({ name }) => name));
}

/** Each export forwards to the current evaluation of gl.js, whose globals have become locals. */
function envModule(glJs: string, names: Set<string>): string {
  const forward = (name: string) => `export const ${name} = (...a) => current.${name}(...a);`;
  return `
    let current;
    export function evaluateGlJs(window, document, alert, wasm, printText) {
      ${glJs}
      wasm_exports = wasm;
      wasm_memory = wasm.memory;
      importObject.env.printText = printText;
      return () => { current = importObject.env; };
    }
    ${[...new Set([...names, "printText"])].map(forward).join("\n")}`;
}
