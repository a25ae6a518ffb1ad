import { defineConfig, mergeConfig, type UserConfig } from "vite";
import { embedScript } from "./plugins/embed-script.ts";
import { gradePage } from "./plugins/grade-page.ts";
import { oneFile } from "./plugins/one-file.ts";
import { publishedAddress, VERSION } from "./plugins/release.ts";
import { frontCard } from "./site/card.ts";
import { sitePages } from "./site/plugin.ts";
import { miniquadEnv } from "./src/features/canvas/miniquad-plugin.ts";

/** The playground's page. It is built twice: for the site, and to be packed into skulk.html. */
const page = (): UserConfig => ({
  base: "./", // works under any sub-path
  plugins: [miniquadEnv()],
  define: {
    "import.meta.env.SKULK_VERSION": JSON.stringify(VERSION),
    "import.meta.env.SKULK_SITE": JSON.stringify(publishedAddress()),
  },
  // The code is React's, and checked against its types. Preact runs it in 60 KB less, gzipped.
  resolve: { alias: { "react-dom": "preact/compat", react: "preact/compat" } },
  // A classic Worker: module Workers fail from file://.
  worker: { format: "iife" },
  build: {
    target: "es2022",
    chunkSizeWarningLimit: 800,
    rolldownOptions: {
      // The panes library has a directive for server rendering, and probes for a React feature.
      onLog(level, log, print) {
        if (!log.id?.includes("react-resizable-panels")) print(level, log);
      },
    },
  },
});

/** What the site has beside that page. */
const extras = [sitePages(), frontCard(), embedScript(), gradePage(), oneFile(page)];

export default defineConfig(mergeConfig(page(), { plugins: extras }));
