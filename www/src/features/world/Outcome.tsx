import type { View } from "../../engine/protocol.ts";
import { useActions, useSelector } from "../../state/context.ts";
import { waitsAtEnd } from "../../state/timeline.ts";
import { Button } from "../../ui/Button.tsx";
import { reading, sentence, words } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Prose } from "../../ui/Prose.tsx";

/** More of a file's own metrics would hide the world. */
const MOST_OWN = 6;

export function Outcome() {
  const { restart, togglePlaying } = useActions();
  const ended = useSelector(({ view }) => (view?.outcome === undefined ? undefined : view));
  const playing = useSelector((state) => state.playing);

  function runAgain() {
    restart();
    if (!playing) togglePlaying();
  }

  return (
    <div role="status" aria-label="Outcome">
      {ended?.outcome !== undefined && (
        <div className="outcome" data-outcome={ended.hasOwnOutcome ? "own" : ended.outcome}>
          <p className="outcome-title">
            <Icon name="flag" />
            <span className="visually-hidden">The run has ended: </span>
            <strong>{words(ended.outcome)}</strong>
          </p>
          {ended.overflow !== undefined ? (
            <p className="outcome-reason">
              <Prose text={sentence(ended.overflow)} />
            </p>
          ) : (
            <dl>
              {figuresOf(ended).map(({ name, text }) => (
                <div key={name}>
                  <dt>{words(name)}</dt>
                  <dd>{text}</dd>
                </div>
              ))}
            </dl>
          )}
          {playing && !waitsAtEnd(ended) ? (
            <p className="outcome-next">Starting over…</p>
          ) : (
            <Button primary label="Run again" onClick={runAgain} />
          )}
        </div>
      )}
    </div>
  );
}

function figuresOf({ readings, metrics, ownMetrics, outcome, hasOwnOutcome }: View) {
  const own = readings.slice(0, MOST_OWN);
  // A file's own game is told by its own figures, and by how long it took.
  const isShown = (name: string) => (hasOwnOutcome ? name === "seconds" : name !== outcome);
  const others = metrics.slice(ownMetrics).filter(({ name }) => isShown(name));
  return [
    ...own.map(({ name, value, isShare }) => ({ name, text: reading(value, isShare) })),
    ...others.map(({ name, value }) => ({ name, text: String(Math.round(value * 10) / 10) })),
  ];
}
