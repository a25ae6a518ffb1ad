/** Checks and solves the open HDDL after each edit, in a Worker of its own. */

import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";
import type { HddlAnswer, HddlMeasure, HddlProgress } from "../../../pkg/engine.js";
import { openWorker } from "../../engine/builds/index.ts";
import type { Connection } from "../../engine/connection.ts";
import { jobOn } from "../../engine/jobs.ts";
import type { Analysis } from "../../engine/protocol.ts";
import { reasonOf } from "../../engine/reason.ts";
import { usePlayground } from "../../state/context.ts";
import { type Part, split, type Texts } from "../../state/hddl.ts";
import { perPlayground } from "../../state/perPlayground.ts";
import type { Playground } from "../../state/playground.ts";
import { debuggerOf } from "../why/state.ts";
import { reportAsTest } from "./exercise.ts";

export interface Solving {
  /** After `waiting`, the search can go on from where it is. While `improving`, it has a plan. */
  status:
    | "reading"
    | "faulty"
    | "solving"
    | "improving"
    | "waiting"
    | "cancelled"
    | "failed"
    | "done";
  analyses?: Record<Part, Analysis>;
  /** The last one, which stays while a newer is awaited, and the source that it is for. */
  answer?: HddlAnswer & { source: string };
  progress?: HddlProgress;
  seconds: number;
  trouble?: string;
}

/** How long typing must pause before it solves, and how long an old search has to stop, in ms. */
const DEBOUNCE = 120;
const GRACE = 500;
/** A search pauses after this many seconds, so that a forgotten one does not run for ever. */
const SECONDS_BEFORE_PAUSE = 30;
/** A better plan is shown at most this often, in seconds, so that quick ones do not flicker. */
const SECONDS_BETWEEN_PLANS = 0.4;
/** Only this many characters of a text are coloured. More would slow typing. */
const COLOURED = 200_000;

class Solver {
  readonly state = createStore<Solving>(() => ({
    status: "reading",
    seconds: 0,
  }));
  readonly #playground: Playground;
  #connection: Promise<Connection> | undefined;
  #attempt = { stop: new AbortController(), done: Promise.resolve() };
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isSatisfied = false;

  constructor(playground: Playground) {
    this.#playground = playground;
    playground.store.subscribe((state, old) => {
      const isOther = state.openCount !== old.openCount;
      if (isOther) this.state.setState({ analyses: undefined, answer: undefined });
      if (isOther && old.isHddl) debuggerOf(playground).clear();
      if (!isOther && state.source === old.source) return;
      clearTimeout(this.#timer);
      if (state.isHddl) this.#timer = setTimeout(() => this.solve(), isOther ? 0 : DEBOUNCE);
      else if (old.isHddl) this.cancel();
    });
    this.state.subscribe((solving) => {
      const debuggerStore = debuggerOf(playground);
      if (isUnanswered(solving) && debuggerStore.getState().explanation?.method === "hddl")
        debuggerStore.clear();
    });
    this.solve();
  }

  solve(): void {
    const { source } = this.#playground.store.getState();
    this.#begin(async (job, signal) => {
      this.state.setState({ status: "reading", progress: undefined, seconds: 0 });
      const texts = split(source);
      const found = await job("hddlBegin", texts.domain, texts.problem);
      const analyse = async (part: Part): Promise<Analysis> => {
        const tokens = await job("hddlHighlight", texts[part].slice(0, COLOURED));
        return { source: texts[part], problems: found.problems[part], tokens };
      };
      const analyses = { domain: await analyse("domain"), problem: await analyse("problem") };
      if (signal.aborted) return;
      this.state.setState({ analyses, status: found.is_sound ? "solving" : "faulty" });
      if (found.is_sound) await this.#search(job, signal, source, texts);
      else reportAsTest(this.#playground, source, undefined);
    });
  }

  goOn(): void {
    const { source } = this.#playground.store.getState();
    this.#begin((job, signal) => this.#search(job, signal, source, split(source)));
  }

