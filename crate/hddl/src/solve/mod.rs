//! Finds a plan, and then shortens it. Several searches take turns, and all count their work, so the
//! result depends on no clock.

mod agenda;
mod facts;
mod finding;
mod ground;
mod interner;
mod join;
mod least;
mod needs;
mod novelty;
mod plan;
mod portfolio;
mod record;
mod replay;
mod rules;
mod search;
mod sets;
mod shorten;
mod sorts;
mod states;
pub mod story;
mod strategy;
mod tables;

use std::sync::Arc;

use self::finding::{Finder, Finding};
use self::ground::Ground;
pub use self::plan::{Plan, Step};
use self::rules::{Known, Rules};
use self::search::{Outcome, Search};
use self::shorten::Shortener;
use self::states::States;
use self::strategy::Strategy;
use crate::Problem;

const NONE: u32 = u32::MAX;

/// If the plain search solves a problem within this much work, the first plan follows the methods'
/// written order.
const PLAIN_WORK: u64 = 40_000;
/// About, with all that shortening keeps for it.
const BYTES_PER_EVENT: usize = 200;
/// Ids are 32 bits wide.
const MOST_MEMORY: u64 = 8 << 30;

pub enum Ending {
    Found(Arc<Plan>),
    /// Every decomposition has been ruled out.
    NoPlan,
    Unfinished(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Memory,
    /// There is a plan, but not enough memory to list it.
    PlanSize,
    /// The quantifiers of one condition or action have too many bindings.
    Quantifier,
    /// The problem is too large for the search that interleaves tasks.
    Grounding,
    /// The best plan weighs more than can be compared.
    Weight,
}

impl std::fmt::Display for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Limit::Memory => "the search ran out of memory",
            Limit::PlanSize => "there is a plan, but it is too long to fit in memory",
            Limit::Quantifier => {
                "the quantifiers of one condition or action have more than 20,000,000 bindings"
            }
            Limit::Weight => "the costs are too large to compare",
            Limit::Grounding => {
                "only the written order was tried, as the methods and actions have more than 3,000,000 bindings"
            }
        })
    }
}

/// What every search works from.
struct Shared {
    rules: Rules,
    known: Known,
    start: States,
    /// The bytes that all may take.
    room: usize,
}

impl Shared {
    fn read(&mut self, search: &Search, outcome: Outcome) -> Finding {
        let most = self.room / BYTES_PER_EVENT;
        match outcome {
            Outcome::Exhausted => Ok(None),
            Outcome::Overflowed => Err(Limit::Quantifier),
            Outcome::Found(answer) => {
                let events =
                    search.tables.events(&self.rules, &mut self.known.sorts, answer, &[], most);
                events.map(Some).ok_or(Limit::PlanSize)
            }
        }
    }

    fn bytes(&self) -> usize {
        self.known.facts.bytes() + self.known.sorts.bytes() + self.start.bytes()
    }
}

enum Stage {
    Plain,
    Finding(Box<Finder>),
    Shortening(Box<Shortener>),
    Over,
}

pub struct Solver {
    shared: Shared,
    /// The search as it is taught, which is kept for its notes.
    plain: Search,
    /// The plan that it found.
    recorded: Option<Arc<Plan>>,
    /// Whether it proved that no plan keeps to the written order.
    must_reorder: bool,
    stage: Stage,
    /// That of the stages before this one.
    earlier_work: u64,
    furthest: u32,
    wants_best: bool,
    ending: Option<Ending>,
}

impl Solver {
    /// `memory` is the most bytes that the search may take.
    pub fn new(problem: Arc<Problem>, memory: u64) -> Self {
        let (rules, mut known) = Rules::new(problem);
        let start = States::new(&rules, &mut known);
        // While a list grows, its old storage and its new, doubled storage both exist.
        let room = usize::try_from(memory.min(MOST_MEMORY) / 5 * 3).unwrap_or(usize::MAX);
        let mut shared = Shared { rules, known, start, room };
        let plain = Search::new(Strategy::plain(), 0, &mut shared);
        let (recorded, earlier_work, furthest, wants_best, ending) = Default::default();
        Self {
            shared,
            plain,
            recorded,
            must_reorder: false,
            stage: Stage::Plain,
            earlier_work,
            furthest,
            wants_best,
            ending,
        }
    }

