/** Joins an engine to a store. It knows nothing of React. */

import { createEngine } from "../engine/builds/index.ts";
import type { Catalogue, Command, Update } from "../engine/protocol.ts";
import { hasSource } from "../engine/queue.ts";
import { safeLocalStorage, safeSessionStorage } from "../storage/key-value.ts";
import type { WorkStorage } from "../storage/service.ts";
import { type Actions, makeActions } from "./actions.ts";
import { autosave } from "./autosave.ts";
import { readBookmark } from "./bookmark.ts";
import { runClock } from "./clock.ts";
import { openDraft } from "./drafts.ts";
import { EarlyPlan } from "./earlyPlan.ts";
import { reuse } from "./reuse.ts";
import { SceneStream } from "./scenes.ts";
import { countErrors, makeStore, type ReadonlyStore } from "./store.ts";

export interface Playground {
  store: ReadonlyStore;
  actions: Actions;
  scenes: SceneStream;
  /** Where work is kept, if it is. */
  storage?: WorkStorage;
}

interface Options {
  /** Where drafts are kept. Without it, nothing is read or saved. */
  storage?: WorkStorage;
  playing: boolean;
  /** Whether it opens nothing by itself, because a link or a source is on its way. */
  waits?: boolean;
  /** Whether it starts on a link, which needs the whole engine. */
  opensLink?: boolean;
}

/** How long the front page waits for a database that does not answer, in ms. */
const STORAGE_TIMEOUT = 5_000;

export function startPlayground({ storage, playing, waits, opensLink }: Options): Playground {
  const bookmarks = { local: safeLocalStorage, tab: safeSessionStorage };
  const saved = storage ? readBookmark(bookmarks) : { seed: 1 };
  const store = makeStore(saved, playing);
  const { getState, setState } = store;
  if (waits) setState({ open: undefined, beforeLink: saved });
  const scenes = new SceneStream();
  const early = new EarlyPlan(store);
  const engine = createEngine(
    {
      ready,
      plan: (plan) => early.show(plan),
      update: (answer, command) => early.apply(() => update(answer, command)),
      gaveUp,
      unavailable,
      loadFailed,
    },
    { seed: () => getState().seed, loadsAllAtOnce: opensLink },
  );
  const actions = makeActions(store, engine);

  let hasDrafts = !storage;

  /** A draft needs no engine to be shown, so it can be read and copied even if none loads. */
  function openFirst() {
    const state = getState();
    const isThere = hasDrafts && (state.examples.length > 0 || openDraft(state));
    if (isThere && !waits && state.openCount === 0) void actions.open(state.open);
  }

  function ready({ examples, highlights, isComplete }: Catalogue) {
    setState({ examples, highlights, isEngineComplete: isComplete, engine: { status: "ready" } });
    if (isComplete && getState().notice?.action?.run === actions.preloadEngine)
      actions.dismissNotice();
    openFirst();
  }

  function unavailable(reason: string) {
    setState({ engine: { status: "unavailable", reason } });
  }

  function loadFailed(reason: string) {
    const text = `This needs a part of the engine that could not be loaded (${reason}). Your work is safe.`;
    setState({ notice: { text, action: { label: "Try again", run: actions.preloadEngine } } });
  }

  function update(answer: Update, command: Command) {
    const { analysis, view, scene, isOnTheWay, hasSelected } = answer;
    if (scene) scenes.publish(scene, view?.follow, hasSelected);
    const { seeking, playing } = getState();
    const isLatestSeek = command.kind === "seek" && command.tick === seeking;
    const goesOn = isLatestSeek && isOnTheWay && !playing;
    if (goesOn) engine.send(command);
    const { isSourceWaiting } = engine;
    setState((state) => ({
      view: reuse(state.view, view),
      earlyPlan: undefined,
      ...(isLatestSeek && !goesOn && { seeking: undefined }),
      ...(analysis && { analysis, refusal: undefined }),
      isSourceWaiting,
      ...(analysis &&
        !isSourceWaiting &&
        countErrors(analysis) === 0 && { runningSource: analysis.source }),
    }));
  }

  function gaveUp(command: Command, reason: string) {
    if (hasSource(command)) {
      setState({ refusal: reason, analysis: undefined });
    } else if (command.kind === "restore") {
      const text = `The engine failed (${reason}) and the run could not be rebuilt, so it starts over.`;
      setState({ notice: { text }, playing: false });
      engine.send({ kind: "load", source: getState().source });
    } else {
      const text = `The engine failed twice at this point (${reason}). The run is paused and your work is safe.`;
      setState({ notice: { text }, playing: false, seeking: undefined });
    }
  }

  store.subscribe((state, previous) => {
    if (state.source !== previous.source) scenes.giveWayToTyping();
  });
  engine.start();
  runClock(store, engine);
  if (storage) {
    const timeout = new Promise((resolve) => setTimeout(resolve, STORAGE_TIMEOUT));
    void Promise.race([autosave(store, storage, bookmarks), timeout]).then(() => {
      hasDrafts = true;
      openFirst();
    });
  }
  return { store, actions, scenes, storage };
}
