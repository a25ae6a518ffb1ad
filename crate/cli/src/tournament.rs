//! `skulk tournament`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::{Map, Value, json};
use skulk_arena::Named;
use skulk_arena::tournament::{Lineup, Match, Place, Ranking, Terms, Tournament};

use crate::arena::{interval_text, named, refuse};
use crate::grade::gather::{self, Sources};
use crate::grade::{answers, read_exercise};
use crate::input::Input;
use crate::json::json_line;
use crate::link::DEFAULT_BASE;
use crate::test::plain;
use crate::{Answer, Outcome, diagnostics, parallel, table};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// A bare grid, a .skulk file's level, or 'generated(…)'. May be repeated [default: those of
    /// the hidden tests]
    #[arg(long, value_name = "FILE")]
    level: Vec<PathBuf>,
    /// A range that includes both ends, or a list [default: 20 that no student knows, or 5 with two
    /// sides]
    #[arg(long, value_name = "FIRST..LAST", allow_hyphen_values = true)]
    seeds: Option<String>,
    /// Stop each match after this many simulated seconds
    #[arg(long, value_name = "N", default_value_t = Terms::default().seconds, value_parser = crate::flags::seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// What to rank by, with a - where less is better [default in infiltration:
    /// escaped,-damage,-seconds]
    #[arg(long, value_name = "FIGURE,…", allow_hyphen_values = true)]
    score: Option<String>,
    /// The `agent` line of the other side [default: guard, if students write both sides]
    #[arg(long, value_name = "AGENT")]
    versus: Option<String>,
    /// Also list every match, with a link that replays it
    #[arg(long, conflicts_with = "csv")]
    matches: bool,
    /// The address of the playground that replay links open
    #[arg(long, value_name = "URL", default_value = DEFAULT_BASE)]
    base: String,
    /// Print the ranking as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// How many pairings to play at once. The results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = crate::flags::threads)]
    threads: Option<NonZeroUsize>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let (source, exercise) = read_exercise(&args.sources)?;
    let levels = (1..).zip(args.level.iter().map(|path| Input::read_level(path))).map(named);
    let terms = Terms {
        levels: levels.collect::<Result<_, _>>()?,
        seeds: args.seeds.clone(),
        seconds: args.seconds,
        score: args.score.clone(),
        versus: args.versus.clone(),
    };
    let entries = gather::all(&args.sources, false)?.entries;
    let (mut entered, mut unread) = (Vec::new(), Vec::new());
    for (entry, answer) in entries.iter().zip(answers(&exercise, &entries, args.threads)?) {
        let list = if answer.is_ok() { &mut entered } else { &mut unread };
        list.push(Named { name: entry.hand_in.title(), text: answer.unwrap_or_else(|why| why) });
    }
    let tournament = Tournament::new(&source, &entered, &terms).map_err(|it| refuse(vec![*it]))?;
    let lineup = tournament.lineup();
    unread.extend(lineup.left_out.iter().cloned());
    unread
        .iter()
        .for_each(|it| diagnostics::warn(&plain(&format!("{} is left out: {}", it.name, it.text))));
    lineup.caveats.iter().for_each(|caveat| diagnostics::warn(caveat));

    let play = |index| tournament.play(index as u32);
    let matches = parallel::map(lineup.pairings as usize, args.threads, "pairings", play)?.concat();
    let rankings = tournament.rankings(&matches);
    let link =
        |at: usize| tournament.replay(&matches[at]).and_then(|it| it.to_url(&args.base)).ok();
    let listed = if args.matches { matches.len() } else { 0 };
    let listed =
        Vec::from_iter(matches.iter().zip(parallel::map(listed, args.threads, "links", link)?));
    if args.csv {
        write!(out, "{}", tournament.to_csv(&rankings))?;
    } else if args.json {
        let left_out = unread.iter().map(|it| json!({"submission": it.name, "reason": it.text}));
        json_line(
            out,
            &json!({
                "levels": lineup.levels,
                "seeds": lineup.seeds,
                "rankings": Vec::from_iter(rankings.iter().map(|it| ranking_json(lineup, it))),
                "matches": Vec::from_iter(listed.iter().map(|it| match_json(lineup, it))),
                "left_out": Vec::from_iter(left_out),
            }),
        )?;
    } else {
        print(lineup, &rankings, &listed, out)?;
    }
    Ok(Answer::Yes)
}

type Listed<'a> = (&'a Match, Option<String>);

fn names<'a>(lineup: &'a Lineup, played: &Match) -> Vec<&'a str> {
    lineup.sides.iter().zip(&played.entrants).map(|(names, at)| &*names[*at as usize]).collect()
}

fn by_figure(lineup: &Lineup, values: impl Iterator<Item = Value>) -> Map<String, Value> {
    lineup.figures.iter().map(|figure| figure.name.clone()).zip(values).collect()
}

fn ranking_json(lineup: &Lineup, ranking: &Ranking) -> Value {
    let place = |Place { rank, name, figures, matches, forfeits, .. }: &Place| {
        let figures = by_figure(lineup, figures.iter().map(|it| json!(it)));
        json!({"rank": rank, "submission": name, "figures": figures, "matches": matches, "forfeits": forfeits})
    };
    json!({"side": ranking.title, "places": Vec::from_iter(ranking.places.iter().map(place))})
}

fn match_json(lineup: &Lineup, (played, link): &Listed) -> Value {
    json!({
        "submissions": names(lineup, played),
        "level": lineup.levels[played.level as usize],
        "seed": played.seed,
        "outcome": played.outcome,
        "ticks": played.ticks,
        "checksum": played.checksum,
        "figures": by_figure(lineup, played.values.iter().map(|it| json!(it))),
        "link": link,
    })
}

/// The rankings come last, where they stay in sight.
fn print(
    lineup: &Lineup,
    rankings: &[Ranking],
    listed: &[Listed],
    out: &mut impl Write,
) -> io::Result<()> {
    for (played, link) in listed {
        let (names, level) =
            (names(lineup, played).join(" against "), &lineup.levels[played.level as usize]);
        let Match { seed, outcome, ticks, .. } = played;
        writeln!(
            out,
            "{}",
            plain(&format!("{names}, on {level}, seed {seed}: {outcome} on tick {ticks}"))
        )?;
        link.iter().try_for_each(|link| writeln!(out, "      replay: {link}\n"))?;
    }
    for Ranking { title, order, places } in rankings {
        writeln!(out, "By {}:", plain(order))?;
        let figures = lineup.figures.iter().map(|figure| figure.name.as_str());
        let headings = ["rank", title].into_iter().chain(figures).chain(["matches", "forfeits"]);
        let line = |place: &Place| {
            let figures = place.figures.iter().zip(&lineup.figures);
            let figures = figures.map(|(interval, figure)| {
                interval.map_or("-".into(), |it| interval_text(it, figure.is_share, place.matches))
            });
            let counts = [place.matches, place.forfeits].map(|count| count.to_string());
            [place.rank.to_string(), plain(&place.name)]
                .into_iter()
                .chain(figures)
                .chain(counts)
                .collect()
        };
        let lines = [headings.map(plain).collect()].into_iter().chain(places.iter().map(line));
        table::print(&Vec::from_iter(lines), out)?;
        writeln!(out)?;
    }
    writeln!(
        out,
        "Means, with 95% confidence intervals.\nlevels: {}\nseeds: {}",
        plain(&lineup.levels.join("; ")),
        lineup.seeds
    )
}
