/** Everything that a person can do on the page. */

import type { Session } from "../../pkg/engine.js";
import type { Call, Method } from "../engine/protocol.ts";
import type { Supervisor } from "../engine/supervisor.ts";
import { openDraft, sourceAt, withSource } from "./drafts.ts";
import type { Place } from "./saved.ts";
import type { Store, Stretch } from "./store.ts";

export type Actions = ReturnType<typeof makeActions>;

export function makeActions({ getState, setState }: Store, engine: Supervisor) {
  /** Opens a file and starts it over. A place that is gone gives way to the front page. */
  function open(wanted: Place | undefined) {
    const state = getState();
    const front: Place = { kind: "example", id: state.examples[0]?.name ?? "" };
    const place = wanted && sourceAt(state, wanted) !== undefined ? wanted : front;
    // The editor has only one kind of line break, and offsets must agree with it.
    const source = (sourceAt(state, place) ?? "").replace(/\r\n?/g, "\n");
    setState({ open: place, source, opening: state.opening + 1 });
    engine.send({ kind: "load", source });
  }

  function edit(source: string) {
    if (source === getState().source) return;
    engine.send({ kind: "edit", source });
    setState({ source, ...withSource(getState(), source) });
  }

  function reveal(stretch: Stretch) {
    setState({ reveal: { ...stretch } });
  }

  /** A method of the engine's session, from the page. It gives nothing if the engine failed. */
  const remote =
    (kind: Call["kind"]) =>
    <M extends Method>(method: M, ...args: Parameters<Session[M]>) =>
      engine.request({ kind, method, args }) as Promise<ReturnType<Session[M]> | undefined>;

  return {
    open,
    edit,
    reveal,
    /** For a method that changes the run: the page shows the result before this resolves. */
    call: remote("call"),
    /** For a method that changes nothing. */
    ask: remote("ask"),

    /** Adds text at the end of the source, and shows it. */
    append(text: string) {
      const head = `${getState().source.trimEnd()}\n\n`;
      const source = `${head}${text.trim()}\n`;
      edit(source);
      reveal({ source, from: head.length, to: head.length });
    },

    deleteDraft() {
      const draft = openDraft(getState());
      if (!draft) return;
      setState(({ drafts }) => ({ drafts: drafts.filter((other) => other !== draft) }));
      open({ kind: "example", id: draft.example });
      const run = () => {
        setState(({ drafts }) => ({ drafts: [...drafts, draft] }));
        open({ kind: "draft", id: draft.id });
      };
      setState({ notice: { text: `Deleted “${draft.title}”.`, action: { label: "Undo", run } } });
    },

    togglePlaying: () => setState(({ playing }) => ({ playing: !playing })),
    setSpeed: (speed: number) => setState({ speed }),
    restart: () => engine.send({ kind: "restart" }),

    step() {
      setState({ playing: false });
      engine.send({ kind: "step" });
    },

    seek(tick: number) {
      setState({ playing: false, seeking: tick });
      engine.send({ kind: "seek", tick });
    },

    setSeed(seed: number) {
      if (seed === getState().seed) return;
      setState({ seed });
      engine.send({ kind: "seed", seed });
    },

    select: (agent: number) => engine.send({ kind: "select", agent }),
    pick: (x: number, y: number) => engine.send({ kind: "pick", x, y }),
    dismissNotice: () => setState({ notice: undefined }),

    restEngine: () => engine.rest(),
    wakeEngine: () => engine.start(),

    /** Fetches the full engine now. The page does so by itself soon, and so does what needs it. */
    upgrade: () => engine.upgrade(),

    retryEngine() {
      setState({ engine: { status: "loading" } });
      engine.start();
    },
  };
}
