import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef } from "react";
import { useStore } from "zustand";
import { usePlayground, useSelector } from "../../state/context.ts";
import { openExample } from "../../state/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { useTheme } from "../theme/theme.ts";
import { Hand } from "../touch/hand.ts";
import { Pad } from "../touch/Pad.tsx";
import { Steering, steeredAgent } from "../touch/steering.ts";
import { HandHint, HandMarks, usePointer } from "../touch/Touching.tsx";
import { Seed } from "../transport/Seed.tsx";
import { Transport } from "../transport/Transport.tsx";
import { WorldCanvas } from "../world/WorldCanvas.tsx";
import { useAbilities } from "./abilities.ts";
import { Curtain } from "./Curtain.tsx";
import { Outcome } from "./Outcome.tsx";
import { Pace } from "./Pace.tsx";
import { usePainting } from "./painting.ts";
import { stageOf } from "./stage.ts";
import "./stage.css";

const GAMEPAD = {
  path: "M4.5 4h7a3 3 0 0 1 3 3v3.5a1.75 1.75 0 0 1-3.2 1L10.5 10.5h-5l-.8 1a1.75 1.75 0 0 1-3.2-1V7a3 3 0 0 1 3-3M5 6v2.5M3.75 7.25h2.5M11 7.2v.1",
};
const BRUSH = {
  path: "M13.5 2.5c-2 .5-5 3.5-6.5 5.5l1.5 1.5c2-1.5 4.5-5 5-7M6.5 9.5c-3-.5-2 3-4.25 3.75C5.5 14.5 8 13 7.5 10.5z",
};

interface Props {
  hasTransport?: boolean;
  drawer?: ReactNode;
}

/** The world, with all that is laid over and around it. `drawer` goes under the transport. */
export function StagePane({ hasTransport = true, drawer }: Props) {
  const playground = usePlayground();
  const theme = useTheme();
  const summary = useSelector((state) => openExample(state)?.summary);
  const isSteered = useSelector((state) => steeredAgent(state) !== undefined);
  const stage = stageOf(playground);
  const { camera, showsText } = useStore(stage);
  const textId = useId();
  const canvas = useRef<HTMLCanvasElement>(null);

  const hand = useMemo(() => new Hand(playground), [playground]);
  const steering = useMemo(() => new Steering(playground, hand), [playground, hand]);
  useEffect(() => hand.attach(), [hand]);
  useEffect(() => steering.attach(), [steering]);
  const { role, canPaint } = useAbilities();
  const { painting, open, close } = usePainting();
  const painter = painting?.painter;
  const pointer = usePointer(hand);
  const cursor = useStore(painter?.state ?? hand.state, (state) => state.cursor);

  const focusMap = () => canvas.current?.focus({ preventScroll: true });
  // A painter that was open before this layout leaves the focus where it is.
  const { current: inherited } = useRef(painter);
  useEffect(() => {
    if (painter && painter !== inherited) canvas.current?.focus({ preventScroll: true });
  }, [painter, inherited]);

  function play() {
    if (isSteered && !painting) return void steering.giveBack();
    focusMap();
    void steering.take();
  }

  function onKeyDown({ key, defaultPrevented }: KeyboardEvent) {
    if (key !== "Escape" || defaultPrevented) return;
    if (painting) {
      focusMap(); // or it would go with the palette
      close();
    } else if (isSteered) {
      void steering.giveBack();
    }
  }

  const tools = (
    <>
      {role && (
        <Button
          className="mode"
          icon={GAMEPAD}
          label={`Play the ${role}`}
          title={`Walk the ${role} yourself, against the others as they are programmed`}
          worded
          aria-pressed={isSteered && !painting}
          onClick={play}
        />
      )}
      {(canPaint || painting) && (
        <Button
          className="mode"
          icon={BRUSH}
          label="Paint"
          title="Paint the level. Every stroke is written to its text"
          worded
          aria-pressed={painting !== undefined}
          onClick={painting ? close : open}
        />
      )}
      <Seed />
      <Button
        icon="text"
        label="Text view"
        aria-pressed={showsText}
        onClick={() => stage.setState({ showsText: !showsText })}
      />
    </>
  );

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears its controls' Escape
    <div className="stage-pane" onKeyDown={onKeyDown}>
      <Pane title="World" note={<span title={summary}>{summary}</span>} tools={tools}>
        <div className="stage">
          <div className="stage-canvas" data-swipes={painting || isSteered ? "taken" : undefined}>
            <WorldCanvas
              canvas={canvas}
              scenes={painter ?? playground.scenes}
              theme={theme}
              camera={camera}
              tool={painter ?? (isSteered ? steering : hand)}
              pointer={painter ? "crosshair" : pointer}
              follow={cursor}
              describedBy={textId}
            >
              {painting ? <painting.Marks painter={painting.painter} /> : <HandMarks hand={hand} />}
            </WorldCanvas>
            {painting ? <painting.Warning painter={painting.painter} /> : <Outcome />}
            <Pace />
            {isSteered && !painting && <Pad steering={steering} />}
          </div>
          <Scroller className="text-view" id={textId} hidden={!showsText}>
            <Description />
          </Scroller>
          {!painting && <Curtain />}
        </div>
        {painting ? (
          <painting.Palette painter={painting.painter} />
        ) : (
          <HandHint hand={hand} steering={steering} hasMap={role !== undefined} />
        )}
        <div className="stage-transport" hidden={painting !== undefined}>
          {hasTransport && <Transport />}
          {drawer}
        </div>
      </Pane>
    </div>
  );
}

function Description() {
  const lines = useSelector((state) => state.view?.description);
  return lines?.map((line, index) => <p key={index}>{line}</p>);
}
