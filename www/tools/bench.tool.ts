/** Prints the tables of docs/performance.md. It measures, and fails on no figure. */

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { EXPLOSION, manyNodes } from "../e2e/support/domains.ts";
import { type Fetched, FIRST_LOAD_KB, total, weighVisit } from "../e2e/support/first-load.ts";
import { Network } from "../e2e/support/network.ts";
import { expect, test } from "../e2e/support/skulk.ts";
import { quantile, type Timing, timeKey, timeMove } from "./keystrokes.ts";

const PLAN_TARGET_MS = 50;
const WARM_UP = 5;
const KEYS = 60;

const example = (name: string) =>
  readFileSync(new URL(`../../examples/${name}.skulk`, import.meta.url), "utf8");

/** Puts a step before the first agent's root task, so that one key makes a visibly new plan. */
function withMark(source: string): string {
  const [agent = "", head, root] = source.match(/^(agent \w+ = htn) (\w+(?:\(.*\))?)/m) ?? [];
  return `${source.replace(agent, `${head} marked`)}
action mark(n: number) {}
sequence marked { mark(0) ${root} }
`;
}

const CASES = [
  { name: "first spy, playing", source: example("first-spy"), plays: true, plans: true },
  { name: "infiltration, playing", source: example("infiltration"), plays: true, plans: true },
  { name: "infiltration, paused", source: example("infiltration"), plays: false, plans: true },
  { name: "heist, playing", source: example("heist"), plays: true, plans: true },
  { name: "500 nodes, unfolded, paused", source: manyNodes(50), plays: false, plans: true },
  { name: "2^45 branches, playing", source: EXPLOSION, plays: true, plans: false },
];

function printTable(head: string[], rows: string[][]) {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n${lines.join("\n")}\n`);
}

function summary(values: number[]): string {
  const [median, slow] = [quantile(values, 0.5), quantile(values, 0.95)];
  return Number.isNaN(median) ? "none found" : `${median.toFixed(0)} ms (${slow.toFixed(0)})`;
}

test.use({ viewport: { width: 1440, height: 900 } });

test("key to new plan", async ({ skulk, page, browser }) => {
  test.setTimeout(600_000);
  const rows: string[][] = [];
  for (const { name, source, plays, plans } of CASES) {
    await skulk.open();
    await skulk.write(withMark(source));
    await skulk.button("Restart").click();
    await expect(plans ? skulk.steps.first() : page.getByText("Search unfinished")).toBeVisible();
    await expect(skulk.problems).toBeHidden();
    if (name.includes("unfolded")) await skulk.button("Unfold the network").click();
    if (plays) await skulk.button("Play").click();
    await skulk.find("mark(0");
    await page.keyboard.press("ArrowRight");

    const timings: Timing[] = [];
    for (let key = 0; key < WARM_UP + KEYS; key++) {
      // A typist's pace, uneven so that keys fall all over the frame.
      await page.waitForTimeout(100 + ((key * 7) % 33));
      timings.push(await timeKey(skulk, 1 + (key % 9), plans));
    }
    const column = (part: keyof Timing) => summary(timings.slice(WARM_UP).map((t) => t[part]));
    rows.push([name, column("editor"), column("plan")]);
  }
  console.log(`\nChromium ${browser.version()} on ${cpus().length} × ${cpus()[0]?.model}.`);
  console.log(
    `Median (95th percentile) of ${KEYS} keys. Target: ${PLAN_TARGET_MS} ms to the plan.`,
  );
  printTable(["domain", "key to editor (baseline)", "key to new plan"], rows);
});

test("a large network", async ({ skulk, page }) => {
  const rows: string[][] = [];
  for (const branches of [2, 50]) {
    await skulk.open();
    await skulk.write(manyNodes(branches));
    const network = new Network(skulk);
    await expect(network.node("branch_1")).toBeVisible();
    if (branches > 2) await skulk.button("Unfold the network").click();
    await expect(network.nodes).toHaveCount(10 * branches + 1);
    const frames = await network.pane.getByRole("tree").evaluate(async (frame, count) => {
      const times: number[] = [];
      for (let last = await new Promise(requestAnimationFrame); times.length < count; ) {
        frame.scrollLeft = (times.length * 40) % frame.scrollWidth;
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
      }
      return times;
    }, 4 * KEYS);
    await network.node("branch_1").focus();
    const moves: number[] = [];
    for (let move = 0; move < WARM_UP + KEYS / 2; move++) {
      await page.waitForTimeout(300);
      moves.push(await timeMove(skulk, move % 2 ? "Alt+ArrowDown" : "Alt+ArrowUp"));
    }
    rows.push([`${10 * branches + 1}`, summary(frames), summary(moves.slice(WARM_UP))]);
  }
  printTable(["nodes", "a frame while panning", "Alt+↑ to the moved node"], rows);
});

test("first load", async ({ skulk }) => {
  const { first, later } = await weighVisit(skulk);
  console.log(`\nAll that the first frame needs. Target: ${FIRST_LOAD_KB} KB gzipped.`);
  printSizes(first);
  console.log("Fetched after it, in the background.");
  printSizes(later);
});

function printSizes(files: Fetched[]) {
  const sum = { name: "**total**", raw: total(files, "raw"), gzipped: total(files, "gzipped") };
  const kb = (bytes: number) => `${(bytes / 1000).toFixed(1)} KB`;
  printTable(
    ["file", "as stored", "gzipped"],
    [...files, sum].map(({ name, raw, gzipped }) => [name, kb(raw), kb(gzipped)]),
  );
}
