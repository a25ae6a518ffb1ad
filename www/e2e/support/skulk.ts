/** The page as a test sees it: by roles and names, and through the keyboard. */

import { test as base, expect, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { serveSite } from "./server.ts";

export { expect };

export class Skulk {
  readonly page: Page;
  /** The page, or the frame that the playground is in. */
  readonly root: Page | FrameLocator;
  readonly domain: Locator;
  readonly world: Locator;
  readonly plan: Locator;
  readonly steps: Locator;
  readonly runningStep: Locator;
  readonly problems: Locator;
  readonly timeline: Locator;
  /** The button that opens the gallery. */
  readonly gallery: Locator;
  /** The name of the open example or draft. */
  readonly title: Locator;
  readonly agent: Locator;
  readonly outcome: Locator;

  constructor(page: Page, root: Page | FrameLocator = page) {
    const named = (role: Parameters<Page["getByRole"]>[0], name: string) =>
      root.getByRole(role, { name, exact: true });
    this.page = page;
    this.root = root;
    this.domain = named("textbox", "Domain");
    this.world = named("img", "World");
    this.plan = named("list", "Plan");
    this.steps = this.plan.locator("li code");
    this.runningStep = this.plan.locator('li[aria-current="step"] code');
    this.problems = named("list", "Problems");
    this.timeline = named("slider", "Timeline");
    this.gallery = root.getByRole("button", { name: /^Gallery: / });
    this.title = this.gallery.locator("b");
    this.agent = named("combobox", "Agent");
    this.outcome = named("status", "Outcome");
  }

  button(name: string): Locator {
    return this.root.getByRole("button", { name, exact: true });
  }

  fact(name: string): Locator {
    const header = this.root.getByRole("rowheader", { name: new RegExp(`^${name}\\b`) });
    return this.root.getByRole("row").filter({ has: header }).getByRole("cell");
  }

  /** Opens the front page. With an example's name, it comes as someone who last had that open. */
  async open(example?: string): Promise<void> {
    const plant = (id: string) =>
      sessionStorage.setItem("skulk.tab.v1", JSON.stringify({ open: { kind: "example", id } }));
    const planting =
      example === undefined ? undefined : await this.page.addInitScript(plant, example);
    await this.page.goto("./");
    // Or a reload would not find what the test has opened since.
    await planting?.dispose();
    await expect(this.timeline).toBeEnabled();
  }

  async openGallery(): Promise<Locator> {
    await this.gallery.click();
    const dialog = this.root.getByRole("dialog", { name: "Gallery" });
    await expect(dialog).toBeVisible();
    return dialog;
  }

  /** Opens an example by its name or its title, or a draft by its title. */
  async choose(which: string): Promise<void> {
    const dialog = await this.openGallery();
    const titled = dialog.getByRole("button", { name: which, exact: true });
    await titled.or(dialog.locator(`button[value=${JSON.stringify(which)}]`)).click();
    await expect(dialog).toBeHidden();
  }

  /** The names of the examples, in the gallery's order. */
  async examples(): Promise<string[]> {
    const cards = (await this.openGallery()).locator("button[value]");
    const names = await cards.evaluateAll((all) => all.map((it) => it.getAttribute("value") ?? ""));
    await this.button("Close").click();
    return names;
  }

  async expectDrafts(title: RegExp, count: number): Promise<void> {
    const drafts = (await this.openGallery()).getByRole("list", { name: "Your drafts" });
    await expect(drafts.getByRole("button", { name: title })).toHaveCount(count);
    await this.button("Close").click();
  }

  /** Replaces the whole source, as a paste does. */
  async write(source: string): Promise<void> {
    await this.domain.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  /** Selects the first place where `text` stands, with the editor's own search. */
  async find(text: string): Promise<void> {
    await this.domain.focus();
    await this.page.keyboard.press("ControlOrMeta+Home");
    await this.page.keyboard.press("ControlOrMeta+f");
    await this.root.getByRole("textbox", { name: "Find" }).fill(text);
    for (const key of ["End", "Enter", "Escape"]) await this.page.keyboard.press(key);
    await expect(this.domain).toBeFocused();
  }

  async replace(text: string, replacement: string): Promise<void> {
    await this.find(text);
    await this.page.keyboard.insertText(replacement);
  }

  /** Opens the Share dialog, and gives its link. */
  async share(way?: string): Promise<string> {
    await this.button("Share").click();
    if (way) await this.button(way).click();
    return this.page.getByRole("textbox", { name: "Link" }).inputValue();
  }

  async tick(): Promise<number> {
    const text = await this.root.locator(".timeline-time small").textContent();
    return Number(text?.replace("tick ", ""));
  }

  async expectTick(tick: number): Promise<void> {
    await expect.poll(() => this.tick()).toBe(tick);
  }

  async seek(tick: number): Promise<void> {
    await this.timeline.fill(String(tick));
    await this.expectTick(tick);
  }

  /** Leaves the run paused at its end. */
  async runToEnd(): Promise<void> {
    await this.root.getByRole("combobox", { name: "Speed" }).selectOption("8");
    await this.button("Play").click();
    // In the page, so that a slow test cannot miss the moment before the run starts over.
    await this.outcome.evaluate(async (outcome) => {
      while (!outcome.textContent) await new Promise(requestAnimationFrame);
      document.querySelector<HTMLElement>('[aria-label="Pause"]')?.click();
    });
  }

  /** What the canvas shows, in words. */
  async description(): Promise<string> {
    const id = await this.world.getAttribute("aria-describedby");
    return (await this.root.locator(`[id="${id}"] p`).allTextContents()).join("\n");
  }
}

export const test = base.extend<{ skulk: Skulk }, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const server = await serveSite();
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),

  /** Also fails any test in which the page throws, or asks for anything outside its own folder. */
  skulk: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`threw ${error.message}`));
    page.context().on("request", (request) => {
      const isOwn = request.url().startsWith(site) || request.url().startsWith("blob:");
      if (!isOwn) faults.push(`asked for ${request.url()}`);
    });
    await use(new Skulk(page));
    expect(faults).toEqual([]);
  },
});
