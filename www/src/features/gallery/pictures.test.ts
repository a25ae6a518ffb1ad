import { readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";

const PICTURES = new URL("pictures/", import.meta.url);

test("each example has a picture: `npm run pictures` makes them", () => {
  const files = readdirSync(new URL("../../../../examples", import.meta.url));
  const names = files.filter((file) => file.endsWith(".skulk")).map((file) => file.slice(0, -6));
  const wanted = [...names, "hddl-heist"].map((name) => `${name}.webp`);
  expect(readdirSync(PICTURES).sort()).toEqual(wanted.sort());
});

test("the pictures are small enough to pack into skulk.html", () => {
  const sizes = readdirSync(PICTURES).map((file) => statSync(new URL(file, PICTURES)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(200_000);
});
