/** What a reader types into an embed that remembers. */

import { ERRAND } from "./support/domains.ts";
import { savedWork } from "./support/files.ts";
import { inline, test } from "./support/host.ts";
import { expect, Skulk } from "./support/skulk.ts";

const RICH = ERRAND.replace("cash = 10", "cash = 20");
const LESSON = inline(ERRAND, 'remember="week 1" panes="editor plan"');

test("an answer outlasts a double click on Reset, and a reload after that", async ({
  host,
  page,
}) => {
  await host.show(LESSON);
  const embed = host.embed();
  await expect(embed.runningStep).toHaveText("walk(park)");
  await embed.write(RICH);
  await embed.button("Reset").dblclick();
  await expect(embed.runningStep).toHaveText("walk(park)");
  await expect(embed.button("Undo")).toBeVisible();

  await page.reload();
  await expect(embed.runningStep).toHaveText("walk(park)");
  await embed.button("Earlier versions").click();
  await embed.button("Bring back").click();
  await expect(embed.runningStep).toHaveText("taxi(shop)");
});

test("a second tab's answer is not overwritten by the first", async ({ host, page }) => {
  await host.show(LESSON);
  const first = host.embed();
  await expect(first.runningStep).toHaveText("walk(park)");
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  const second = new Skulk(tab, tab.frameLocator("iframe"));
  await expect(second.runningStep).toHaveText("walk(park)");
  await second.write(RICH);

  await expect(first.runningStep).toHaveText("taxi(shop)");
  await first.domain.press("Space");
  await tab.reload();
  await expect(second.runningStep).toHaveText("taxi(shop)");
});

test("pages that differ by their query keep their own answers, and find the old one", async ({
  host,
  page,
}) => {
  await host.show(LESSON);
  const [address, embed] = [page.url(), host.embed()];
  const old = `${RICH}// shared once`;
  await page.evaluate(
    (old) => localStorage.setItem("skulk.embed.v1 /lesson.html week 1", old),
    old,
  );
  async function visit(id: number, text: string) {
    host.files.set(`/lesson.html?id=${id}`, host.files.get("/lesson.html") ?? "");
    await page.goto(`${address}?id=${id}`);
    await expect(embed.domain).toContainText(text);
  }

  await visit(1, "shared once");
  await embed.write(`${RICH}// the first`);
  await expect.poll(() => savedWork(page)).toContain("the first");
  await visit(2, "shared once");
  await embed.button("Reset").click();
  await expect(embed.button("Undo")).toBeVisible();
  await visit(1, "the first");
  await visit(2, "cash = 10");
});

test("a reader's own code comes back whole, however broken", async ({ host, page }) => {
  await host.show(LESSON);
  const embed = host.embed();
  await expect(embed.runningStep).toHaveText("walk(park)");
  const broken = "selecter flee { hide }\nhidden action mine {}\n";
  await embed.write(broken);
  await expect(embed.problems).toBeVisible();
  await page.reload();
  await expect(embed.domain).toContainText(/selecter flee.*hidden action mine/);
});

test("a page can put back an unfinished answer to an exercise", async ({ host }) => {
  await host.show(LESSON);
  const embed = host.embed();
  await expect(embed.runningStep).toHaveText("walk(park)");
  const source = "editable selector flee { wait when not hidden and";
  await host.element().evaluate((element, source) => Object.assign(element, { source }), source);
  await expect(embed.domain).toHaveText(source);
  await expect(embed.problems).toBeVisible();
});
