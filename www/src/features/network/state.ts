/** The picture of the selected agent's network: what is drawn, what is folded and what is selected. */

import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";
import type { Layout, NetworkView } from "../../../pkg/engine.js";
import { usePlayground } from "../../state/context.ts";
import { paced } from "../../state/paced.ts";
import { perPlayground } from "../../state/perPlayground.ts";
import type { Playground } from "../../state/playground.ts";
import type { ReadonlyStore, State } from "../../state/store.ts";
import { type DebuggerState, debuggerOf } from "../why/state.ts";
import { lineage } from "../why/statuses.ts";
import { findExplained, findWritten, writtenAt } from "./finding.ts";
import { type Drawn, figureOf, isCall, isRecursive, statesOf, unfold } from "./folding.ts";
import { ancestry, type Item, Items, type Sources } from "./items.ts";

export interface Picture extends Sources {
  drawn: Drawn[];
  /** It is the same object for as long as nothing moves. */
  layout: Layout;
  isDiagram: boolean;
  /** The key of the node that the search is at, while it is stepped through. */
  stepped?: string;
}

interface NetworkState {
  /** Unset until the person has chosen. */
  isShown?: boolean;
  picture?: Picture;
  /** The key of an item. */
  selected?: string;
  /** Whether a machine is drawn as a tree of its states and their steps. */
  isOutline?: boolean;
  /** What a gesture did, or why it was refused. A `report` can be seen, and so is only spoken. */
  message?: { text: string; kind: "report" | "aside" | "refusal" | "wait" };
}

export interface NetworkStore extends ReadonlyStore<NetworkState> {
  /** Keeps the picture up to date until the result is called. `room` gives its frame's size. */
  attach(room: () => [number, number]): () => void;
  setShown(isShown: boolean): void;
  setOutline(isOutline: boolean): void;
  select(item: Item | undefined): void;
  /** Selects what is written at a place in a source, as soon as that source is drawn. */
  selectAt(source: string, offset: number): void;
  fold(item: Item, isFolded: boolean): void;
  foldAll(isFolded: boolean): void;
  say(message: NetworkState["message"]): void;
}

/** How long typing must pause before the picture follows, in ms. The plan is drawn first. */
const AFTER_A_KEY = 100;
/** In a frame of less than this width, in pixels, the picture starts more folded. */
const NARROW = 450;

export const networkOf = perPlayground(startNetwork);

export function useNetwork<T>(select: (state: NetworkState) => T): T {
  return useStore(networkOf(usePlayground()), select);
}

