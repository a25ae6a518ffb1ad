/** The element and the plain iframe, on a page of another origin. */

import type { Locator } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { CORRIDOR, ERRAND } from "./support/domains.ts";
import { savedWork } from "./support/files.ts";
import { inline, test } from "./support/host.ts";
import { fragmentOf } from "./support/links.ts";
import { expect, Skulk } from "./support/skulk.ts";

const RICH = ERRAND.replace("cash = 10", "cash = 20");
const GAP = '<div style="height: 1500px"></div>';

const sourceOf = (element: Locator) => element.evaluate((it) => Reflect.get(it, "source"));
const setSource = (element: Locator, source: string) =>
  element.evaluate((it, source) => void Object.assign(it, { source }), source);
const scrollTo = (element: Locator) =>
  element.evaluate((it) => it.scrollIntoView({ block: "center" }));

/** Keeps the events that reach the document in `heard`. */
const LISTENER = `<script>
  heard = [];
  for (const type of ["skulk-change", "skulk-tests"]) {
    addEventListener(type, ({ target, detail }) => heard.push({ type, id: target.id, ...detail }));
  }
</script>`;

test("twenty on one page all work as they are scrolled to, and back", async ({ host, page }) => {
  test.slow();
  const warnings: string[] = [];
  page.on("console", (line) => /too many/i.test(line.text()) && warnings.push(line.text()));
  const order = [...Array(20).keys()];
  const sources = order.map((index) => CORRIDOR.replaceAll("leave", `leave_${index}`));
  const look = 'panes="world plan" style="width: 620px; height: 260px; margin: 520px 0"';
  await host.show(sources.map((source) => inline(source, look)).join(""));
  await expect(host.embed(host.element(0)).world).toHaveAttribute("data-drawn");
  await expect(page.locator("iframe")).toHaveCount(1);

  async function visit(index: number, tick: number) {
    await scrollTo(host.element(index));
    const embed = host.embed(host.element(index));
    await expect(embed.runningStep).toContainText(`leave_${index}(`);
    await expect(embed.world).toHaveAttribute("data-drawn");
    await embed.button("Step").dispatchEvent("click");
    await embed.expectTick(tick);
  }
  for (const index of order) await visit(index, 1);
  // Those out of sight give up their engines and canvases, and must find their runs again.
  await expect.poll(() => page.workers().length).toBeLessThan(18);
  await expect(host.embed(host.element(0)).world).not.toHaveAttribute("data-drawn");
  for (const index of [0, 1]) await visit(index, 2);
  expect(warnings).toEqual([]);
});

test("its host sets the source, and hears edits and test results", async ({ host, page }) => {
  const exercise = `${ERRAND}test "takes a taxi" { plan travel(shop) == [taxi(shop), browse] }\n`;
  host.files.set("/errand.skulk", exercise);
  await host.show(
    `${LISTENER}<skulk-playground id="a" src="errand.skulk" panes="editor plan"></skulk-playground>`,
  );
  const [element, embed] = [host.element(), host.embed()];
  const heard = (type: string) =>
    page.evaluate<object[]>(`heard.filter((it) => it.type === "${type}")`);
  const lastTests = async () => (await heard("skulk-tests")).at(-1);
  await expect(embed.runningStep).toHaveText("walk(park)");
  await expect(embed.world).toHaveCount(0);
  await expect
    .poll(lastTests)
    .toMatchObject({ id: "a", passed: false, tests: [{ name: "takes a taxi", passed: false }] });

  const solved = exercise.replace("cash = 10", "cash = 20");
  await setSource(element, "// overtaken");
  await setSource(element, solved);
  await expect(embed.runningStep).toHaveText("taxi(shop)");
  await expect.poll(lastTests).toMatchObject({ source: solved, passed: true });
  expect(await heard("skulk-change")).toEqual([]);

  await embed.write(ERRAND);
  await expect
    .poll(() => heard("skulk-change"))
    .toEqual([{ type: "skulk-change", id: "a", source: ERRAND }]);
  await embed.button("Reset").click();
  await expect.poll(() => sourceOf(element)).toBe(exercise);
  await embed.button("Undo").click();
  await expect.poll(() => sourceOf(element)).toBe(ERRAND);
});

test("a teacher's file is shown as its handout", async ({ host }) => {
  const source = `${ERRAND}hidden test "the secret" { plan != none }\ntest "open" { plan != none }\n`;
  await host.show(inline(source, 'panes="editor tests"'));
  const embed = host.embed();
  await expect(embed.root.getByRole("status", { name: "Test results" })).toHaveText(
    "The test passed",
  );
  await expect(embed.root.locator("body")).not.toContainText("secret");
});

