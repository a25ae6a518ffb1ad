/** The debugger in the editor: a verdict beside each line, and the cursor's node lit up. */

import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { EditorView, GutterMarker, gutter, ViewPlugin } from "@codemirror/view";
import type { Playground } from "../../state/playground.ts";
import { difference } from "../editor/difference.ts";
import { type DebuggerState, debuggerOf, type Node } from "./state.ts";
import { nodeAt, precedence, VERDICTS, verdictOf } from "./statuses.ts";
import "./verdicts.css";

class Marker extends GutterMarker {
  readonly node: Node;

  constructor(node: Node) {
    super();
    this.node = node;
  }

  get #title(): string {
    const { label, why } = this.node;
    return `${label}: ${VERDICTS[verdictOf(this.node)].word}. ${why.join(" ")}`.replaceAll("`", "");
  }

  override eq(other: Marker): boolean {
    return this.#title === other.#title;
  }

  override toDOM(): HTMLElement {
    const sign = document.createElement("span");
    const verdict = verdictOf(this.node);
    sign.className = "verdict";
    sign.dataset.verdict = verdict;
    sign.textContent = VERDICTS[verdict].sign;
    sign.title = this.#title;
    return sign;
  }
}

const setMarkers = StateEffect.define<RangeSet<Marker>>();

const markers = StateField.define<RangeSet<Marker>>({
  create: () => RangeSet.empty,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(setMarkers))?.value ?? old.map(changes),
});

function markersOf(
  { explanation, source, isOtherSource }: DebuggerState,
  { state }: EditorView,
): RangeSet<Marker> {
  if (isOtherSource) return RangeSet.empty;
  const since = difference(source, state.doc.toString());
  const byLine = new Map<number, Node>();
  for (const node of explanation?.nodes ?? []) {
    if (node.from === undefined || node.from > source.length || node.status === "untried") continue;
    const start = state.doc.lineAt(since.mapPos(node.from, 1)).from;
    const held = byLine.get(start);
    if (!held || precedence(node) < precedence(held)) byLine.set(start, node);
  }
  const ranges = [...byLine].map(([start, node]) => new Marker(node).range(start));
  return RangeSet.of(ranges, true);
}

export function verdictGutter(playground: Playground): Extension {
  const debuggerStore = debuggerOf(playground);

  const follow = ViewPlugin.define((view) => ({
    destroy: debuggerStore.subscribe((state, old) => {
      if (state.explanation === old.explanation) return;
      view.dispatch({ effects: setMarkers.of(markersOf(state, view)) });
    }),
  }));

  const lightUp = EditorView.updateListener.of(({ state, transactions }) => {
    const { explanation, source, isOpen, isOtherSource } = debuggerStore.getState();
    const isShown = (isOpen && !isOtherSource) || playground.store.getState().isHddl;
    if (!isShown || !explanation || !transactions.some((t) => t.isUserEvent("select"))) return;
    const offset = difference(state.doc.toString(), source).mapPos(state.selection.main.head);
    const node = nodeAt(explanation.nodes, offset);
    if (node) debuggerStore.highlight(node.key);
  });

  const signs = gutter({
    class: "verdict-gutter",
    markers: (view) => view.state.field(markers),
    domEventHandlers: {
      click(view, line) {
        view.state.field(markers).between(line.from, line.from, (_from, _to, { node }) => {
          debuggerStore.highlight(node.key);
          debuggerStore.setOpen(!playground.store.getState().isHddl);
        });
        return true;
      },
    },
  });

  return [markers, follow, lightUp, signs];
}
