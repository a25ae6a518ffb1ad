/** What the debugger knows and shows. It asks the engine only while someone can see the answer. */

import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";
import type { Explanation } from "../../../pkg/engine.js";
import { usePlayground } from "../../state/context.ts";
import { paced } from "../../state/paced.ts";
import { perPlayground } from "../../state/perPlayground.ts";
import type { Playground } from "../../state/playground.ts";
import type { ReadonlyStore } from "../../state/store.ts";
import { keepFocus } from "./focus.ts";

export type { Explanation, Move, Node, Status } from "../../../pkg/engine.js";

export interface DebuggerState {
  isOpen: boolean;
  explanation?: Explanation;
  /** The source that the explanation's places are in. */
  source: string;
  /** Whether that is not the last source that compiled, but an older one or a stock brain. */
  isOtherSource?: boolean;
  /** The key of the node that the answers are about. */
  selected?: number;
  /** The index of the move on show, while stepping through the search. */
  move?: number;
}

export interface DebuggerStore extends ReadonlyStore<DebuggerState> {
  setOpen(isOpen: boolean): void;
  /** Selects a node by its key, and stops stepping through the search. */
  select(key: number | undefined): void;
  /** Selects a node from the editor. Stepping goes on. */
  highlight(key: number | undefined): void;
  /** With no index, it stops stepping. */
  showMove(index: number | undefined): void;
  /** For an explanation that is not of the run: the HDDL solver's. */
  explain(explanation: Explanation, source: string): void;
  clear(): void;
  /** Keeps the explanation up to date, even while it is closed, until the result is called. */
  watch(): () => void;
}

/** Waits before a question, in ms. They keep the engine free for keys and ticks. */
const WHILE_PLAYING = 400;
const AFTER_A_CHANGE = 30;
const AFTER_A_KEY = 120;
const BEFORE_THOROUGH = 200;

export const debuggerOf = perPlayground(startDebugger);

export function useDebugger<T>(select: (debuggerStore: DebuggerState) => T): T {
  return useStore(debuggerOf(usePlayground()), select);
}

function startDebugger({ store, actions }: Playground): DebuggerStore {
  const debuggerStore = createStore<DebuggerState>(() => ({ isOpen: false, source: "" }));
  const pace = paced(ask);
  let watchers = 0;
  let isThoroughDue = false;
  let editedAt = Number.NEGATIVE_INFINITY;

  function isWanted() {
    const { playing, isEngineComplete } = store.getState();
    // The page should not start a download for answers that nobody asked for.
    return debuggerStore.getState().isOpen || (isEngineComplete && (!playing || watchers > 0));
  }

  async function ask() {
    const [isThorough, { view }] = [isThoroughDue, store.getState()];
    const [explanation, otherSource] = await Promise.all([
      actions.ask("explain", isThorough),
      actions.ask("otherSource"),
    ]);
    const { playing, isHddl, runningSource = "", view: present } = store.getState();
    if (isHddl) return;
    const { explanation: old, move, isOpen } = debuggerStore.getState();
    const isSameSearch = old?.searchedAt === explanation?.searchedAt && !playing;
    debuggerStore.setState({
      explanation: isWanted() ? explanation : undefined,
      source: otherSource ?? runningSource,
      isOtherSource: otherSource !== undefined,
      move: isSameSearch && old?.moveCount === explanation?.moveCount ? move : undefined,
    });
    isThoroughDue = isOpen && !playing && !isThorough && present === view;
    if (isThoroughDue) pace.soon(BEFORE_THOROUGH);
  }

  function refresh(wait = AFTER_A_CHANGE) {
    const { playing, isHddl } = store.getState();
    isThoroughDue = false;
    // For HDDL, the solver gives the explanation.
    if (isHddl || !isWanted()) {
      pace.cancel();
      if (!isHddl && debuggerStore.getState().explanation)
        debuggerStore.setState({ explanation: undefined });
    } else if (performance.now() - editedAt < AFTER_A_KEY) {
      pace.after(editedAt + AFTER_A_KEY - performance.now());
    } else if (playing) {
      pace.soon(wait);
    } else {
      pace.after(AFTER_A_CHANGE);
    }
  }

  store.subscribe((state, old) => {
    if (state.source !== old.source) editedAt = performance.now();
    const isNew = (key: keyof typeof state) => state[key] !== old[key];
    const isUrgent =
      (["source", "playing", "isEngineComplete", "isHddl"] as const).some(isNew) ||
      state.view?.plan !== old.view?.plan;
    if (isUrgent || isNew("view")) refresh(isUrgent ? AFTER_A_CHANGE : WHILE_PLAYING);
  });
  debuggerStore.subscribe((state, old) => {
    if (state.isOpen === old.isOpen) return;
    keepFocus();
    refresh();
    // A question may still be waiting for a download that failed.
    if (state.isOpen) actions.preloadEngine();
  });
  if (store.getState().view) refresh();
  return {
    ...debuggerStore,
    setOpen: (isOpen) => debuggerStore.setState({ isOpen }),
    select: (selected) => debuggerStore.setState({ selected, move: undefined }),
    highlight: (selected) => debuggerStore.setState({ selected }),
    showMove: (move) => debuggerStore.setState({ move }),
    explain: (explanation, source) =>
      debuggerStore.setState({ explanation, source, isOtherSource: false, move: undefined }),
    watch() {
      watchers++;
      refresh();
      return () => void watchers--;
    },
    clear: () => debuggerStore.setState({ explanation: undefined }),
  };
}
