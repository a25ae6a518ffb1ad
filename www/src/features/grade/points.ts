import type { Graded, Student, TestInfo } from "../../../pkg/engine.js";
import { sum } from "../../ui/format.ts";

export function titleOf({ name, id }: Student): string {
  return id && !name.endsWith(id) ? `${name} (${id})` : name;
}

export interface Difficulty {
  test: TestInfo;
  passed: number;
  /** How many ran it. Those who were refused did not. */
  tried: number;
  /** The mean share of its points that they earned. */
  share: number;
  /** The most usual reason for failing it, if two or more had the same. */
  usual?: { message: string; count: number };
}

/** The hardest first. */
export function difficulties(tests: TestInfo[], graded: (Graded | undefined)[]): Difficulty[] {
  const ran = graded.flatMap((it) =>
    it && it.marks.refusal === undefined ? [it.marks.tests] : [],
  );
  const all = tests.map((test, index): Difficulty => {
    const results = ran.flatMap((results) => results[index] ?? []);
    const counts = new Map<string, number>();
    for (const { message } of results.filter((it) => !it.passed)) {
      counts.set(message, (counts.get(message) ?? 0) + 1);
    }
    const [message = "", count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
    const shares = results.map((it) => (it.passed ? 1 : it.points / (it.out_of || 1)));
    return {
      test,
      passed: results.filter((it) => it.passed).length,
      tried: results.length,
      share: sum(shares) / (results.length || 1),
      usual: count > 1 ? { message, count } : undefined,
    };
  });
  return ran.length > 0 ? all.sort((a, b) => a.share - b.share) : [];
}
