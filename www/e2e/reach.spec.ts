/** Walks the main screens at every size, and checks that all on them can be seen and reached. */

import type { Locator } from "@playwright/test";
import { ERRAND } from "./support/domains.ts";
import { inline, test as withHost } from "./support/host.ts";
import { expectControlsReachable, expectInSight, expectReachable } from "./support/reach.ts";
import { expect, type Skulk, test } from "./support/skulk.ts";

const SIZES = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 800 },
  { width: 1280, height: 800, zoom: 1.5 },
  { width: 1920, height: 940, zoom: 1.5 },
  { width: 800, height: 900 },
  { width: 700, height: 900 },
  { width: 390, height: 780 },
  // A phone with its keyboard up.
  { width: 390, height: 440 },
];

const MAP = { width: 200, height: 100 };
const PANE = { width: 170, height: 85 };
const TRACK = { width: 60, height: 20 };
const TEXT = { width: 200, height: 60 };

const settle = ({ root }: Skulk) =>
  root.locator("body").evaluate(async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  });

/** Zoom shrinks the page's viewport, and changes nothing else of its layout. */
async function atEverySize(skulk: Skulk, check: () => Promise<void>) {
  for (const { width, height, zoom = 1 } of SIZES) {
    const size = { width: Math.round(width / zoom), height: Math.round(height / zoom) };
    await skulk.page.setViewportSize(size);
    await expect.poll(() => skulk.page.evaluate(() => innerWidth)).toBe(size.width);
    await settle(skulk);
    await check();
  }
  await skulk.page.setViewportSize({ width: 1280, height: 800 });
  await settle(skulk);
}

async function expectUsable(skulk: Skulk) {
  await expectReachable(skulk.root.locator(".pane").filter({ visible: true }), PANE);
  await expectControlsReachable(skulk.root.locator("body"));
}

/** Also under each tab, where the named buttons must all turn up. */
async function expectEveryTabUsable(skulk: Skulk, buttons: string[] = []) {
  const missing = new Set(buttons);
  const tabs = await skulk.root.getByRole("tab").all();
  for (const tab of tabs.length > 0 ? tabs : [undefined]) {
    await tab?.dispatchEvent("click");
    // A pane that is still being fetched has only its head.
    await expect(skulk.root.locator(".pane > .pane-head:only-child")).toHaveCount(0);
    await expectUsable(skulk);
    for (const name of missing) if (await skulk.button(name).isVisible()) missing.delete(name);
  }
  expect([...missing], `at ${JSON.stringify(skulk.page.viewportSize())}`).toEqual([]);
}

async function showTab({ root }: Skulk, name: string) {
  for (const tab of await root.getByRole("tab", { name }).all()) await tab.dispatchEvent("click");
}

const answers = ({ root }: Skulk): Locator => root.getByRole("region", { name: "Answers" });

for (const [example, sign, buttons] of [
  ["infiltration", "Paint", ["Why?", "Paint", "Text view", "Format", "Save as a file"]],
  ["forest", "Save as CSV", ["Why?", "Save as CSV"]],
  ["learn-survive", "Train", ["Train", "Save as CSV"]],
] as const) {
  test(`${example} fits every window`, async ({ skulk }) => {
    await skulk.open(example);
    await expect(skulk.button(sign)).toBeVisible();
    await atEverySize(skulk, async () => {
      await expectInSight(skulk.world, MAP);
      await expectInSight(skulk.button("Play"));
      await expectInSight(skulk.timeline, TRACK);
      await expectEveryTabUsable(skulk, [...buttons]);
    });
  });
}

test("HDDL fits every window", async ({ skulk }) => {
  await skulk.open();
  await skulk.choose("hddl-heist");
  await expect(answers(skulk)).toContainText("The search");
  await atEverySize(skulk, async () => {
    await expectEveryTabUsable(skulk, ["Save the plan", "Zoom the network in", "Open a file"]);
    await expectInSight(answers(skulk), TEXT);
  });
});

