/** What the engine paints on the text: the colours of tokens, and the running step. */

import { type ChangeSet, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Decorations that are set from outside, and follow the text until they are set again. */
export function layer() {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.findLast((effect) => effect.is(set))?.value ?? marks.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { set, field };
}

const tokens = layer();
const running = layer();
const RUNNING = Decoration.mark({ class: "running-step" });

export const marks = [tokens.field, running.field];

export function showTokens(triples: Uint32Array, names: string[], since: ChangeSet) {
  // Inclusive at the end, so that a word keeps its colour while it is being typed.
  const kinds = names.map((name) =>
    Decoration.mark({ class: `token-${name}`, inclusiveEnd: true }),
  );
  const builder = new RangeSetBuilder<Decoration>();
  for (let i = 0; i < triples.length; i += 3) {
    const [from = 0, to = 0, index = 0] = triples.subarray(i, i + 3);
    const kind = kinds[index];
    if (kind && from < to) builder.add(from, to, kind);
  }
  return tokens.set.of(builder.finish().map(since));
}

export function showRunning(range: { from: number; to: number } | undefined) {
  const ranges = range && range.from < range.to ? [RUNNING.range(range.from, range.to)] : [];
  return running.set.of(Decoration.set(ranges));
}
