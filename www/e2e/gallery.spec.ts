import { readFileSync } from "node:fs";
import { expectAccessible } from "./support/axe.ts";
import { expect, test } from "./support/skulk.ts";

test("each example has a picture, fetched only when the gallery opens", async ({ skulk, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await skulk.open();
  await expect(skulk.world).toHaveAttribute("data-drawn");
  expect(fetched.filter((url) => url.endsWith(".webp"))).toEqual([]);

  const gallery = await skulk.openGallery();
  await expect(gallery.getByRole("heading", { level: 3 }).first()).toHaveText("Worlds of your own");
  const cards = await gallery.locator("button[value]").all();
  expect(cards.length).toBeGreaterThan(20);
  for (const card of cards) {
    await card.scrollIntoViewIfNeeded();
    await expect(card.locator("img")).toHaveJSProperty("naturalWidth", 400);
  }
});

test("the keyboard opens an example, and gets the focus back", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.gallery.press("Enter");
  await expect(skulk.button("First spy")).toHaveAttribute("aria-current", "true");
  for (const name of ["New world", "New file", "Troll"]) {
    await page.keyboard.press("Tab");
    await expect(skulk.button(name)).toBeFocused();
  }
  await expect(skulk.button("Troll")).toHaveAccessibleDescription(/patrols its bridges/);
  await page.keyboard.press("Enter");
  await expect(skulk.title).toHaveText("Troll");
  await expect(skulk.gallery).toBeFocused();
  await expect(skulk.runningStep).toHaveText(/^go\(bridge/);

  // Choosing what is open leaves its run alone.
  await skulk.seek(40);
  await skulk.choose("Troll");
  await skulk.button("Step").click();
  await skulk.expectTick(41);
});

test("New world starts a draft that runs, and outlasts a reload", async ({ skulk, page }) => {
  const source = readFileSync(new URL("../../examples/starters/world.skulk", import.meta.url));
  await skulk.open();
  await skulk.choose("New world");
  await expect(skulk.runningStep).toHaveText("chase");
  await expect(skulk.domain.locator(".cm-line")).toHaveText(String(source).split("\n"));
  await skulk.choose("New world");
  await expect(skulk.title).toHaveText("My world (copy 1)");
  await page.reload();
  await expect(skulk.runningStep).toHaveText("chase");
  await skulk.expectDrafts(/^My world/, 2);
});

for (const [width, height, colorScheme] of [
  [1280, 800, "light"],
  [320, 568, "dark"],
] as const) {
  test(`it fits ${width} pixels, in ${colorScheme}`, async ({ skulk, page }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await skulk.open();
    await skulk.choose("New file");
    const gallery = await skulk.openGallery();
    await expect(skulk.button("Village")).toBeInViewport({ ratio: 1 });
    expect(await gallery.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    await expectAccessible(page);
    await skulk.button("Sandbox").scrollIntoViewIfNeeded();
    await expect(skulk.button("Close")).toBeInViewport();
  });
}
