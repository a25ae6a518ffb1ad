/** The Network pane as a test sees it. */

import type { Locator } from "@playwright/test";
import { expect, type Skulk } from "./skulk.ts";

export class Network {
  readonly #skulk: Skulk;
  readonly pane: Locator;
  readonly nodes: Locator;

  constructor(skulk: Skulk) {
    this.#skulk = skulk;
    this.pane = skulk.root.getByRole("region", { name: "Network", exact: true });
    this.nodes = this.pane.getByRole("treeitem");
  }

  /** With a verdict, such as `running`, only the nodes that have it. */
  node(name: string | RegExp, verdict?: string): Locator {
    const named = this.pane.getByRole("treeitem", { name, exact: true });
    return verdict ? named.and(this.pane.locator(`[data-verdict="${verdict}"]`)) : named;
  }

  /** The labels of one level, from left to right. The root is on level 1. */
  async expectLevel(level: number, labels: string[]): Promise<void> {
    const fromTheLeft = (nodes: Element[]) =>
      nodes
        .toSorted((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
        .map((node) => node.ariaLabel);
    const nodes = this.pane.getByRole("treeitem", { level });
    await expect.poll(() => nodes.evaluateAll(fromTheLeft)).toEqual(labels);
  }

  async centre(name: string): Promise<{ x: number; y: number }> {
    await expect(this.node(name)).toBeVisible();
    const { x = 0, y = 0, width = 0, height = 0 } = (await this.node(name).boundingBox()) ?? {};
    return { x: x + width / 2, y: y + height / 2 };
  }

  async drag(name: string, onto: string): Promise<void> {
    const { mouse } = this.#skulk.page;
    const [from, to] = [await this.centre(name), await this.centre(onto)];
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 4 });
    await mouse.up();
  }

  /** Takes one option from each list that comes up. */
  async pick(...options: string[]): Promise<void> {
    for (const name of options) {
      await this.pane.getByRole("option", { name, exact: true }).first().click();
    }
  }

  async add(to: string, ...options: string[]): Promise<void> {
    await this.node(to).click();
    await this.pane.getByRole("button", { name: "Add a node", exact: true }).click();
    await this.pick(...options);
  }
}
