import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type * as Engine from "../pkg/engine.js";
import { expect, test } from "./support/skulk.ts";

const ROOT = join(import.meta.dirname, "../..");
/** `cargo xtask test` builds it and sets SKULK. */
const SKULK = process.env.SKULK ?? join(ROOT, "target/debug/skulk");
const TICKS = 9000;
/** Long enough for births, meals and every kind of death. */
const FOREST_TICKS = 3900;
const SEEDS = [1, 2, 4_000_000_000];

const files = readdirSync(join(ROOT, "examples")).filter((file) => file.endsWith(".skulk"));

function runNatively(path: string, seed: number, limit: number) {
  const options = ["run", path, "--json", "--seed", `${seed}`, "--ticks", `${limit}`];
  const report: Engine.Report = JSON.parse(execFileSync(SKULK, options, { encoding: "utf8" }));
  return { ticks: report.ticks, checksum: report.checksum };
}

test("a rewound page has the checksum that the program gives for that tick", async ({ skulk }) => {
  const { checksum } = runNatively(join(ROOT, "examples/infiltration.skulk"), 1, 100);
  await skulk.open("infiltration");
  await skulk.seek(200);
  await skulk.seek(100);
  await expect(skulk.page.getByTitle(`Checksum ${checksum}`)).toBeVisible();
});

for (const file of files) {
  test(`${file} has the same checksum natively and in wasm`, async ({ page }) => {
    const path = join(ROOT, "examples", file);
    const isCrowd = /^(forest|learn)/.test(file);
    const [seeds, limit] = isCrowd ? [SEEDS.slice(-1), FOREST_TICKS] : [SEEDS, TICKS];
    const native = seeds.map((seed) => runNatively(path, seed, limit));

    // The page keeps its engine in a Worker, out of reach, so load the same module beside it.
    await page.route("**/pkg/*", (route) =>
      route.fulfill({ path: join(ROOT, "www/pkg", route.request().url().split("/").at(-1) ?? "") }),
    );
    await page.goto("./icon.svg");
    const wasm = await page.evaluate(
      async ({ source, seeds, limit }) => {
        const engine: typeof Engine = await import(new URL("pkg/engine.js", location.href).href);
        await engine.default({ module_or_path: "pkg/engine_bg.wasm" });
        const reports = seeds.map((seed) => engine.run(source, seed, limit));
        return reports.map(({ ticks, checksum }) => ({ ticks, checksum }));
      },
      { source: readFileSync(path, "utf8"), seeds, limit },
    );

    expect(native[0]?.checksum).toMatch(/^[0-9a-f]{8,}$/);
    expect(wasm).toEqual(native);
  });
}
