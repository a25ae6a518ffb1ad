/** Joins an engine to a store. It knows nothing of React. */

import type { Link } from "../engine/link.ts";
import type { Catalogue, Command, Update } from "../engine/protocol.ts";
import { hasSource } from "../engine/queue.ts";
import { Supervisor } from "../engine/supervisor.ts";
import { type Actions, makeActions } from "./actions.ts";
import { autosave } from "./autosave.ts";
import { runClock } from "./clock.ts";
import { openDraft } from "./drafts.ts";
import { reuse } from "./reuse.ts";
import { readSaved } from "./saved.ts";
import { Scenes } from "./scenes.ts";
import type { Shelf } from "./storage.ts";
import { countErrors, makeStore, type Store } from "./store.ts";

export interface Playground {
  store: Store;
  actions: Actions;
  scenes: Scenes;
}

interface Options {
  launch(seed: number): Promise<Link>;
  shelf: Shelf;
  playing: boolean;
}

export function startPlayground({ launch, shelf, playing }: Options): Playground {
  const store = makeStore(readSaved(shelf), playing);
  const { getState, setState } = store;
  const scenes = new Scenes();
  const engine = new Supervisor(() => launch(getState().seed), {
    ready,
    update,
    gaveUp,
    unavailable: (reason) => setState({ engine: { status: "unavailable", reason } }),
  });
  const actions = makeActions(store, engine);

  function ready(catalogue: Catalogue) {
    setState({ ...catalogue, engine: { status: "ready" } });
    if (getState().opening === 0) actions.open(getState().open);
  }

  function update({ analysis, view, scene }: Update, command: Command) {
    if (scene) scenes.publish(scene);
    setState((state) => ({
      view: reuse(state.view, view),
      ...(command.kind === "seek" && command.tick === state.seeking && { seeking: undefined }),
      ...(analysis && { analysis, refusal: undefined }),
      ...(analysis && countErrors(analysis) === 0 && { runningSource: analysis.source }),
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
  autosave(store, shelf);
  return { store, actions, scenes };
}
