//! A tournament's jobs. Each takes the whole of it, so that any Worker can do any of them.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::from_value;
use skulk_arena::Named;
use skulk_arena::tournament::{Match, Ranking, Terms, Tournament};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::convert::{JsResult, to_js};

thread_local! {
    static LATEST: RefCell<Option<(Meeting, Tournament)>> = const { RefCell::new(None) };
}

#[derive(Deserialize, PartialEq, Tsify)]
struct Meeting {
    exercise: String,
    answers: Vec<Named>,
    terms: Terms,
}

#[derive(Serialize, Tsify)]
struct Rankings {
    sides: Vec<Ranking>,
    csv: String,
}

/// Throws the reason why it cannot be held.
fn with_tournament<T>(meeting: JsValue, work: impl FnOnce(&Tournament) -> T) -> JsResult<T> {
    let meeting: Meeting = from_value(meeting)?;
    let tournament = match LATEST.take().filter(|(known, _)| *known == meeting) {
        Some((_, tournament)) => tournament,
        None => {
            Tournament::new(&meeting.exercise, &meeting.answers, &meeting.terms).map_err(|why| {
                let first =
                    why.problems.first().map(|it| format!(", on line {}: {}", it.line, it.message));
                JsError::new(&(why.message + &first.unwrap_or_default()))
            })?
        }
    };
    let result = work(&tournament);
    LATEST.set(Some((meeting, tournament)));
    Ok(result)
}

#[wasm_bindgen(js_name = tournamentLineup, unchecked_return_type = "Lineup")]
pub fn tournament_lineup(
    #[wasm_bindgen(unchecked_param_type = "Meeting")] meeting: JsValue,
) -> JsResult {
    with_tournament(meeting, |tournament| to_js(tournament.lineup()))?
}

#[wasm_bindgen(js_name = tournamentMatches, unchecked_return_type = "Match[]")]
pub fn tournament_matches(
    #[wasm_bindgen(unchecked_param_type = "Meeting")] meeting: JsValue,
    pairing: u32,
) -> JsResult {
    to_js(&with_tournament(meeting, |tournament| tournament.play(pairing))?)
}

#[wasm_bindgen(js_name = tournamentRankings, unchecked_return_type = "Rankings")]
pub fn tournament_rankings(
    #[wasm_bindgen(unchecked_param_type = "Meeting")] meeting: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Match[]")] matches: JsValue,
) -> JsResult {
    let matches: Vec<Match> = from_value(matches)?;
    to_js(&with_tournament(meeting, |tournament| {
        let sides = tournament.rankings(&matches);
        Rankings { csv: tournament.to_csv(&sides), sides }
    })?)
}

/// A link's fragment, with its `#`.
#[wasm_bindgen(js_name = tournamentReplay, unchecked_return_type = "Refusable<string>")]
pub fn tournament_replay(
    #[wasm_bindgen(unchecked_param_type = "Meeting")] meeting: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Match")] played: JsValue,
) -> JsResult {
    let played = from_value(played)?;
    to_js(&with_tournament(meeting, |it| it.replay(&played).and_then(|link| link.to_url("")))?)
}
