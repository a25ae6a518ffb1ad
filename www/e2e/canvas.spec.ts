/** The canvas itself: its camera, and losing its graphics. */

import { expect, test } from "./support/skulk.ts";

test("it zooms and fits again, and leaves the caret in the editor", async ({ skulk }) => {
  await skulk.open();
  await expect(skulk.world).toHaveAttribute("data-fitted");
  await skulk.domain.focus();
  await skulk.button("Zoom in").click();
  await expect(skulk.world).not.toHaveAttribute("data-fitted");
  await skulk.button("Zoom to fit").click();
  await expect(skulk.world).toHaveAttribute("data-fitted");
  await expect(skulk.domain).toBeFocused();
});

test("it draws again once a lost WebGL context is back", async ({ skulk, page }) => {
  await skulk.open();
  await expect(skulk.world).toHaveAttribute("data-drawn");
  const control = await skulk.world.evaluateHandle((canvas: HTMLCanvasElement) => {
    const extension = canvas.getContext("webgl")?.getExtension("WEBGL_lose_context");
    extension?.loseContext();
    canvas.removeAttribute("data-drawn");
    return extension;
  });
  const waiting = page.getByText("Waiting for the graphics");
  await expect(waiting).toBeVisible();
  await control.evaluate((extension) => extension?.restoreContext());
  await expect(skulk.world).toHaveAttribute("data-drawn");
  await expect(waiting).toBeHidden();
});
