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

const FACTS = `type Town = home | park
fact at: Town = home
fact cash = 1
fact note = "hi"
fact awake = false
relation seen(Town)
relation road(Town, Town)
action spend { when cash > 5 do wait(9) }
action rest { do wait(9) }
selector day { spend rest }
agent ann = htn day
`;

const told = (skulk: Skulk) => expect.poll(() => skulk.description());

/** The page does not show the checksum, so this listens to the engine's replies. */
async function watchChecksum(page: Page): Promise<() => Promise<string | undefined>> {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...args: ConstructorParameters<typeof Worker>) {
        super(...args);
        this.addEventListener("message", ({ data }) => {
          if (data.update?.view) document.body.dataset.checksum = data.update.view.checksum;
        });
      }
    };
  });
  return () => page.evaluate(() => document.body.dataset.checksum);
}

async function playPast(skulk: Skulk, ticks: number) {
  const until = (await skulk.tick()) + ticks;
  await expect.poll(() => skulk.tick()).toBeGreaterThan(until);
}

test("every kind of fact can be changed, and a bad value says why", async ({ skulk, page }) => {
  const edit = (name: string) => skulk.fact(name).getByRole("button").click();
  await openOn(skulk, FACTS);
  await page.getByRole("switch", { name: "awake" }).press("Space");
  await expect(skulk.fact("awake")).toHaveText("true");

  await edit("cash");
  await page.getByRole("textbox", { name: "New cash" }).fill("lots");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert").filter({ hasText: "takes a number" })).toBeVisible();
  await page.getByRole("textbox", { name: "New cash" }).fill("7.5");
  await page.keyboard.press("Enter");
  await expect(skulk.steps).toHaveText(["spend"]);
  await expect(skulk.fact("cash").getByRole("button")).toBeFocused();

  await edit("note");
  await page.getByRole("textbox", { name: "New note" }).fill("<b>a=b</b>");
  await page.keyboard.press("Enter");
  await expect(skulk.fact("note")).toHaveText('"<b>a=b</b>"');

  await edit("at");
  await page.getByRole("combobox", { name: "New at" }).selectOption("park");
  await skulk.button("Set").click();
  await expect(skulk.fact("at")).toHaveText("park");

  await edit("seen");
  await page.getByRole("checkbox", { name: "park" }).click();
  await expect(page.getByRole("checkbox", { name: "park" })).toBeChecked();
  await expect(skulk.fact("seen")).toHaveText("park");

  await edit("road");
  await page.getByRole("combobox", { name: "Town 2" }).selectOption("park");
  await skulk.button("Add").click();
  await expect(skulk.fact("road")).toHaveText("(home, park)");
  await expectAccessible(page);
  await skulk.button("Remove (home, park)").click();
  await expect(skulk.fact("road")).toHaveText("empty");
});

test("the pointer carries agents, works doors, and pans from elsewhere", async ({
  skulk,
  page,
}) => {
  await openOn(skulk);
  await expect(skulk.fact("hidden").getByRole("switch")).toBeHidden();
  await page.getByRole("switch", { name: "bold" }).click();
  const door = await pixelOf(skulk, [7, 1]);
  await page.mouse.move(door.x, door.y);
  await expect(skulk.world).toHaveCSS("cursor", "pointer");
  await drag(skulk, [7, 1]);
  await expect(skulk.steps).toHaveText(["leave(exit)"]);

  await drag(skulk, [10, 3], [4, 3], [7, 1]);
  await told(skulk).toContain("guard_1 is in door_A at tile(7, 1)");
  await drag(skulk, [1, 1], [11, 1], [9, 3]);
  await told(skulk).toMatch(/spy is in \w+ at tile\(9, 3\)/);
  expect(await pixelOf(skulk, [7, 1])).toEqual(door);

  await skulk.fact("open").getByRole("button").click();
  await page.getByRole("checkbox", { name: "door_A" }).click();
  await expect(page.getByRole("alert").filter({ hasText: "will not take" })).toBeVisible();

  await drag(skulk, [4, 2], [5, 2]);
  expect((await pixelOf(skulk, [7, 1])).x).toBeGreaterThan(door.x);
});

test("a drag that comes to nothing keeps the later ticks and their inputs", async ({
  skulk,
  page,
}) => {
  await openOn(skulk);
  await skulk.seek(40);
  await page.getByRole("switch", { name: "bold" }).click();
  await expect(skulk.button("Input, tick 40")).toBeVisible();
  await skulk.seek(10);
  const [spy, floor] = [await pixelOf(skulk, [1, 1]), await pixelOf(skulk, [4, 2])];
  const ends = [() => page.keyboard.press("Escape"), () => page.mouse.move(spy.x, spy.y)];
  for (const end of ends) {
    await page.mouse.move(spy.x, spy.y);
    await page.mouse.down();
    await page.mouse.move(floor.x, floor.y);
    await told(skulk).toContain("spy is in room_1 at tile(4, 2)");
    await end();
    await page.mouse.up();
    await expect(news(page)).toHaveText("Put spy back.");
    await told(skulk).toContain("spy is in room_1 at tile(1, 1)");
  }
  await skulk.button("Go to latest").click();
  await skulk.expectTick(40);
  await expect(skulk.fact("bold")).toHaveText("true");
  await expect(skulk.button("Input, tick 40")).toBeVisible();
  await expect(skulk.button("Input, tick 10")).toBeHidden();
});

