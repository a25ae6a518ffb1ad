import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/support/chromium.ts";

/**
 * Chromium's address bar is itself two web pages, which it loads for each test's window. That
 * takes nearly as long as loading the playground.
 */
const ADDRESS_BAR = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];
/** Chromium heeds only the last `--disable-features`, so ours must repeat Playwright's own. */
const OFF_IN_PLAYWRIGHT = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
];

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  // Generous, as no test is about speed and the machine may be busy.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    // The page opens paused, so that a test decides when time passes.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        `--disable-features=${[...ADDRESS_BAR, ...OFF_IN_PLAYWRIGHT].join(",")}`,
      ],
    },
  },
});
