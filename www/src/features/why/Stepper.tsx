import { usePlayground } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { debuggerOf, type Explanation, useDebugger } from "./state.ts";
import { wordingOf } from "./wording.ts";
import "./why.css";

const BACK = { path: "m9.5 4-4 4 4 4" };
const ON = { path: "m6.5 4 4 4-4 4" };

/** Goes through the search itself, one move at a time. */
export default function Stepper({ explanation }: { explanation: Explanation }) {
  const { moves, moveCount, method: brainKind, searchedAt } = explanation;
  const playground = usePlayground();
  const move = useDebugger((state) => state.move);
  const last = moves.length - 1;
  const at = move ?? 0;

  function show(index: number | undefined) {
    if (playground.store.getState().playing) playground.actions.togglePlaying();
    debuggerOf(playground).showMove(index);
  }

  return (
    <div className="stepper">
      <div className="stepper-controls">
        <Button
          label={`Step through ${wordingOf(brainKind).isReactive ? `tick ${searchedAt}` : "the search"}`}
          aria-pressed={move !== undefined}
          disabled={last < 0}
          onClick={() => show(move === undefined ? 0 : undefined)}
        />
        {move !== undefined && (
          <>
            <Button icon={BACK} label="Previous move" onClick={() => show(Math.max(0, at - 1))} />
            <Button icon={ON} label="Next move" onClick={() => show(Math.min(last, at + 1))} />
            <input
              type="range"
              aria-label="Search move"
              min={1}
              max={last + 1}
              value={at + 1}
              onInput={({ currentTarget }) => show(currentTarget.valueAsNumber - 1)}
            />
          </>
        )}
        <small>
          {move !== undefined && `${at + 1} of `}
          {moveCount.toLocaleString("en")} {moveCount === 1 ? "move" : "moves"}
        </small>
      </div>
      <p role="status" aria-label="Move">
        {move !== undefined && <Prose text={moves[at]?.text ?? ""} />}
      </p>
    </div>
  );
}