test("the tile cursor says what is under it, and does all that a pointer does", async ({
  skulk,
  page,
}) => {
  await openOn(skulk);
  await skulk.button("Text view").focus();
  await page.keyboard.press("Tab");
  await expect(news(page)).toHaveText("tile(1, 1): spy at room_1. Enter picks it up.");
  const [mark, spy] = [
    await page.locator(".world-mark").boundingBox(),
    await pixelOf(skulk, [1, 1]),
  ];
  expect(mark && mark.x + mark.width / 2).toBeCloseTo(spy.x, 0);
  await press(page, "Enter ArrowDown ArrowRight Escape");
  await expect(news(page)).toHaveText("Put spy back.");
  await told(skulk).toContain("spy is in room_1 at tile(1, 1)");
  await press(page, "n Enter Shift+ArrowLeft Enter");
  await told(skulk).toContain("guard_1 is in room_1 at tile(5, 3)");
  await press(page, "n Enter");
  await expect(news(page)).toHaveText("door_A, open.");
  await expectAccessible(page);
});

test("playing the spy, and every other poke, replays to the same checksum", async ({
  skulk,
  page,
}) => {
  const checksum = await watchChecksum(page);
  await openOn(skulk);
  await drag(skulk, [10, 3], [8, 3]);
  await skulk.button("Play the spy").click();
  await expect(skulk.button("Play the spy")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.down("s");
  await told(skulk).toContain("Open: door_A");
  await page.keyboard.up("s");
  await page.keyboard.down("ArrowRight");
  await told(skulk).toContain("tile(6, 3)");
  await page.keyboard.up("ArrowRight");
  await drag(skulk, [7, 1]);
  await told(skulk).toContain("Shut: door_A");
  await page.keyboard.press("Escape");
  await expect(skulk.button("Play the spy")).toHaveAttribute("aria-pressed", "false");
  await page.getByRole("switch", { name: "bold" }).click();
  await playPast(skulk, 5);
  await skulk.button("Step").click();
  await pixelOf(skulk, [0, 0]);

  const [end, before] = [await skulk.tick(), await checksum()];
  for (const tick of [0, Math.floor(end / 2)]) {
    await skulk.seek(tick);
    await expect.poll(checksum).not.toBe(before);
  }
  await skulk.seek(end);
  await expect.poll(checksum).toBe(before);
  await told(skulk).toContain("tile(6, 3)");
});

test("a key that is down when the focus leaves does not stick", async ({ skulk, page }) => {
  await openOn(skulk, BUILDING.replace("true }", "true spy_speed = 0.5 }"));
  await skulk.button("Play the spy").click();
  await expect(skulk.button("Play the spy")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.down("ArrowRight");
  await expect(skulk.fact("position")).not.toHaveText("(1.5, 1.5)");
  await skulk.domain.focus();
  await playPast(skulk, 10);
  const place = await skulk.fact("position").textContent();
  await playPast(skulk, 20);
  expect(await skulk.fact("position").textContent()).toBe(place);
  expect(place).not.toBe("(6.5, 1.5)");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger carries a guard, and the pad walks the spy", async ({ skulk, page }) => {
    const screen = await page.context().newCDPSession(page);
    const finger = (
      type: "touchStart" | "touchMove" | "touchEnd",
      ...touchPoints: { x: number; y: number }[]
    ) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await skulk.open();
    await skulk.write(BUILDING);
    await told(skulk).toContain("13 by 5");
    await finger("touchStart", await pixelOf(skulk, [10, 3]));
    for (const row of [2, 1]) await finger("touchMove", await pixelOf(skulk, [10, row]));
    await finger("touchEnd");
    await told(skulk).toContain("at tile(10, 1)");

    await skulk.button("Play the spy").tap();
    const box = await skulk.button("Walk down").boundingBox();
    await finger("touchStart", { x: (box?.x ?? 0) + 19, y: (box?.y ?? 0) + 19 });
    await told(skulk).toContain("spy is in room_1 at tile(1, 3)");
    await finger("touchEnd");
    await expect(skulk.button("Walk down")).toHaveAttribute("aria-pressed", "false");
    await expectAccessible(page);
  });
});
