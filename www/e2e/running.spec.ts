import { readFileSync } from "node:fs";
import { ERRAND } from "./support/domains.ts";
import { expect, test } from "./support/skulk.ts";

test.describe("with motion allowed", () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" } });

  test("the page opens on the front example, running, with every part in sight", async ({
    skulk,
  }) => {
    await skulk.open();
    await expect(skulk.title).toHaveText("First spy");
    const buttons = ["Pause", "Step", "Restart"].map((name) => skulk.button(name));
    for (const part of [skulk.domain, skulk.world, skulk.plan, skulk.timeline, ...buttons]) {
      await expect(part).toBeInViewport();
    }
    await expect(skulk.runningStep).toHaveCount(1);
    await expect.poll(() => skulk.tick()).toBeGreaterThan(5);
    await expect(skulk.problems).toBeHidden();
  });
});

test("under reduced motion it opens paused, and steps a tick at a time", async ({ skulk }) => {
  await skulk.open();
  await expect(skulk.button("Play")).toBeVisible();
  await skulk.expectTick(0);
  await skulk.button("Step").click({ clickCount: 3 });
  await expect(skulk.timeline).toHaveValue("3");
  await skulk.button("Restart").click();
  await skulk.expectTick(0);
});

test("the timeline shows what the agent was doing on each tick", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(ERRAND);
  await skulk.seek(70);
  await expect(skulk.runningStep).toHaveText("browse");
  await skulk.seek(29);
  await expect(skulk.runningStep).toHaveText("walk(park)");
  await expect(skulk.fact("at")).toHaveText("home");

  await skulk.timeline.focus();
  await page.keyboard.press("ArrowRight");
  await expect(skulk.runningStep).toHaveText("walk(shop)");
  await expect(skulk.fact("at")).toHaveText("park");
  for (let i = 0; i < 10; i++) await page.keyboard.press("ArrowLeft");
  await skulk.expectTick(20);
});

test("an ended run shows its outcome, and starts over when left to play", async ({ skulk }) => {
  await skulk.open();
  await skulk.runToEnd();
  await expect(skulk.outcome).toContainText("dead");
  const end = await skulk.tick();
  await skulk.page.getByRole("combobox", { name: "Speed" }).selectOption("0.25");
  await skulk.button("Play").click();
  await expect(skulk.outcome).toBeEmpty();
  expect(await skulk.tick()).toBeLessThan(end);
});

test("the move that the front page suggests, made as text once the spy is caught, gets it out", async ({
  skulk,
  page,
}) => {
  const source = readFileSync(new URL("../../examples/first-spy.skulk", import.meta.url), "utf8");
  await skulk.open();
  await expect(page.locator(".try-hint").first()).toBeInViewport();
  await expect(page.locator(".try-hint").first()).toContainText("move `hide` above `rush`");
  await expect(skulk.steps).toHaveText(["walk(button_a)", "press(button_a)", "walk(exit)"]);
  await skulk.timeline.press("End");
  await expect(skulk.outcome).toContainText("dead");
  await skulk.write(source.replace(/( {2}sequence rush.*?\}\n)(.*?\}\n)/s, "$2$1"));
  await skulk.expectTick(0);
  await expect(skulk.steps).toHaveText(["walk(cover_1)", "keep_still"]);
  await skulk.runToEnd();
  await expect(skulk.outcome).toContainText("escaped");
});

test("the edit that the careful spy suggests changes the story", async ({ skulk, page }) => {
  const damage = async () =>
    Number((await skulk.outcome.textContent())?.match(/damage([\d.]+)/)?.[1]);
  await skulk.open("infiltration");
  await expect(page.locator(".try-hint")).toBeInViewport();
  await expect(page.locator(".try-hint")).toContainText("set `patience` to 0");
  await skulk.runToEnd();
  const before = await damage();

  await skulk.replace("fact patience = ", "fact patience = 0 // ");
  await skulk.expectTick(0);
  await skulk.runToEnd();
  expect(await damage()).toBeGreaterThan(before);
});

test("the edit that the GOAP spy suggests changes its run", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.choose("spy-goap");
  await expect(page.locator(".try-hint").first()).toContainText("`20 - route(me, spot)`");
  // Until the full engine has started it, there is no run for an edit to change.
  await expect(skulk.runningStep).toBeVisible();
  await skulk.replace("cost route(", "cost 20 - route(");
  await expect(skulk.button("Edit, tick 0")).toBeVisible();
  await skulk.button("What did my edit change?").click();
  await expect(page.getByText("The runs first differ on")).toBeVisible();
});

test("the seed decides the run, and what is not a seed is refused", async ({ skulk, page }) => {
  const seed = page.getByRole("spinbutton", { name: "Seed" });
  const letters = [..."abcdefgh"];
  await skulk.open();
  await skulk.write(`${letters.map((name) => `action ${name} {}`).join(" ")}
    random sequence all { ${letters.join(" ")} } agent npc = htn all`);
  await expect(skulk.steps).toHaveCount(8);
  await skulk.button("Restart").click();
  await seed.fill("7");
  await skulk.button("Step").click();
  await skulk.expectTick(1);
  const order = await skulk.steps.allTextContents();

  await seed.fill("8");
  await expect(skulk.steps).not.toHaveText(order);
  await seed.fill("7");
  await expect(skulk.steps).toHaveText(order);
  await seed.fill("-3");
  await expect(seed).toHaveAttribute("aria-invalid", "true");
  await seed.blur();
  await expect(seed).toHaveValue("7");
});

test("a guard can be picked, and its stock brain inserted to edit", async ({ skulk }) => {
  await skulk.open();
  const spysPlan = await skulk.steps.allTextContents();
  const guard = skulk.agent.getByRole("option", { name: /guard/i }).first();
  await skulk.agent.selectOption(await guard.getAttribute("value"));
  await expect(skulk.steps).not.toHaveText(spysPlan);

  await skulk.button("Insert it to edit").click();
  await expect(skulk.button("Insert it to edit")).toBeHidden();
  await expect(skulk.problems).toBeHidden();
  // Its steps are in the source now, so they lead there.
  await expect(skulk.plan.getByRole("button").first()).toBeVisible();
});

test("a click on the world selects the agent there", async ({ skulk }) => {
  await skulk.open();
  await skulk.write(
    "action a { do wait(9) } action b { do wait(9) } agent one = htn a agent two = htn b",
  );
  await expect(skulk.steps).toHaveText(["a"]);
  const { width, height } = (await skulk.world.boundingBox()) ?? { width: 0, height: 0 };
  // Where the second is drawn is the world's business, so sweep across it.
  for (let i = 0; i < 60 && (await skulk.steps.textContent()) === "a"; i++) {
    const position = {
      x: width * (0.05 + (i % 12) * 0.08),
      y: height * (0.3 + Math.floor(i / 12) * 0.1),
    };
    await skulk.world.click({ position });
  }
  await expect(skulk.steps).toHaveText(["b"]);
  await expect(skulk.agent.getByRole("option", { selected: true })).toHaveText("two");
});
