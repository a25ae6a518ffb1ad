/** Everything that a person can do on the page. */

import type { Link, Session } from "../../pkg/engine.js";
import type { Call, Method } from "../engine/protocol.ts";
import type { Supervisor } from "../engine/supervisor.ts";
import { LINK, newId, openDraft, sourceAt, withFile, withSource } from "./drafts.ts";
import { isHddl } from "./hddl.ts";
import { makeReplay } from "./replay.ts";
import type { Place } from "./saved.ts";
import type { Store, Stretch } from "./store.ts";

export type Actions = ReturnType<typeof makeActions>;

/** A method of the engine's session, from the page. It gives nothing if the engine failed. */
export type Remote = <M extends Method>(
  method: M,
  ...args: Parameters<Session[M]>
) => Promise<ReturnType<Session[M]> | undefined>;

export function makeActions(store: Store, engine: Supervisor) {
  const { getState, setState } = store;
  const remote = (kind: Call["kind"]) =>
    ((method, ...args) => engine.request({ kind, method, args })) as Remote;
  const [call, ask] = [remote("call"), remote("ask")];
  const replay = makeReplay(store, engine, { call, ask });

  /** Opens a file and starts it over. A place that is gone gives way to the front page. */
  function open(wanted: Place | undefined) {
    const state = getState();
    const front: Place = { kind: "example", id: state.examples[0]?.name ?? "" };
    const place = wanted && sourceAt(state, wanted) !== undefined ? wanted : front;
    // The editor has only one kind of line break, and offsets must agree with it.
    const source = (sourceAt(state, place) ?? "").replace(/\r\n?/g, "\n");
    const link = place.kind === "link" ? state.linked : undefined;
    const before = state.beforeLink ?? { open: state.open, seed: state.seed };
    const isBack = place.id === before.open?.id;
    const seed = link ? (link.seed ?? 1) : isBack ? before.seed : state.seed;
    if (seed !== state.seed) engine.send({ kind: "seed", seed });
    const file = { open: place, source, isHddl: isHddl(source), opening: state.opening + 1 };
    setState({ ...file, seed, beforeLink: link && before });
    engine.send({ kind: "load", source: file.isHddl ? "" : source });
    if (file.isHddl) return;
    for (const policy of link?.policies ?? []) void givePolicy(policy);
    return link?.moment && replay(link);
  }

  /** For a policy that came with a link or an embed. A notice says why it does not fit. */
  async function givePolicy(policy: string) {
    const answer = await call("usePolicy", policy);
    if (answer && "Err" in answer)
      setState({ notice: { text: `The policy cannot be used: ${answer.Err}.` } });
  }

  function edit(source: string) {
    if (source === getState().source) return;
    if (isHddl(source) !== getState().isHddl) {
      // It goes to another editor, whose undo could not bring the old text back.
      const pasted = withFile(getState(), isHddl(source) ? "Pasted.hddl" : "Pasted", source);
      setState({ drafts: pasted.drafts });
      return void open(pasted.open);
    }
    if (!getState().isHddl) engine.send({ kind: "edit", source });
    setState({ source, beforeLink: undefined, ...withSource(getState(), source) });
  }

  function reveal(stretch: Stretch) {
    setState({ reveal: { ...stretch } });
  }

  return {
    open,
    edit,
    reveal,
    /** For a method that changes the run: the page shows the result before this resolves. */
    call,
    /** For a method that changes nothing. */
    ask,
    replay,
    givePolicy,

    /** Shows a link, paused at its moment if it has one. It becomes a draft only once it is edited. */
    async openLink(linked: Link) {
      setState({ linked, notice: undefined });
      await open(LINK);
    },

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
        // Another tab may have kept the old id alive.
        const id = getState().drafts.some((other) => other.id === draft.id) ? newId() : draft.id;
        setState(({ drafts }) => ({ drafts: [...drafts, { ...draft, id }] }));
        open({ kind: "draft", id });
      };
      setState({ notice: { text: `Deleted “${draft.title}”.`, action: { label: "Undo", run } } });
    },

    togglePlaying: () => setState(({ playing }) => ({ playing: !playing })),
    setSpeed: (speed: number) => setState({ speed }),

    restart() {
      const { source, runningSource, isHddl } = getState();
      if (isHddl) return;
      // A replay may have left the run under another source than the editor's.
      if (runningSource !== undefined && runningSource !== source)
        engine.send({ kind: "edit", source });
      engine.send({ kind: "restart" });
    },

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
