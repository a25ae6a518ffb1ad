/** Which lessons this browser has solved. */

import type { Shelf } from "../../src/state/storage.ts";

export const KEY = "skulk.course.v1";

export interface Progress {
  solved(): Set<string>;
  /** Says whether it will outlast the page. */
  solve(lesson: string): boolean;
}

export function progressOn(shelf: Shelf): Progress {
  const here = new Set<string>();
  // Read each time, as another tab may have solved another lesson.
  const solved = () => new Set([...stored(shelf.read(KEY)), ...here]);
  return {
    solved,
    solve(lesson) {
      here.add(lesson);
      return shelf.write(KEY, JSON.stringify({ solved: [...solved()] }));
    },
  };
}

function stored(text = "{}"): string[] {
  try {
    const { solved } = JSON.parse(text);
    return Array.isArray(solved) ? solved.filter((name) => typeof name === "string") : [];
  } catch {
    return [];
  }
}
