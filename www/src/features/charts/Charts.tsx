import { useEffect, useState } from "react";
import type { Charts as Data } from "../../../pkg/engine.js";
import { TICKS_PER_SECOND } from "../../engine/protocol.ts";
import { useActions, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { download } from "../../ui/files.ts";
import { counted } from "../../ui/format.ts";
import { Pane } from "../../ui/Pane.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { Plot } from "./Plot.tsx";
import "./charts.css";

export default function Charts() {
  const { ask, seek } = useActions();
  const hasCharts = useSelector(({ view }) => view?.hasCharts);
  const second = useSelector(({ view }) => Math.floor((view?.tick ?? 0) / TICKS_PER_SECOND));
  const pausedAt = useSelector(({ view, playing }) => (playing ? undefined : view?.tick));
  const run = useSelector(
    ({ view, openCount }) => `${openCount} ${view?.revision} ${view?.outcome}`,
  );
  const [data, setData] = useState<Data>();

  useEffect(() => {
    // Answers come in order, and at speed the next second is here before this one's answer.
    if (hasCharts) void ask("charts").then(setData);
  }, [ask, hasCharts, second, pausedAt, run]);

  async function save() {
    const csv = await ask("seriesCsv");
    if (csv) download("series.csv", csv);
  }

  const tools = hasCharts && <Button label="Save as CSV" onClick={save} />;
  return (
    <Pane title="Charts" note="click to go there" tools={tools}>
      {hasCharts === false && (
        <p className="remark">
          There is nothing to chart. Add a line such as <code>metric wood = logs</code>.
        </p>
      )}
      <Scroller className="charts" role="region" aria-label="Charts">
        {hasCharts &&
          data?.charts.map((chart) => (
            <Plot
              key={`${chart.kind} ${chart.title}`}
              chart={chart}
              seconds={data.seconds}
              now={second}
              onSeek={(to) => seek(Math.round(to * TICKS_PER_SECOND))}
            />
          ))}
        {hasCharts && !!data?.leftOut && (
          <p className="charts-rest">The CSV has {counted(data.leftOut, "more metric")}.</p>
        )}
      </Scroller>
    </Pane>
  );
}
