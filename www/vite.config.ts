import { defineConfig } from "vite";
import { sitePages } from "./site/plugin.ts";
import { miniquadEnv } from "./src/features/world/miniquad-plugin.ts";

export default defineConfig({
  base: "./", // works under any sub-path
  plugins: [miniquadEnv(), sitePages()],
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
