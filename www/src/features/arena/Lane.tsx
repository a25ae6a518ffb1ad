import { useEffect, useId, useMemo, useRef } from "react";
import { useStore } from "zustand";
import type { Contest, Trial } from "../../../pkg/engine.js";
import type { View } from "../../engine/protocol.ts";
import { usePlayground } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { clockTime, reading, words } from "../../ui/format.ts";
import type { Tool } from "../canvas/tool.ts";
import { WorldCanvas } from "../canvas/WorldCanvas.tsx";
import { useTheme } from "../theme/theme.ts";
import { FileName, outcomeLook } from "./Badge.tsx";
import { EDITOR } from "./entries.ts";
import { figure } from "./figures.ts";
import type { Replay } from "./replay.ts";
import { useArena } from "./state.ts";

interface Props {
  contest: Contest;
  trial: Trial;
  replay: Replay;
  onOpened(): void;
}

/** More of a file's own metrics would leave no room for the world. */
const MOST_OWN = 6;

const ignore = () => {};

/** One side of a replay: the world, what its agent is doing, and its metrics so far. */
export function Lane({ contest, trial, replay, onOpened }: Props) {
  const { actions } = usePlayground();
  const { source, view, trouble } = useStore(replay.state);
  const canvas = useRef<HTMLCanvasElement>(null);
  const textId = useId();
  const name = contest.files[trial.file]?.name ?? "";
  const hasEnded = view?.tick === trial.ticks;
  const tool = useMemo(
    (): Tool => ({
      takesFocus: true,
      dragFrom: async () => undefined,
      click: ({ x, y }) => replay.pick(x, y),
      keyDown: () => false,
      hover: ignore,
      focus: ignore,
      blur: ignore,
    }),
    [replay],
  );
  useEffect(() => replay.attach(), [replay]);

  async function open() {
    if (source === undefined || !view) return;
    onOpened();
    // It is a copy of a file in the contest, so the arena must not suggest it as a new entry.
    useArena.setState({ suggestedFor: { key: EDITOR, world: view.world } });
    const policies = contest.policies?.[trial.file];
    await actions.openLink({ source, seed: trial.seed, moment: undefined, policies });
    actions.seek(view.tick);
    actions.select(view.selected);
  }

  return (
    <section className="arena-lane" aria-label={name}>
      <div className="arena-bar">
        <FileName file={trial.file} name={name} />
        <p role="status">
          {hasEnded && (
            <span
              className="arena-outcome"
              {...outcomeLook(trial)}
              title={`Checksum ${view.checksum}`}
            >
              {words(trial.outcome)} <small>{clockTime(trial.ticks)}</small>
            </span>
          )}
        </p>
        <Button
          label="Open in the playground"
          title="Open this moment, to ask why or to edit"
          disabled={!view}
          onClick={open}
        />
      </div>
      <div className="arena-world">
        <WorldCanvas
          canvas={canvas}
          scenes={replay.scenes}
          theme={useTheme()}
          tool={tool}
          describedBy={textId}
        />
        {trouble && (
          <p className="world-canvas-trouble" role="alert">
            This run cannot be replayed: {trouble}.
          </p>
        )}
      </div>
      <p id={textId} hidden>
        {view?.description.join(" ")}
      </p>
      <p className="arena-doing">{view ? <Doing view={view} /> : !trouble && "Starting…"}</p>
      <dl>
        {view?.readings.slice(0, MOST_OWN).map(({ name, value, isShare }) => (
          <div key={name}>
            <dt>{words(name)}</dt>
            <dd>{reading(value, isShare)}</dd>
          </div>
        ))}
        {view?.metrics.slice(view.ownMetrics).map(({ name, value }) => (
          <div key={name}>
            <dt>{words(name)}</dt>
            <dd>{figure(value, Math.max(10, value))}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Doing({ view: { agents, selected, plan } }: { view: View }) {
  const agent = agents.find(({ id }) => id === selected);
  const path = plan.steps[plan.current ?? -1]?.path;
  return (
    <>
      <b>{agent?.name}</b>{" "}
      {agent?.doing ? <code>{agent.doing}</code> : agent?.active ? "is idle" : "is out"}{" "}
      {agent?.doing && <small>{path?.join(" › ")}</small>}
    </>
  );
}