test("the debugger, breakpoints and a comparison leave the run in sight", async ({ skulk }) => {
  async function expectBesideRun(part: Locator, tab: string) {
    await atEverySize(skulk, async () => {
      await showTab(skulk, tab);
      await expectInSight(part, TEXT);
      await expectInSight(skulk.world, MAP);
      await expectInSight(skulk.button("Play"));
      await expectUsable(skulk);
    });
  }
  const panel = (name: string) => skulk.root.getByRole("region", { name, exact: true });
  await skulk.open("infiltration");
  await skulk.replace("selector infiltrate", "sequence infiltrate");
  await skulk.button("Why?").click();
  await expectBesideRun(answers(skulk), "Why");
  await skulk.button("Breakpoints").click();
  await expectBesideRun(panel("Breakpoints"), "Breakpoints");
  await skulk.button("What did my edit change?").click();
  await expect(panel("Comparison")).toContainText("The runs");
  await expectBesideRun(panel("Comparison"), "Comparison");
});

test("the painter, an exercise and its problems fit every window", async ({ skulk }) => {
  await skulk.open();
  await skulk.button("Paint").click();
  await atEverySize(skulk, async () => {
    // A change of layout closes the painter.
    if (await skulk.button("Play").isVisible()) await skulk.button("Paint").click();
    await expectReachable(skulk.root.getByRole("radio"));
    await expectInSight(skulk.world, MAP);
    await expectUsable(skulk);
  });
  await skulk.choose("exercise");
  await expect(skulk.root.getByRole("status", { name: "Test results" })).toContainText("pass");
  await skulk.replace("agent ", "agant ");
  await expect(skulk.problems).toBeVisible();
  await atEverySize(skulk, async () => {
    await expectInSight(skulk.root.locator(".editor"), TEXT);
    await expectUsable(skulk);
    await showTab(skulk, "Tests");
    await expectUsable(skulk);
    await showTab(skulk, "Domain");
  });
});

test("the dialogs fit every window", async ({ skulk, page }) => {
  const dialog = page.getByRole("dialog");
  const expectFits = () => atEverySize(skulk, () => expectControlsReachable(dialog));
  await skulk.open();
  for (const name of ["Help", "Your work", "Share"]) {
    await skulk.button(name).click();
    await expectFits();
    if (name === "Share") {
      await skulk.button("Embed").click();
      await expectFits();
    }
    await page.keyboard.press("Escape");
  }
  await skulk.button("Arena").click();
  await dialog.getByRole("textbox", { name: "Seeds" }).fill("1..2");
  await dialog.getByRole("textbox", { name: "Seconds" }).fill("5");
  await skulk.button("Run").click();
  await expect(dialog.getByText(/runs done/)).toBeVisible();
  await expectFits();
  await dialog.getByRole("table", { name: "Runs" }).getByRole("button").last().click();
  await expect(dialog.getByRole("slider", { name: "Replay timeline" })).toBeVisible();
  await expectFits();
});

test.describe("under a finger", () => {
  test.use({ hasTouch: true, isMobile: true });

  test("a draft's tools fit, and the pad leaves the run's buttons free", async ({
    skulk,
    page,
  }) => {
    await skulk.open();
    await skulk.replace("//", "///");
    await expect(skulk.button("Delete this draft")).toBeVisible();
    await atEverySize(skulk, () => expectUsable(skulk));
    await page.setViewportSize({ width: 390, height: 780 });
    await expect(page.getByRole("tablist")).toBeVisible();
    await skulk.button("Play the spy").tap();
    await expectInSight(skulk.button("Walk down"));
    await expectControlsReachable(page.locator("body"));
  });
});

for (const panes of [
  "editor world plan",
  "editor why",
  "world why timeline",
  "editor world plan facts tests timeline",
]) {
  withHost(`${panes}: an embed fits every column`, async ({ host, page }) => {
    await host.show(inline(ERRAND, `panes="${panes}" paused`));
    const embed = host.embed();
    await expect(embed.button("Play")).toBeEnabled();
    if (panes.includes("timeline")) await embed.button("Breakpoints").click();
    for (const width of [1280, 800, 700, 390]) {
      await page.setViewportSize({ width, height: 900 });
      await expect
        .poll(() => embed.root.locator("body").evaluate(() => innerWidth))
        .toBe(width - 16);
      await settle(embed);
      if (panes.includes("why")) await expectInSight(answers(embed), TEXT);
      if (panes.includes("world")) await expectInSight(embed.world, MAP);
      await expectEveryTabUsable(embed);
    }
  });
}
