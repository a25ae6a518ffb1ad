/** Someone else's site, on another origin, whose pages embed the playground. */

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Locator, Page } from "@playwright/test";
import { test as base, expect, Skulk } from "./skulk.ts";

export const inline = (source: string, attributes = "") =>
  `<skulk-playground ${attributes}><script type="text/skulk">\n${source}</script></skulk-playground>`;

export class Host {
  readonly #page: Page;
  readonly #site: string;
  readonly #url: string;
  /** By path. Anything else is a 404. */
  readonly files: Map<string, string | Buffer>;

  constructor(page: Page, site: string, url: string, files: Map<string, string | Buffer>) {
    this.#page = page;
    this.#site = site;
    this.#url = url;
    this.files = files;
  }

  /** Opens a page with this body, which by default loads embed.js. */
  async show(body: string, head = `<script async src="${this.#site}embed.js"></script>`) {
    const start = '<!doctype html><html lang="en"><meta charset="utf-8"><title>A lesson</title>';
    this.files.set("/lesson.html", `${start}${head}<body>${body}`);
    await this.#page.goto(`${this.#url}/lesson.html`);
  }

  element(index = 0): Locator {
    return this.#page.locator("skulk-playground").nth(index);
  }

  /** What is inside an element, or inside the page's first frame. */
  embed(element?: Locator): Skulk {
    return new Skulk(this.#page, (element ?? this.#page).locator("iframe").first().contentFrame());
  }
}

export async function serveHost(files: Map<string, string | Buffer>) {
  const server = createServer(({ url = "" }, response) => {
    const type = /\.html($|\?)/.test(url) ? "text/html" : "application/octet-stream";
    response.writeHead(files.has(url) ? 200 : 404, { "content-type": type });
    response.end(files.get(url));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  // By name, so that it is another site too, and its frames are in another process.
  const url = `http://localhost:${(server.address() as AddressInfo).port}`;
  return { url, close: () => server.close() };
}

export const test = base.extend<{ host: Host }>({
  host: async ({ page, site }, use) => {
    const files = new Map<string, string | Buffer>();
    const server = await serveHost(files);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`threw ${error.message}`));
    await use(new Host(page, site, server.url, files));
    server.close();
    expect(faults).toEqual([]);
  },
});
