import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expectInSight, expectReachable } from "./support/reach.ts";
import { expect, type Skulk, test } from "./support/skulk.ts";

const SOURCE = `type Place = home | park
// Where the agent is.
fact at: Place = home
action walk(to: Place) { do wait(9)  set at = to }
sequence errand {
  walk(park)
}
agent npc = htn errand
`;

async function expectSource(skulk: Skulk, source: string) {
  const text = async () => (await skulk.domain.locator(".cm-line").allTextContents()).join("\n");
  await expect.poll(text).toBe(source);
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).include(".pane:has(.editor)").analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + html))).toEqual([]);
}

test.beforeEach(async ({ skulk }) => {
  await skulk.open();
  await skulk.write(SOURCE);
  await expect(skulk.steps).toHaveText(["walk(park)"]);
});

test("completion writes a call, and Enter after a whole word starts a line", async ({
  skulk,
  page,
}) => {
  const chosen = page.getByRole("listbox").getByRole("option", { selected: true });
  await skulk.find("walk(park)");
  await page.keyboard.press("End");
  await page.keyboard.type("\npause");
  await expect(chosen).toContainText("pause");
  await page.keyboard.type("\nwa");
  await expect(chosen).toContainText("walk(to: Place)");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("home");
  await expectSource(skulk, SOURCE.replace("(park)", "(park)\n  pause\n  walk(home)"));
});

test("an offer's description shows whole, and Tab leaves a typed argument", async ({
  skulk,
  page,
}) => {
  const chosen = page.getByRole("listbox").getByRole("option", { selected: true });
  await skulk.find("walk(park)");
  await page.keyboard.press("End");
  await page.keyboard.type(" wa");
  await expect(chosen).toContainText("walk(to: Place)");
  const description = page.locator(".cm-completionInfo");
  await expect(description).toContainText("walk");
  await expectInSight(description, (await description.boundingBox()) ?? undefined);
  await chosen.click();
  await page.keyboard.type("home");
  await expect(chosen).toContainText("home");
  await page.keyboard.press("Tab");
  await page.keyboard.insertText(" // done");
  await expectSource(skulk, SOURCE.replace("(park)", "(park) walk(home) // done"));
});

test("on a phone a description covers neither the offers nor the line", async ({ skulk, page }) => {
  await page.setViewportSize({ width: 390, height: 440 });
  await expect(page.getByRole("tablist")).toBeVisible();
  await skulk.find("walk(park)");
  await page.keyboard.press("End");
  await page.keyboard.type(" pa");
  await expectInSight(page.locator(".cm-completionInfo"), { width: 200, height: 40 });
  await expectReachable(page.getByRole("listbox").getByRole("option"));
  await expectInSight(skulk.domain.locator(".cm-lintRange-error"));
});

test("the list of problems does not cover the line being typed", async ({ skulk, page }) => {
  await page.keyboard.insertText(`${"\n".repeat(60)}// the end`);
  await page.keyboard.insertText("\n}}}");
  await expect(skulk.problems).toBeVisible();
  await expectInSight(skulk.domain.locator(".cm-line").last());
});

test("a name is explained on hover and by key, and leads to its declaration", async ({
  skulk,
  page,
}) => {
  const selected = () => page.evaluate(() => String(getSelection()));
  await skulk.find("set at");
  await page.keyboard.press("ControlOrMeta+i");
  await expect(page.locator(".meaning")).toHaveText("fact at: Place = homeWhere the agent is.");
  await page.keyboard.press("F12");
  await expect(page.getByText("Declared on line 3.")).toBeVisible();
  await expect.poll(selected).toBe("at");

  await page.locator(".token-operator").hover();
  await expect(page.locator(".meaning")).toContainText("Takes this many seconds");
  await skulk.domain
    .getByText("errand")
    .last()
    .click({ modifiers: ["ControlOrMeta"] });
  await expect(page.getByText("Declared on line 5.")).toBeVisible();
});

test("rename refuses a capture with its reason, and is one step to undo", async ({
  skulk,
  page,
}) => {
  const name = page.getByRole("textbox", { name: "New name" });
  await page.emulateMedia({ colorScheme: "dark" });
  await skulk.find("fact at");
  await page.keyboard.press("F2");
  await expect(name).toBeFocused();
  await page.keyboard.type("to\n");
  await expect(name).toHaveAccessibleDescription(/line 4/);
  await expectAccessible(page);
  await name.fill("spot");
  await page.keyboard.press("Enter");
  await expectSource(skulk, SOURCE.replace(/\bat\b/g, "spot"));
  await page.keyboard.press("ControlOrMeta+z");
  await expectSource(skulk, SOURCE);
});

test("quick fixes declare what is missing, by key and from the menu", async ({ skulk, page }) => {
  await skulk.replace("walk(park)", "walk(park) when rested");
  await expect(skulk.button("Declare fact rested = false")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(skulk.fact("rested")).toHaveText("false");

  await skulk.replace("walk(park) when rested", "hide(at)");
  await page.keyboard.press("Alt+Enter");
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(skulk.domain).toContainText("sequence hide(at: Place) {}");
  await expect(skulk.domain).toBeFocused();
});

test("formatting keeps the cursor, is one step to undo, and spares errors", async ({
  skulk,
  page,
}) => {
  const untidy = SOURCE.replace(/ = /g, "=").replace("  walk(park)", "walk( park )");
  await skulk.write(untidy);
  await skulk.find("htn err");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+Alt+F");
  await expectSource(skulk, SOURCE);
  await page.keyboard.press("ControlOrMeta+z");
  await expectSource(skulk, untidy);
  await skulk.button("Format").click();
  await expectSource(skulk, SOURCE);
  await skulk.domain.focus();
  await page.keyboard.insertText("?");
  await expectSource(skulk, SOURCE.replace("htn err", "htn err?"));
  await skulk.button("Format").click();
  await expect(page.getByText("left as it is: it has errors")).toBeVisible();
});

test("files open beside the draft, by the picker or a drop, and save", async ({ skulk, page }) => {
  const draft = await skulk.title.innerText();
  const source = "action café { do wait(9) }\nagent npc = htn café\n";
  const choose = async (name: string, buffer: Buffer) => {
    const chooser = page.waitForEvent("filechooser");
    await skulk.button("Open a file").click();
    await (await chooser).setFiles({ name, buffer, mimeType: "text/plain" });
  };
  await choose("mine.skulk", Buffer.from(`\ufeff${source.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(skulk.steps).toHaveText(["café"]);
  await choose("huge.skulk", Buffer.alloc((1 << 20) + 1, " "));
  await expect(page.getByRole("alert")).toContainText("1 MiB");

  const saving = page.waitForEvent("download");
  await page.keyboard.press("ControlOrMeta+s");
  const saved = await saving;
  expect(saved.suggestedFilename()).toBe("mine.skulk");
  expect(await readFile(await saved.path(), "utf8")).toBe(source);

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "mine.skulk"));
      return transfer;
    },
    source.replaceAll("café", "tea"),
  );
  await skulk.domain.dispatchEvent("drop", { dataTransfer });
  await expect(skulk.steps).toHaveText(["tea"]);
  await expect(skulk.title).toHaveText("mine (2).skulk");
  await skulk.choose(draft);
  await expectSource(skulk, SOURCE);
});
