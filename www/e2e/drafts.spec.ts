import { readFileSync } from "node:fs";
import { expectAccessible } from "./support/axe.ts";
import { ERRAND } from "./support/domains.ts";
import { pick, savedWork, take } from "./support/files.ts";
import { expect, Skulk, test } from "./support/skulk.ts";

test("the draft and the seed survive a reload, even with errors", async ({ skulk, page }) => {
  await skulk.open();
  await page.getByRole("spinbutton", { name: "Seed" }).fill("77");
  await skulk.write(ERRAND);
  await page.reload();
  await expect(skulk.runningStep).toHaveText("walk(park)");
  await expect(page.getByRole("spinbutton", { name: "Seed" })).toHaveValue("77");

  await skulk.replace("htn travel", "htn trevel");
  await page.reload();
  await expect(skulk.problems).toContainText("trevel");
  await expect(page.getByText("The world appears once the domain compiles")).toBeVisible();
  await skulk.button("Change to travel").click();
  await expect(skulk.runningStep).toHaveText("walk(park)");
});

test("a draft saved by the first version of the page opens", async ({ skulk, page }) => {
  const sample = readFileSync(new URL("../src/storage/samples/drafts-v1.json", import.meta.url));
  await page.addInitScript((text) => localStorage.setItem("skulk.drafts.v1", text), `${sample}`);
  await skulk.open();
  await expect(skulk.domain).toContainText("Posición 🦊");
  await expect(skulk.runningStep).toHaveText("nap");
});

test("whoever last had an example open returns to it, and then to their draft of it", async ({
  skulk,
  page,
}) => {
  const sample = readFileSync(new URL("../src/storage/samples/tab-v1.json", import.meta.url));
  await page.goto("./icon.svg");
  await page.evaluate((text) => localStorage.setItem("skulk.tab.v1", text), `${sample}`);
  await skulk.open();
  await expect(skulk.title).toHaveText("Infiltration");
  await expect(page.getByRole("spinbutton", { name: "Seed" })).toHaveValue("7");
  await skulk.replace("patience = 20", "patience = 3");
  await page.reload();
  await expect(skulk.title).toHaveText("Infiltration, draft 1");
  await expect(skulk.fact("patience")).toHaveText("3");
});

test("picking and editing an example loses no draft, and a deletion can be undone", async ({
  skulk,
}) => {
  await skulk.open();
  await skulk.write(ERRAND);
  const draft = await skulk.title.innerText();

  await skulk.choose("first-spy");
  await expect(skulk.domain).not.toContainText("type Place");
  await skulk.write("// another draft");
  await skulk.choose(draft);
  await expect(skulk.runningStep).toHaveText("walk(park)");

  await skulk.button("Delete this draft").click();
  await expect(skulk.title).toHaveText("First spy");
  await skulk.button("Undo").click();
  await expect(skulk.title).toHaveText(draft);
  await skulk.expectDrafts(/draft/, 2);
});

test("every example opens with a plan and no problem", async ({ skulk }) => {
  await skulk.open();
  // HDDL has no ticks.
  const names = (await skulk.examples()).filter((name) => !name.startsWith("hddl-"));
  expect(names.length).toBeGreaterThanOrEqual(20);
  for (const name of names) {
    await skulk.button("Step").click();
    await skulk.expectTick(1);
    await skulk.choose(name);
    await skulk.expectTick(0);
    if (name.startsWith("learn-")) {
      await expect(skulk.root.getByText(/^A built-in policy of/)).toBeVisible();
    } else {
      await expect(skulk.runningStep).toHaveCount(1);
    }
    await expect(skulk.problems).toBeHidden();
  }
});

test("where storage throws, the page works and says that it cannot save", async ({
  skulk,
  page,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  await skulk.open();
  await skulk.write(ERRAND);
  await skulk.button("Use the dark theme").click();
  await expect(skulk.runningStep).toHaveText("walk(park)");
  await expect(page.getByRole("alert")).toContainText("Not saved");
});

test("two tabs that edit one draft keep both versions, and each reopens its own", async ({
  skulk,
  page,
}) => {
  const saved = () => savedWork(page);
  await skulk.open();
  await skulk.write(ERRAND);
  await expect.poll(saved).toContain("travel");
  const other = new Skulk(await page.context().newPage());
  await other.open();

  await skulk.write(`// one\n${ERRAND}`);
  await expect.poll(saved).toContain("// one");
  await other.write(`// two\n${ERRAND}`);
  await expect(other.page.getByRole("alert")).toContainText("Both versions are kept");
  await skulk.expectDrafts(/draft 1/, 2);

  await page.reload();
  await expect(skulk.domain).toContainText("// one");
  await skulk.choose("First spy, draft 1 (copy 1)");
  await expect(skulk.domain).toContainText("// two");
});

test("a tab that opened the last draft unasked reopens it too", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(ERRAND);
  await expect.poll(() => savedWork(page)).toContain("travel");
  const other = new Skulk(await page.context().newPage());
  await other.open();
  await expect(other.runningStep).toHaveText("walk(park)");
  await skulk.button("Your work").click();
  await skulk.button("New file").click();
  await expect(skulk.runningStep).toHaveText("wave");
  await other.page.reload();
  await expect(other.runningStep).toHaveText("walk(park)");
});

