import { expectAccessible } from "./support/axe.ts";
import { ERRAND } from "./support/domains.ts";
import { expect, test } from "./support/skulk.ts";

const PHONE = { width: 360, height: 740 };

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ skulk, page }) => {
    await page.emulateMedia({ colorScheme });
    await skulk.open();
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await skulk.button("Text view").click();
    await expectAccessible(page);

    await skulk.runToEnd();
    await skulk.write(ERRAND.replace("htn travel", "htn trevel"));
    await expect(skulk.problems).toBeVisible();
    await expectAccessible(page);

    await page.setViewportSize(PHONE);
    await expect(page.getByRole("tablist")).toBeVisible();
    await expectAccessible(page);
    await skulk.button("Help").click();
    await expectAccessible(page);
  });
}

test("a chosen theme survives a reload", async ({ skulk, page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await skulk.open();
  const light = await background();
  await skulk.button("Use the dark theme").click();
  await page.reload();
  await expect(skulk.button("Use the light theme")).toBeVisible();
  expect(await background()).not.toBe(light);
});

test("the panes resize from the keyboard", async ({ skulk, page }) => {
  const width = async () => (await skulk.world.boundingBox())?.width ?? 0;
  await skulk.open();
  const before = await width();
  await page.getByRole("separator", { name: "Resize the editor" }).press("ArrowLeft");
  await expect.poll(width).toBeGreaterThan(before);
});

test("the text and its undo history outlast a change of layout", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(ERRAND);
  await page.setViewportSize(PHONE);
  await expect(page.getByRole("tablist")).toBeVisible();
  await expect(skulk.domain).toContainText("type Place");
  await skulk.domain.press("ControlOrMeta+z");
  await expect(skulk.title).toHaveText("First spy");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  test("everything fits, and the world stays in sight beside each tab", async ({ skulk, page }) => {
    const tab = (name: string) => page.getByRole("tab", { name });
    await skulk.open();
    const buttons = ["Play", "Step", "Restart", "Help", "Text view"].map((n) => skulk.button(n));
    for (const part of [skulk.world, skulk.timeline, skulk.gallery, ...buttons]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);

    await skulk.write(ERRAND);
    await tab("Facts").tap();
    await expect(skulk.fact("at")).toHaveText("home");
    await tab("Plan").tap();
    await expect(skulk.world).toBeInViewport({ ratio: 0.99 });
    await skulk.runningStep.tap();
    await expect(skulk.domain).toBeFocused();
    await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe("walk(next)");
  });
});
