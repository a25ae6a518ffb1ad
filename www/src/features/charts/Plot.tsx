import type { MouseEvent, ReactNode } from "react";
import type { Chart } from "../../../pkg/engine.js";
import { reading, words } from "../../ui/format.ts";
import { brokenLine, ceilingOf, line, perMinute, rangeOf, stacked } from "./curves.ts";

interface Props {
  chart: Chart;
  seconds: number[];
  /** The second that the timeline shows. */
  now: number;
  onSeek(second: number): void;
}

/** A short run does not fill the width, so that its line is seen to grow. */
const SHORTEST = 60;
/** The same for a file's own metric, as a small game may be over in seconds. */
const SHORTEST_OWN = 10;
/** How much of the past a phase plot draws boldly, in seconds. */
const FRESH = 90;

const clock = (second: number) =>
  `${Math.floor(second / 60)}:${String(Math.floor(second % 60)).padStart(2, "0")}`;
const figure = (value: number) => Math.round(value).toLocaleString("en");

export function Plot(props: Props) {
  const { title, kind, series } = props.chart;
  if (kind === "number" || kind === "share") return <OwnMetric {...props} />;
  return (
    <figure className="plot" data-kind={kind}>
      <figcaption>
        <b>{title}</b> {kind === "rates" && <small>a minute, and in all</small>}
        {kind !== "phase" && (
          <ul>
            {series.map(({ name, now }, index) => (
              <li key={name} data-series={index}>
                {words(name)} <b>{figure(now)}</b>
              </li>
            ))}
          </ul>
        )}
      </figcaption>
      {kind === "phase" ? <Phase {...props} /> : <OverTime {...props} />}
    </figure>
  );
}

/** Each has a scale of its own, since nothing says which of a file's metrics can be compared. */
function OwnMetric({ chart: { title, kind, series }, seconds, now, onSeek }: Props) {
  const { values = [], now: value = Number.NaN } = series[0] ?? {};
  const isShare = kind === "share";
  const last = seconds.at(-1) ?? 0;
  const end = Math.max(last, SHORTEST_OWN);
  const [low, high] = isShare ? [0, 1] : rangeOf(values);
  // Halved, so that the span of the largest numbers is still finite.
  const height = (value: number) => (value / 2 - low / 2) / (high / 2 - low / 2);
  const xs = seconds.map((second) => second / end);
  return (
    <figure className="plot" data-kind={kind}>
      <figcaption>
        <span title={words(title)}>{words(title)}</span> <b>{reading(value, isShare)}</b>
      </figcaption>
      <Frame
        bottom={[`${reading(low, isShare)} to ${reading(high, isShare)}`, clock(end)]}
        onPick={(x) => onSeek(Math.min(x * end, last))}
      >
        {low < 0 && <path className="plot-zero" d={line([0, 1], [height(0), height(0)])} />}
        <path data-series={0} d={brokenLine(xs, values.map(height))} />
        {now < Math.floor(last) && <path className="plot-now" d={`M${(100 * now) / end} 0V100`} />}
      </Frame>
    </figure>
  );
}

function OverTime({ chart: { kind, series }, seconds, now, onSeek }: Props) {
  const last = seconds.at(-1) ?? 0;
  const end = Math.max(last, SHORTEST);
  const xs = seconds.map((second) => second / end);
  const isStack = kind === "rates";
  const values = series.map((one) => one.values);
  const rate = (totals: number[]) => perMinute(seconds, totals, Math.max(15, last / 40));
  const curves = isStack ? stacked(values.map(rate)) : values;
  const tops = curves.map((curve) => ceilingOf(isStack ? (curves.at(-1) ?? []) : curve));
  const paths = curves.map((curve, index) => {
    const path = line(
      xs,
      curve.map((value) => value / (tops[index] ?? 1)),
    );
    const d = isStack ? `${path}V100H0z` : path;
    return <path key={index} data-series={index} d={d} />;
  });

  return (
    <Frame
      top={tops.slice(0, isStack ? 1 : 2).map((top, index) => (
        <span key={index} data-series={isStack ? undefined : index}>
          {figure(top)}
        </span>
      ))}
      bottom={["0:00", clock(end)]}
      onPick={(x) => onSeek(Math.min(Math.round(x * end), last))}
    >
      {isStack ? paths.toReversed() : paths}
      {now < Math.floor(last) && <path className="plot-now" d={`M${(100 * now) / end} 0V100`} />}
    </Frame>
  );
}

function Phase({ chart: { series }, seconds, now, onSeek }: Props) {
  const [across, up] = series;
  if (!across || !up) return null;
  const [width, height] = [across, up].map((one) => ceilingOf([...one.values, one.now]));
  const xs = across.values.map((value) => value / (width ?? 1));
  const ys = up.values.map((value) => value / (height ?? 1));
  const from = seconds.findIndex((second) => second >= now - FRESH);
  const to = seconds.findLastIndex((second) => second <= now) + 1;
  const head = line([across.now / (width ?? 1)], [up.now / (height ?? 1)]);

  function pick(x: number, y: number) {
    const gaps = xs.map((other, at) => Math.hypot(other - x, (ys[at] ?? 0) - y));
    onSeek(seconds[gaps.indexOf(Math.min(...gaps))] ?? 0);
  }

  return (
    <Frame
      top={<span>{`${figure(height ?? 0)} ${words(up.name)}`}</span>}
      bottom={["0", `${figure(width ?? 0)} ${words(across.name)}`]}
      onPick={pick}
    >
      <path className="plot-trail" d={line(xs, ys)} />
      <path className="plot-fresh" d={line(xs.slice(from, to), ys.slice(from, to))} />
      <path className="plot-head" d={`${head}h0`} />
    </Frame>
  );
}

interface FrameProps {
  top?: ReactNode;
  bottom: [string, string];
  children: ReactNode;
  /** With shares of the box, from its bottom left. */
  onPick(x: number, y: number): void;
}

/** The figures are in the caption and the CSV, and the timeline does by keys what a click does here. */
function Frame({ top, bottom, children, onPick }: FrameProps) {
  function onClick({ currentTarget, clientX, clientY }: MouseEvent<SVGSVGElement>) {
    const box = currentTarget.getBoundingClientRect();
    onPick((clientX - box.left) / box.width, (box.bottom - clientY) / box.height);
  }
  return (
    <div className="plot-frame" aria-hidden="true">
      {top && <p>{top}</p>}
      {/* biome-ignore lint/a11y: see above */}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" onClick={onClick}>
        <path className="plot-grid" d="M0 0H100M0 50H100M0 100H100" />
        {children}
      </svg>
      <p>
        <span>{bottom[0]}</span>
        <span>{bottom[1]}</span>
      </p>
    </div>
  );
}