test("a draft that another tab deletes is said to be unsaved, and outlasts a reload", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write(ERRAND);
  await expect.poll(() => savedWork(page)).toContain("travel");
  const other = new Skulk(await page.context().newPage());
  await other.open();
  await other.button("Delete this draft").click();
  await expect(page.getByText("Not saved: another tab has deleted")).toBeVisible();

  await page.reload();
  await expect(skulk.runningStep).toHaveText("walk(park)");
  await skulk.button("Keep it").click();
  await expect(page.getByText("Not saved")).toBeHidden();
  await other.expectDrafts(/draft 1/, 1);
});

test("deleted work comes back, and all of it moves to another browser", async ({
  skulk,
  page,
  browser,
  site,
}) => {
  await skulk.open();
  await skulk.write(ERRAND);
  await skulk.button("Delete this draft").click();
  await page.reload();
  await skulk.button("Your work").click();
  await expect(page.getByText(/in this browser only/)).toBeVisible();
  await expect(skulk.button("Bring back")).toBeVisible();
  await expectAccessible(page);
  await skulk.button("Bring back").click();
  await expect(skulk.runningStep).toHaveText("walk(park)");
  await skulk.button("Your work").click();
  const file = await take(skulk.button("Save all as a file"));

  const other = new Skulk(await browser.newPage({ baseURL: site }));
  await other.open();
  await other.button("Your work").click();
  await pick(other.button("Restore from a file…"), { "work.json": file.subarray(0, -9) });
  await expect(other.page.getByRole("alert")).toContainText("damaged or cut short");
  await pick(other.button("Restore from a file…"), { "work.json": file });
  await other.button("Open First spy, draft 1").click();
  await expect(other.domain).toContainText("selector travel");
  await other.page.close();
});

test("after a reload, an edit can still be compared with what it changed", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await pick(skulk.button("Open a file"), { "errand.skulk": ERRAND });
  await expect(skulk.runningStep).toHaveText("walk(park)");
  await skulk.replace("cash = 10", "cash = 20");
  await page.reload();
  await expect(skulk.runningStep).toHaveText("taxi(shop)");
  await skulk.button("What did my edit change?").click();
  await expect(page.getByRole("list", { name: "Old plan" })).toContainText("walk(park)");
});

test("each HDDL problem opens with its domain, whatever the names, and despite a typo", async ({
  skulk,
  page,
}) => {
  const read = (part: string) =>
    readFileSync(new URL(`../../examples/hddl/heist-${part}.hddl`, import.meta.url), "utf8");
  await skulk.open();
  await pick(skulk.button("Open a file"), {
    pfile01: read("problem"),
    "dom.txt": read("domain"),
    pfile02: read("problem").replace("(define", "(defne"),
  });
  await expect(skulk.problems).toContainText("defne");
  await skulk.choose("pfile01.hddl");
  await expect(page.getByRole("list", { name: "Plan" })).toBeVisible();
  await expect(skulk.problems).toBeHidden();
});

test("an answer's long address does not run under its button", async ({ skulk, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await skulk.open();
  await skulk.button("Your work").click();
  const address = "/courses/game-ai/2026/mod/page/view.php";
  const value = { source: ERRAND, policies: [] };
  const work = [{ key: `answer ${address} week 1\n?id=7`, savedAt: 1, value }];
  const file = JSON.stringify({ format: "skulk-work", version: 1, work });
  await pick(skulk.button("Restore from a file…"), { "work.json": file });
  const note = page.getByText(`on ${address}?id=7`);
  await expect(note).toBeVisible();
  const [text, button] = [
    await note.boundingBox(),
    await skulk.button("Open a copy").boundingBox(),
  ];
  if (!text || !button) throw new Error("the row is not laid out");
  expect(text.x + text.width).toBeLessThanOrEqual(button.x);
});
