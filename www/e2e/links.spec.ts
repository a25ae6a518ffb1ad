import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { ERRAND } from "./support/domains.ts";
import { savedWork } from "./support/files.ts";
import { contentsOf, fragmentOf } from "./support/links.ts";
import { expect, Skulk, test } from "./support/skulk.ts";

const FOX = "action nap { do wait(60) }\nagent fox = htn nap\n";

const checksum = ({ page }: Skulk) => page.locator(".timeline-time").getAttribute("title");
const savedDrafts = ({ page }: Skulk) => savedWork(page);

test("Share copies a link to the front page that fits in 2,000 characters", async ({
  skulk,
  page,
  site,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await skulk.open();
  await skulk.seek(40);
  const link = await skulk.share();
  expect(link.startsWith(`${site}#v1=`)).toBe(true);
  expect(link.length).toBeLessThanOrEqual(2_000);
  const source = readFileSync(new URL("../../examples/first-spy.skulk", import.meta.url), "utf8");
  expect(contentsOf(link)).toEqual({ source, seed: 1 });

  await page.keyboard.press("Enter");
  await expect(skulk.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  expect((await new AxeBuilder({ page }).include("dialog[open]").analyze()).violations).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(skulk.button("Share")).toBeFocused();
});

test("an Enter that comes before the dialog, or before its link, still copies", async ({
  skulk,
  page,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  let sendDialog = () => {};
  const dialog = new Promise<void>((resolve) => {
    sendDialog = resolve;
  });
  await page.route(/ShareDialog.*\.js/, (route) => dialog.then(() => route.continue()));
  await skulk.open();
  const sendLink = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    let send = () => {};
    const link = new Promise<void>((resolve) => {
      send = resolve;
    });
    Worker.prototype.postMessage = function (message) {
      const post = () => postMessage.call(this, message);
      if (message.method === "writeLink") void link.then(post);
      else post();
    };
    return send;
  });
  await skulk.button("Share").focus();
  for (const _ of ["open", "copy"]) await page.keyboard.press("Enter");
  sendDialog();
  await expect(skulk.button("Copy link")).toBeFocused();
  await expect(page.getByText("Making the link…")).toBeVisible();
  await sendLink.evaluate((send) => send());
  await expect(skulk.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("#v1=");
});

test("a moment opens in another profile on the same tick and checksum", async ({
  skulk,
  page,
  browser,
}) => {
  await skulk.open("infiltration");
  await page.getByRole("spinbutton", { name: "Seed" }).fill("77");
  await skulk.seek(25);
  await skulk.replace("patience = 20", "patience = 0");
  await expect(skulk.fact("patience")).toContainText("0");
  await skulk.seek(140);
  await skulk.agent.selectOption({ index: 1 });
  // The editor's text need not compile.
  await skulk.replace("htn infiltrate", "htn infiltrat");
  await expect(skulk.problems).toBeVisible();
  const link = await skulk.share("Share this moment");
  await expect(page.getByRole("dialog")).toContainText(/earlier edits .* travel with it.*1 edit\./);

  const profile = await browser.newContext({ reducedMotion: "no-preference" });
  const other = new Skulk(await profile.newPage());
  await other.page.goto(`${link}).`);
  await expect(other.page.getByText("A shared moment, paused at 0:04.6")).toBeVisible();
  await other.expectTick(140);
  expect(await checksum(other)).toBe(await checksum(skulk));
  await expect(other.button("Play")).toBeVisible();
  await expect(other.agent).toHaveValue(await skulk.agent.inputValue());
  await expect(other.steps).toHaveText(await skulk.steps.allTextContents());
  await expect(other.problems).toContainText("infiltrat");
  await profile.close();
});

test("a replay that differs or cannot start says so, and shows the source", async ({
  skulk,
  page,
}) => {
  await page.goto(`./${fragmentOf({ source: FOX, tick: 45, state: "0123456789abcdef" })}`);
  await expect(page.getByRole("alert")).toContainText("its checksum on tick 45 is not the link’s");
  await skulk.expectTick(45);

  await page.goto(`./${fragmentOf({ source: ERRAND, tick: -3 })}`);
  await expect(page.getByRole("alert")).toContainText("its tick is not a whole number");
  await expect(skulk.runningStep).toHaveText("walk(park)");

  await page.goto(`./${fragmentOf({ source: "action {", tick: 3 })}`);
  await expect(page.getByRole("alert")).toContainText("the source that it starts with has errors");
  await expect(skulk.domain).toHaveText("action {");
});

test("each kind of bad link has its own message, and the draft stays", async ({ skulk, page }) => {
  await skulk.open();
  await skulk.write(ERRAND);
  const good = fragmentOf({ source: ERRAND + FOX });
  const bad = {
    "is cut short": good.slice(0, -20),
    "is damaged": `${good.slice(0, 60)}!*${good.slice(62)}`,
    "from a newer version": good.replace("v1", "v2"),
    "past the limit of 1 MiB": fragmentOf({ source: " ".repeat(2 << 20) }),
  };
  for (const [message, fragment] of Object.entries(bad)) {
    await page.goto(`./${fragment}`);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("1 MiB");
  await expect(skulk.runningStep).toHaveText("walk(park)");
});

test("a link wins over the draft and never overwrites it", async ({ skulk, page }) => {
  const seed = page.getByRole("spinbutton", { name: "Seed" });
  await skulk.open();
  await skulk.write(ERRAND);
  await expect.poll(() => savedDrafts(skulk)).toContain("travel");
  const [saved, draft] = [await savedDrafts(skulk), await skulk.title.innerText()];

  const markup = `// <img src=x onerror="throw 1"><script>throw 2</script>\n${FOX}`;
  const fragment = fragmentOf({ source: markup, seed: 9, later: "an unknown key" });
  await page.goto(`./${fragment.replace("=", "%3D")}`);
  await expect(skulk.runningStep).toHaveText("nap");
  await page.reload();
  await expect(skulk.domain).toContainText(`<img src=x onerror="throw 1">`);
  await expect(seed).toHaveValue("9");
  expect(await savedDrafts(skulk)).toBe(saved);

  await skulk.button("Back to my draft").click();
  await expect(skulk.runningStep).toHaveText("walk(park)");
  await expect(seed).toHaveValue("1");
  await page.goBack();
  await expect(skulk.runningStep).toHaveText("nap");

  // An edit makes a draft of its own, which is what a reload then shows.
  await skulk.write(FOX.replaceAll("nap", "doze"));
  await expect(page).not.toHaveURL(/#/);
  await page.reload();
  await expect(skulk.runningStep).toHaveText("doze");
  await skulk.choose(draft);
  await expect(skulk.runningStep).toHaveText("walk(park)");
});
