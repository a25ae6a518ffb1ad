import { expect, test } from "vitest";
import { renamed, renaming } from "./renaming.ts";

const SOURCE = "action nap {} action run {} selector day { nap run } // a nap";

test("a name that is replaced wherever it counts is a whole rename", () => {
  const change = renaming(
    SOURCE,
    "action rêve {} action run {} selector day { rêve run } // a nap",
  );
  expect(change).toEqual({ from: "nap", to: "rêve", isWhole: true });
  expect(change && renamed("nap > naps", change)).toBe("rêve > naps");
});

test("other edits are not", () => {
  expect(renaming(SOURCE, SOURCE.replace("nap run", "run run"))?.isWhole).toBe(false);
  for (const after of ["run nap", "nap", "nap  run"])
    expect(renaming(SOURCE, SOURCE.replace("nap run", after))).toBeUndefined();
});
