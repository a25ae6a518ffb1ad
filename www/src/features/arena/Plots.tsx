import { type MouseEvent, useState } from "react";
import type { Column, Figures, Interval, Standings, Trial } from "../../../pkg/engine.js";
import { words } from "../../ui/format.ts";
import { Badge, colourOf, FileName, outcomeLook } from "./Badge.tsx";
import { type Axis, axisOf, figure, valueText } from "./figures.ts";

interface Props {
  standings: Standings;
  figures: Figures[];
  trials: Trial[];
  onWatch(trial: Trial): void;
}

/** In CSS pixels: the height of a file's strip, of the band that its dots are in, and a click's reach. */
const STRIP = 62;
const BAND = 36;
const REACH = 14;

/** A small plot of the means for each metric, and for the chosen one a dot for every run. */
export function Plots({ standings, figures, trials, onWatch }: Props) {
  const { columns, rows } = standings;
  const [name, setName] = useState("seconds");
  const index = Math.max(
    0,
    columns.findIndex((column) => column.name === name),
  );
  const column = columns[index];
  if (!column) return null;
  const axis = axisOf(trials.map(({ metrics }) => metrics[index] ?? 0));
  const byOutcome = new Map(trials.map((it) => [`${it.outcome} ${it.own_outcome}`, it]));
  const outcomes = [...byOutcome].sort(([a], [b]) => a.localeCompare(b, "en"));

  return (
    <section>
      <div className="arena-bar">
        <h3>Plots</h3>
        <p>Choose a metric to see every run. A click on a dot replays it.</p>
      </div>
      <div className="arena-cards">
        {columns.map((card, at) => (
          <button
            type="button"
            key={card.name}
            aria-pressed={at === index}
            onClick={() => setName(card.name)}
          >
            <strong>{words(card.name)}</strong>
            <Means column={card} intervals={figures.map(({ metrics }) => metrics[at])} />
          </button>
        ))}
      </div>
      <figure className="arena-strips">
        {rows.map((row, file) => (
          <div key={file}>
            <FileName file={file} name={row.file} />
            <Strip
              label={`${words(column.name)} in each run of ${row.file}`}
              axis={axis}
              metric={index}
              trials={trials.filter(
                (trial) => trial.file === file && trial.metrics[index] !== undefined,
              )}
              file={file}
              interval={figures[file]?.metrics[index]}
              onWatch={onWatch}
            />
          </div>
        ))}
        <div aria-hidden="true">
          <span />
          <svg height={20} aria-hidden="true">
            {axis.ticks.map((tick) => (
              <text key={tick} x={`${axis.percent(tick)}%`} y={14}>
                {figure(tick, 0)}
              </text>
            ))}
          </svg>
        </div>
        <figcaption>
          <b>{words(column.name)}</b>
          {outcomes.map(([key, trial]) => (
            <span key={key} className="arena-outcome" {...outcomeLook(trial)}>
              {words(trial.outcome)}
            </span>
          ))}
          <span>The bar under the dots is the mean’s interval.</span>
        </figcaption>
      </figure>
    </section>
  );
}

function Means({ column, intervals }: { column: Column; intervals: (Interval | undefined)[] }) {
  const ends = intervals.flatMap((interval) => (interval ? [interval.mean, interval.high] : []));
  const axis = axisOf(column.yes_or_no ? [1] : ends);
  return intervals.map((interval, file) => (
    <span key={file} aria-hidden="true">
      <Badge file={file} />
      <svg height={14} aria-hidden="true">
        <line className="arena-rule" x2="100%" y1={7} y2={7} />
        {interval && <Whisker axis={axis} interval={interval} file={file} y={7} />}
      </svg>
      <small>{interval ? valueText(interval.mean, column) : "–"}</small>
    </span>
  ));
}

function Whisker(props: { axis: Axis; interval: Interval; file: number; y: number }) {
  const { axis, interval, file, y } = props;
  const x = (value: number) => `${axis.percent(value)}%`;
  return (
    <g className="arena-whisker" style={{ color: colourOf(file) }}>
      <line x1={x(interval.low)} x2={x(interval.high)} y1={y} y2={y} />
      <circle cx={x(interval.mean)} cy={y} r={3.5} />
    </g>
  );
}

interface StripProps extends Pick<Props, "trials" | "onWatch"> {
  label: string;
  axis: Axis;
  metric: number;
  file: number;
  interval: Interval | undefined;
}

function Strip({ label, axis, metric, trials, file, interval, onWatch }: StripProps) {
  const [pointed, setPointed] = useState<Trial>();
  // Steps of the golden ratio spread any number of dots evenly, and none moves as more come.
  const dots = trials.map((trial, order) => ({
    trial,
    x: axis.percent(trial.metrics[metric] ?? 0),
    y: 7 + BAND * ((0.5 + order * 0.618034) % 1),
  }));
  const ring = dots.find(({ trial }) => trial === pointed);

  /** The dots are too small to hit, so the nearest is taken. */
  function nearest({ currentTarget, clientX, clientY }: MouseEvent): Trial | undefined {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    let best: { trial?: Trial; distance: number } = { distance: REACH };
    for (const { trial, x, y } of dots) {
      const distance = Math.hypot(left + (x * width) / 100 - clientX, top + y - clientY);
      if (distance < best.distance) best = { trial, distance };
    }
    return best.trial;
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list of runs has a button for each dot
    <svg
      height={STRIP}
      role="img"
      aria-label={label}
      style={{ cursor: ring && "pointer" }}
      onMouseMove={(event) => setPointed(nearest(event))}
      onMouseLeave={() => setPointed(undefined)}
      onClick={(event) => {
        const trial = nearest(event);
        if (trial) onWatch(trial);
      }}
    >
      {axis.ticks.map((tick) => (
        <line
          key={tick}
          className="arena-rule"
          x1={`${axis.percent(tick)}%`}
          x2={`${axis.percent(tick)}%`}
          y2={STRIP}
        />
      ))}
      {dots.map(({ trial, x, y }, order) => (
        <circle
          key={order}
          {...outcomeLook(trial)}
          cx={`${x}%`}
          cy={y}
          r={dots.length > 400 ? 1.75 : 3}
        />
      ))}
      {interval && <Whisker axis={axis} interval={interval} file={file} y={STRIP - 9} />}
      {ring && (
        <g className="arena-pointed">
          <circle cx={`${ring.x}%`} cy={ring.y} r={6} />
          <text
            x={`${ring.x}%`}
            y={ring.y + 4}
            dx={ring.x > 50 ? -11 : 11}
            style={{ textAnchor: ring.x > 50 ? "end" : "start" }}
          >
            {`seed ${ring.trial.seed}: ${figure(ring.trial.metrics[metric] ?? 0)}, ${words(ring.trial.outcome)}`}
          </text>
        </g>
      )}
    </svg>
  );
}
