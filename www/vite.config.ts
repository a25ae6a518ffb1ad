import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { miniquadEnv } from "./src/features/world/miniquad-plugin.ts";

export default defineConfig({
  base: "./", // works under any sub-path
  plugins: [react(), miniquadEnv()],
  // A classic Worker: module Workers fail from file://.
  worker: { format: "iife" },
  build: { target: "es2022", chunkSizeWarningLimit: 800 },
});
