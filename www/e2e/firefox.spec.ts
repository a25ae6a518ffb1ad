/** The main job, in a second browser. */

import { CORRIDOR } from "./support/domains.ts";
import { test, View } from "./support/firefox.ts";
import { inline, serveHost } from "./support/host.ts";
import { expect } from "./support/skulk.ts";

const ONE_LINE = "action nap { do wait(60) } agent fox = htn nap";

test("in Firefox, a source is edited, kept, shared and embedded", async ({ firefox, site }) => {
  test.slow();
  const faults: string[] = [];
  const open = async (address: string, context = firefox.defaultBrowserContext()) => {
    const page = await context.newPage();
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(String(error)));
    await page.goto(address);
    return page;
  };

  const page = await open(site);
  const view = new View(page);
  await view.expectWorld();
  await view.type(ONE_LINE);
  await view.expectPlan("nap");

  await (await view.named("button", "Share")).click();
  const box = await view.named("textbox", "Link");
  const linkOf = () => box.evaluate((box) => (box as HTMLInputElement).value);
  await expect.poll(linkOf).toContain(`${site}#v1=`);
  const link = await linkOf();

  await page.reload();
  await view.expectPlan("nap");
  await page.close();

  // Another profile, which has no draft.
  const other = await open(link, await firefox.createBrowserContext());
  await new View(other).expectPlan("nap");
  await other.close();

  const script = `<script async src="${site}embed.js"></script>`;
  const host = await serveHost(new Map([["/lesson.html", script + inline(CORRIDOR)]]));
  const lesson = await open(`${host.url}/lesson.html`);
  const embed = new View(
    lesson,
    await lesson.waitForFrame((frame) => frame.url().includes("?embed")),
  );
  await embed.expectPlan("leave");
  await embed.expectWorld();
  await embed.type(ONE_LINE);
  await embed.expectPlan("nap");
  host.close();
  expect(faults).toEqual([]);
});