function startNetwork(playground: Playground): NetworkStore {
  const { store, actions } = playground;
  const debuggerStore = debuggerOf(playground);
  const state = createStore<NetworkState>(() => ({}));
  const [reading, drawing] = [paced(read), paced(draw)];
  let room: (() => [number, number]) | undefined;
  let network: NetworkView | undefined;
  /** The person's own folds. What has been open stays so, or an edit might fold it. */
  let opens = new Map<string, boolean>();
  let isAllOpen = false;
  let wanted: { source: string; offset: number } | { explained: number } | undefined;
  let laidOut: { figures: string; layout?: Layout } | undefined;
  let opening = 0;

  async function read() {
    const { openCount } = store.getState();
    const answer = await actions.ask("network", isDetailed(debuggerStore.getState()));
    if (store.getState().openCount !== openCount) return;
    if (answer?.agent !== network?.agent) forget();
    network = answer;
    drawing.now();
  }

  function forget() {
    [opens, isAllOpen] = [new Map(), false];
    state.setState({ selected: undefined, message: undefined });
  }

  function sources(): Sources {
    const why = debuggerStore.getState();
    if (store.getState().isHddl) return { explanation: why.explanation, isDetailed: true };
    const explanation = why.source === network?.source ? why.explanation : undefined;
    return { network, explanation, isDetailed: isDetailed(why) };
  }

  function wantedItem(items: Items, { network, explanation }: Sources): Item | undefined {
    const wish = wanted;
    if (!wish || ("source" in wish && wish.source !== network?.source)) return undefined;
    wanted = undefined;
    if ("explained" in wish) {
      const nodes = explanation?.nodes ?? [];
      const index = nodes.findIndex(({ key }) => key === wish.explained);
      return findExplained(items, lineage(nodes, index));
    }
    const node = network && writtenAt(network, wish.offset);
    return node && findWritten(items, node, state.getState().selected);
  }

  /** With the debugger open, the picture also unfolds to what the search did, and to its findings. */
  function wishFor({ explanation, isDetailed }: Sources, stepped: Item | undefined) {
    const { nodes = [], findings = [] } = explanation ?? {};
    const toFindings = new Set(findings.flatMap(({ node }) => lineage(nodes, node).slice(1)));
    const toStepped = new Set(ancestry(stepped?.parent).map(({ key }) => key));
    const matters = (index: number) => {
      const { status, kind } = nodes[index] ?? {};
      const isTaken = stepped ? status !== "untried" : status === "chosen" || status === "active";
      return (isTaken && kind !== "group") || toFindings.has(index);
    };
    const expanded = new Set<Item["holder"]>();
    return (item: Item) => {
      if (toStepped.has(item.key)) return true;
      if (opens.has(item.key)) return opens.get(item.key);
      if (isDetailed && item.kind === "using") return isAllOpen;
      if (isDetailed && item.explained.some(matters)) return true;
      if (!isAllOpen) return item.written || !item.parent ? undefined : false;
      // Each task once, or the picture could grow exponentially.
      const isFirst = !expanded.has(item.holder) && !isRecursive(item);
      expanded.add(item.holder);
      return isFirst || !isCall(item) || undefined;
    };
  }

  async function layOut(drawn: Drawn[], isDiagram: boolean): Promise<Layout | undefined> {
    const all = drawn.map(figureOf);
    const figures = JSON.stringify([isDiagram, all]);
    if (figures === laidOut?.figures) return laidOut.layout;
    const layout = await (isDiagram
      ? actions.ask("layOutMachine", all, ...(room?.() ?? [0, 0]))
      : actions.ask("layOut", all));
    if (layout) laidOut = { figures, layout };
    return layout;
  }

  async function draw() {
    const [shown, began] = [sources(), opening];
    const items = new Items(shown);
    const { nodes = [], moves = [] } = shown.explanation ?? {};
    const move = moves[debuggerStore.getState().move ?? -1];
    const stepped = move && findExplained(items, lineage(nodes, move.node ?? 0));
    const target = wantedItem(items, shown);
    for (const { key } of ancestry(target?.parent)) opens.set(key, true);

    const isMachine = shown.network?.brainKind === "fsm" && !state.getState().isOutline;
    let drawn = isMachine && shown.network ? statesOf(items, shown.network) : [];
    // A machine may be too large for a diagram.
    let layout = drawn.length > 1 ? await layOut(drawn, true) : undefined;
    const isDiagram = layout !== undefined;
    if (!isDiagram)
      drawn = unfold(items, wishFor(shown, stepped), (room?.()[0] || NARROW) < NARROW);
    layout ??= drawn.length > 0 ? await layOut(drawn, false) : undefined;
    if (began !== opening) return;
    if (!shown.isDetailed && !isDiagram) {
      for (const { key, isOpen } of drawn) if (isOpen) opens.set(key, true);
    }

    const keys = new Set(drawn.map(({ key }) => key));
    const nearest = (item?: Item) => ancestry(item).find(({ key }) => keys.has(key))?.key;
    const picture = layout && { ...shown, drawn, layout, isDiagram, stepped: nearest(stepped) };
    state.setState({ picture, ...(target && { selected: nearest(target) }) });
    tellDebugger();
  }

  /** The keys of the selected item's nodes in the explanation. */
  function explainedKeys(): (number | undefined)[] {
    const { picture, selected } = state.getState();
    const item = picture?.drawn.find(({ key }) => key === selected);
    return item?.explained.map((index) => picture?.explanation?.nodes[index]?.key) ?? [];
  }

  function tellDebugger() {
    const keys = explainedKeys();
    // A diagram has no box for a step, but the answers may still be about one.
    const isKept = state.getState().picture?.isDiagram && keys.length > 0 && isFromDebugger;
    if (wanted || isKept || keys.includes(debuggerStore.getState().selected)) return;
    if (state.getState().picture?.explanation) debuggerStore.highlight(keys[0]);
  }
  let isFromDebugger = false;

  store.subscribe((now, old) => {
    if (now.openCount !== old.openCount) {
      [network, wanted] = [undefined, undefined];
      opening++;
      forget();
      state.setState({ picture: undefined, isOutline: false });
    }
    if (now.source !== old.source && state.getState().message) {
      state.setState({ message: undefined });
    }
    if (!room) return;
    const isGesture = wanted && "source" in wanted && wanted.source === now.runningSource;
    if (brainOf(now) !== brainOf(old) || (now.view && !network && now.analysis !== old.analysis)) {
      reading.now();
    } else if (now.runningSource !== old.runningSource) {
      if (isGesture) reading.now();
      else reading.after(AFTER_A_KEY);
    }
  });

  debuggerStore.subscribe((now, old) => {
    const isPicked = now.selected !== old.selected && !explainedKeys().includes(now.selected);
    if (isPicked && now.selected !== undefined) {
      [wanted, isFromDebugger] = [{ explained: now.selected }, true];
    }
    if (!room) return;
    const ran = (why: DebuggerState) => isDetailed(why) && why.isOtherSource && why.source;
    if ((ran(now) || "") !== (ran(old) || "")) reading.now();
    else if (isPicked || now.move !== old.move || now.isOpen !== old.isOpen) drawing.now();
    else if (now.explanation !== old.explanation) drawing.now();
  });

  function change(make: () => void) {
    make();
    drawing.now();
  }

  return {
    ...state,
    attach(size) {
      const unwatch = debuggerStore.watch();
      room = size;
      reading.now();
      return () => {
        if (room === size) room = undefined;
        unwatch();
      };
    },
    setShown: (isShown) => state.setState({ isShown }),
    setOutline: (isOutline) => change(() => state.setState({ isOutline })),
    select(item) {
      [wanted, isFromDebugger] = [undefined, false];
      state.setState({ selected: item?.key, message: undefined });
      debuggerStore.select(explainedKeys()[0]);
    },
    selectAt: (source, offset) =>
      change(() => {
        [wanted, isFromDebugger] = [{ source, offset }, false];
      }),
    fold: ({ key }, isFolded) => change(() => opens.set(key, !isFolded)),
    foldAll: (isFolded) =>
      change(() => {
        const branches = state.getState().picture?.drawn.filter(({ level }) => level === 2) ?? [];
        opens = new Map(isFolded ? branches.map(({ key }) => [key, false]) : []);
        isAllOpen = !isFolded;
      }),
    say: (message) => state.setState({ message }),
  };
}

function isDetailed({ isOpen, move }: DebuggerState): boolean {
  return isOpen || move !== undefined;
}

/** Changes when the selected agent may have another brain. A newborn can reuse an id. */
function brainOf({ view }: State): string {
  const agent = view?.agents.find(({ id }) => id === view.selected);
  return `${agent?.name} ${view?.stockBrain !== undefined}`;
}
