/** The network's picture: the first minute, and editing by pointer, key and finger. */

import { expectAccessible } from "./support/axe.ts";
import { manyNodes } from "./support/domains.ts";
import { hold } from "./support/first-load.ts";
import { inline, test as withHost } from "./support/host.ts";
import { fragmentOf } from "./support/links.ts";
import { Network } from "./support/network.ts";
import { expectInSight } from "./support/reach.ts";
import { expect, type Skulk, test } from "./support/skulk.ts";

const DAY = `fact tired = false
action work { do wait(9) }
action nap { do wait(9) }
action eat { do wait(9) }
agent npc = htn day
selector day {
  work
  // Only after lunch.
  nap // zzz
  sequence lunch {
    eat
  }
}`;

async function openOn(skulk: Skulk, source: string): Promise<Network> {
  await skulk.page.goto(`./${fragmentOf({ source })}`);
  const network = new Network(skulk);
  await expect(network.nodes.first()).toBeVisible();
  return network;
}

async function expectText({ domain }: Skulk, text: string) {
  const lines = () => domain.locator(".cm-line").allTextContents();
  await expect.poll(async () => (await lines()).join("\n")).toBe(text);
}

test.use({ viewport: { width: 1366, height: 768 } });

test("the first minute: all is in sight, the spy is caught, and one drag gets it out", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  const network = new Network(skulk);
  await expect(network.node("ambush", "rejected")).toContainText("back_turned is false");
  await expect(network.node("walk(button_a)", "running")).toBeVisible();
  for (const part of [network.nodes, skulk.steps, skulk.world]) await expectInSight(part);
  await expect(skulk.domain.getByText("keep_still").first()).toBeInViewport();
  const scale = network.pane.locator(".network-sheet");
  expect(Number(await scale.evaluate((sheet) => sheet.style.scale))).toBeGreaterThan(0.9);
  await expectAccessible(page);
  await skulk.runToEnd();
  await expect(skulk.outcome).toContainText("ended: dead");

  await expect(network.pane.getByText("Try it: drag hide just to the left of rush")).toBeVisible();
  await network.drag("hide", "rush");
  await network.expectLevel(2, ["ambush", "hide", "rush"]);
  await expect(network.pane.getByText("Try it")).toBeHidden();
  await expect(skulk.steps).toHaveText(["walk(cover_1)", "keep_still"]);
  await skulk.runToEnd();
  await expect(skulk.outcome).toContainText("ended: escaped");

  await page.reload();
  await network.expectLevel(2, ["ambush", "hide", "rush"]);
});

