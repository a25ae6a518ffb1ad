import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Camera, Point } from "./camera.ts";
import { Display } from "./display.ts";
import { ZOOM_STEP } from "./gestures.ts";
import type { SceneFeed, Theme } from "./scene.ts";
import "./world.css";

export type { Scene, SceneFeed } from "./scene.ts";

interface Props {
  scenes: SceneFeed;
  theme: Theme;
  /** A click, in tiles. */
  onPick: (x: number, y: number) => void;
  /** The id of the text that says what the canvas shows. */
  describedBy?: string;
}

const TOOLS: { name: string; icon: string; move: (camera: Camera) => void }[] = [
  { name: "Zoom out", icon: "M3 8h10", move: (camera) => camera.zoom(1 / ZOOM_STEP) },
  { name: "Zoom in", icon: "M3 8h10M8 3v10", move: (camera) => camera.zoom(ZOOM_STEP) },
  { name: "Zoom to fit", icon: "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3", move: (c) => c.fit() },
];

/** The world, filling its parent. A page can show one at a time. */
export function WorldCanvas({ scenes, theme, onPick, describedBy }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [display, setDisplay] = useState<Display>();
  const [trouble, setTrouble] = useState("");
  const pick = useEffectEvent(({ x, y }: Point) => onPick(x, y));

  useEffect(() => {
    if (!canvas.current) return;
    const opened = new Display(canvas.current, { onPick: (at) => pick(at), onTrouble: setTrouble });
    setDisplay(opened);
    return () => opened.close();
  }, []);
  useEffect(() => display?.setTheme(theme), [display, theme]);
  useEffect(() => display && scenes.subscribe((scene) => display.show(scene)), [display, scenes]);

  return (
    <div className="world-canvas">
      <canvas
        ref={canvas}
        role="img"
        aria-label="World"
        aria-describedby={describedBy}
        aria-keyshortcuts="ArrowLeft ArrowRight ArrowUp ArrowDown Plus - 0"
        tabIndex={trouble ? undefined : 0}
      />
      {trouble ? (
        <p className="world-canvas-trouble" role="status">
          {trouble}
        </p>
      ) : (
        <div className="world-canvas-tools">
          {TOOLS.map(({ name, icon, move }) => (
            <button
              key={name}
              type="button"
              aria-label={name}
              title={name}
              onMouseDown={(event) => event.preventDefault()} // the caret stays in the editor
              onClick={() => display?.moveCamera(move)}
            >
              <svg viewBox="0 0 16 16" aria-hidden="true">
                <path d={icon} />
              </svg>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
