import { useEffect, useState } from "react";
import type { Abilities } from "../../../pkg/engine.js";
import { usePlayground, useSelector } from "../../state/context.ts";

/** What the engine says can be done in the run's world. */
export function useAbilities(): Abilities | undefined {
  const { actions } = usePlayground();
  const [abilities, setAbilities] = useState<Abilities>();
  const source = useSelector(({ view, runningSource }) => view && runningSource);
  const hasEnded = useSelector(({ view }) => view?.outcome !== undefined);
  // Who would be played depends on who is selected, and on who is played already.
  const cast = useSelector(({ view }) =>
    [view?.world, view?.selected, view?.agents.find(({ steered }) => steered)?.id].join(),
  );

  useEffect(() => {
    if (source === undefined) return setAbilities(undefined);
    let isCurrent = true;
    void actions.ask("abilities").then((told) => {
      if (!isCurrent || !told) return;
      // Once the run has ended there may be nobody to play, but playing starts it over.
      setAbilities((old) => (hasEnded && !told.player ? { ...told, player: old?.player } : told));
    });
    return () => {
      isCurrent = false;
    };
  }, [source, cast, hasEnded, actions]);

  return abilities;
}

/** Whether there is a level to paint. One with errors does not run, so only its text can tell. */
export function useCanPaint(): boolean {
  const { actions } = usePlayground();
  const isRunning = useSelector(({ view }) => view?.canPaint === true);
  const isComplete = useSelector((state) => state.isEngineComplete);
  const text = useSelector(({ view, analysis, runningSource }) =>
    view?.canPaint || (view && analysis?.source === runningSource) ? undefined : analysis?.source,
  );
  const [isWritten, setWritten] = useState(false);

  useEffect(() => {
    if (text === undefined) return setWritten(false);
    let isCurrent = true;
    void actions.ask("canPaint", text).then((can) => isCurrent && setWritten(can === true));
    return () => {
      isCurrent = false;
    };
  }, [text, isComplete, actions]);

  return isRunning || isWritten;
}
