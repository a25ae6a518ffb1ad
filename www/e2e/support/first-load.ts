/** What a first visit fetches, and how much that weighs. */

import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, type Skulk } from "./skulk.ts";

/** The most that the first load may weigh, gzipped. A KB is 1,000 bytes. */
export const FIRST_LOAD_KB = 800;

export const FULL_ENGINE = "**/engine_bg*.wasm";

export interface Fetched {
  /** Without its hash. */
  name: string;
  raw: number;
  gzipped: number;
}

/** Keeps the full engine from arriving until the result is called. */
export function holdFullEngine(page: Page): Promise<() => void> {
  return hold(page, FULL_ENGINE);
}

export async function hold(page: Page, files: string): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.context().route(files, (route) => released.then(() => route.continue()));
  return release;
}

/** Opens the page. Gives the files of its first screen, and those that follow in the background. */
export async function weighVisit(skulk: Skulk): Promise<{ first: Fetched[]; later: Fetched[] }> {
  const { page } = skulk;
  const urls = new Set<string>();
  page.context().on("request", (request) => urls.add(request.url()));
  // Held back until the rest is in, which shows that the first screen does without it.
  const release = await holdFullEngine(page);
  const asked = page.waitForRequest(FULL_ENGINE);
  await skulk.open();
  await expect(skulk.world).toHaveAttribute("data-drawn");
  await expect(skulk.domain).toBeVisible();
  await expect(page.getByRole("treeitem").last()).toBeVisible();
  const held = (await asked).url();
  const first = [...urls].filter((url) => url !== held);
  release();
  await expect(page.locator(".verdict-gutter .verdict").first()).toBeVisible();
  const later = [...urls].filter((url) => !first.includes(url));
  return { first: await weigh(page, first), later: await weigh(page, later) };
}

export function total(files: Fetched[], part: "raw" | "gzipped"): number {
  return files.reduce((sum, file) => sum + file[part], 0);
}

/** The heaviest first. */
async function weigh(page: Page, urls: string[]): Promise<Fetched[]> {
  const files = await Promise.all(
    urls.map(async (url) => {
      const body = await (await page.request.get(url)).body();
      const name = url.slice(url.lastIndexOf("/") + 1).replace(/-[\w-]{8}\./, ".") || "index.html";
      return { name, raw: body.length, gzipped: gzipSync(body).length };
    }),
  );
  return files.sort((a, b) => b.gzipped - a.gzipped);
}
