/** The painter's components. They are loaded when first used. */

import { EditorView } from "@codemirror/view";
import { useId } from "react";
import { useStore } from "zustand";
import type { BrushView } from "../../../pkg/engine.js";
import { perPlayground } from "../../state/perPlayground.ts";
import type { Playground } from "../../state/playground.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { useMedia } from "../../ui/media.ts";
import { Prose } from "../../ui/Prose.tsx";
import { Select } from "../../ui/Select.tsx";
import { TileMarker } from "../canvas/TileMarker.tsx";
import { difference } from "../editor/difference.ts";
import { editorOf } from "../editor/view.ts";
import { Hint } from "../interaction/Hint.tsx";
import { sentence } from "../interaction/words.ts";
import { LevelHistory } from "./history.ts";
import { Painter } from "./painter.ts";
import "./paint.css";

const UNDO = { path: "M5.5 3 2.5 6l3 3M2.75 6H10a3.5 3.5 0 0 1 0 7H7" };
const REDO = { path: "m10.5 3 3 3-3 3m2.75-3H6a3.5 3.5 0 0 0 0 7h3" };
const BOX = { path: "M2.5 3.5h11v9h-11zM2.5 9l5.5-5.5m-3.5 9 9-9M10 12.5 13.5 9" };
/** For the brushes that have no character to show. */
const ICONS: Record<string, string> = {
  Room: "M9.5 13.5h4v-11h-11v11h4",
  Move: "M8 2v12M2 8h12M6 4l2-2 2 2M6 12l2 2 2-2M4 6 2 8l2 2m8-4 2 2-2 2",
};
const RUBBER = "M6 13.5h7.5M6 13.5l-3.5-3.5 7-7.5 4.5 4.5-6 6.5M5.5 7l4.5 4.5";

interface Props {
  painter: Painter;
}

/** The open file's history. It is kept when the painter is closed. */
const historyOf = perPlayground(({ store }) => {
  let history = new LevelHistory();
  store.subscribe(({ openCount }, previous) => {
    if (openCount !== previous.openCount) history = new LevelHistory();
  });
  return () => history;
});

export function makePainter(playground: Playground): Painter {
  function write(source: string) {
    const old = playground.store.getState().source;
    if (source === old) return;
    playground.actions.edit(source);
    // So that the text is seen to change. The focus stays on the canvas.
    difference(old, source).iterChangedRanges((from) => {
      const effects = EditorView.scrollIntoView(from, { yMargin: 200 });
      editorOf(playground).dispatch({ effects });
    });
  }
  return new Painter(playground, { write }, historyOf(playground)());
}

export function Marks({ painter }: Props) {
  const { sketch, corner, cursor, hovered, isDown } = useStore(painter.state);
  return (
    <>
      <div className="paint-grid" />
      {sketch?.marks.map(([x, y]) => (
        <TileMarker key={`${x} ${y}`} kind="flaw" tile={{ x: corner.x + x, y: corner.y + y }}>
          <Icon name="warning" />
        </TileMarker>
      ))}
      {hovered && <TileMarker kind="hover" tile={hovered} />}
      {cursor && <TileMarker kind={isDown ? "held" : "cursor"} tile={cursor} />}
    </>
  );
}

/** The level's worst problem, over the canvas. */
export function Warning({ painter }: Props) {
  const { sketch, trouble } = useStore(painter.state);
  const [flaw, ...others] = sketch?.flaws ?? [];
  const severity = trouble ? "error" : flaw?.severity;
  return (
    <div role="status" aria-label="Level check">
      {severity && (
        <p className="paint-warning" data-severity={severity}>
          <Icon name={severity} />
          <span>
            <strong>
              <Prose text={trouble ?? sentence(flaw?.message ?? "")} />
            </strong>
            {!trouble && (
              <small>
                {" "}
                <Prose text={flaw?.help ?? ""} />
              </small>
            )}
            {!trouble && others.length > 0 && ` (and ${others.length} more)`}
          </span>
        </p>
      )}
    </div>
  );
}

export function Palette({ painter }: Props) {
  const { palette, brush, variants, boxed, sketch, news } = useStore(painter.state);
  const group = useId();
  const isTouch = useMedia("(pointer: coarse)");
  const keys = isTouch ? "Two fingers pan." : "Keys: arrows, Enter paints, Space drags.";
  const advice = sketch?.generated
    ? "This level is generated. Your first stroke writes it into the source as text."
    : `${brush?.name}: ${brush?.doc} ${keys}`;

  return (
    <>
      <Hint advice={brush ? advice : ""} news={news} />
      <div className="palette">
        <div className="brushes" role="radiogroup" aria-label="Brush">
          {palette.map((one) => (
            <label key={one.id} title={titleOf(one)}>
              <input
                type="radio"
                name={group}
                checked={one.id === brush?.id}
                onChange={() => painter.choose(one)}
              />
              <Swatch brush={one} variant={variants[one.id] ?? 0} />
              <span className="brush-name">{one.name}</span>
            </label>
          ))}
        </div>
        <div className="palette-tools">
          {brush && brush.symbols.length > 1 && (
            <Select
              label={`Which ${brush.name.toLowerCase()}`}
              value={variants[brush.id] ?? 0}
              onChange={(variant) => painter.choose(brush, Number(variant))}
            >
              {brush.symbols.map((symbol, variant) => (
                <option key={symbol} value={variant}>
                  {symbol}
                </option>
              ))}
            </Select>
          )}
          <Button
            icon={BOX}
            label="Fill boxes"
            aria-pressed={boxed}
            disabled={!brush?.spreads}
            onClick={() => painter.state.setState({ boxed: !boxed })}
          />
          <Button icon={UNDO} label="Undo" onClick={() => painter.step("undo")} />
          <Button icon={REDO} label="Redo" onClick={() => painter.step("redo")} />
        </div>
      </div>
    </>
  );
}

/** A tile shows as its look, or else as its character, which is also the key that picks it. */
function Swatch({ brush, variant }: { brush: BrushView; variant: number }) {
  const symbol = brush.look ?? brush.symbols[variant]?.trim() ?? "";
  return (
    <span
      className="swatch"
      aria-hidden="true"
      data-symbol={symbol}
      data-look={brush.look === undefined ? undefined : ""}
    >
      {!symbol && <Icon name={{ path: ICONS[brush.id] ?? RUBBER }} />}
    </span>
  );
}

/** Says which character a brush writes, if its swatch does not. */
function titleOf({ doc, look, symbols }: BrushView): string {
  return look === undefined ? doc : `${doc} Its tile is ${symbols.join("")}`;
}
