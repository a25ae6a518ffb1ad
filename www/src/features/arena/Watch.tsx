import { type CSSProperties, useEffect, useMemo, useRef, useState } from "react";
import type { Trial } from "../../../pkg/engine.js";
import { TICKS_PER_SECOND } from "../../engine/protocol.ts";
import { Button } from "../../ui/Button.tsx";
import { clockTime } from "../../ui/format.ts";
import { Select } from "../../ui/Select.tsx";
import { SPEEDS } from "../transport/Transport.tsx";
import type { Results } from "./contest.ts";
import { Lane } from "./Lane.tsx";
import { Replay } from "./replay.ts";

const BACK = { path: "M13 8H3m4-4L3 8l4 4" };
/** The most time that is caught up after a stall, in ms. */
const MAX_LAG = 200;

interface Props {
  results: Results;
  first: Trial;
  onBack(): void;
  /** A run has been opened in the playground. */
  onOpened(): void;
}

/** Replays a run, beside another file's on the same level and seed, under one clock. */
export function Watch({ results: { contest, trials }, first, onBack, onOpened }: Props) {
  const [peers] = useState(() =>
    trials.filter(({ seed, level }) => seed === first.seed && level === first.level),
  );
  const [left, setLeft] = useState<Trial | undefined>(first);
  const [right, setRight] = useState(() => {
    const others = peers.filter((peer) => peer !== first);
    return others.find(({ outcome }) => outcome !== first.outcome) ?? others.at(0);
  });
  const leftReplay = useMemo(() => left && new Replay(contest, left), [contest, left]);
  const rightReplay = useMemo(() => right && new Replay(contest, right), [contest, right]);
  const replays = useMemo(
    () => [leftReplay, rightReplay].filter((replay) => replay !== undefined),
    [leftReplay, rightReplay],
  );
  const end = Math.max(left?.ticks ?? 0, right?.ticks ?? 0);
  const [wanted, setTick] = useState(0);
  const tick = Math.min(wanted, end);
  const [speed, setSpeed] = useState(1);
  const [wantsPlay, setPlaying] = useState(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  const playing = wantsPlay && tick < end;
  const back = useRef<HTMLButtonElement>(null);

  useEffect(() => back.current?.focus(), []);
  useEffect(() => {
    for (const replay of replays) replay.seek(tick);
  }, [replays, tick]);

  useEffect(() => {
    if (!playing) return;
    let [last, owed] = [performance.now(), 0];
    let frame = requestAnimationFrame(function onFrame(now) {
      frame = requestAnimationFrame(onFrame);
      const ticksPerMs = (speed * TICKS_PER_SECOND) / 1000;
      owed = Math.min(owed + Math.max(0, now - last) * ticksPerMs, 1 + MAX_LAG * ticksPerMs);
      last = now;
      // The slower brain sets the pace, so that both always show the same moment.
      if (owed < 1 || !replays.every((replay) => replay.isSettled)) return;
      const ticks = Math.floor(owed);
      owed -= ticks;
      setTick((tick) => tick + ticks);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, speed, replays]);

  function seek(tick: number) {
    setPlaying(false);
    setTick(tick);
  }

  function togglePlaying() {
    setTick(tick < end ? tick : 0);
    setPlaying(!playing);
  }

  const picker = (
    label: string,
    trial: Trial | undefined,
    pick: typeof setRight,
    none?: string,
  ) => (
    <Select label={label} value={trial?.file ?? -1} onChange={(file) => pick(peers[Number(file)])}>
      {none && <option value={-1}>{none}</option>}
      {contest.files.map(({ name }, file) => (
        <option key={file} value={file}>
          {name}
        </option>
      ))}
    </Select>
  );
  const level = contest.levels[first.level]?.name;

  return (
    <section className="arena-watch" aria-label="Replay">
      <div className="arena-bar">
        <Button ref={back} worded icon={BACK} label="Results" onClick={onBack} />
        <h3>Seed {first.seed}</h3>
        <p>{level && `on ${level}`}</p>
        {picker("Brain", left, setLeft)}
        {peers.length > 1 && picker("Beside it", right, setRight, "Nothing beside it")}
      </div>
      <div className="arena-lanes">
        {left && leftReplay && (
          <Lane contest={contest} trial={left} replay={leftReplay} onOpened={onOpened} />
        )}
        {right && rightReplay && (
          <Lane contest={contest} trial={right} replay={rightReplay} onOpened={onOpened} />
        )}
      </div>
      <div className="transport">
        <Button
          primary
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          onClick={togglePlaying}
        />
        <Button icon="step" label="Step" disabled={tick >= end} onClick={() => seek(tick + 1)} />
        <Button icon="restart" label="Restart" onClick={() => setTick(0)} />
        <div className="timeline">
          <div className="timeline-track">
            <input
              type="range"
              aria-label="Replay timeline"
              aria-valuetext={`tick ${tick}, ${clockTime(tick)}`}
              min={0}
              max={end}
              value={tick}
              style={{ "--played": tick / Math.max(1, end), "--reached": 1 } as CSSProperties}
              onChange={({ target }) => seek(target.valueAsNumber)}
            />
          </div>
          <span className="timeline-time">{clockTime(tick)}</span>
        </div>
        <Select label="Replay speed" value={speed} onChange={(value) => setSpeed(Number(value))}>
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </Select>
      </div>
    </section>
  );
}
