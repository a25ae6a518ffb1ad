import { readFileSync } from "node:fs";
import { ERRAND } from "./support/domains.ts";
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
  const sample = readFileSync(new URL("../src/state/samples/drafts-v1.json", import.meta.url));
  await page.addInitScript((text) => localStorage.setItem("skulk.drafts.v1", text), `${sample}`);
  await skulk.open();
  await expect(skulk.domain).toContainText("Posición 🦊");
  await expect(skulk.runningStep).toHaveText("nap");
});

test("picking and editing an example loses no draft, and a deletion can be undone", async ({
  skulk,
}) => {
  await skulk.open();
  await skulk.write(ERRAND);
  const draft = await skulk.gallery.inputValue();

  await skulk.gallery.selectOption("infiltration");
  await expect(skulk.domain).not.toContainText("type Place");
  await skulk.write("// another draft");
  await skulk.gallery.selectOption(draft);
  await expect(skulk.runningStep).toHaveText("walk(park)");

  await skulk.button("Delete this draft").click();
  await expect(skulk.gallery).toHaveValue("infiltration");
  await skulk.button("Undo").click();
  await expect(skulk.gallery).toHaveValue(draft);
  await expect(skulk.gallery.getByRole("option", { name: /draft/ })).toHaveCount(2);
});

test("every example opens with a plan and no problem", async ({ skulk }) => {
  await skulk.open();
  // A learner has no plan, and HDDL has no ticks.
  const hasNotText = /^(Learn|HDDL):/;
  const options = await skulk.gallery.getByRole("option").filter({ hasNotText }).all();
  expect(options.length).toBeGreaterThanOrEqual(5);
  for (const option of options) {
    await skulk.button("Step").click();
    await skulk.expectTick(1);
    await skulk.gallery.selectOption(await option.getAttribute("value"));
    await skulk.expectTick(0);
    await expect(skulk.runningStep).toHaveCount(1);
    await expect(skulk.problems).toBeHidden();
  }
  const learners = await skulk.gallery.getByRole("option", { name: /^Learn:/ }).all();
  expect(learners.length).toBeGreaterThanOrEqual(5);
  for (const option of learners) {
    await skulk.button("Step").click();
    await skulk.expectTick(1);
    await skulk.gallery.selectOption(await option.getAttribute("value"));
    await skulk.expectTick(0);
    await expect(skulk.root.getByText(/^A built-in policy of/)).toBeVisible();
    await expect(skulk.problems).toBeHidden();
  }
});

test("where storage throws, the page works and says that it cannot save", async ({
  skulk,
  page,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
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
  const saved = () => page.evaluate(() => localStorage.getItem("skulk.drafts.v1"));
  await skulk.open();
  await skulk.write(ERRAND);
  await expect.poll(saved).toContain("travel");
  const other = new Skulk(await page.context().newPage());
  await other.open();

  await skulk.write(`// one\n${ERRAND}`);
  await expect.poll(saved).toContain("// one");
  await other.write(`// two\n${ERRAND}`);
  await expect(other.page.getByRole("alert")).toContainText("Both versions are kept");
  await expect(skulk.gallery.getByRole("option", { name: /draft 1/ })).toHaveCount(2);

  await page.reload();
  await expect(skulk.domain).toContainText("// one");
  await skulk.gallery.selectOption({ label: "Infiltration, draft 1 (copy 1)" });
  await expect(skulk.domain).toContainText("// two");
});
