/** It needs the modules shrunk as for a release, which `cargo xtask test` and `build` both do. */

import { FIRST_LOAD_KB, total, weighVisit } from "./support/first-load.ts";
import { expect, test } from "./support/skulk.ts";

// A wide window shows the most panes.
test.use({ viewport: { width: 1440, height: 900 } });

test(`the first load is at most ${FIRST_LOAD_KB} KB gzipped`, async ({ skulk }) => {
  const { first } = await weighVisit(skulk);
  // Every kind of request is seen, or the sum would be too low.
  expect(first.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      "index.html",
      "index.js",
      "index.css",
      "worker-lean.js",
      "lean_bg.wasm",
      "viewer_bg.wasm",
    ]),
  );
  const sizes = first.map(({ name, gzipped }) => `${name}: ${gzipped / 1000} KB`).join("\n");
  expect(total(first, "gzipped") / 1000, sizes).toBeLessThanOrEqual(FIRST_LOAD_KB);
});
