/** Files as editors and spreadsheets save them. */

import { ERRAND } from "./support/domains.ts";
import { test } from "./support/host.ts";
import { expect } from "./support/skulk.ts";

const SOURCE = ERRAND.replaceAll("park", "estación");
const WINDOWS_1252 = Buffer.from(SOURCE, "latin1");
const UNMARKED = Buffer.from(SOURCE, "utf16le");

test("an embed's src may be in any usual encoding", async ({ host }) => {
  const marked = Buffer.from(`\ufeff${SOURCE}`, "utf16le");
  const files = [Buffer.from(SOURCE), WINDOWS_1252, marked, Buffer.from(marked).swap16()];
  await host.show('<skulk-playground panes="plan"></skulk-playground>');
  const element = host.element();
  const load = async (name: string, bytes: Buffer) => {
    host.files.set(`/${name}`, bytes);
    await element.evaluate((element, name) => element.setAttribute("src", name), name);
  };
  for (const [index, bytes] of files.entries()) {
    await load(`${index}.skulk`, bytes);
    await expect(element).toHaveJSProperty("source", SOURCE);
  }
  await expect(host.embed(element).runningStep).toHaveText("walk(estación)");
  await load("unmarked.skulk", UNMARKED);
  await expect(element.getByRole("alert")).toContainText("UTF-16 with no byte-order mark");
});

test("the page opens Windows-1252, and says why not UTF-16 with no mark", async ({
  skulk,
  page,
}) => {
  const choose = async (buffer: Buffer) => {
    const choosing = page.waitForEvent("filechooser");
    await skulk.button("Open a file").click();
    await (await choosing).setFiles({ name: "mine.skulk", mimeType: "text/plain", buffer });
  };
  await skulk.open();
  await choose(WINDOWS_1252);
  await expect(skulk.runningStep).toHaveText("walk(estación)");
  await choose(UNMARKED);
  await expect(page.getByText("UTF-16 with no byte-order mark")).toBeVisible();
});