test("a spy that escapes is built from an empty selector, with no typing", async ({
  skulk,
  page,
}) => {
  const network = await openOn(
    skulk,
    `world infiltration
rules { map_known = true }
agent spy = htn mission
selector mission {}
level """
  #######
  #@.a..#
  ###A###
  #..>..#
  #######
"""`,
  );
  await network.add("mission", "sequence");
  await network.add("sequence", "move_to", "the nearest Exit");
  await network.node("move_to(exit)").click({ button: "right" });
  await network.pick("Add before…");
  await expect(network.pane.getByRole("option", { name: "move_to" }).first()).toBeVisible();
  await expectAccessible(page);
  await network.pick("move_to", "button_a");
  await expect(skulk.steps).toHaveText([/move_to\(button_a\)/, /move_to\(exit/]);
  await expect(skulk.problems).toBeHidden();
  await skulk.runToEnd();
  await expect(skulk.outcome).toContainText("ended: escaped");
});

test("keys move, guard, wrap, rename and delete, and each is one Undo", async ({ skulk, page }) => {
  const network = await openOn(skulk, DAY);
  const press = (key: string) => page.keyboard.press(key);
  await network.node("nap").focus();
  await press("Alt+ArrowUp");
  const nap = "  // Only after lunch.\n  nap // zzz\n";
  const moved = DAY.replace(`  work\n${nap}`, `${nap}  work\n`);
  await expectText(skulk, moved);
  await expect(skulk.steps).toHaveText(["nap"]);
  await expect(network.node("nap")).toBeFocused();

  await press("g");
  await network.pane.getByRole("textbox", { name: "Guard" }).pressSequentially("tir");
  await page.getByRole("option", { name: /^tired/ }).click();
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await press("Enter");
  await expect(network.node("nap", "rejected")).toContainText("tired is false");
  await expect(skulk.steps).toHaveText(["work"]);

  await press("w");
  await network.pick("sequence");
  await expect(network.node("sequence")).toBeFocused();
  await press("F2");
  await network.pane.getByRole("textbox", { name: "Name" }).fill("siesta");
  await press("Enter");
  await expect(network.node("siesta")).toBeFocused();
  await press("Delete");
  await expectText(skulk, DAY.replace(nap, ""));

  for (const _ of [1, 2, 3, 4]) await press("ControlOrMeta+z");
  await expectText(skulk, moved);
  await skulk.domain.press("ControlOrMeta+z");
  await expectText(skulk, DAY);
  await network.expectLevel(2, ["work", "nap", "lunch"]);
});

test("a command keeps its node while the code for editing is on its way", async ({
  skulk,
  page,
}) => {
  const network = await openOn(skulk, DAY);
  const release = await hold(page, "**/assets/*");
  await network.node("work").press("Delete");
  await network.node("lunch").click();
  release();
  await network.expectLevel(2, ["nap", "lunch"]);
});

test("a drop goes under another node, and nothing edits while the text has errors", async ({
  skulk,
  page,
}) => {
  const network = await openOn(skulk, DAY);
  await network.drag("work", "eat");
  await network.expectLevel(2, ["nap", "lunch"]);

  await network.node("nap").press("g");
  const field = network.pane.getByRole("textbox", { name: "Guard" });
  await field.fill("sleepy ");
  await skulk.button("Apply").click();
  await expect(network.pane.getByRole("alert")).toContainText("sleepy");
  await skulk.button("Cancel").click();

  await skulk.replace("fact tired", "fcat tired");
  await expect(network.pane.getByText("The text has errors.").first()).toBeVisible();
  await expect(skulk.button("Add a node")).toBeDisabled();
  await network.node("lunch").press("Alt+ArrowUp");
  await expect(network.pane.getByText("The text has errors.")).toHaveCount(2);
  await network.expectLevel(2, ["nap", "lunch"]);
  await expectAccessible(page);
});

test("an exercise's locked task cannot be changed, and its editable one can", async ({ skulk }) => {
  const source = `${DAY.replace("sequence lunch {\n    eat\n  }", "lunch")}
editable sequence lunch { eat  work }
test "eats" { plan != none }`;
  const network = await openOn(skulk, source);
  await expect(network.node("nap")).toHaveAttribute("aria-description", /locked/);
  await network.node("nap").press("Delete");
  await expect(network.pane.getByText("which this exercise has locked")).toBeVisible();
  await network.node("eat").press("Alt+ArrowDown");
  await expectText(skulk, source.replace("eat  work", "work  eat"));
});

test("a transition is drawn, guarded and removed", async ({ skulk, page }) => {
  const source = `fact seen = true
action walk { do wait(9) }
action run { do wait(9) }
agent npc = fsm watch
machine watch {
  state patrol { walk }
  state chase { run }
}`;
  const network = await openOn(skulk, source);
  await network.drag("patrol", "chase");
  await network.pane.getByRole("textbox", { name: "Guard" }).fill("seen ");
  await page.keyboard.press("Enter");
  await expectText(skulk, source.replace("{ walk }", "{ walk  goto chase when seen }"));
  await skulk.button("Step").click();
  await expect(skulk.runningStep).toHaveText("run");
  await network.node("goto chase").press("Delete");
  await expectText(skulk, source);
  // The picture follows the text, and a drag is aimed at the picture.
  await expect(network.node("goto chase")).toHaveCount(0);
  for (const arrows of [1, 0]) {
    await skulk.button("Undo the last edit").click();
    await expect(network.node("goto chase")).toHaveCount(arrows);
  }
  await expect(skulk.domain).not.toContainText("goto");

  await network.drag("chase", "patrol");
  await network.pane.getByRole("textbox", { name: "Guard" }).press("Escape");
  await expectText(skulk, source);
});

test("a network of 500 nodes opens folded, and is unfolded, panned and edited", async ({
  skulk,
  page,
}) => {
  const network = await openOn(skulk, manyNodes(50));
  expect(await network.nodes.count()).toBeLessThan(100);
  await skulk.button("Unfold the network").click();
  await expect(network.nodes).toHaveCount(501);
  const frame = network.pane.getByRole("tree");
  await frame.hover();
  const before = await frame.evaluate((box) => box.scrollLeft);
  await page.mouse.wheel(900, 0);
  await expect.poll(() => frame.evaluate((box) => box.scrollLeft)).toBeGreaterThan(before + 800);
  await network.node("branch_49").press("Alt+ArrowUp");
  await expect(network.node("branch_49")).toHaveAttribute("aria-posinset", "49");
  await expectInSight(network.node("branch_49"));
  await expect(network.nodes).toHaveCount(501);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a finger drags a branch, and the buttons move it back", async ({ skulk, page }) => {
    await skulk.open();
    const network = new Network(skulk);
    await page.getByRole("tab", { name: "Network" }).tap();
    await expectInSight(network.node(/^(hide|rush)$/));
    const [from, to] = [await network.centre("hide"), await network.centre("rush")];
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    for (const point of [{ ...from, x: from.x - 30 }, to]) {
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
    }
    // A finger that lifts at speed is a fling, and the next tap would only stop that.
    await page.waitForTimeout(200);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await network.expectLevel(2, ["ambush", "hide", "rush"]);
    await skulk.button("Move later").tap();
    await network.expectLevel(2, ["ambush", "rush", "hide"]);
  });
});

