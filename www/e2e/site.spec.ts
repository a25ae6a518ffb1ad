import { expectAccessible } from "./support/axe.ts";
import { expectInSight } from "./support/reach.ts";
import { expect, test } from "./support/skulk.ts";

test("the playground leads to the docs, and a snippet leads back", async ({ skulk, page }) => {
  await skulk.open();
  await page.getByRole("link", { name: "Docs" }).click();
  const reference = page.getByRole("main").getByRole("list", { name: "Reference" });
  await reference.getByText("The Skulk language").click();
  const contents = page.getByRole("navigation", { name: "Contents" });
  await expect(contents.getByText("The Skulk language")).toBeInViewport();
  await page.getByRole("link", { name: "Open in the playground" }).first().click();
  await expect(skulk.steps).toHaveText(["walk(park)", "walk(shop)"]);
});

test("the stock guard opens in a playground that runs it", async ({ skulk, page }) => {
  await page.goto("docs/infiltration.html");
  await page.getByRole("link", { name: "guard.skulk" }).click();
  await page.getByRole("link", { name: "Open in the playground" }).click();
  await expect(skulk.domain.getByText("The stock guard")).toBeVisible();
  await expect(skulk.runningStep).toBeVisible();
});

test("the search finds a world's vocabulary from the keyboard", async ({ skulk: { page } }) => {
  await page.goto("learn/index.html");
  await page.keyboard.press("/");
  await page.getByRole("searchbox").fill("sneak_detour");
  await expect(page.getByRole("list", { name: "Results" })).toContainText("Rules");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/docs\/infiltration\.html#rules$/);
  await expect(page.getByRole("heading", { name: "Rules" })).toBeInViewport();
});

test("the search takes a question, and is fetched only when it opens", async ({
  skulk: { page },
}) => {
  await page.goto("docs/index.html");
  await page.context().setOffline(true);
  await page.keyboard.press("/");
  await expect(page.getByRole("status")).toContainText("could not load");
  await page.context().setOffline(false);
  await page.getByRole("searchbox").fill("What is a behavior tree?");
  const first = page.getByRole("list", { name: "Results" }).getByRole("link").first();
  await expect(first).toContainText(/behaviour tree/i);
  await expectInSight(first);
});

test("a phone gets pages that fit, and contents behind a button", async ({ skulk: { page } }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("docs/index.html");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Contents" }).click();
  await page.getByRole("navigation", { name: "Contents" }).getByText("The Skulk language").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The Skulk language");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);
});

test("an old address leads to the new one, and Back leaves it again", async ({ page }) => {
  for (const [from, to, heading] of [
    ["pinning.html", "hosting.html#pinning-a-version", "Pinning a version"],
    ["saving.html#drafts", "sharing.html#drafts", "Drafts"],
    [
      "touching.html#pokes",
      "touching.html#moving-agents-things-and-doors",
      "Moving agents, things and doors",
    ],
    ["timeline.html#from-rust", "architecture.html#the-crates", "The crates"],
  ] as const) {
    await page.goto("docs/index.html");
    await page.goto(`docs/${from}`, { waitUntil: "commit" });
    await expect(page).toHaveURL(new RegExp(`docs/${to}$`));
    await expect(page.getByRole("heading", { name: heading })).toBeInViewport();
    await page.goBack();
    await expect(page).toHaveURL(/docs\/index\.html$/);
  }
});

test.describe("with no scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("an old address shows a link to the new one", async ({ page }) => {
    await page.goto("docs/editor.html#renaming");
    await expect(page.getByText("That section is now").filter({ visible: true })).toHaveCount(1);
    await page.getByRole("main").getByRole("link", { name: "Renaming" }).click();
    await expect(page).toHaveURL(/docs\/playground\.html#renaming$/);
  });

  test("a lesson shows its examples as text", async ({ page }) => {
    await page.goto("learn/first-action.html");
    await expect(page.getByRole("figure").first().getByText("htn leave")).toBeVisible();
  });
});
