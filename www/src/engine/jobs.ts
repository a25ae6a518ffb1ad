/** Long work, on other Workers, so that it does not hold up the page's own run. */

import { openWorker } from "./builds/index.ts";
import type { Connection } from "./connection.ts";
import type { Bindings } from "./handler.ts";
import { type JobResult, Pool } from "./pool.ts";

export type { JobResult };

type AnyFunction = (...args: never[]) => unknown;

/** The engine's free functions. They take and give plain data. */
type Functions = {
  [Name in Exclude<keyof Bindings, "default" | "initSync">]: Extract<Bindings[Name], AnyFunction>;
};

/** How many jobs run at once: a core is left for the page, and each Worker has its own memory. */
export const WORKERS = Math.min(Math.max(1, (navigator.hardwareConcurrency || 2) - 1), 16);

/** Gives a way to call the engine's functions on this many Workers. A call never rejects. */
export function jobsOn(workers: number) {
  const pool = new Pool(openWorker, workers);
  return <Name extends keyof Functions>(
    name: Name,
    args: Parameters<Functions[Name]>,
    signal?: AbortSignal,
  ) => {
    const result = pool.run({ kind: "job", name, args }, signal);
    return result as Promise<JobResult<ReturnType<Functions[Name]>>>;
  };
}

/** Calls a function of the engine, in its turn. */
export const runJob = jobsOn(WORKERS);

/** Throws if the job failed or was cancelled. */
export function resultOf<T>(result: JobResult<T>): T {
  if (result.status === "done") return result.value;
  throw new Error(result.status === "failed" ? result.reason : "it was cancelled");
}

/** For work that keeps its state in one Worker. A call rejects if the Worker dies. */
export function jobOn(connection: Connection) {
  return async <Name extends keyof Functions>(name: Name, ...args: Parameters<Functions[Name]>) =>
    (await connection.ask({ kind: "job", name, args })).answer as ReturnType<Functions[Name]>;
}
