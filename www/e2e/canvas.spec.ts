/** The canvas itself: its camera, and losing its graphics. */

import { expectInSight } from "./support/reach.ts";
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

for (const [extension, isNeeded] of [
  ["WEBGL_depth_texture", false],
  ["OES_vertex_array_object", true],
] as const) {
  test(`without ${extension} it ${isNeeded ? "names it" : "still draws"}`, async ({
    skulk,
    page,
  }) => {
    await page.addInitScript((missing) => {
      const { prototype } = WebGLRenderingContext;
      prototype.getExtension = new Proxy(prototype.getExtension, {
        apply: (real, gl, [name]) => (name === missing ? null : Reflect.apply(real, gl, [name])),
      });
    }, extension);
    await skulk.open();
    if (isNeeded) return expectInSight(page.getByText(`lacks ${extension}`));
    await expect(skulk.world).toHaveAttribute("data-drawn");
    await expectInSight(skulk.world);
  });
}
