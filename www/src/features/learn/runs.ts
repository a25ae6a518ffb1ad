/** Training runs, and how they outlast a reload. */

import type { Shelf } from "../../state/storage.ts";

/** Steps, and then the reward, the lifetime and the entropy there. */
export type Point = [number, number | null, number | null, number];

export interface TrainingRun {
  id: string;
  title: string;
  /** Picks its colour. */
  number: number;
  role: string;
  rewards: string[];
  /** What it trains on. One that was loaded from a file takes the source that was open then. */
  source: string;
  seed: number;
  steps: number;
  points: Point[];
  /** The mean lifetime before any training, in seconds. */
  untrained?: number;
  /** Its safetensors file, in base64. */
  policy: string;
}

const KEY = "skulk.trainings";
const VERSION = 1;
const MOST_POINTS = 400;
/** Drafts share the browser's five million characters, and come first. */
const ROOM = 1_000_000;

/** Adds a point, and thins a long curve out. */
export function withPoint(points: Point[], point: Point): Point[] {
  const kept = points.length < MOST_POINTS ? points : points.filter((_, at) => at % 2 === 1);
  return [...kept, point];
}

/** Nothing, if what is there is not ours to write over. */
export function readRuns(shelf: Shelf): TrainingRun[] | undefined {
  try {
    const { version, runs } = JSON.parse(shelf.read(KEY) ?? `{"version": ${VERSION}, "runs": []}`);
    return version === VERSION ? runs.filter(isRun) : undefined;
  } catch {
    return [];
  }
}

/** Keeps what other tabs have saved, and as many of the latest as fit. Says if all of ours did. */
export function writeRuns(shelf: Shelf, ours: TrainingRun[], removed: Set<string>): boolean {
  const saved = readRuns(shelf);
  if (!saved) return false;
  const others = saved.filter(({ id }) => !removed.has(id) && ours.every((run) => run.id !== id));
  let size = 0;
  const fits = (run: TrainingRun) => {
    size += JSON.stringify(run).length;
    return size <= ROOM;
  };
  const runs = [...others, ...ours].reverse().filter(fits).reverse();
  const isWritten = shelf.write(KEY, JSON.stringify({ version: VERSION, runs }));
  return isWritten && ours.every((run) => runs.includes(run));
}

function isRun(run: Partial<TrainingRun> | null): run is TrainingRun {
  const isFigure = (value: unknown) => value === null || typeof value === "number";
  return (
    !!run &&
    [run.id, run.title, run.role, run.source, run.policy].every((it) => typeof it === "string") &&
    [run.number, run.seed, run.steps].every((it) => typeof it === "number") &&
    isFigure(run.untrained ?? null) &&
    Array.isArray(run.rewards) &&
    run.rewards.every((reward) => typeof reward === "string") &&
    Array.isArray(run.points) &&
    run.points.every((point) => Array.isArray(point) && point.every(isFigure))
  );
}

export function curvesCsv({ points }: TrainingRun): string {
  return ["steps,reward,lifetime,entropy", ...points.map((point) => point.join(","))]
    .map((line) => `${line}\n`)
    .join("");
}
