import { useStore } from "zustand";
import type { TestResult } from "../../pkg/engine.js";
import { useActions, useSelector } from "../state/context.ts";
import type { ReadonlyStore } from "../state/store.ts";
import { Button } from "../ui/Button.tsx";
import { Icon } from "../ui/Icon.tsx";
import type { Mission } from "./mission.ts";
import "./variations.css";

const ICONS = { passed: "check", failed: "close", waiting: "clock" } as const;
const WAITING = "It runs once the first test passes.";

/** How a mission's hidden variations went. */
export function Variations({ mission }: { mission: ReadonlyStore<Mission> }) {
  const { variations, report, trouble, retry } = useStore(mission);
  const isCurrent = useSelector((state) => state.source === report?.source);
  return (
    <section className="variations" aria-label="Variations">
      <h2>Variations</h2>
      {trouble ? (
        <>
          <p role="alert">They could not run: {trouble}.</p>
          <Button label="Try again" onClick={retry} />
        </>
      ) : (
        <ul>
          {variations.map(({ name, result }) => (
            <Variation key={name} name={name} result={isCurrent ? result : undefined} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Variation({ name, result }: { name: string; result: TestResult | undefined }) {
  const actions = useActions();
  const status = !result ? "waiting" : result.passed ? "passed" : "failed";
  const link = result?.failure?.replay;
  const isWatched = useSelector((state) => !!link && state.runningSource === link.source);

  async function watch() {
    if (!link?.moment) return;
    // From the start, since a run is usually lost long before it ends.
    const moment = { ...link.moment, tick: 0, checksum: undefined };
    if (await actions.replay({ ...link, moment })) actions.setPlaying(true);
  }

  return (
    <li data-status={status} title={result?.message.replaceAll("`", "") ?? WAITING}>
      <Icon name={ICONS[status]} />
      <span className="visually-hidden">{status}: </span>
      {name}
      {isWatched && <b>(showing)</b>}
      {link && <Button label="Watch" aria-label={`Watch “${name}”`} onClick={watch} />}
    </li>
  );
}
