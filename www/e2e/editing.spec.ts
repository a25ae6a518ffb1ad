import { CORRIDOR, ERRAND, EXPLOSION } from "./support/domains.ts";
import { expect, test } from "./support/skulk.ts";

const ON_FOOT = ["walk(park)", "walk(shop)", "browse"];

test.beforeEach(async ({ skulk }) => {
  await skulk.open();
  await skulk.write(ERRAND);
  await expect(skulk.steps).toHaveText(ON_FOOT);
});

test("a keystroke changes the plan while paused, and the world stays as it is", async ({
  skulk,
}) => {
  await skulk.seek(40);
  await expect(skulk.fact("at")).toHaveText("park");
  await skulk.replace("cash >= 15", "cash >= 1");
  await expect(skulk.steps).toHaveText(["taxi(shop)", "browse"]);
  await expect(skulk.fact("at")).toHaveText("park");
  await skulk.expectTick(40);
});

test("an edit changes the plan and the spy's route, with no restart", async ({ skulk }) => {
  const column = async () => Number((await skulk.description()).match(/^spy .*tile\((\d+)/m)?.[1]);
  await skulk.write(CORRIDOR);
  await expect(skulk.runningStep).toContainText("leave");
  const [westward, start] = [await skulk.steps.allTextContents(), await column()];
  await skulk.seek(20);
  const [turn, picture] = [await column(), await skulk.world.screenshot()];
  expect(turn).toBeLessThan(start);

  await skulk.replace("by distance", "by -distance");
  await expect(skulk.steps).not.toHaveText(westward);
  expect([await skulk.tick(), await column()]).toEqual([20, turn]);
  await expect.poll(async () => picture.equals(await skulk.world.screenshot())).toBe(false);
  await skulk.seek(40);
  expect(await column()).toBeGreaterThan(turn);
});

test("a source past the size limit is refused by name, and the run goes on", async ({ skulk }) => {
  await skulk.domain.evaluate((editor) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "\n// a line of padding".repeat(60_000));
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(skulk.problems).toContainText("1 MiB");
  await skulk.seek(30);
  await expect(skulk.runningStep).toHaveText("walk(shop)");
});

test("a broken edit leaves the last good domain running, and says so", async ({ skulk, page }) => {
  await skulk.replace("taxi(to) travel", "tazi(to) travel");
  await expect(skulk.problems).toContainText("tazi");
  await expect(page.getByText("The last good domain is still running")).toBeVisible();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("tazi");

  await skulk.button("Play").click();
  await expect(skulk.runningStep).toHaveText("browse");
  await expect(skulk.fact("at")).toHaveText("shop");
});

test("a problem leads to its place, and its fix can be taken and undone", async ({
  skulk,
  page,
}) => {
  // Wide characters come first, as the engine counts bytes and the editor does not.
  await skulk.write(`// 🦊 posición\n${ERRAND.replace("taxi(to) travel", "tazi(to) travel")}`);
  await skulk.problems.getByRole("button", { name: /tazi/ }).click();
  await expect(skulk.domain).toBeFocused();
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe("tazi");

  await skulk.button("Change to taxi").click();
  await expect(skulk.problems).toBeHidden();
  await expect(skulk.domain).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(skulk.problems).toContainText("tazi");
  await skulk.find("tazi");
  await page.keyboard.press("ControlOrMeta+.");
  await expect(skulk.problems).toBeHidden();
});

test("2^45 branches read unfinished, spare the editor, and give way to the next edit", async ({
  skulk,
  page,
}) => {
  await skulk.button("Play").click();
  await skulk.write(EXPLOSION);
  await expect(page.getByText("Search unfinished")).toBeVisible();

  // All in one task of the page's, so no answer can come between: typing waits for no search.
  const sent = await skulk.domain.evaluate(async () => {
    const { postMessage } = Worker.prototype;
    let count = 0;
    Worker.prototype.postMessage = function (message: unknown) {
      count++;
      postMessage.call(this, message);
    };
    for (const key of "// typed in the meantime") {
      document.execCommand("insertText", false, key);
      await Promise.resolve();
    }
    Worker.prototype.postMessage = postMessage;
    return count;
  });
  expect(sent).toBeLessThanOrEqual(1);
  await expect(skulk.domain).toContainText("// typed in the meantime");

  await skulk.replace("total < 0", "total >= 0");
  await expect(skulk.steps).toHaveCount(46);
  await expect(page.getByText("Search unfinished")).toBeHidden();
});

test("no plan and a paused remainder each say what they are", async ({ skulk, page }) => {
  await skulk.write("action never { when false } agent npc = htn never");
  await expect(page.getByText("No plan", { exact: true })).toBeVisible();
  await expect(skulk.steps).toHaveCount(0);

  await skulk.write("action a { do wait(9) } sequence s { a pause a } agent npc = htn s");
  await expect(skulk.steps).toHaveText(["a"]);
  await expect(page.getByText("Paused here")).toBeVisible();
  await expect(page.getByText("No plan", { exact: true })).toBeHidden();
});

test("the source is coloured, and the running step is marked in it", async ({ skulk, page }) => {
  await expect(page.locator(".token-keyword").first()).toHaveText("type");
  await expect(skulk.plan.getByRole("listitem").first()).toContainText("travel");
  const marked = async () => (await page.locator(".running-step").allTextContents()).join("");
  await expect.poll(marked).toBe("walk(next)");

  // The mark stays on its text while an error above it keeps the older source running.
  await skulk.replace("fact cash", "nonsense\nfact cash");
  await expect(skulk.problems).toBeVisible();
  await expect.poll(marked).toBe("walk(next)");
  await skulk.seek(70);
  await expect.poll(marked).toBe("browse");
});

test("brackets close, lines indent, comments toggle, and Tab leaves", async ({ skulk, page }) => {
  const lines = () => skulk.domain.locator(".cm-line").allTextContents();
  await skulk.write("sequence s ");
  await page.keyboard.type("{\nwalk(park\n");
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(lines).toEqual(["sequence s {", "  walk(park)", "}"]);
  await page.keyboard.press("End");
  await page.keyboard.type("\nrest");
  await page.keyboard.press("ControlOrMeta+/");
  await expect.poll(lines).toEqual(["sequence s {", "  walk(park)", "  // rest", "}"]);

  await page.keyboard.press("Tab");
  await expect(skulk.domain).not.toBeFocused();
});

test("markup in a source stays text", async ({ skulk, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await skulk.write(`fact note = "${markup}" action a { do wait(9) } agent npc = htn a`);
  await expect(skulk.fact("note")).toContainText(markup);
  await expect(page.getByRole("main").locator("img")).toHaveCount(0);
});

test("a name is the same with a composed accent and a decomposed one", async ({ skulk }) => {
  await skulk.open();
  await skulk.write("action sen\u0303al { do wait(9) }  agent npc = htn se\u00f1al");
  await expect(skulk.runningStep).toHaveText("se\u00f1al");
});
