import { useState } from "react";
import type { Contest, Trial } from "../../../pkg/engine.js";
import { Button } from "../../ui/Button.tsx";
import { clockTime, words } from "../../ui/format.ts";
import { Scroller } from "../../ui/Scroller.tsx";
import { FileName, outcomeLook } from "./Badge.tsx";

const FIRST_ROWS = 25;

interface Props {
  contest: Contest;
  trials: Trial[];
  onWatch(trial: Trial): void;
}

/** A row for each level and seed, with each file's run there. */
export function Runs({ contest: { files, levels }, trials, onWatch }: Props) {
  const [onlyDiffering, setOnlyDiffering] = useState(false);
  const [shown, setShown] = useState(FIRST_ROWS);
  const all = Array.from({ length: trials.length / files.length }, (_, row) =>
    trials.slice(row * files.length, (row + 1) * files.length),
  );
  const differing = all.filter((row) => row.some(({ outcome }) => outcome !== row[0]?.outcome));
  const rows = onlyDiffering && files.length > 1 ? differing : all;
  const place = ({ seed, level }: Trial) =>
    levels.length > 1 ? `${seed}, ${levels[level]?.name}` : `${seed}`;

  return (
    <section>
      <div className="arena-bar">
        <h3>Runs</h3>
        <p>A click replays one.</p>
        {files.length > 1 && (
          <label className="arena-entry">
            <input
              type="checkbox"
              checked={onlyDiffering}
              onChange={({ target }) => setOnlyDiffering(target.checked)}
            />
            Only where the outcomes differ ({differing.length})
          </label>
        )}
      </div>
      <Scroller className="arena-table">
        <table aria-label="Runs">
          <thead>
            <tr>
              <th scope="col">{levels.length > 1 ? "Seed and level" : "Seed"}</th>
              {files.map(({ name }, file) => (
                <th scope="col" key={file}>
                  <FileName file={file} name={name} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row) => (
              <tr key={`${row[0]?.seed} ${row[0]?.level}`}>
                <th scope="row">{row[0] && place(row[0])}</th>
                {row.map((trial) => (
                  <td key={trial.file}>
                    <button
                      type="button"
                      className="arena-outcome"
                      {...outcomeLook(trial)}
                      title="Replay this run"
                      onClick={() => onWatch(trial)}
                    >
                      {words(trial.outcome)} <small>{clockTime(trial.ticks)}</small>
                    </button>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {rows.length > shown && (
        <Button
          worded
          icon="chevron"
          label={`Show more (${(rows.length - shown).toLocaleString("en")} left)`}
          onClick={() => setShown(shown * 4)}
        />
      )}
    </section>
  );
}
