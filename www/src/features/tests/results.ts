/** Runs a source's tests after each edit, on Workers of their own, so that typing never waits. */

import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";
import { usePlayground } from "../../state/context.ts";
import { openExample } from "../../state/drafts.ts";
import { perPlayground } from "../../state/perPlayground.ts";
import type { Playground } from "../../state/playground.ts";
import { countErrors, type ReadonlyStore } from "../../state/store.ts";
import { adoptPasted, isExercise, outlinesOf } from "./origin.ts";
import { rowsOf } from "./rows.ts";
import type { Report, Results } from "./state.ts";

interface ResultsStore extends ReadonlyStore<Results> {
  setShown(isShown: boolean): void;
  chooseMode(mode: Results["mode"]): void;
  /** Marks all edits against the source that an embed was given. */
  setExercise(exercise: string | undefined): void;
  /** For a report that does not come from a source's own tests: an HDDL problem's. */
  setReport(report: Report): void;
}

/** How long typing must pause before the tests run, in ms. */
const DEBOUNCE = 300;

/** Tests run from the first call on. */
export const resultsOf = perPlayground(followEdits);

export function useResults<T>(select: (results: Results) => T): T {
  return useStore(resultsOf(usePlayground()), select);
}

function followEdits(playground: Playground): ResultsStore {
  const { store } = playground;
  const results = createStore<Results>(() => ({ rows: [], retry: () => schedule(0) }));
  let timer: ReturnType<typeof setTimeout> | undefined;
  let pass: AbortController | undefined;

  function schedule(delay: number) {
    clearTimeout(timer);
    timer = setTimeout(check, delay);
  }

  async function check() {
    const { source, analysis } = store.getState();
    if (analysis?.source !== source) return;
    // Not on each key: aborting ends a Worker, and most tests finish during the pause anyway.
    pass?.abort();
    pass = new AbortController();
    const { signal } = pass;
    const isCurrent = () => !signal.aborted && store.getState().source === source;

    const { exercise: embedded, chosenMode } = results.getState();
    const { origin } = store.getState();
    const given = embedded ?? origin;
    const [outline, original] = await outlinesOf(playground, source, given);
    if (!isCurrent()) return;
    const isOfGallery = given !== undefined && openExample(store.getState())?.source === given;
    // A file with hidden items is a teacher's, unless it is one of the examples.
    const usual = original?.has_hidden && !isOfGallery ? "written" : "marked";
    const mode = isExercise(original) ? (chosenMode ?? usual) : undefined;
    // Until it is edited, it runs as written: a file or a link may be an answer and not a starter.
    const exercise = mode === "marked" && source !== given ? given : undefined;
    const isStarter = mode === "marked" && source === given && (isOfGallery || !!embedded);
    const rows = rowsOf(source, outline, exercise === undefined ? undefined : original);
    results.setState((state) => {
      const known = new Map(state.rows.map(({ name, verdict }) => [name, verdict]));
      return {
        outline: outline && { ...outline, source },
        rows: rows.map((row) => ({ ...row, verdict: known.get(row.name) })),
        mode,
        locked: mode === "marked" ? original?.locked : undefined,
        isStarter,
        review: exercise === undefined ? undefined : state.review,
        ...(rows.length === 0 && { finished: undefined, report: undefined }),
        isShown: state.isShown ?? (rows.length > 0 || undefined),
        trouble: undefined,
      };
    });
    const hasErrors = countErrors(analysis) > 0;
    if (rows.length === 0 || (hasErrors && exercise === undefined)) return;

    const runner = await import("./runner.ts").catch(() => undefined);
    if (!runner) return results.setState({ trouble: "their code could not be fetched" });
    const written = rowsOf(source, outline);
    const adopt = () => embedded === undefined && playground.actions.setOrigin(source);
    const texts = { source, written, exercise, hasErrors };
    await runner.runTests(results, { ...texts, signal, isCurrent, adopt });
  }

  store.subscribe((state, previous) => {
    if (state.openCount !== previous.openCount) {
      pass?.abort();
      const { exercise, retry } = results.getState();
      results.setState({ rows: [], exercise, retry }, true);
    } else if (state.source !== previous.source && results.getState().exercise === undefined) {
      void adoptPasted(playground, previous.source);
    }
    if (state.analysis !== previous.analysis) schedule(results.getState().outline ? DEBOUNCE : 0);
    else if (state.origin !== previous.origin) schedule(0);
  });
  results.subscribe(({ exercise, chosenMode }, previous) => {
    if (exercise === previous.exercise && chosenMode === previous.chosenMode) return;
    pass?.abort();
    results.setState({ finished: undefined, report: undefined });
    schedule(0);
  });
  schedule(0);
  return {
    ...results,
    setShown: (isShown) => results.setState({ isShown }),
    chooseMode: (chosenMode) => results.setState({ chosenMode }),
    setExercise: (exercise) => results.setState({ exercise }),
    setReport: (report) => results.setState({ report }),
  };
}
