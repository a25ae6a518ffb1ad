/** The files that can enter a contest. */

import { useEffect, useMemo, useState } from "react";
import type { Profile } from "../../../pkg/engine.js";
import { runJob } from "../../engine/jobs.ts";
import { useSelector } from "../../state/context.ts";
import { isHddl } from "../../state/hddl.ts";
import { type Entry, LONG, useArena } from "./state.ts";

/** The key of what is in the editor, if that is neither an example nor a draft. */
export const EDITOR = "editor";

/** By source. One that has errors is there, with no profile. */
export type Profiles = Map<string, Profile | undefined>;

/** The examples that a newcomer's first contest is between: one for each kind of brain. */
const USUAL = [
  "infiltration",
  "spy-tree",
  "spy-fsm",
  "spy-goap",
  "forest",
  "forest-htn",
  "forest-lookahead",
].map((name) => `example:${name}`);

/** It is open only because the page starts on it, and its own level and rules would spoil a contest. */
const FRONT_PAGE = "example:first-spy";

const SHORT = { seeds: "1..10", seconds: "180" };

export function useEntries(): { entries: Entry[]; profiles: Profiles; isSettled: boolean } {
  const examples = useSelector((state) => state.examples);
  const drafts = useSelector((state) => state.drafts);
  const source = useSelector((state) => state.source);
  const policies = useSelector((state) => state.policies);
  const open = useSelector((state) => state.open);
  const opened = useArena((arena) => arena.opened);
  const [profiles, setProfiles] = useState<Profiles>(new Map());
  // Until the engine first answers, no brains have been suggested.
  const [isSettled, setSettled] = useState(false);

  const entries = useMemo(() => {
    let all: Entry[] = [...opened];
    for (const { id, title, source, policies } of drafts) {
      all.push({ key: `draft:${id}`, group: "Your files", name: title, text: source, policies });
    }
    for (const { name, title, source } of examples) {
      all.push({ key: `example:${name}`, group: "Examples", name: title, text: source });
    }
    all = all.filter(({ text }) => !isHddl(text));
    let edited = all.find(
      ({ key, text }) => key === `${open?.kind}:${open?.id}` && text === source,
    );
    if (!edited) {
      edited = { key: EDITOR, group: "Your files", name: "The open file", text: source, policies };
      all.unshift(edited);
    }
    return all.map((entry) => ({ ...entry, isInEditor: entry === edited }));
  }, [examples, drafts, source, policies, open, opened]);

  useEffect(() => {
    let isCurrent = true;
    const texts = entries.map(({ text }) => text);
    void runJob("arenaProfiles", [texts]).then((result) => {
      setSettled(true);
      // If the engine cannot be loaded, pressing Run will say so.
      if (!isCurrent || result.status !== "done") return;
      const found: Profiles = new Map(texts.map((text, index) => [text, result.value[index]]));
      suggest(entries, found);
      setProfiles(found);
    });
    return () => {
      isCurrent = false;
    };
  }, [entries]);

  return { entries, profiles, isSettled };
}

/** Ticks the editor's file if it is new. If its world has changed, also picks rivals and a level. */
function suggest(entries: Entry[], profiles: Profiles): void {
  const { picked, suggestedFor } = useArena.getState();
  const edited = entries.find(({ isInEditor }) => isInEditor);
  const profile = edited && profiles.get(edited.text);
  if (!edited || !profile) return;
  const { key } = edited;
  const enters = key !== FRONT_PAGE;
  const { world, cast, generator, has_crowds } = profile;
  if (world !== suggestedFor?.world || cast !== (suggestedFor.cast ?? cast)) {
    const ofWorld = entries.filter(({ text }) => {
      const other = profiles.get(text);
      return other?.world === world && other.cast === cast;
    });
    const keys = ofWorld.map((entry) => entry.key);
    useArena.setState({
      picked: keys.filter(
        (other) => (other === key && enters) || USUAL.includes(other) || picked.includes(other),
      ),
      ...(has_crowds ? SHORT : suggestedFor && LONG),
      levels: generator ? [{ kind: "generated", text: generator }] : [],
    });
  } else if (enters && key !== suggestedFor.key && !picked.includes(key)) {
    useArena.setState({ picked: [...picked, key] });
  }
  useArena.setState({ suggestedFor: { key, world, cast } });
}
