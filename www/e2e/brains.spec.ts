/** A hunt in each kind of brain, and its own picture. */

import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { Network } from "./support/network.ts";
import { expect, Skulk, test } from "./support/skulk.ts";

const TREE = `fact seen = false
action chase { do wait(9) }
action patrol { do wait(9) }
action whistle { do wait(9) }
selector sentry {
  sequence fight while seen { chase }
  timeout(5) { parallel { patrol  whistle } }
}
agent npc = tree sentry`;

const MACHINE = `fact seen = true
fact hurt = false
action walk { do wait(9) }
action chase { do wait(9) }
action rest { do wait(9) }
machine watch {
  goto resting when hurt
  state on_duty {
    state patrolling { walk  goto chasing when seen }
    state chasing { chase  goto patrolling when not seen }
  }
  state resting { rest  goto on_duty }
}
agent npc = fsm watch`;

const GOALS = `fact wood = false
fact dry = false
fact warm = false
goals camp { goal cosy want warm }
action gather { do wait(9)  set wood  cost 8 }
action chop { do wait(9)  set wood  cost 2 }
action light { when wood and dry  set warm }
agent npc = goap camp`;

const answers = (page: Page) => page.getByRole("region", { name: "Answers" });
const findings = (page: Page) => page.getByRole("list", { name: "Findings" });
const node = (page: Page, name: RegExp, verdict?: string) =>
  new Network(new Skulk(page)).node(name, verdict);

test("a tree runs two steps at once, and says why the branch above does not", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write(TREE);
  await expect(skulk.runningStep).toHaveText(["patrol", "whistle"]);
  await skulk.button("Why?").click();
  await expect(node(page, /^timeout/)).toContainText("5.0 s left");
  await node(page, /^fight/).click();
  await expect(answers(page)).toContainText("seen is false");
  await expectAccessible(page);

  await skulk.replace("seen = false", "seen = true");
  await expect(node(page, /^chase/, "running")).toBeVisible();
});

test("a machine is a diagram, whose arrows say why they are not taken", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(MACHINE);
  await expect(page.getByText("In state")).toContainText("on_duty");
  await skulk.button("Step").click();
  await expect(skulk.runningStep).toHaveText("chase");
  await skulk.button("Why?").click();
  await expect(node(page, /^chasing/, "active")).toBeVisible();
  await node(page, /^goto resting/, "rejected").click();
  await expect(answers(page)).toContainText("its guard fails: hurt is false");
  await expect(answers(page)).toContainText("it went from patrolling to chasing");
  await expectAccessible(page);

  await skulk.button("Outline").click();
  await expect(node(page, /^chase/, "running")).toBeVisible();
});

test("a goal that is out of reach names the action that is barred", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(GOALS);
  await expect(page.getByText("No goal is both relevant and reachable")).toBeVisible();
  await skulk.button("Why?").click();
  await expect(findings(page)).toContainText(/light was never possible.*dry is false/);

  await skulk.replace("dry = false", "dry = true");
  await expect(skulk.steps).toHaveText(["chop", "light"]);
  await node(page, /^gather/, "untried")
    .last()
    .click();
  await expect(answers(page)).toContainText("The plan costs 3.");
});

test("a lookahead shows what each first step leads to, move by move", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.choose("Forager: lookahead");
  await skulk.button("Why?").click();
  await expect(node(page, /^scrape/).last()).toContainText("score 1, at best 4");
  await expect(node(page, /./, "running")).toHaveCount(1);
  await skulk.button("Step through the search").click();
  await skulk.button("Next move").click();
  await expect(page.getByRole("status", { name: "Move" })).toHaveText(
    "Try hop(meadow). The score is then 0.",
  );
});
