import { defineConfig } from "@playwright/test";
import base from "../playwright.config.ts";

/** The tools drive the page as the tests do, but alone on the machine. */
export default defineConfig(base, {
  testDir: ".",
  testMatch: "*.tool.ts",
  outputDir: "../test-results",
  workers: 1,
  reporter: "dot",
});
