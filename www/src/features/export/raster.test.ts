import { expect, test } from "vitest";
import { pngSize } from "./raster.ts";

test("a PNG is twice the size, unless a canvas could not be", () => {
  expect(pngSize(600, 400)).toEqual({ width: 1200, height: 800 });
  expect(pngSize(65_536, 400)).toEqual({ width: 16_384, height: 100 });
  expect(pngSize(8192, 8192)).toEqual({ width: 4096, height: 4096 });
  expect(pngSize(2 ** 24, 40)).toEqual({ width: 16_384, height: 1 });
});
