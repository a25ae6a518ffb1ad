import { expect, test } from "vitest";
import { isHddl, join, split } from "./hddl.ts";

const DOMAIN = "; a comment\n(DEFINE (domain d))\n";
const PROBLEM = "(define\n  (problem p) (:domain d))";

test("a source is HDDL by how it starts, or by its divider", () => {
  expect([DOMAIN, PROBLEM, join({ domain: "half typed", problem: "" })].map(isHddl)).toEqual([
    true,
    true,
    true,
  ]);
  expect(["", "// (define (domain d))", "action a {}\n(define (domain d))"].some(isHddl)).toBe(
    false,
  );
});

test("the frozen form of two tabs opens whole, and so do plain files", () => {
  const texts = { domain: DOMAIN, problem: PROBLEM };
  expect(join(texts)).toBe(`${DOMAIN}\n;;; (problem)\n${PROBLEM}`);
  expect([join(texts), DOMAIN + PROBLEM].map(split)).toEqual([texts, texts]);
  expect(split(DOMAIN)).toEqual({ domain: DOMAIN, problem: "" });
  expect(split(`; mine\n${PROBLEM}`)).toEqual({ domain: "", problem: `; mine\n${PROBLEM}` });
});
