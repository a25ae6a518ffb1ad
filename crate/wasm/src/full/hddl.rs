//! The one HDDL search that a Worker holds.

use std::cell::RefCell;

use serde::Serialize;
use skulk_explain::Explanation;
use skulk_run::PlanResult;
use skulk_session::hddl::{self, HddlMeasure, HddlProblems, HddlStep, Solver};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::convert::{JsResult, to_js};

/// How many of a plan's actions the page lists.
const LISTED: u32 = 500;

thread_local! {
    static SOLVER: RefCell<Option<Solver>> = const { RefCell::new(None) };
}

#[derive(Serialize, Tsify)]
struct HddlReading {
    /// Whether a search has begun.
    is_sound: bool,
    problems: HddlProblems,
}

#[derive(Serialize, Tsify)]
struct HddlAnswer {
    result: PlanResult,
    /// Why it is unfinished, or gave up on a better plan.
    reason: Option<String>,
    plan: Option<HddlMeasure>,
    /// The plan's first actions.
    steps: Vec<HddlStep>,
    explanation: Explanation,
}

#[wasm_bindgen(js_name = hddlBegin, unchecked_return_type = "HddlReading")]
pub fn hddl_begin(domain: &str, problem: &str) -> JsResult {
    // The old search goes first, as it may hold most of the memory.
    SOLVER.take();
    let solver = Solver::new(domain, problem, hddl::PAGE_MEMORY);
    let problems = solver.as_ref().map_or_else(Clone::clone, |solver| solver.warnings().clone());
    let reading = HddlReading { is_sound: solver.is_ok(), problems };
    SOLVER.set(solver.ok());
    to_js(&reading)
}

fn with_solver<T>(work: impl FnOnce(&mut Solver) -> T) -> JsResult<T> {
    let done = SOLVER.with_borrow_mut(|held| held.as_mut().map(work));
    done.ok_or_else(|| JsError::new("no search has begun"))
}

/// Searches for a few tens of milliseconds.
#[wasm_bindgen(js_name = hddlAdvance, unchecked_return_type = "HddlProgress")]
pub fn hddl_advance() -> JsResult {
    to_js(&with_solver(|solver| solver.advance(hddl::SLICE))?)
}

/// Makes `hddlAdvance` look for the best plan.
#[wasm_bindgen(js_name = hddlSearchOn)]
pub fn hddl_search_on() -> JsResult<()> {
    with_solver(Solver::search_on)
}

#[wasm_bindgen(js_name = hddlAnswer, unchecked_return_type = "HddlAnswer")]
pub fn hddl_answer() -> JsResult {
    to_js(&with_solver(|solver| {
        let progress = solver.advance(0);
        let (result, hddl::HddlProgress { reason, plan, .. }) =
            (progress.result_so_far(), progress);
        let (steps, explanation) = (solver.steps(0, LISTED), solver.explain());
        HddlAnswer { result, reason, plan, steps, explanation }
    })?)
}

/// In the format of the competitions.
#[wasm_bindgen(js_name = hddlPlan)]
pub fn hddl_plan() -> JsResult<Option<String>> {
    with_solver(|solver| solver.plan_text())
}

/// As `highlight` gives them.
#[wasm_bindgen(js_name = hddlHighlight)]
pub fn hddl_highlight(text: &str) -> Vec<u32> {
    hddl::highlight(text)
}

/// The text of a file of any size, in any of the encodings that we read.
#[wasm_bindgen(unchecked_return_type = "Refusable<string>")]
pub fn decode(bytes: &[u8]) -> JsResult {
    to_js(&skulk_diagnostic::decode(bytes))
}
