/** A stock Firefox, which Playwright cannot drive, by way of WebDriver BiDi. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type Frame, launch, type Page } from "puppeteer-core";
import { test as base, expect } from "./skulk.ts";

/** `cargo xtask` sets FIREFOX. Without it, look on PATH. */
function findFirefox(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ["firefox-esr", "firefox"].flatMap((name) => folders.map((it) => join(it, name)));
  const path = process.env.FIREFOX || paths.find((path) => existsSync(path));
  if (!path) throw new Error("Firefox is not on PATH: set FIREFOX to its path");
  return path;
}

/** The playground in a tab or a frame, by roles and names. */
export class View {
  readonly #page: Page;
  readonly #root: Page | Frame;

  constructor(page: Page, root: Page | Frame = page) {
    this.#page = page;
    this.#root = root;
  }

  async named(role: string, name: string) {
    const selector = `::-p-aria([name="${name}"][role="${role}"])`;
    const element = await this.#root.waitForSelector(selector, { visible: true });
    if (!element) throw new Error(`there is no ${role} called ${name}`);
    return element;
  }

  /** Replaces the whole source, key by key. */
  async type(source: string): Promise<void> {
    const { keyboard } = this.#page;
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await (await this.named("textbox", "Domain")).click();
    await keyboard.down(modifier);
    await keyboard.press("a");
    await keyboard.up(modifier);
    await keyboard.type(source);
  }

  async expectPlan(text: string): Promise<void> {
    const plan = async () => (await this.named("list", "Plan")).evaluate((it) => it.textContent);
    await expect(async () => expect(await plan()).toContain(text)).toPass({ timeout: 45_000 });
  }

  /** A canvas that nothing is drawn on has one colour, or a few where controls lie over it. */
  async expectWorld(): Promise<void> {
    const world = await this.named("image", "World");
    await this.#root.waitForFunction((it) => it.hasAttribute("data-drawn"), {}, world);
    const colours = async () =>
      this.#page.evaluate(
        async (png) => {
          const image = await createImageBitmap(await (await fetch(png)).blob());
          const context = new OffscreenCanvas(100, 100).getContext("2d");
          // The middle of the picture, which the controls leave free.
          const { width, height } = image;
          context?.drawImage(image, width / 4, height / 4, width / 2, height / 2, 0, 0, 100, 100);
          return new Set(new Uint32Array(context?.getImageData(0, 0, 100, 100).data.buffer ?? []))
            .size;
        },
        `data:image/png;base64,${await world.screenshot({ encoding: "base64" })}`,
      );
    await expect.poll(colours).toBeGreaterThan(10);
  }
}

export const test = base.extend<{ firefox: Browser }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  firefox: async ({}, use) => {
    // With no screen, Linux has WebGL only through Mesa's own renderer.
    const mesa = {
      MOZ_WEBGL_FORCE_EGL: "1",
      EGL_PLATFORM: "surfaceless",
      LIBGL_ALWAYS_SOFTWARE: "1",
    };
    const browser = await launch({
      browser: "firefox",
      executablePath: findFirefox(),
      env: { ...process.env, ...(process.platform === "linux" && mesa) },
      // With less motion the page opens paused, so that a plan stays to be read.
      extraPrefsFirefox: { "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 },
      defaultViewport: { width: 1280, height: 800 },
      timeout: 120_000,
    });
    await use(browser);
    await browser.close();
  },
});
