//! HDDL: check a domain and a problem, solve them, and verify a plan.
//!
//! ```
//! use skulk_examples::HEIST;
//! use skulk_session::hddl;
//! use skulk_session::hddl::Solver;
//!
//! let mut solver = Solver::new(HEIST.domain, HEIST.problem, hddl::PAGE_MEMORY).unwrap();
//! while solver.advance(hddl::SLICE).result.is_none() {}
//! let plan = solver.plan_text().unwrap();
//! assert!(hddl::verify(HEIST.domain, HEIST.problem, &plan).unwrap().valid);
//! ```

use std::sync::Arc;

use skulk_diagnostic::{Diagnostic, Lines};
use skulk_explain::Explanation;
use skulk_hddl::{Cost, Ending, Step, read_domain, read_problem};
use skulk_lang::outline::{ItemKind, Outline};
use skulk_run::{PlanResult, Problem, problems, utf16_in_order};

pub use skulk_hddl::MAX_BYTES;
pub use skulk_lang::HddlPart;

/// The work that takes a few tens of milliseconds.
pub const SLICE: u32 = 300_000;
/// A limit that leaves a wasm module room for its texts.
pub const PAGE_MEMORY: u64 = 1 << 30;

skulk_run::data! {

    /// At most 20 errors and 20 warnings for each text, in order of place. While the domain has an
    /// error, only the problem's brackets are checked.
    pub struct HddlProblems {
        pub domain: Vec<Problem>,
        pub problem: Vec<Problem>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct HddlProgress {
        /// None while the search goes on. `no_plan` comes only after a complete search.
        pub result: Option<PlanResult>,
        /// Why it is unfinished, or gave up on a better plan, as the end of a sentence.
        pub reason: Option<String>,
        /// The best so far.
        pub plan: Option<HddlMeasure>,
        pub work: f64,
        /// The bytes that the search holds.
        pub memory: f64,
        /// The most initial tasks that any branch has finished, out of `tasks`.
        pub tasks_done: u32,
        pub tasks: u32,
    }

    #[derive(Copy)]
    #[serde(rename_all = "camelCase")]
    pub struct HddlMeasure {
        pub actions: u32,
        /// If the domain has costs.
        pub cost: Option<f64>,
        /// Whether plans are compared by cost, and not by length.
        pub has_metric: bool,
        /// Whether it is proved that no plan is better.
        pub is_best: bool,
    }

    pub struct HddlStep {
        /// `name` or `name(a, b)`.
        pub text: String,
        /// The task that it is for, likewise.
        pub task: Option<String>,
        /// Where the domain defines the action, in UTF-16 units.
        pub from: u32,
        pub to: u32,
    }

    pub struct HddlVerdict {
        pub valid: bool,
        /// The counts are those of a valid plan.
        pub actions: u32,
        pub methods: u32,
        /// If the domain has costs.
        pub cost: Option<f64>,
        /// The first fault, or a warning about a valid plan. Places are in the plan.
        pub diagnostics: Vec<Problem>,
    }
}

impl HddlProgress {
    /// What to report if the search stops here.
    pub fn result_so_far(&self) -> PlanResult {
        self.result.or(self.plan.map(|_| PlanResult::Found)).unwrap_or(PlanResult::Unfinished)
    }
}

fn read(domain: &str, problem: &str) -> (Option<Arc<skulk_hddl::Problem>>, HddlProblems) {
    let first = read_domain(domain);
    let second = read_problem(problem, first.value.as_ref());
    let found = HddlProblems {
        domain: problems_in(domain, &first.diagnostics),
        problem: problems_in(problem, &second.diagnostics),
    };
    (second.value, found)
}

fn problems_in(text: &str, found: &[Diagnostic]) -> Vec<Problem> {
    if found.is_empty() {
        return Vec::new();
    }
    let mistaken = as_skulk_source(text);
    problems(text, if mistaken.is_some() { mistaken.as_slice() } else { found })
}

/// An error if a text is in Skulk's own language. Skulk's parser would read an HDDL comment as
/// code.
fn as_skulk_source(text: &str) -> Option<Diagnostic> {
    let items = (!text.trim_start().starts_with([';', '('])).then(|| Outline::of(text).items)?;
    let first = items.first().filter(|item| item.kind != ItemKind::Unreadable)?;
    let problem = Diagnostic::error(first.heading, "this is a Skulk source, not HDDL");
    Some(problem.help("`skulk plan` plans it, and `skulk run` runs it"))
}

/// The problems of a domain by itself.
pub fn check_domain(domain: &str) -> Vec<Problem> {
    problems_in(domain, &read_domain(domain).diagnostics)
}

pub fn check(domain: &str, problem: &str) -> HddlProblems {
    read(domain, problem).1
}

/// The colours of a domain or a problem, in the format of `skulk_editor::highlight`.
pub fn highlight(text: &str) -> Vec<u32> {
    let mut convert = utf16_in_order(text);
    let triple = |(span, class): (skulk_diagnostic::Span, &str)| {
        let class =
            skulk_lang::HIGHLIGHTS.iter().position(|name| *name == class).unwrap_or_default();
        [convert(span.start), convert(span.end), class as u32]
    };
    skulk_hddl::highlight(text).into_iter().flat_map(triple).collect()
}

/// Checks a plan in the format of the competitions. Fails if either other text has an error.
pub fn verify(domain: &str, problem: &str, plan: &str) -> Result<HddlVerdict, HddlProblems> {
    let (problem, found) = read(domain, problem);
    let (valid, actions, methods, cost, diagnostic) =
        match skulk_hddl::verify(&*problem.ok_or(found)?, plan) {
            Ok(valid) => {
                (true, valid.actions as u32, valid.methods as u32, valid.cost, valid.warning)
            }
            Err(fault) => (false, 0, 0, None, Some(*fault)),
        };
    let (cost, diagnostics) = (cost.map(Cost::as_f64), problems(plan, diagnostic.as_slice()));
    Ok(HddlVerdict { valid, actions, methods, cost, diagnostics })
}

/// A search that is made a slice at a time. The same texts always give the same plan.
pub struct Solver {
    solver: skulk_hddl::Solver,
    domain: String,
    warnings: HddlProblems,
}

impl Solver {
    /// `memory` is the most bytes that the search may take. Fails if a text has an error.
    pub fn new(domain: &str, problem: &str, memory: u64) -> Result<Self, HddlProblems> {
        match read(domain, problem) {
            (Some(problem), warnings) => Ok(Self {
                solver: skulk_hddl::Solver::new(problem, memory),
                domain: domain.into(),
                warnings,
            }),
            (None, problems) => Err(problems),
        }
    }

    pub fn warnings(&self) -> &HddlProblems {
        &self.warnings
    }

    /// Searches for about this much work, such as [`SLICE`], unless the search has ended.
    pub fn advance(&mut self, work: u32) -> HddlProgress {
        let result = self.solver.advance(work.into()).map(|ending| match ending {
            Ending::Found(_) => PlanResult::Found,
            Ending::NoPlan => PlanResult::NoPlan,
            Ending::Unfinished(_) => PlanResult::Unfinished,
        });
        let solver = &self.solver;
        let plan = solver.plan().map(|plan| HddlMeasure {
            actions: plan.length() as u32,
            cost: plan.cost().map(Cost::as_f64),
            has_metric: solver.problem().has_metric(),
            is_best: solver.is_best(),
        });
        let ((tasks_done, tasks), reason) =
            (solver.tasks_done(), solver.limit().map(|it| it.to_string()));
        let (work, memory) = (solver.work() as f64, solver.memory() as f64);
        HddlProgress { result, reason, plan, work, memory, tasks_done, tasks }
    }

    /// From now on the search ends only when its plan is proved the best, or at a limit.
    pub fn search_on(&mut self) {
        self.solver.search_on();
    }

    /// Such as `3 actions, costing 7`.
    pub fn plan_measure(&self) -> Option<String> {
        self.solver.plan().map(|plan| plan.measure())
    }

    /// Up to `count` of the plan's actions, from the one with index `first`.
    pub fn steps(&self, first: u32, count: u32) -> Vec<HddlStep> {
        let (lines, mut places) = (Lines::new(&self.domain), std::collections::BTreeMap::new());
        let steps = self.solver.plan().into_iter().flat_map(|plan| plan.steps(first as usize));
        let step = |Step { text, task, definition: span }| {
            let (from, to) = *places.entry(span).or_insert_with(|| lines.utf16(span));
            HddlStep { text, task, from, to }
        };
        steps.take(count as usize).map(step).collect()
    }

    /// The plan with its decomposition, in the format of the competitions.
    pub fn plan_text(&self) -> Option<String> {
        self.solver.plan().map(ToString::to_string)
    }

    /// At most 1,200 nodes, with places in the domain. Until the search ends, it shows how the
    /// search began.
    pub fn explain(&mut self) -> Explanation {
        let result = self.advance(0).result_so_far();
        skulk_explain::explain_hddl(self.solver.story(), result, &self.domain)
    }
}