  /** Looks for the shortest or cheapest plan, from where the search stopped. */
  improve(): void {
    const { source } = this.#playground.store.getState();
    if (this.state.getState().answer?.source !== source) return;
    this.state.setState({ status: "improving" });
    this.#begin(async (job, signal) => {
      await job("hddlSearchOn");
      await this.#search(job, signal, source, split(source));
    });
  }

  /** Stops improving, and keeps the best plan so far. */
  settle(): void {
    this.#isSatisfied = true;
  }

  cancel(): void {
    this.#attempt.stop.abort();
    this.#closeWorker();
    this.state.setState({ status: "cancelled" });
  }

  /** The whole plan, in the competition's format. */
  async planText(): Promise<string | undefined> {
    if (this.state.getState().status !== "improving") await this.#attempt.done;
    return this.#connection && jobOn(await this.#connection)("hddlPlan").catch(() => undefined);
  }

  #closeWorker(): void {
    const close = (connection: Connection) => connection.close(new Error("its search is over"));
    this.#connection?.then(close, () => {});
    this.#connection = undefined;
  }

  /** An attempt stops between two slices of its search. One that is stuck loses its Worker. */
  #begin(work: (job: Job, signal: AbortSignal) => Promise<void>): void {
    const [last, stop] = [this.#attempt, new AbortController()];
    last.stop.abort();
    this.#isSatisfied = false;
    const graceTimer = setTimeout(() => this.#closeWorker(), GRACE);
    const done = last.done
      .then(async () => {
        clearTimeout(graceTimer);
        if (stop.signal.aborted) return;
        this.#connection ??= openWorker();
        await work(jobOn(await this.#connection), stop.signal);
      })
      .catch((error) => {
        if (stop.signal.aborted) return;
        this.#closeWorker();
        this.state.setState({ status: "failed", trouble: reasonOf(error) });
      });
    this.#attempt = { stop, done };
  }

  async #search(job: Job, signal: AbortSignal, source: string, texts: Texts): Promise<void> {
    const [began, before] = [performance.now(), this.state.getState().seconds];
    const show = async (status: "improving" | "done") => {
      const answer = await job("hddlAnswer");
      if (signal.aborted) return;
      this.state.setState({ status, answer: { ...answer, source } });
      debuggerOf(this.#playground).explain({ ...answer.explanation, method: "hddl" }, texts.domain);
      reportAsTest(this.#playground, source, answer);
    };
    for (let shownAt = 0; !signal.aborted; ) {
      const progress = await job("hddlAdvance");
      if (signal.aborted) return;
      const spent = (performance.now() - began) / 1000;
      const isLong = spent > SECONDS_BEFORE_PAUSE;
      const { status, answer } = this.state.getState();
      const isImproving = status === "improving";
      const figures = { progress, seconds: before + spent };
      this.state.setState({ ...figures, status: isImproving ? status : "solving" });
      if (progress.result || (progress.plan && (isLong || this.#isSatisfied))) return show("done");
      if (isLong) return this.state.setState({ status: "waiting" });
      const isNew = progress.plan && !(isImproving && isSameSize(progress.plan, answer?.plan));
      if (isNew && spent - shownAt > SECONDS_BETWEEN_PLANS) {
        await show("improving");
        shownAt = (performance.now() - began) / 1000;
      }
    }
  }
}

/**
 * Whether the text has no answer and will not get one at once. Until then, the old one prevents a
 * flicker.
 */
function isUnanswered({ status, progress }: Solving): boolean {
  if (status === "solving") return progress !== undefined && !progress.result && !progress.plan;
  return status !== "reading" && status !== "improving" && status !== "done";
}

function isSameSize(a: HddlMeasure | undefined, b: HddlMeasure | undefined): boolean {
  return a?.actions === b?.actions && a?.cost === b?.cost;
}

type Job = ReturnType<typeof jobOn>;

export const solverOf = perPlayground((playground) => new Solver(playground));

export function useSolving<T>(select: (solving: Solving) => T): T {
  return useStore(solverOf(usePlayground()).state, select);
}
