import type { Page } from "@playwright/test";
import {
  BUILDING,
  drag,
  expectAccessible,
  news,
  openOn,
  PHONE,
  pixelOf,
  press,
} from "./support/map.ts";
import { expect, type Skulk, test } from "./support/skulk.ts";

const brush = (page: Page, name: string) => page.getByRole("radio", { name, exact: true });
const check = (page: Page) => page.getByRole("status", { name: "Level check" });

function source(skulk: Skulk) {
  return expect.poll(async () =>
    (await skulk.domain.locator(".cm-line").allTextContents()).join("\n"),
  );
}

async function startPainting(skulk: Skulk) {
  await skulk.button("Paint").click();
  await expect(brush(skulk.page, "Wall")).toBeChecked();
}

test("a stroke writes the text, warns of no way out, and is one undo step", async ({
  skulk,
  page,
}) => {
  await openOn(skulk);
  await skulk.button("Play").click();
  await startPainting(skulk);
  await drag(skulk, [3, 1], [3, 3]);
  const walled = BUILDING.replace("#@..", "#@.#")
    .replace("#......", "#..#...")
    .replace("#a..", "#a.#");
  await source(skulk).toBe(walled);
  await expect(check(page)).toContainText("This spy has no way out");
  await expectAccessible(page);

  await skulk.domain.press("ControlOrMeta+z");
  await source(skulk).toBe(BUILDING);
  await expect(check(page)).toBeEmpty();
  await skulk.button("Redo").click();
  await source(skulk).toBe(walled);
  expect(await skulk.tick()).toBe(0);
  await page.keyboard.press("Escape");
  await expect(skulk.button("Pause")).toBeVisible();
});

test("the painter outlasts Why?, and its Undo leaves a brain's edit alone", async ({
  skulk,
  page,
}) => {
  await openOn(skulk);
  await startPainting(skulk);
  await drag(skulk, [3, 2]);
  const painted = BUILDING.replace("#......", "#..#...");
  await source(skulk).toBe(painted);
  await skulk.replace("wait(9)", "wait(25)");
  const edited = (text: string) => text.replace("wait(9)", "wait(25)");
  await skulk.button("Undo").click();
  await source(skulk).toBe(edited(BUILDING));
  await skulk.button("Undo").click();
  await expect(news(page)).toHaveText("The level has no change to undo.");

  await skulk.button("Why?").click();
  await expect(page.getByRole("region", { name: "Answers" })).toBeVisible();
  await skulk.button("Redo").click();
  await source(skulk).toBe(edited(painted));
});

test("the level grows past its edge while the picture holds still", async ({ skulk, page }) => {
  await openOn(skulk);
  await startPainting(skulk);
  const spy = await pixelOf(skulk, [1, 1]);
  await brush(page, "Floor").click();
  await drag(skulk, [0, 2], [-1, 2]);
  await source(skulk).toContain("\n  ###@.....A...>#\n  #........######\n");
  expect(await pixelOf(skulk, [1, 1])).toEqual(spy);

  // The same pixel is the same tile after growing, and after taking that back.
  await brush(page, "Door").click();
  await page.getByRole("combobox", { name: "Which door" }).selectOption("C");
  await drag(skulk, [2, 1]);
  await source(skulk).toContain("###@C....A");
  await press(page, "ControlOrMeta+z ControlOrMeta+z");
  await source(skulk).toBe(BUILDING);
  await drag(skulk, [2, 1]);
  await source(skulk).toBe(BUILDING.replace("@.", "@C"));
});

test("a level with no spy is still painted, even with no run at all", async ({ skulk, page }) => {
  await openOn(skulk);
  await startPainting(skulk);
  await brush(page, "Move").click();
  await drag(skulk, [1, 1], [11, 1]);
  await expect(news(page)).toHaveText("That tile is taken.");
  await brush(page, "Floor").click();
  await drag(skulk, [1, 1]);
  await expect(check(page)).toContainText("This level has no spy");

  await page.reload();
  await startPainting(skulk);
  await brush(page, "Spy").click();
  await drag(skulk, [2, 2]);
  await skulk.button("Paint").click();
  await expect.poll(() => skulk.description()).toContain("spy is in room_1 at tile(2, 2)");
});

test("the keyboard alone paints", async ({ skulk, page }) => {
  await openOn(skulk);
  await skulk.button("Paint").press("Enter");
  await expect(brush(page, "Wall")).toBeChecked();
  await expect(skulk.world).toBeFocused();
  await press(page, "ArrowLeft");
  await expect(news(page)).toHaveText("tile(5, 2): Floor.");
  await press(page, "% Space ArrowLeft ArrowLeft Space ArrowUp 2 Enter Space ArrowLeft Escape");
  await source(skulk).toBe(BUILDING.replace("#......", "#..%%%.").replace("@..", "@.2"));
  await expect(brush(page, "Guard")).toBeChecked();
});

test("a generated level becomes text with the first stroke, and says so", async ({
  skulk,
  page,
}) => {
  const generated = BUILDING.replace(/"""[^"]*"""/, "generated(rooms: 2, guards: 0) // mine");
  await openOn(skulk, generated);
  await startPainting(skulk);
  await expect(page.getByText("This level is generated")).toBeVisible();
  await drag(skulk, [-1, 1]);
  await expect(news(page)).toContainText("now drawn in the source");
  await source(skulk).toMatch(/level """\n[^"]*@[^"]*""" \/\/ mine\n$/);
  await skulk.button("Undo").click();
  await source(skulk).toBe(generated);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the palette fits, and a tap paints", async ({ skulk, page }) => {
    await skulk.open();
    await skulk.write(BUILDING);
    await startPainting(skulk);
    await brush(page, "Medkit").tap();
    const { x, y } = await pixelOf(skulk, [3, 2]);
    await page.touchscreen.tap(x, y);
    await source(skulk).toContain("#..*...#");
    await expect(skulk.button("Redo")).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
