/** The grading page as a test sees it. */

import type { Locator, Page } from "@playwright/test";
import { expect } from "./skulk.ts";

type Files = Record<string, string | Uint8Array>;

export class Grading {
  readonly exercise: Locator;
  readonly handIns: Locator;
  readonly status: Locator;
  readonly marks: Locator;

  constructor(page: Page) {
    this.exercise = page.getByLabel("Exercise");
    this.handIns = page.getByLabel("Hand-ins");
    this.status = page.getByRole("status", { name: "Grading" });
    this.marks = page.getByRole("table", { name: "Marks" });
  }

  static async open(page: Page, address = "./grade/"): Promise<Grading> {
    await page.goto(address);
    await expect(page.getByRole("heading", { name: "Grade a class" })).toBeVisible();
    return new Grading(page);
  }

  async give(input: Locator, files: Files): Promise<void> {
    const mimeType = "application/octet-stream";
    await input.setInputFiles(
      Object.entries(files).map(([name, it]) => ({ name, mimeType, buffer: Buffer.from(it) })),
    );
  }

  async grade(exercise: string | Uint8Array, handIns: Files): Promise<void> {
    await this.give(this.exercise, { "week.skulk": exercise });
    await this.give(this.handIns, handIns);
  }

  /** The points of each row, from the top. */
  get points(): Locator {
    return this.marks.locator("td > b");
  }
}