withHost("an embed with no editor is edited in its network", async ({ host }) => {
  await host.show(inline(DAY, 'panes="network plan"'));
  const embed = host.embed(host.element());
  await new Network(embed).node("nap").press("Alt+ArrowUp");
  await expect(embed.steps).toHaveText(["nap"]);
  await embed.button("Undo the last edit").click();
  await expect(embed.steps).toHaveText(["work"]);
});

test("a lecture has large type and the chosen panes, and two keys step the planner", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  const network = new Network(skulk);
  const height = async () => (await skulk.steps.first().boundingBox())?.height ?? 0;
  const usual = await height();
  await skulk.button("Lecture mode").click();
  await expect.poll(height).toBeGreaterThan(usual * 1.3);
  await expect(skulk.domain).toBeHidden();
  await expectInSight(network.nodes);

  const move = page.getByRole("status", { name: "Move" });
  for (const text of ["Enter mission", "Reject ambush"]) {
    await page.keyboard.press("PageDown");
    await expect(move).toContainText(text);
  }
  await expect(network.node("ambush", "rejected")).toBeVisible();
  await page.keyboard.press("PageUp");
  await expect(network.node("ambush", "untried")).toBeVisible();
  await expect(network.node("mission")).toHaveAttribute("aria-selected", "false");
  await expectAccessible(page);

  await expect(async () => {
    await page.keyboard.press("PageDown");
    await expect(skulk.button("Pause")).toBeVisible({ timeout: 300 });
  }).toPass({ intervals: [0] });
  await page.keyboard.press("PageDown");
  await expect(skulk.button("Play")).toBeVisible();
  await expect(move).not.toContainText("Page Down stops");

  await skulk.button("World").click();
  await page.reload();
  await expect(network.node("mission")).toBeVisible();
  await expect(skulk.world).toBeHidden();
  await skulk.button("Leave lecture mode").click();
  await expect(skulk.domain).toBeVisible();
});
