/** What a command works on, and how its gesture reaches the text. */

import { isolateHistory, undo } from "@codemirror/commands";
import type { ChangeSet } from "@codemirror/state";
import type { Gesture, NetworkView } from "../../../../pkg/engine.js";
import type { Playground } from "../../../state/playground.ts";
import { countErrors } from "../../../state/store.ts";
import { until } from "../../../state/until.ts";
import { editorOf } from "../../editor/view.ts";
import { resultsOf } from "../../tests/results.ts";
import { debuggerOf } from "../../why/state.ts";
import { whyReadOnly } from "../access.ts";
import type { Drawn } from "../folding.ts";
import { networkOf, type Picture } from "../state.ts";

export interface Target {
  playground: Playground;
  /** The element that holds the nodes. */
  frame: HTMLElement;
  picture: Picture;
  network: NetworkView;
  /** The selected node, or else the root. */
  item: Drawn;
  /** The edit just before, if one Undo should take back both. */
  amends?: ChangeSet;
}

/** How long a command waits for the picture to catch up with the text, in ms. */
const PATIENCE = 10_000;

let turn: Promise<unknown> = Promise.resolve();

/** The changes of the last gesture. */
export let lastEdit: ChangeSet | undefined;

/** Runs a command after those before it, on the picture that they left. */
export function inTurn(
  playground: Playground,
  frame: HTMLElement,
  command: (target: Target) => Promise<unknown> | unknown,
  isDespiteErrors = false,
): Promise<unknown> {
  turn = turn
    .then(async () => {
      if (!isDespiteErrors) await caughtUp(playground);
      const { picture, selected } = networkOf(playground).getState();
      const { network, drawn = [] } = picture ?? {};
      const item = drawn.find(({ key }) => key === selected) ?? drawn[0];
      if (!picture || !network || !item) return;
      const obstacle = isDespiteErrors ? undefined : obstacleTo(playground, network);
      if (obstacle) return refuse(playground, obstacle);
      await command({ playground, frame, picture, network, item });
    })
    .catch(reportError);
  return turn;
}

function obstacleTo(playground: Playground, network: NetworkView): string | undefined {
  const state = playground.store.getState();
  const reason = whyReadOnly(state, network, debuggerOf(playground).getState());
  return reason ?? (network.source === state.source ? undefined : STALE);
}

const STALE = "The picture is not of the present text yet. Try again in a moment.";

async function caughtUp(playground: Playground): Promise<void> {
  const { store } = playground;
  const pictures = networkOf(playground);
  async function wait() {
    await until(store, ({ analysis, source, refusal }) => analysis?.source === source || !!refusal);
    if (countErrors(store.getState().analysis) > 0) return;
    await until(pictures, ({ picture }) => {
      return !picture?.network || obstacleTo(playground, picture.network) !== STALE;
    });
  }
  await Promise.race([wait(), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  if (store.getState().isEngineComplete) return;
  const message = { text: "Waiting for the rest of the engine…", kind: "wait" } as const;
  pictures.say(message);
  void until(store, (state) => state.isEngineComplete).then(() => {
    if (pictures.getState().message === message) pictures.say(undefined);
  });
}

export function refuse(playground: Playground, text: string): void {
  networkOf(playground).say({ text, kind: "refusal" });
}

/** Makes a gesture, as one step of the editor's history. Gives the reason if it is refused. */
export async function attempt(target: Target, gesture: Gesture, done: string) {
  const { playground, network } = target;
  const { locked = [] } = resultsOf(playground).getState();
  const answer = await playground.actions.ask("reshape", network.source, gesture, locked);
  if (!answer) return "The engine gave no answer, so nothing has changed.";
  if ("Err" in answer) return answer.Err;
  if (playground.store.getState().source !== network.source) {
    return "The text has changed meanwhile, so nothing was done.";
  }
  const { changes, focus } = answer.Ok;
  if (changes.length === 0) return undefined;
  const [view, pictures] = [editorOf(playground), networkOf(playground)];
  const own = view.state.changes(changes.map(({ from, to, text }) => ({ from, to, insert: text })));
  if (target.amends) undo(view);
  lastEdit = target.amends?.compose(own) ?? own;
  const transaction = view.state.update({
    changes: lastEdit,
    selection: focus === undefined ? undefined : { anchor: focus },
    scrollIntoView: view.dom.isConnected,
    annotations: isolateHistory.of("full"),
  });
  if (focus !== undefined) pictures.selectAt(transaction.newDoc.toString(), focus);
  view.dispatch(transaction);
  pictures.say({ text: done, kind: "report" });
  return undefined;
}

/** The same, but it shows a refusal. Says whether the gesture was made. */
export async function perform(target: Target, gesture: Gesture, done: string): Promise<boolean> {
  const reason = await attempt(target, gesture, done);
  if (reason) refuse(target.playground, reason);
  return !reason;
}

export function elementOf({ frame, picture }: Target, item: Drawn): HTMLElement {
  return frame.querySelector(`[data-index="${picture.drawn.indexOf(item)}"]`) ?? frame;
}
