import type { Figures, Standings } from "../../../pkg/engine.js";
import { words } from "../../ui/format.ts";
import { Scroller } from "../../ui/Scroller.tsx";
import { FileName } from "./Badge.tsx";
import { figure, intervalText, valueText } from "./figures.ts";

/** A column for each file, as there are usually fewer of them than of metrics. */
export function Table({ standings, figures }: { standings: Standings; figures: Figures[] }) {
  const { columns, rows } = standings;
  const count = (name: string, hint: string, values: number[]) => (
    <tr>
      <th scope="row" title={hint}>
        {name}
      </th>
      {values.map((value, file) => (
        <td key={file}>
          <b>{figure(value)}</b>
        </td>
      ))}
    </tr>
  );

  return (
    <Scroller className="arena-table">
      <table aria-label="Means">
        <thead>
          <tr>
            <th scope="col">Metric</th>
            {rows.map((row, file) => (
              <th scope="col" key={file}>
                <FileName file={file} name={row.file} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {columns.map((column, index) => (
            <tr key={column.name}>
              <th scope="row">{words(column.name)}</th>
              {figures.map(({ metrics, runs }, file) => {
                const interval = metrics[index];
                return (
                  <td key={file}>
                    <b>{interval ? valueText(interval.mean, column) : "–"}</b>{" "}
                    {interval && (runs > 1 || column.yes_or_no) && (
                      <small>{intervalText(interval, column)}</small>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
        <tbody>
          {count(
            "nodes",
            "The size of the brain, as it is written",
            rows.map((row) => row.nodes),
          )}
          {count(
            "steps per decision",
            "Search steps, over every tick of every lead agent",
            figures.map((it) => it.steps_per_decision),
          )}
          {count(
            "peak steps",
            "The most search steps that one decision took",
            figures.map((it) => it.peak_steps),
          )}
          {count(
            "runs",
            "Seeds times levels",
            figures.map((it) => it.runs),
          )}
        </tbody>
      </table>
    </Scroller>
  );
}
