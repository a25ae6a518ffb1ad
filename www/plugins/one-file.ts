/** Makes `skulk.html`: the page's script, styles, Workers and wasm, packed into the page itself. */

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { type InlineConfig, mergeConfig, type Plugin } from "vite";
import { bundle, classicScript, type Output } from "./bundle.ts";

const TYPES: Record<string, string> = {
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
};

/** One script and one style sheet, which find every other file through `src/app/unpack.ts`. */
const UNSPLIT: InlineConfig = {
  publicDir: false,
  define: { "import.meta.env.SKULK_ONE_FILE": "true" },
  // With nothing to download, the page may as well start on the full engine.
  resolve: {
    alias: [
      { find: /lean_bg\.wasm/, replacement: "engine_bg.wasm" },
      { find: /worker-lean\.ts/, replacement: "worker-full.ts" },
    ],
  },
  experimental: {
    renderBuiltUrl: (file, { hostType }) =>
      hostType === "js" ? { runtime: `self.skulkFiles[${JSON.stringify(file)}]` } : undefined,
  },
  build: {
    cssCodeSplit: false,
    modulePreload: false,
    chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
    rolldownOptions: { output: { codeSplitting: false } },
  },
};

/** `page` is how the page itself is built, without the plugins that add other files to the site. */
export function oneFile(page: () => InlineConfig): Plugin {
  let root = "";
  return {
    name: "skulk-one-file",
    apply: "build",
    enforce: "post",
    configResolved(config) {
      root = config.root;
    },
    async generateBundle(_, site) {
      const index = site["index.html"];
      if (!index) return this.error("there is no index.html to make skulk.html from");
      const [files, unpack] = await Promise.all([
        bundle(mergeConfig(page(), { ...UNSPLIT, root })),
        classicScript(root, `${root}/src/app/unpack.ts`),
      ]);
      const icon = readFileSync(`${root}/public/icon.svg`).toString("base64");
      const isStyle = ({ fileName }: Output) => fileName.endsWith(".css");
      const styles = files.filter(isStyle).map((file) => `<style>${contentOf(file)}</style>`);
      const script = files.find((file) => file.type === "chunk");
      if (!script) return this.error("the page has no script to put in skulk.html");
      const needed = files.filter(({ fileName }) => script.code.includes(fileName));
      const packs = [script, ...needed].map(pack);

      const source = String(contentOf(index))
        .replace(/\s*<script\b.*?<\/script>|\s*<link rel="(?!icon)[^>]*>/gs, "")
        .replaceAll("./icon.svg", `data:image/svg+xml;base64,${icon}`)
        .replace("</head>", () => `${styles.join("")}</head>`)
        .replace("</body>", () => `${packs.join("\n")}\n<script>${unpack}</script></body>`);
      this.emitFile({ type: "asset", fileName: "skulk.html", source });
    },
  };
}

function contentOf(file: Output): Buffer {
  return Buffer.from(file.type === "chunk" ? file.code : file.source);
}

/** Base64 has nothing in it that could end the element early. */
function pack(file: Output): string {
  const type = TYPES[extname(file.fileName)];
  if (!type) throw new Error(`skulk.html does not know the type of ${file.fileName}`);
  const isEntry = file.type === "chunk" && file.isEntry;
  const about = `data-name="${file.fileName}" data-type="${type}"${isEntry ? " data-entry" : ""}`;
  const packed = gzipSync(contentOf(file)).toString("base64");
  return `<script type="application/gzip" ${about}>${packed}</script>`;
}
