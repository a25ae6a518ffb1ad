import { useState } from "react";
import { useStore } from "zustand";
import type { Link, TestResult } from "../../pkg/engine.js";
import { usePlayground, useSelector } from "../state/context.ts";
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
  const { store, actions } = usePlayground();
  const [watched, setWatched] = useState<{ name: string; source?: string }>();
  const isShowing = useSelector((state) => state.runningSource === watched?.source);

  async function watch(name: string, link: Link) {
    if (!link.moment) return;
    // From the start, since a run is usually lost long before it ends.
    const moment = { ...link.moment, tick: 0, checksum: undefined };
    if (!(await actions.replay({ ...link, moment }))) return;
    setWatched({ name, source: store.getState().runningSource });
    actions.setPlaying(true);
  }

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
            <Variation
              key={name}
              name={name}
              result={isCurrent ? result : undefined}
              isWatched={isShowing && watched?.name === name}
              onWatch={(link) => watch(name, link)}
            />
          ))}
        </ul>
      )}
    </section>
  );
}

interface Props {
  name: string;
  result: TestResult | undefined;
  isWatched: boolean;
  onWatch(link: Link): void;
}

function Variation({ name, result, isWatched, onWatch }: Props) {
  const status = !result ? "waiting" : result.passed ? "passed" : "failed";
  const link = result?.failure?.replay;
  return (
    <li data-status={status} title={result?.message.replaceAll("`", "") ?? WAITING}>
      <Icon name={ICONS[status]} />
      <span className="visually-hidden">{status}: </span>
      {name}
      {isWatched && <b>(showing)</b>}
      {link && (
        <Button label="Watch" aria-label={`Watch “${name}”`} onClick={() => onWatch(link)} />
      )}
    </li>
  );
}
