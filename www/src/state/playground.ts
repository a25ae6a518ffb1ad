/** Joins an engine to a store. It knows nothing of React. */

import type { Link } from "../engine/link.ts";
import type { Build, Catalogue, Command, Update } from "../engine/protocol.ts";
import { hasSource } from "../engine/queue.ts";
import { FIRST_BUILD } from "../engine/source.ts";
import { Supervisor } from "../engine/supervisor.ts";
import { type Actions, makeActions } from "./actions.ts";
import { autosave } from "./autosave.ts";
import { runClock } from "./clock.ts";
import { openDraft } from "./drafts.ts";
import { reuse } from "./reuse.ts";
import { readBookmark, readSaved, type Saved } from "./saved.ts";
import { Scenes } from "./scenes.ts";
import type { Shelves } from "./storage.ts";
import { countErrors, makeStore, type Store } from "./store.ts";

export interface Playground {
  store: Store;
  actions: Actions;
  scenes: Scenes;
  /** Where work is kept, if it is. */
  shelves?: Shelves;
}

interface Options {
  launch(seed: number, build: Build): Promise<Link>;
  /** The engine to start on. A page that is sure to need the full one saves a download. */
  build?: Build;
  /** Where drafts are kept. Without them, nothing is read or saved. */
  shelves?: Shelves;
  playing: boolean;
  /** Whether it opens nothing by itself, because a link or a source is on its way. */
  waits?: boolean;
}

/** How long the first frame has the network and the processor to itself, in ms. */
const BEFORE_UPGRADE = 1_500;

export function startPlayground({
  launch,
  build = FIRST_BUILD,
  shelves,
  playing,
  waits,
}: Options): Playground {
  const saved: Saved = shelves
    ? { ...readSaved(shelves.shared), ...readBookmark(shelves.tab) }
    : { drafts: [], seed: 1 };
  const store = makeStore(saved, playing);
  const { getState, setState } = store;
  // The editor is empty meanwhile, so what is typed there must not go into the saved draft.
  if (waits) setState({ open: undefined, beforeLink: { open: saved.open, seed: saved.seed } });
  const scenes = new Scenes();
  const engine = new Supervisor(
    (build) => launch(getState().seed, build),
    { ready, update, gaveUp, unavailable, stayedLean },
    build,
  );
  const actions = makeActions(store, engine);
  let isUpgradeDue = false;

  function ready(catalogue: Catalogue) {
    setState({ ...catalogue, engine: { status: "ready" } });
    if (catalogue.isFull && getState().notice?.action?.run === actions.upgrade)
      actions.dismissNotice();
    if (!waits && getState().opening === 0) actions.open(getState().open);
  }

  function unavailable(reason: string) {
    setState({ engine: { status: "unavailable", reason } });
  }

  function stayedLean(reason: string) {
    const text = `This needs a part of the engine that could not be loaded (${reason}). Your work is safe.`;
    setState({ notice: { text, action: { label: "Try again", run: actions.upgrade } } });
  }

  function update(answer: Update, command: Command) {
    const { analysis, view, scene, needsFull, isOnTheWay, hasSelected } = answer;
    if (scene) scenes.publish(scene, view?.follow, hasSelected);
    const { seeking, playing } = getState();
    const isLatestSeek = command.kind === "seek" && command.tick === seeking;
    const goesOn = isLatestSeek && isOnTheWay && !playing;
    if (goesOn) engine.send(command);
    if (!isUpgradeDue) setTimeout(actions.upgrade, BEFORE_UPGRADE);
    isUpgradeDue = true;
    setState((state) => ({
      view: reuse(state.view, view),
      ...(isLatestSeek && !goesOn && { seeking: undefined }),
      ...(analysis && { analysis, refusal: undefined }),
      ...((analysis || needsFull || (state.isFull && view)) && { awaitsFull: needsFull }),
      ...(analysis &&
        !needsFull &&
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

  // A draft needs no engine to be shown, so it can be read and copied even if none loads.
  if (openDraft(getState())) actions.open(getState().open);
  store.subscribe((state, previous) => {
    if (state.source !== previous.source) scenes.giveWayToTyping();
  });
  engine.start();
  runClock(store, engine);
  if (shelves) autosave(store, shelves);
  return { store, actions, scenes, shelves };
}
