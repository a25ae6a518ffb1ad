/** A file's own metrics and outcomes: charts, the announcement, facts, Why?, the arena and embeds. */

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as hosted, inline } from "./support/host.ts";
import { expect, type Skulk, test } from "./support/skulk.ts";

const ORCHARD = `type Thing = basket | gate | ladder
level """
  #########
  #p..G..B#
  #########
"""
legend { "p" = picker  "G" = gate  "B" = basket }
shared fact ripe = 0
fact apples = 0
solid gate = ripe < 2
every 1 second { set ripe += 1 }

outcome escaped when apples >= 3
metric apples_picked = apples
metric debt = -ripe / 4
metric to_ladder = distance(ladder)
metric is_open = ripe >= 2

agent picker = htn day
selector day { harvest when reachable(position, basket)  rest }
sequence harvest { go  pick }
action go { do move_to(basket) }
action pick { do wait(0.5, 2)  set apples += 1 }
action rest { do wait(9) }
`;

const chart = ({ root }: Skulk, name: string) => root.getByRole("figure").filter({ hasText: name });

async function open(skulk: Skulk, source = ORCHARD) {
  await skulk.open();
  await skulk.write(source);
  await expect(skulk.runningStep).toHaveText("rest");
}

test("metrics are charted beside the world, up to the file's own outcome", async ({ skulk }) => {
  const { page } = skulk;
  await open(skulk);
  await skulk.runToEnd();
  await expect(skulk.outcome).toContainText("The run has ended: escaped");
  await expect(skulk.outcome).toContainText("apples picked3");
  await expect(skulk.outcome.locator('[data-outcome="escaped"]')).toHaveCount(0);
  await expect(chart(skulk, "apples picked").locator("b")).toHaveText("3");
  await expect(chart(skulk, "to ladder").locator("b")).toHaveText("∞");
  await expect(chart(skulk, "is open").locator("b")).toHaveText("100%");
  await expect(chart(skulk, "debt").locator("[data-series]")).toHaveAttribute("d", /^M0.00 0.00/);
  expect(await skulk.description()).toMatch(/Metrics: apples picked is 3; debt is -[\d.]+; to/);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const download = page.waitForEvent("download");
  await skulk.button("Save as CSV").click();
  const lines = readFileSync(await (await download).path(), "utf8").split("\n");
  expect(lines[0]).toBe("seconds,apples_picked,debt,to_ladder,is_open");
  expect(lines[4]).toBe("3,0,-0.5,,1");

  await skulk.seek(70);
  for (const part of [skulk.world, skulk.runningStep, skulk.fact("apples"), chart(skulk, "debt")]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  await skulk.replace("metric apples_picked = apples", "metric ripeness = ripe");
  await expect(chart(skulk, "ripeness").locator("b")).toHaveText("2");
  await expect(chart(skulk, "apples picked")).toHaveCount(0);
  await expect(chart(skulk, "debt").locator("b")).toHaveText("-0.5");
});

test("a phone shows the metrics under the map, and charts in a tab", async ({ skulk }) => {
  await skulk.page.setViewportSize({ width: 390, height: 760 });
  await skulk.open();
  await skulk.write(ORCHARD);
  await expect(skulk.page.getByRole("term").filter({ hasText: "debt" })).toBeInViewport();
  await skulk.page.getByRole("tab", { name: "Charts" }).click();
  for (const part of [skulk.world, chart(skulk, "apples picked")]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
});

test("laws that run out of steps say why", async ({ skulk }) => {
  const names = Array.from({ length: 60 }, (_, at) => `n${at}`).join(" | ");
  const law = "every 1 second for a: N, b: N, c: N, d: N { set ripe += 0 }";
  await open(skulk, `${law}\ntype N = ${names}\n${ORCHARD}`);
  await skulk.runToEnd();
  await expect(skulk.outcome).toContainText("out of steps");
  await expect(skulk.outcome.getByText(/laws passed their limit.*at line 1:/)).toBeVisible();
});

test("the Facts pane moves a thing, and Why? names what is in the way", async ({ skulk }) => {
  const { page } = skulk;
  await open(skulk);
  await skulk.button("Why?").click();
  await page.getByRole("treeitem", { name: /^harvest/ }).click();
  const answers = page.getByRole("region", { name: "Answers" });
  await expect(answers).toContainText("gate is solid while ripe < 2");

  await skulk.button("Change place_of(gate): (4.5, 1.5)").click();
  await page.getByRole("combobox", { name: "New place_of(gate)" }).fill("none");
  await page.keyboard.press("Enter");
  await expect(skulk.runningStep).toHaveText("go");
});

test("the arena gives a share for each of the file's outcomes", async ({ skulk }) => {
  await open(skulk);
  await skulk.button("Arena").click();
  const arena = skulk.page.getByRole("dialog", { name: "Arena" });
  await expect(arena.getByRole("checkbox", { checked: true })).toHaveCount(1);
  await arena.getByRole("textbox", { name: "Seeds" }).fill("1..20");
  await arena.getByRole("button", { name: "Run", exact: true }).click();
  await expect(arena.getByText("20 runs done")).toBeVisible();
  const means = arena.getByRole("table", { name: "Means" });
  for (const row of ["escaped 100% 83.9–100%", "timeout 0% 0–16.1%", "apples picked 3 ± 0"]) {
    await expect(means.getByRole("row", { name: row })).toBeVisible();
  }
  await expect(arena.getByText(/ended infinite or not a number/)).toBeVisible();
  await expect(arena.locator('[data-outcome="escaped"]')).toHaveCount(0);

  await arena.getByRole("table", { name: "Runs" }).getByRole("button").first().click();
  await expect(arena.getByRole("term").filter({ hasText: "apples picked" })).toBeVisible();
});

hosted("an embed charts, and tells its page of the outcome", async ({ host, page }) => {
  const listener = `<output></output><script>addEventListener("skulk-outcome", ({ detail }) => {
    const { outcome, metrics } = detail;
    document.querySelector("output").append(outcome, " ", metrics.apples_picked, " ", metrics.to_ladder);
  })</script>`;
  await host.show(inline(ORCHARD, 'panes="world charts timeline"') + listener);
  const embed = host.embed();
  await expect(chart(embed, "apples picked")).toBeVisible();
  await embed.runToEnd();
  await expect(embed.outcome.getByText("escaped")).toBeVisible();
  await expect(chart(embed, "apples picked").locator("b")).toHaveText("3");
  await expect(page.locator("output")).toHaveText("escaped 3 Infinity");
});

test("the plan says when a step keeps failing, and when a person has taken over", async ({
  skulk,
  page,
}) => {
  await open(skulk);
  await skulk.write(
    ORCHARD.replace("#p..G..B#", "#p.#G..B#").replace(
      "harvest when reachable(position, basket)  rest",
      "harvest",
    ),
  );
  await skulk.timeline.fill("10");
  const remark = page.locator(".plan-remark");
  await expect(remark).toHaveText("Keeps failing go, because there is no open way there.");
  await expect(remark).toBeInViewport();

  const speed = page.getByRole("combobox", { name: "Speed" });
  await speed.selectOption("8");
  await skulk.button("Play as picker").click();
  await expect(remark).toContainText("You are playing it");
  await expect(speed).toHaveValue("1");
});
