/** Remakes the manual's pictures, and the one for pasted links, from the site in www/dist. */

import { fileURLToPath } from "node:url";
import { expect, test } from "../e2e/support/skulk.ts";
import { CARD } from "../site/card.ts";

/** The moment to show. Choose another, up to 900, with `TICK=300 npm run screenshot`. */
const TICK = Number(process.env.TICK ?? 602);

test.use({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5, colorScheme: "dark" });

test("the careful spy in mid-run", async ({ skulk, page }) => {
  await skulk.open("infiltration");
  await skulk.seek(TICK);
  await page.getByRole("heading", { name: "Skulk", exact: true }).click();
  await expect(skulk.world).toHaveAttribute("data-drawn");
  const path = fileURLToPath(new URL("../../docs/screenshot.png", import.meta.url));
  await page.screenshot({ path, animations: "disabled" });
});

test("the debugger", async ({ skulk, page }) => {
  await page.emulateMedia({ colorScheme: "light" });
  await skulk.open("infiltration");
  await skulk.seek(20);
  await skulk.button("Why?").click();
  await page.getByRole("treeitem", { name: /^already_open/ }).click();
  await expect(page.getByRole("region", { name: "Answers" })).toContainText("from the start");
  const path = fileURLToPath(new URL("../../docs/debugger.png", import.meta.url));
  await page.screenshot({ path, animations: "disabled" });
});

test.describe(() => {
  // A laptop's width, so that every pane shows, scaled down to the card's size.
  const scale = 5 / 6;
  const viewport = { width: CARD.width / scale, height: CARD.height / scale };
  test.use({ viewport, deviceScaleFactor: scale });

  test("the card for pasted links", async ({ skulk, page }) => {
    await skulk.open();
    await skulk.seek(TICK);
    await page.getByRole("heading", { name: "Skulk", exact: true }).click();
    await expect(skulk.world).toHaveAttribute("data-drawn");
    const path = fileURLToPath(new URL(`../public/${CARD.address}`, import.meta.url));
    await page.screenshot({ path, animations: "disabled" });
  });
});
