import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { CORRIDOR } from "./support/domains.ts";
import { drag, news } from "./support/map.ts";
import { expect, type Skulk, test } from "./support/skulk.ts";

const CHORES = `fact done = 0
action sweep { do wait(1)  set done += 1 }
action rest { do wait(1) }
action trip { do fail() failed done += 1 }
selector day {
  trip when done == 2
  sweep
}
agent npc = htn day
`;

const FIDGET = `fact calm = true
fact armed = false
action draw { do wait(0.2)  set armed }
action holster { do wait(0.2)  set not armed }
selector stand_watch {
  sequence get_ready when calm and not armed { draw }
  sequence relax { holster }
}
agent sentry = htn stand_watch
`;

const named = (page: Page, role: Parameters<Page["getByRole"]>[0], name: string) =>
  page.getByRole(role, { name, exact: true });

async function start(skulk: Skulk, source: string) {
  await skulk.open();
  await skulk.write(source);
  await expect(skulk.agent).not.toContainText("spy");
  await skulk.button("Restart").click();
}

async function addExpression(page: Page, text: string) {
  await named(page, "combobox", "Kind of breakpoint").selectOption("expression");
  await named(page, "textbox", "Expression").fill(text);
  await page.keyboard.press("Enter");
}

test("two branches flip-flop, and the page names the cause within three clicks", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write(FIDGET);
  await skulk.button("Play").click();
  const warning = named(page, "status", "Flip warning");
  await expect(warning).toContainText("between relax and get_ready because of armed");
  await expect(warning).toContainText("holster makes armed false, and draw makes it true again");

  await skulk.button("Go to a flip").click();
  await skulk.expectTick(12);
  await expect(skulk.runningStep).toHaveText("draw");
  await skulk.button("Show the condition").click();
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe("armed");

  await skulk.replace("relax {", "relax when not calm {");
  await expect(warning).toBeEmpty();
});

test("marks are read and followed from the keyboard, and a branch drops them", async ({
  skulk,
  page,
}) => {
  await start(skulk, CHORES);
  await skulk.seek(100);
  // For a track that is long enough to keep the marks apart.
  await skulk.button("Show the network").click();
  await skulk.button("Failure, tick 60").hover();
  await expect(page.getByRole("tooltip")).toContainText("npc fails at trip");
  await skulk.button("Plan, tick 0").focus();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tooltip")).toContainText("tick 30npc plans sweep");
  await page.keyboard.press("Enter");
  await skulk.expectTick(30);

  await skulk.timeline.press("]");
  await skulk.expectTick(60);
  await skulk.timeline.press("[");
  await skulk.expectTick(30);
  const status = named(page, "status", "Timeline status");
  await expect(status).toContainText("In the past. An edit or a poke branches here.");

  await skulk.replace("trip when", "rest when");
  await expect(skulk.button("Edit, tick 30")).toBeVisible();
  await expect(skulk.button("Failure, tick 60")).toBeHidden();
  await expect(status).toBeEmpty();
  await skulk.seek(5);
  await expect(status).toContainText("under an older source");
  await skulk.button("Go to latest").click();
  await skulk.expectTick(30);
});

test("a breakpoint pauses on its tick, through an edit and a new Worker", async ({
  skulk,
  page,
}) => {
  await start(skulk, CHORES);
  await skulk.button("Breakpoints").click();
  await addExpression(page, "dnoe == 3");
  await expect(page.getByRole("alert").filter({ hasText: "dnoe" })).toContainText("done");
  await addExpression(page, "done == 3");
  await expect(named(page, "checkbox", "When done == 3")).toBeChecked();

  await skulk.replace("fact done", "fact other = 3 fact done");
  await expect(skulk.fact("other")).toHaveText("3");
  await page.workers()[0]?.evaluate(() => {
    self.onmessage = () => {
      throw new Error("out of memory");
    };
  });
  await named(page, "combobox", "Speed").selectOption("8");
  await skulk.button("Play").click();
  await expect(named(page, "status", "Timeline status")).toContainText("done == 3 turns true");
  await expect(skulk.button("Play")).toBeVisible();
  await skulk.expectTick(61);
});

test("a click on a line number sets a breakpoint, and F9 takes it away", async ({
  skulk,
  page,
}) => {
  await start(skulk, CHORES);
  await page.locator(".cm-lineNumbers").getByText("4", { exact: true }).click();
  const marker = page.locator(".cm-lineNumbers .cm-breakpoint");
  await expect(marker).toHaveText(["4", "6"]);
  await skulk.button("Play").click();
  await expect(named(page, "status", "Timeline status")).toContainText("npc starts trip");
  await skulk.expectTick(60);
  await skulk.find("action trip");
  await page.keyboard.press("F9");
  await expect(marker).toHaveCount(0);
});

