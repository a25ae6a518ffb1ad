import { useState } from "react";
import type { Criterion, Interval, Match, Place } from "../../../pkg/engine.js";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { download } from "../../ui/files.ts";
import { clockTime, counted, sentence, words } from "../../ui/format.ts";
import { Headings } from "../../ui/Headings.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { intervalText, valueText } from "../arena/figures.ts";
import type { Played } from "./meeting.ts";
import { Replay } from "./Replay.tsx";
import { fileName } from "./Sheets.tsx";
import { job } from "./work.ts";

/** How many more matches a list shows at each press. */
const PAGE = 200;

export function Rankings(played: Played) {
  const { lineup, rankings, matches } = played;
  const [opened, open] = useState<{ side: number; place: Place }>();
  return (
    <>
      <div className="grade-row">
        <p className="grade-progress">
          {matches.length === 1 ? "1 match" : `${matches.length} matches`}, on{" "}
          {counted(lineup.levels.length, "level")} and the seeds {lineup.seeds}. Means, with 95%
          confidence intervals.
        </p>
        <Button
          label="Save the ranking"
          onClick={() => download(fileName("ranking"), rankings.csv)}
        />
      </div>
      {lineup.caveats.length + lineup.left_out.length > 0 && (
        <ul className="grade-warnings" aria-label="Caveats">
          {lineup.caveats.map((text) => (
            <li key={text}>{text}</li>
          ))}
          {lineup.left_out.map(({ name, text }, index) => (
            <li key={index}>
              {name} is left out. <Prose text={sentence(text)} />
            </li>
          ))}
        </ul>
      )}
      {rankings.sides.map(({ title, order, places }, side) => (
        <Scroller key={title}>
          <table className="grade-table">
            <caption>
              Ranking: {title} <small>by {words(order)}</small>
            </caption>
            <Headings
              names={[
                "Rank",
                "Submission",
                ...lineup.figures.map(({ name }) => words(name)),
                "Forfeits",
                "Matches",
              ]}
            />
            <tbody>
              {places.map((place) => (
                <tr key={place.entrant}>
                  <td className="grade-number">{place.rank}</td>
                  <th scope="row">{place.name}</th>
                  {lineup.figures.map((figure, at) => (
                    <Mean key={at} figure={figure} interval={place.figures[at]} />
                  ))}
                  <td className="grade-number">{place.forfeits}</td>
                  <td>
                    <Button label={`List ${place.matches}`} onClick={() => open({ side, place })} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      ))}
      {opened && <Matches {...played} {...opened} onClose={() => open(undefined)} />}
    </>
  );
}

function Mean({ figure, interval }: { figure: Criterion; interval: Interval | undefined }) {
  const column = { name: figure.name, yes_or_no: figure.is_share };
  return (
    <td className="grade-number">
      {interval && valueText(interval.mean, column)}{" "}
      <small>{interval && intervalText(interval, column)}</small>
    </td>
  );
}

function Matches({
  meeting,
  lineup,
  matches,
  side,
  place,
  onClose,
}: Played & { side: number; place: Place; onClose(): void }) {
  const [shown, setShown] = useState(PAGE);
  const [replay, setReplay] = useState<{ match: Match; fragment?: string }>();
  const own = matches.filter(({ entrants }) => entrants[side] === place.entrant);
  const namesOf = ({ entrants }: Match) =>
    entrants.map((at, side) => lineup.sides[side]?.[at]).join(" against ");
  const endOf = ({ outcome, ticks }: Match) => `${words(outcome)} at ${clockTime(ticks)}`;

  async function watch(match: Match) {
    const result = await job("tournamentReplay", [meeting, match]);
    setReplay({
      match,
      fragment: result.status === "done" && "Ok" in result.value ? result.value.Ok : undefined,
    });
  }

  return (
    <>
      <Dialog title={`The matches of ${place.name}`} className="grade-dialog" onClose={onClose}>
        <table className="grade-table" aria-label="Matches">
          <Headings names={["Who", "Level", "Seed", "How it ended", "Run"]} />
          <tbody>
            {own.slice(0, shown).map((match, index) => (
              <tr key={index}>
                <td>{namesOf(match)}</td>
                <td>{lineup.levels[match.level]}</td>
                <td>{match.seed}</td>
                <td>{endOf(match)}</td>
                <td>
                  <Button label="Replay" onClick={() => watch(match)} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {own.length > shown && <Button label="Show more" onClick={() => setShown(shown + PAGE)} />}
      </Dialog>
      {replay && (
        <Replay
          title={namesOf(replay.match)}
          fragment={replay.fragment}
          plays
          onClose={() => setReplay(undefined)}
        >
          On {lineup.levels[replay.match.level]}, with seed {replay.match.seed}:{" "}
          {endOf(replay.match)}.
        </Replay>
      )}
    </>
  );
}
