/** The arena's set-up and results. They outlast the dialog, but not the page. */

import { create } from "zustand";
import type { Contest, Named } from "../../../pkg/engine.js";
import { runJob, WORKERS } from "../../engine/jobs.ts";
import { holdContest, type Progress } from "./contest.ts";

/** A file that can enter a contest. */
export interface Entry {
  key: string;
  group: "Your files" | "Examples";
  name: string;
  text: string;
  /** The policies for its learners, in place of those that its source names. */
  policies?: string[];
  isInEditor?: boolean;
}

/** The generator's settings as they are typed, the level of an entry, or a file. */
export type LevelChoice =
  | { kind: "generated"; text: string }
  | { kind: "borrowed"; key: string }
  | ({ kind: "opened" } & Named);

export interface ArenaState extends Progress {
  /** The keys of the entries that take part. */
  picked: string[];
  /** The entry that was in the editor when the arena was last open, its world and its cast. */
  suggestedFor?: { key: string; world?: string; cast?: string };
  /** Each with the name of its file. */
  opened: (Entry & { file: string })[];
  levels: LevelChoice[];
  seeds: string;
  seconds: string;
  rules: string;
}

export const LONG = { seeds: "1..100", seconds: "300" };

export const useArena = create<ArenaState>(() => ({
  picked: [],
  opened: [],
  levels: [],
  ...LONG,
  rules: "",
  status: "idle",
  done: 0,
  total: 0,
  refusals: [],
}));

let running: AbortController | undefined;

export function contestOf(state: ArenaState, entries: Entry[]): Contest {
  const named = (level: LevelChoice): Named[] => {
    if (level.kind === "generated") return [{ name: level.text, text: level.text }];
    if (level.kind === "opened") return [{ name: level.name, text: level.text }];
    const lenders = entries.filter(({ key }) => key === level.key);
    return lenders.map(({ name, text }) => ({ name: `${name}’s level`, text }));
  };
  const files = entries.filter(({ key }) => state.picked.includes(key));
  return {
    files: files.map(({ name, text }) => ({ name, text })),
    policies: files.map(({ policies = [] }) => policies),
    levels: state.levels.flatMap(named),
    rules: state.rules.split(",").filter((rule) => rule.trim() !== ""),
    seeds: state.seeds,
    seconds: state.seconds.trim() === "" ? Number.NaN : Number(state.seconds),
  };
}

export function start(contest: Contest): void {
  if (useArena.getState().status === "running") return;
  running = new AbortController();
  void holdContest(contest, { runJob, workers: WORKERS }, running.signal, useArena.setState);
}

export function cancel(): void {
  running?.abort();
}