test("a breakpoint shows on its calls, and follows a rename and its undoing", async ({
  skulk,
  page,
}) => {
  await start(skulk, CHORES);
  await page.locator(".cm-lineNumbers").getByText("7", { exact: true }).click();
  const markers = page.locator(".cm-lineNumbers .cm-breakpoint");
  await expect(markers).toHaveText(["2", "7"]);
  await expect(markers.last()).toBeVisible();
  await skulk.button("Breakpoints").click();
  await addExpression(page, "done == 3");

  for (const [name, fresh, label] of [
    ["done", "chores", "When chores == 3"],
    ["sweep", "mop", "On mop"],
  ] as const) {
    await skulk.find(name);
    await page.keyboard.press("F2");
    await named(page, "textbox", "New name").fill(fresh);
    await page.keyboard.press("Enter");
    await expect(named(page, "checkbox", label)).toBeVisible();
  }
  await expect(markers).toHaveText(["2", "7"]);
  await skulk.domain.press("ControlOrMeta+z");
  await expect(named(page, "checkbox", "On sweep")).toBeVisible();
});

test("a replay says why it takes no drag, and runs again without the live run", async ({
  skulk,
  page,
}) => {
  await skulk.open();
  await skulk.write(CORRIDOR);
  await expect(skulk.steps).toHaveText([/leave/]);
  await skulk.seek(20);
  await skulk.replace("by distance", "by -distance");
  await expect(skulk.button("Edit, tick 20")).toBeVisible();
  await skulk.button("What did my edit change?").click();
  await skulk.expectTick(0);
  await drag(skulk, [11, 1], [14, 1]);
  await expect(news(page)).toHaveText("This is a replay: close the comparison first.");
  await expect(news(page)).toBeVisible();

  await skulk.runToEnd();
  await skulk.button("Run again").click();
  await expect(skulk.outcome).toBeEmpty();
  await skulk.button("Restart").click();
  await skulk.button("Close the comparison").click();
  await skulk.expectTick(20);
  await expect(skulk.button("Edit, tick 20")).toBeVisible();
});

test("one click shows where an edit parts the runs, and closing loses nothing", async ({
  skulk,
  page,
}) => {
  await start(skulk, CHORES);
  await skulk.seek(200);
  await skulk.find("trip when");
  await page.keyboard.type("rest when");
  await expect(skulk.button("Edit, tick 200")).toBeVisible();

  await skulk.button("What did my edit change?").click();
  await skulk.expectTick(60);
  await expect(named(page, "list", "Old plan")).toHaveText("trip");
  await expect(named(page, "list", "New plan")).toHaveText("rest");
  await skulk.seek(70);
  await expect(named(page, "list", "Old plan")).toHaveText("sweep");

  await skulk.button("Close the comparison").click();
  await skulk.expectTick(200);
  await expect(skulk.button("Failure, tick 60")).toBeVisible();
  await expect(skulk.button("What did my edit change?")).toBeFocused();

  await skulk.replace("agent npc", "fact idle = 1 agent npc");
  await expect(skulk.fact("idle")).toHaveText("1");
  await skulk.button("What did my edit change?").click();
  await expect(named(page, "region", "Comparison")).toContainText("The runs never differ.");
  await skulk.expectTick(200);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the timeline's panels, ${colorScheme}`, async ({ skulk, page }) => {
    async function expectAccessible() {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html}`))).toEqual(
        [],
      );
    }
    await page.emulateMedia({ colorScheme });
    if (colorScheme === "dark") await page.setViewportSize({ width: 360, height: 740 });
    await skulk.open();
    await skulk.write(FIDGET);
    await expect(skulk.button("Plan, tick 0")).toBeVisible();
    await skulk.seek(300);
    await skulk.button("Go to a flip").click();
    await skulk.button("Plan, tick 0").focus();
    await expectAccessible();

    await skulk.button("Breakpoints").click();
    await addExpression(page, "armed");
    await addExpression(page, "armed +");
    await expect(page.getByText("expected a value")).toBeVisible();
    await expectAccessible();

    if (colorScheme === "dark") await page.getByRole("tab", { name: "Domain" }).click();
    await skulk.replace("calm = true", "calm = false");
    await expect(skulk.button("Edit, tick 12")).toBeVisible();
    // On a phone the completions for `false` may lie over the button, until the focus leaves them.
    await skulk.button("What did my edit change?").press("Enter");
    await expect(named(page, "list", "Old plan")).toBeVisible();
    await expectAccessible();
  });
}
