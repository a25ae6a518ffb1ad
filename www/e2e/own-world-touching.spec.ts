import type { Page } from "@playwright/test";
import { drag, expectAccessible, news, PHONE, pixelOf, press } from "./support/map.ts";
import { expect, type Skulk, test } from "./support/skulk.ts";

const ORCHARD = `type Tree
type Building = hut
shared fact picked(Tree) = false
level """
  ###########
  #a....T...#
  ####.####.#
  #H.......T#
  ###########
"""
legend { "a" = ana  "T" = Tree  "H" = hut }
look ana = "🧔"
look t: Tree = if picked(t) then "🌳" else "🍎"
outcome home when distance(ana, hut) < 0.5
action pick(t: Tree) { do move_to(t)  set picked(t) }
sequence work for t: Tree when not picked(t) by route(position, t) { pick(t) }
agent ana = htn work
`;

const brush = (page: Page, name: string) => page.getByRole("radio", { name, exact: true });
const check = (page: Page) => page.getByRole("status", { name: "Level check" });

function source(skulk: Skulk) {
  return expect.poll(async () =>
    (await skulk.domain.locator(".cm-line").allTextContents()).join("\n"),
  );
}

async function openOrchard(skulk: Skulk, text = ORCHARD) {
  await skulk.open();
  await skulk.write(text);
  await expect(skulk.button("Play as ana")).toBeVisible();
  await expect(skulk.world).toHaveAttribute("data-drawn");
}

async function step(skulk: Skulk, ticks: number) {
  for (let tick = 1; tick <= ticks; tick++) await skulk.button("Step").click();
  await skulk.expectTick(ticks);
}

/** Using the timeline ends a burst of typing, so the next edit is compared with this source. */
async function endBurst(skulk: Skulk) {
  await step(skulk, 1);
  await skulk.seek(0);
}

test("the legend is the palette, and the run goes on after the strokes", async ({
  skulk,
  page,
}) => {
  await openOrchard(skulk);
  await step(skulk, 3);
  await skulk.button("Paint").click();
  const names = ["Wall", "Floor", "Room", "Move", "Outside", "ana", "Tree", "hut"];
  await expect(page.locator(".brushes label")).toHaveText(names);
  await expect(page.locator('.swatch[data-symbol="🍎"]')).toBeVisible();
  await brush(page, "Tree").check();
  await drag(skulk, [3, 1]);
  await brush(page, "hut").check();
  await drag(skulk, [2, 3]);
  await source(skulk).toBe(ORCHARD.replace("#a....T", "#a.T..T").replace("#H.", "#.H"));
  await expectAccessible(page);

  await skulk.button("Paint").click();
  await skulk.expectTick(3);
  await skulk.world.focus();
  await press(page, "n");
  await expect(news(page)).toContainText("tile(3, 1): tree_1.");
});

test("a level that has never run can be painted, and its unknown tiles are marked", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write("action rest { do wait(1) }\nagent ana = htn rest");
  await expect(skulk.button("Paint")).toBeHidden();
  await skulk.write(ORCHARD.replace("#a....T", "#a.??.T"));
  await skulk.button("Paint").click();
  await expect(check(page)).toContainText("Unknown tile ?");
  await expect(page.locator('[data-kind="flaw"]')).toHaveCount(2);
  await brush(page, "Floor").check();
  await drag(skulk, [3, 1], [4, 1]);
  await source(skulk).toBe(ORCHARD);
  await expect(check(page)).toBeEmpty();
  await expect(skulk.steps).toHaveText(["pick(tree_1)"]);
});

test("a thing is dragged by pointer and by keyboard, and a link keeps the moves", async ({
  skulk,
  page,
}) => {
  await openOrchard(skulk);
  const tree = await pixelOf(skulk, [9, 3]);
  await page.mouse.move(tree.x, tree.y);
  await expect(page.getByText("tree_2: drag to move it.")).toBeVisible();
  await drag(skulk, [9, 3], [3, 1]);
  await expect(news(page)).toHaveText("Put tree_2 down.");

  await skulk.world.focus();
  await press(page, "n Enter");
  await expect(news(page)).toContainText("Holding tree_1.");
  await press(page, "ArrowRight Enter");
  await expect(news(page)).toHaveText("Put tree_1 down.");
  await expect(skulk.steps).toHaveText(["pick(tree_2)"]);

  const link = await skulk.share("Share this moment");
  await page.goto("about:blank");
  await page.goto(link);
  await expect(skulk.steps).toHaveText(["pick(tree_2)"]);
});

test("an agent is played through a maze, and takes the turn", async ({ skulk, page }) => {
  await openOrchard(skulk);
  await skulk.button("Play as ana").click();
  await expect(page.getByText("Escape gives ana back.")).toBeVisible();
  await page.keyboard.down("ArrowDown");
  await page.keyboard.down("ArrowRight");
  await expect.poll(() => skulk.description()).toMatch(/ana[^\n]*tile\(\d, 3\)/);
  await page.keyboard.up("ArrowRight");
  await page.keyboard.up("ArrowDown");
  await page.keyboard.down("ArrowLeft");
  await expect(skulk.outcome).toContainText(/home/i);
});

test("a slider writes the speed, and the comparison tells what it changed", async ({
  skulk,
  page,
}) => {
  await openOrchard(skulk);
  await endBurst(skulk);
  await page.getByRole("tab", { name: "Rules" }).click();
  await expect(page.getByRole("slider", { name: "sight" })).toBeVisible();
  await page.getByRole("slider", { name: "speed" }).fill("200");
  await source(skulk).toContain("rules {\n  speed = 100\n}");
  await skulk.button("What did my edit change?").click();
  await expect(page.getByText("ana has the same plan, but moves differently.")).toBeVisible();
});

test("the comparison shows the file's metrics that differ", async ({ skulk, page }) => {
  await openOrchard(skulk, `${ORCHARD}metric fruit = 10\n`);
  await endBurst(skulk);
  await skulk.replace("fruit = 10", "fruit = 12");
  await skulk.button("What did my edit change?").click();
  const metrics = page.getByRole("list", { name: "Metrics that differ" });
  await expect(metrics).toHaveText("fruit is 12, and was 10");
  await expect(metrics).toBeInViewport();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap on the pad walks one tile, and the rules have a tab", async ({ skulk, page }) => {
    await openOrchard(skulk);
    await expect(page.getByText("Drag an agent or a thing.")).toBeVisible();
    await expect(page.getByRole("tab", { name: "Rules" })).toBeVisible();
    await skulk.button("Play as ana").tap();
    await skulk.button("Walk right").tap();
    await expect.poll(() => skulk.description()).toMatch(/ana[^\n]*tile\(2, 1\)/);
  });
});
