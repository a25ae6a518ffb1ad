import { useActions, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { MOD } from "../../ui/format.ts";
import { Select } from "../../ui/Select.tsx";
import { TimelineBar } from "../timeline/TimelineBar.tsx";
import { Timeline } from "./Timeline.tsx";
import "./transport.css";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export function Transport() {
  const { setSpeed } = useActions();
  const speed = useSelector((state) => state.speed);

  return (
    <>
      <div className="transport">
        <RunButtons />
        <Timeline />
        <Select label="Speed" value={speed} onChange={(value) => setSpeed(Number(value))}>
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </Select>
      </div>
      <TimelineBar />
    </>
  );
}

export function RunButtons() {
  const { togglePlaying, step, restart } = useActions();
  const playing = useSelector((state) => state.playing);
  const hasRun = useSelector((state) => state.view !== undefined);
  const hasEnded = useSelector((state) => state.view?.outcome !== undefined);
  const toggle = playing ? "Pause" : "Play";

  return (
    <>
      <Button
        primary
        icon={playing ? "pause" : "play"}
        label={toggle}
        title={`${toggle} (${MOD}+Enter)`}
        onClick={togglePlaying}
        disabled={!hasRun}
      />
      <Button
        icon="step"
        label="Step"
        title="Step one tick"
        onClick={step}
        disabled={!hasRun || hasEnded}
      />
      <Button
        icon="restart"
        label="Restart"
        title={`Restart (${MOD}+Shift+Enter)`}
        onClick={restart}
        disabled={!hasRun}
      />
    </>
  );
}
