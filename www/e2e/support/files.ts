/** Files on their way in and out of the page, and what it has stored. */

import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";

/** Presses a button that asks for files, and gives it these, by name. */
export async function pick(button: Locator, files: Record<string, string | Buffer>): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(content),
    })),
  );
}

/** Presses a button that saves a file, and gives the file. */
export async function take(button: Locator): Promise<Buffer> {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return readFileSync(await download.path());
}

/** As JSON. The page must have opened its database. */
export function savedWork(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) =>
        request.addEventListener("success", () => resolve(request.result)),
      );
    const database = await done(indexedDB.open("skulk"));
    const work = await done(database.transaction("work").objectStore("work").getAll());
    database.close();
    return JSON.stringify(work);
  });
}
