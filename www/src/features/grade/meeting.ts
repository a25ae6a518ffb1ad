/** A tournament being played. */

import { useEffect, useRef, useState } from "react";
import type { Lineup, Match, Meeting, Named, Rankings } from "../../../pkg/engine.js";
import { resultOf } from "../../engine/jobs.ts";
import { reasonOf } from "../../engine/reason.ts";
import { bytesOf, inLanes, job, MOST_TEXT_BYTES } from "./work.ts";

export interface Played {
  meeting: Meeting;
  lineup: Lineup;
  matches: Match[];
  rankings: Rankings;
}

interface State {
  /** While it is being played: how many pairings are done, and how many there are. */
  progress?: [number, number];
  played?: Played;
  trouble?: string;
}

export function useMeeting() {
  const [state, setState] = useState<State>({});
  const pass = useRef<AbortController>(undefined);
  useEffect(() => () => pass.current?.abort(), []);

  /** A part of a tournament would rank unfairly, so nothing is kept. */
  function cancel() {
    pass.current?.abort();
    setState({});
  }

  async function play(given: Meeting, levelFiles: File[]) {
    cancel();
    const controller = new AbortController();
    const { signal } = controller;
    pass.current = controller;
    const show = (next: State) => signal.aborted || setState(next);
    try {
      show({ progress: [0, 1] });
      const drawn = await Promise.all(levelFiles.map(readLevel));
      const levels = [...drawn, ...given.terms.levels];
      const meeting = { ...given, terms: { ...given.terms, levels } };
      const lineup = resultOf(await job("tournamentLineup", [meeting], signal));
      const results: Match[][] = [];
      let done = 0;
      await inLanes([...Array(lineup.pairings).keys()], signal, async (pairing) => {
        results[pairing] = resultOf(await job("tournamentMatches", [meeting, pairing], signal));
        show({ progress: [++done, lineup.pairings] });
      });
      const matches = results.flat();
      const rankings = resultOf(await job("tournamentRankings", [meeting, matches], signal));
      show({ played: { meeting, lineup, matches, rankings } });
    } catch (error) {
      show({ trouble: reasonOf(error) });
      controller.abort();
    }
  }

  return { ...state, play, cancel };
}

async function readLevel(file: File): Promise<Named> {
  const answer = resultOf(await job("readLevel", [await bytesOf(file.slice(0, MOST_TEXT_BYTES))]));
  if ("Err" in answer) throw new Error(`cannot read ${file.name}: ${answer.Err}`);
  return { name: file.name, text: answer.Ok };
}
