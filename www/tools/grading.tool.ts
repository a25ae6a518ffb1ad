/** Times the grading page on the class that `cargo xtask bench grading` makes, in `$CLASS`. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { take } from "../e2e/support/files.ts";
import { Grading } from "../e2e/support/grading.ts";
import { expect, test } from "../e2e/support/skulk.ts";
import { quantile } from "./keystrokes.ts";

const TARGET_SECONDS = 90;
const inClass = (name: string) => join(process.env.CLASS ?? "", name);

test("a class of 200", async ({ page, site }) => {
  test.setTimeout(600_000);
  const grading = await Grading.open(page);
  const waits = await page.evaluateHandle(() => {
    const waits: number[] = [];
    let last = performance.now();
    setInterval(() => {
      waits.push(Math.max(0, performance.now() - last - 20));
      last = performance.now();
    }, 20);
    return waits;
  });
  const start = performance.now();
  await grading.exercise.setInputFiles(inClass("exercise.skulk"));
  await grading.handIns.setInputFiles(inClass("class.csv"));
  await expect(grading.status).toHaveText(/^Graded 200/, { timeout: 500_000 });
  const seconds = (performance.now() - start) / 1000;
  const late = await waits.jsonValue();

  const csv = String(await take(page.getByRole("button", { name: "Save CSV" })));
  const native = readFileSync(inClass("marks.csv"), "utf8");
  expect(csv.replaceAll(site, "https://example.org/")).toBe(native);
  console.log(`
| the same class in the page | seconds | target |
|---|---|---|
| on every core, with the program's marks | ${seconds.toFixed(1)} | ${TARGET_SECONDS} |

Meanwhile a timer on the page was late by ${quantile(late, 0.95).toFixed(0)} ms at the 95th percentile, and by ${Math.max(...late).toFixed(0)} ms at worst.`);
});
