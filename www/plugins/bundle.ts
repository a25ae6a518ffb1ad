import { build, type InlineConfig, mergeConfig, type Rolldown } from "vite";

export type Output = Rolldown.OutputChunk | Rolldown.OutputAsset;

/** Runs a build of its own, and gives its files without writing them. */
export async function bundle(config: InlineConfig): Promise<Output[]> {
  const quiet: InlineConfig = { configFile: false, logLevel: "warn", build: { write: false } };
  const results = [await build(mergeConfig(config, quiet))].flat();
  return results.flatMap((result) => ("output" in result ? result.output : []));
}

/** One module and all that it imports, as a classic script that leaves no global. */
export async function classicScript(root: string, entry: string): Promise<string> {
  const [script] = await bundle({
    root,
    publicDir: false,
    build: {
      target: "es2022",
      modulePreload: false,
      rolldownOptions: { input: entry, output: { format: "iife" } },
    },
  });
  if (script?.type !== "chunk") throw new Error(`${entry} gave no script`);
  // The page that loads it may be in any encoding, and a classic script is read in the page's.
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return script.code.replace(/[\u0080-\uffff]/g, escaped);
}
