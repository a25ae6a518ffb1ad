/** Which lessons, missions and pars this browser has solved. */

import { Folder } from "../../src/storage/folder.ts";
import { SOLVED } from "../../src/storage/kinds.ts";
import type { WorkStorage } from "../../src/storage/service.ts";

export interface Progress {
  solved: ReadonlySet<string>;
  solve(lesson: string): void;
}

/** `onChange` hears of the lessons that were solved before, and in other tabs. */
export function progressIn(storage: WorkStorage, onChange: () => void): Progress {
  const solved = new Set<string>();
  const folder = new Folder(storage, SOLVED, {
    changed(lesson, record) {
      if (record) solved.add(lesson);
      onChange();
      return true;
    },
    copied() {},
  });
  return {
    solved,
    solve(lesson) {
      if (!solved.has(lesson)) folder.save(lesson, true);
      solved.add(lesson);
    },
  };
}
