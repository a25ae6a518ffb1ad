/** The values of a file's own metrics. */

import { useSelector } from "../../state/context.ts";
import { counted, reading, words } from "../../ui/format.ts";

/** One line under the map, with as many as fit. */
export function ScoreLine() {
  const readings = useSelector(({ view }) => view?.readings);
  if (!readings?.length) return null;
  return (
    <dl className="score-line">
      {readings.map(({ name, value, isShare }) => (
        <div key={name}>
          <dt>{words(name)}</dt>
          <dd>{reading(value, isShare)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** For the text view. */
export function ReadingsInWords() {
  const readings = useSelector(({ view }) => view?.readings);
  const count = useSelector(({ view }) => view?.ownMetrics ?? 0);
  if (!readings?.length) return null;
  const parts = readings.map(({ name, value, isShare }) =>
    Number.isNaN(value)
      ? `${words(name)} has no value`
      : `${words(name)} is ${reading(value, isShare)}`,
  );
  if (count > parts.length) parts.push(`and ${counted(count - parts.length, "more metric")}`);
  return <p>Metrics: {parts.join("; ")}.</p>;
}
