/** The page for a projector: large type, only the chosen panes, and a presenter's two buttons. */

import { useEffect, useMemo, useRef, useState } from "react";
import { Layout } from "../embed/Layout.tsx";
import type { PaneName } from "../embed/panes.ts";
import { HddlPage } from "../features/hddl/HddlPage.tsx";
import { Presenter } from "../features/lecture/presenter.ts";
import { setLecture } from "../features/lecture/state.ts";
import { Notice } from "../features/notices/Notice.tsx";
import { ThemeSwitch } from "../features/theme/ThemeSwitch.tsx";
import { Time } from "../features/transport/Timeline.tsx";
import { RunButtons } from "../features/transport/Transport.tsx";
import { debuggerOf, useDebugger } from "../features/why/state.ts";
import { usePlayground, useSelector } from "../state/context.ts";
import { safeLocalStorage } from "../storage/key-value.ts";
import { Button } from "../ui/Button.tsx";
import { Prose } from "../ui/Prose.tsx";
import "./lecture.css";

const NAMES: [PaneName, string][] = [
  ["editor", "Domain"],
  ["world", "World"],
  ["network", "Network"],
  ["plan", "Plan"],
  ["facts", "Facts"],
  ["charts", "Charts"],
];
const USUAL: PaneName[] = ["world", "network", "plan"];
const KEY = "skulk.lecture.panes";
const ICONS = {
  back: { path: "m9.5 4-4 4 4 4" },
  forward: { path: "m6.5 4 4 4-4 4" },
  fullScreen: { path: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10" },
};

function remembered(): PaneName[] {
  const words = safeLocalStorage.read(KEY)?.split(" ") ?? [];
  const panes = NAMES.map(([pane]) => pane).filter((pane) => words.includes(pane));
  return panes.length > 0 ? panes : USUAL;
}

export default function Lecture() {
  const playground = usePlayground();
  const presenter = useMemo(() => new Presenter(playground), [playground]);
  const [panes, setPanes] = useState(remembered);
  const isHddl = useSelector((state) => state.isHddl);
  const hasCharts = useSelector(({ view }) => !!view?.hasCharts);
  const isDebugging = useDebugger((state) => state.isOpen);
  const isStepping = useDebugger((state) => state.move !== undefined);
  const main = useRef<HTMLElement>(null);
  useEffect(() => presenter.attach(), [presenter]);
  useEffect(() => main.current?.focus(), []);

  const offered = NAMES.filter(([pane]) => pane !== "charts" || hasCharts);
  const chosen = offered.map(([pane]) => pane).filter((pane) => panes.includes(pane));
  const shown = chosen.length > 0 ? chosen : USUAL;

  function toggle(pane: PaneName) {
    const next = shown.includes(pane) ? shown.filter((it) => it !== pane) : [...shown, pane];
    if (next.length === 0) return;
    safeLocalStorage.write(KEY, next.join(" "));
    setPanes(next);
  }

  function leave() {
    if (document.fullscreenElement) void document.exitFullscreen();
    setLecture(false);
    requestAnimationFrame(() => document.querySelector<HTMLElement>(".lecture-button")?.focus());
  }

  function toggleFullScreen() {
    void (document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen());
  }

  return (
    <div className="app lecture" data-stepping={isStepping || undefined}>
      <header className="lecture-bar">
        <h1 className="visually-hidden">Skulk, in lecture mode</h1>
        {!isHddl && (
          <>
            <RunButtons />
            <Time />
            <fieldset aria-label="Panes">
              {offered.map(([pane, name]) => (
                <Button
                  key={pane}
                  label={name}
                  aria-pressed={shown.includes(pane)}
                  onClick={() => toggle(pane)}
                />
              ))}
              <Button
                label="Answers"
                aria-pressed={isDebugging}
                onClick={() => debuggerOf(playground).setOpen(!isDebugging)}
              />
            </fieldset>
          </>
        )}
        <ThemeSwitch />
        {document.fullscreenEnabled && (
          <Button icon={ICONS.fullScreen} label="Full screen" onClick={toggleFullScreen} />
        )}
        <Button icon="close" label="Leave lecture mode" onClick={leave} />
      </header>
      <main ref={main} className="workbench" tabIndex={-1}>
        {isHddl ? <HddlPage /> : <Layout panes={shown} />}
        <Notice />
      </main>
      <footer className="lecture-caption">
        <Button icon={ICONS.back} label="Back (Page Up)" onClick={() => presenter.press("back")} />
        <Caption />
        <Button
          icon={ICONS.forward}
          label="Forward (Page Down)"
          onClick={() => presenter.press("forward")}
        />
      </footer>
    </div>
  );
}

function Caption() {
  const { explanation, move } = useDebugger((state) => state);
  const isPlaying = useSelector(({ playing, isHddl }) => playing && !isHddl);
  const text = explanation?.moves[move ?? -1]?.text;
  const idle = isPlaying ? "Page Down stops the run." : explanation?.summary[0];
  return (
    <p role="status" aria-label="Move">
      {move !== undefined && (
        <small>
          {move + 1} of {explanation?.moves.length}{" "}
        </small>
      )}
      <Prose text={text ?? idle ?? ""} />
    </p>
  );
}