    /// Searches for about this much work, a unit being a fact looked at. How the work is cut up
    /// makes no difference to the result.
    pub fn advance(&mut self, work: u64) -> Option<&Ending> {
        let until = self.work().saturating_add(work);
        while self.ending.is_none() && self.work() < until {
            self.take_turn();
        }
        self.ending()
    }

    fn take_turn(&mut self) {
        let shared = &mut self.shared;
        match &mut self.stage {
            Stage::Plain => {
                let outcome = self.plain.advance(PLAIN_WORK, &shared.rules, &mut shared.known);
                (self.earlier_work, self.furthest) =
                    (self.plain.meter.spent(), self.plain.furthest);
                match outcome.map(|outcome| shared.read(&self.plain, outcome)) {
                    Some(Ok(None)) if shared.rules.is_partial => {
                        self.must_reorder = true;
                        self.stage = Stage::Finding(Finder::new(false, shared).into())
                    }
                    Some(finding) => self.conclude(finding),
                    None => self.stage = Stage::Finding(Finder::new(true, shared).into()),
                }
            }
            Stage::Finding(finder) => {
                let finding = finder.take_turn(shared);
                self.furthest = self.furthest.max(finder.furthest);
                finding.into_iter().for_each(|finding| self.conclude(finding));
            }
            Stage::Shortening(shortener) => {
                if shortener.is_over() || !self.wants_best && shortener.has_had_its_share() {
                    self.ending = Some(Ending::Found(shortener.best().clone()));
                } else {
                    shortener.take_turn(shared);
                }
            }
            Stage::Over => {}
        }
    }

    fn conclude(&mut self, finding: Finding) {
        self.earlier_work = self.work();
        let finder = match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Finding(finder) => Some(finder),
            _ => None,
        };
        match finding {
            Ok(Some(events)) => {
                let is_plain = finder.is_none();
                let ground = finder.map_or_else(Ground::new, |it| it.ground);
                let shortener = Shortener::new(events, ground, self.earlier_work, &mut self.shared);
                self.recorded = is_plain.then(|| shortener.best().clone());
                self.stage = Stage::Shortening(shortener.into());
            }
            Ok(None) => self.ending = Some(Ending::NoPlan),
            Err(limit) => self.ending = Some(Ending::Unfinished(limit)),
        }
    }

    /// From now on the search ends only when its plan is proved the best, or at a limit.
    pub fn search_on(&mut self) {
        self.wants_best = true;
        self.ending.take_if(|ending| matches!(ending, Ending::Found(_)));
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    fn shortener(&self) -> Option<&Shortener> {
        match &self.stage {
            Stage::Shortening(shortener) => Some(shortener),
            _ => None,
        }
    }

    /// The best so far.
    pub fn plan(&self) -> Option<&Arc<Plan>> {
        self.shortener().map(Shortener::best)
    }

    /// Whether it is proved that no plan is shorter, or under a metric cheaper.
    pub fn is_best(&self) -> bool {
        self.shortener().is_some_and(|it| it.is_proved)
    }

    /// What stopped the search, or the search for a better plan.
    pub fn limit(&self) -> Option<Limit> {
        match self.ending {
            Some(Ending::Unfinished(limit)) => Some(limit),
            _ => self.shortener()?.limit,
        }
    }

    pub fn problem(&self) -> &Problem {
        &self.shared.rules.problem
    }

    pub fn work(&self) -> u64 {
        self.earlier_work
            + match &self.stage {
                Stage::Finding(finder) => finder.work(),
                Stage::Shortening(shortener) => shortener.work(),
                Stage::Plain | Stage::Over => 0,
            }
    }

    /// The bytes that the search holds.
    pub fn memory(&self) -> usize {
        self.shared.bytes()
            + match &self.stage {
                Stage::Finding(finder) => finder.bytes(),
                Stage::Shortening(shortener) => shortener.bytes(),
                Stage::Plain | Stage::Over => 0,
            }
    }

    /// The most initial tasks that any branch has finished, and how many there are.
    pub fn tasks_done(&self) -> (u32, u32) {
        (self.furthest, self.problem().root.subtasks.len() as u32)
    }
}