test("each keeps its own state, apart from the playground's drafts", async ({ host, page }) => {
  const skulk = new Skulk(page);
  await skulk.open();
  await skulk.write(`${ERRAND}// my draft`);
  await page.reload();
  await expect(skulk.domain).toContainText("// my draft");
  const stored = () => savedWork(page);
  const before = await stored();
  // On the playground's own origin, where they could reach its storage.
  const twin = inline(ERRAND, 'remember panes="editor plan" style="height: 250px"');
  const body = `<script src="embed.js"></script>${twin}${twin}${twin.replace("remember", "")}`;
  await page.route("**/twins.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("twins.html");

  const embed = (index: number) => host.embed(host.element(index));
  for (const index of [1, 2]) {
    await expect(embed(index).runningStep).toHaveText("walk(park)");
    await embed(index).write(RICH);
    await expect(embed(index).runningStep).toHaveText("taxi(shop)");
  }
  await page.reload();
  for (const [index, step] of ["walk(park)", "taxi(shop)", "walk(park)"].entries()) {
    await expect(embed(index).runningStep).toHaveText(step);
  }
  expect(await stored()).toContain(" 40bb81a4 2");
  await embed(1).button("Reset").click();
  await expect.poll(stored).toBe(before);
});

test("it takes neither focus, scrolling nor styles from its host", async ({ host, page }) => {
  const styles =
    "<style>iframe, div, p { display: none !important } * { color: red; font-size: 40px }</style>";
  await host.show(`${styles}<input autofocus>${inline(CORRIDOR)}<hr style="margin-top: 2000px">`);
  const embed = host.embed();
  await expect(embed.world).toHaveAttribute("data-drawn");
  await setSource(host.element(), `${CORRIDOR}// from the host`);
  await expect(embed.domain).toContainText("from the host");
  await expect(page.locator("input")).toBeFocused();
  await expect(embed.button("Reset")).toHaveCSS("font-size", "13px");
  expect(await page.evaluate("scrollY")).toBe(0);

  await embed.world.hover();
  await page.mouse.wheel(0, 40);
  await expect.poll(() => page.evaluate("scrollY")).toBe(40);
  await expect(embed.world).toHaveAttribute("data-fitted");
  await embed.world.click({ position: { x: 10, y: 10 } });
  await page.mouse.wheel(0, -200);
  await expect(embed.world).not.toHaveAttribute("data-fitted");
  expect(await page.evaluate("scrollY")).toBe(40);
});

test("it pauses off screen, and goes on only if it was playing", async ({ host, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await host.show(
    `${inline(ERRAND, 'panes="plan"')}${GAP}${inline(ERRAND, 'panes="plan" paused')}`,
  );
  const [playing, paused] = [host.embed(host.element(0)), host.embed(host.element(1))];
  await expect(playing.runningStep).not.toHaveText("walk(park)");
  await scrollTo(host.element(1));
  await expect(playing.button("Play")).toBeAttached();
  await expect(paused.runningStep).toHaveText("walk(park)");
  const tick = await playing.tick();
  await scrollTo(host.element(0));
  await expect.poll(() => playing.tick()).toBeGreaterThan(tick);
  await scrollTo(host.element(1));
  await paused.button("Step").click();
  await paused.expectTick(1);
});

test("a plain iframe shows its link, and opens its edits in the playground", async ({
  host,
  page,
  site,
}) => {
  const src = `${site}?embed&panes=editor+plan${fragmentOf({ source: ERRAND, seed: 7 })}`;
  await host.show(`${GAP}<iframe src="${src}" width="900" height="500"></iframe>`, "");
  const embed = host.embed();
  await expect(embed.root.getByText("Loading the playground")).toBeAttached();
  expect(page.workers()).toEqual([]);
  await scrollTo(page.locator("iframe"));
  await expect(embed.runningStep).toHaveText("walk(park)");
  await embed.write(RICH);
  await expect(embed.runningStep).toHaveText("taxi(shop)");

  const opening = page.context().waitForEvent("page");
  await embed.root.getByRole("link", { name: "Open in the playground" }).click();
  const whole = new Skulk(await opening);
  await expect(whole.runningStep).toHaveText("taxi(shop)");
  await expect(whole.gallery).toBeVisible();
  await expect(whole.page.getByRole("spinbutton", { name: "Seed" })).toHaveValue("7");
});

test("a plain iframe with no link shows the careful spy", async ({ host, site }) => {
  await host.show(`<iframe src="${site}?embed" width="900" height="500"></iframe>`, "");
  await expect(host.embed().domain).toContainText("agent spy = htn infiltrate");
  await expect(host.embed().runningStep).toBeVisible();
});

test("an author's mistakes are named in the box", async ({ host, page, site }) => {
  host.files.set("/front.html", "<!doctype html><title>Home</title>");
  const cut = fragmentOf({ source: ERRAND }).slice(0, 120);
  await host.show(`<style>skulk-playground { height: 120px; margin: 0 }</style>
    <skulk-playground src="gone.skulk"></skulk-playground>
    <skulk-playground src="front.html"></skulk-playground>
    <skulk-playground></skulk-playground>
    ${inline("agent npc = htn nothing", 'panes="plan <b>map" style="height: 300px"')}
    <iframe id="cut" src="${site}?embed${cut}" width="600"></iframe>`);
  const alert = (index: number) => host.element(index).getByRole("alert");
  await expect(alert(0)).toContainText("“gone.skulk”: the server answered with HTTP 404");
  await expect(alert(1)).toContainText("a web page, not a .skulk file");
  await expect(alert(2)).toContainText("has no source");
  const embed = host.embed(host.element(3));
  await expect(embed.root.getByRole("alert")).toContainText("no pane called “<b>map”");
  await expect(embed.problems).toContainText("nothing");
  await expect(page.frameLocator("#cut").getByRole("alert")).toContainText("cut short");

  host.files.set("/gone.skulk", ERRAND);
  await host.element(0).getByRole("button", { name: "Try again" }).click();
  await setSource(host.element(2), RICH);
  await expect(host.embed(host.element(0)).runningStep).toHaveText("walk(park)");
  await expect(host.embed(host.element(2)).runningStep).toHaveText("taxi(shop)");
});

test("an embed and its element hear only each other", async ({ host, page }) => {
  await host.show(
    `${LISTENER}${inline(ERRAND, 'panes="editor plan"')}<iframe id="other"></iframe>`,
  );
  const embed = host.embed(host.element());
  await expect(embed.runningStep).toHaveText("walk(park)");
  const target = await host.element().locator("iframe").elementHandle();
  await page.evaluate((frame) => Object.assign(window, { frame }), target);
  await page
    .frameLocator("#other")
    .locator("body")
    .evaluate((_, source) => {
      const { contentWindow } = Reflect.get(parent, "frame");
      contentWindow.postMessage({ skulk: 1, type: "source", source }, "*");
      parent.postMessage({ skulk: 1, type: "change", source, edition: 1 }, "*");
    }, RICH);
  await embed.replace("wait(600)", "wait(60)");
  const edited = ERRAND.replace("wait(600)", "wait(60)");
  await expect
    .poll(() => page.evaluate("heard.filter((it) => !it.tests).map((it) => it.source)"))
    .toEqual([edited]);
});

test("every pane shows, wide and narrow, with nothing for axe to find", async ({ host, page }) => {
  const panes =
    'panes="editor world plan facts tests timeline why" theme="dark" title="All of it" seed="5"';
  await host.show(`<main><h1>A lesson</h1>${inline(CORRIDOR, panes)}</main>`);
  const embed = host.embed();
  await expect(embed.root.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(embed.root.getByRole("spinbutton", { name: "Seed" })).toHaveValue("5");
  await embed.seek(10);
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 900 });
    for (const name of ["Facts", "Tests", "Why", "Plan"]) {
      await embed.root.getByRole("tab", { name }).click();
      await expect(
        embed.root.getByRole("tabpanel", { name }).locator(".pane").first(),
      ).toBeVisible();
    }
    await expect(embed.world).toHaveAttribute("data-drawn");
    await expectAccessible(page);
  }
  await host.element().evaluate((it) => it.setAttribute("theme", "light"));
  await expect(embed.root.locator("html")).toHaveAttribute("data-theme", "light");
  await embed.expectTick(10);
});

test("both snippets that Share writes show the source as it was", async ({ host, page }) => {
  const source = `${RICH}\n  // </script><!-- "&amp;" <\\/script>\n`;
  const title = `<b>"Taxi" & co #1`;
  const skulk = new Skulk(page);
  await skulk.open();
  await skulk.write(source);
  await skulk.button("Share").click();
  await skulk.button("Embed").click();
  await page.getByRole("checkbox", { name: "world" }).uncheck();
  await page.getByRole("textbox", { name: "Title" }).fill(title);
  await page.getByRole("checkbox", { name: "Remember each reader’s edits" }).check();
  await expectAccessible(page);
  const snippet = page.getByRole("textbox", { name: "Snippet" });
  const element = await snippet.inputValue();
  // MkDocs leaves raw HTML alone only inside a block element that it knows.
  expect(element).toMatch(/^<div>.* remember="[\w-]+".*<\/div>$/s);
  await page.getByRole("radio", { name: "Plain iframe" }).check();
  await expect(snippet).toHaveValue(/^<iframe/);
  await host.show(`${element}${await snippet.inputValue()}`, "");

  expect(await sourceOf(host.element())).toBe(source);
  for (const embed of [host.embed(), new Skulk(page, page.frameLocator("body > iframe"))]) {
    await expect(embed.runningStep).toHaveText("taxi(shop)");
    await expect(embed.root.getByRole("heading", { level: 1 })).toHaveText(title);
    await expect(embed.world).toHaveCount(0);
  }
});
