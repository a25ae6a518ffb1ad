//! An operator's result passed as an argument in the plan that is yet to run the operator.

use std::collections::BTreeMap;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{
    ActionId, Call, CompoundId, Domain, ExprKind, FactId, Gather, Kind, Step, Target, Task,
};

use crate::unit::Slip;

/// The facts that await a result since the last `pause`.
type Awaited = BTreeMap<FactId, Origin>;

#[derive(Clone, Copy)]
struct Origin {
    /// The action that stores the result.
    action: ActionId,
    /// The step that leads to it, in the outermost sequence that the walk has come back to.
    step: Span,
    /// How many compounds were open at that step.
    depth: usize,
}

/// The walk follows calls, so it is bounded. Past the bounds a warning may be missed.
const MAX_DEPTH: usize = 48;
const MAX_WORK: usize = 200_000;

pub fn find(domain: &Domain, planned: &[bool], slips: &mut Vec<(Span, Slip)>) -> Vec<Diagnostic> {
    let mut walk = Walk { domain, open: Vec::new(), work: 0, found: BTreeMap::new() };
    for id in (0..domain.compounds.len() as u32).filter(|id| planned[*id as usize]) {
        walk.compound(CompoundId(id), Awaited::new());
    }
    let warn = |(span, (fact, origin)): (Span, (FactId, Origin))| {
        slips.push((span, Slip::Stale { after: origin.step }));
        let (fact, action) = (&domain[fact].name, &domain[origin.action].name);
        let message = format!(
            "this passes the old `{fact}`: arguments are read while planning, before `{action}` has run"
        );
        let help =
            format!("put a `pause` after `{action}`, or read `{fact}` in the action's own `do`");
        Diagnostic::warning(span, message).help(help)
    };
    walk.found.into_iter().map(warn).collect()
}

struct Walk<'a> {
    domain: &'a Domain,
    open: Vec<CompoundId>,
    work: usize,
    found: BTreeMap<Span, (FactId, Origin)>,
}

impl Walk<'_> {
    fn compound(&mut self, id: CompoundId, awaited: Awaited) -> Awaited {
        if self.open.len() == MAX_DEPTH || self.open.contains(&id) {
            return Awaited::new();
        }
        self.open.push(id);
        let compound = &self.domain[id];
        let steps = compound.steps.iter();
        let after = match compound.kind {
            Kind::Sequence => steps.fold(awaited, |awaited, step| self.in_sequence(step, awaited)),
            Kind::Selector => steps.flat_map(|step| self.step(step, awaited.clone())).gather(),
            _ => Awaited::new(),
        };
        self.open.pop();
        after
    }

    fn in_sequence(&mut self, step: &Step, awaited: Awaited) -> Awaited {
        let (mut awaited, depth) = (self.step(step, awaited), self.open.len());
        for origin in awaited.values_mut().filter(|origin| origin.depth > depth) {
            (origin.step, origin.depth) = (self.domain.span_of(step), depth);
        }
        awaited
    }

    fn step(&mut self, step: &Step, mut awaited: Awaited) -> Awaited {
        self.work += 1 + awaited.len();
        if self.work > MAX_WORK {
            return Awaited::new();
        }
        if let Step::Call(call) = step {
            self.check_args(call, &awaited);
        }
        match step.task() {
            None => Awaited::new(),
            Some(Task::Compound(id)) => self.compound(id, awaited),
            Some(Task::Action(id)) => {
                let action = &self.domain[id];
                let origin = Origin { action: id, step: Span::default(), depth: usize::MAX };
                awaited.extend(action.operation.iter().filter_map(|o| Some((o.result?, origin))));
                self.work += action.effects.len();
                for effect in &action.effects {
                    if let Target::Fact(fact) = effect.target {
                        awaited.remove(&fact);
                    }
                }
                awaited
            }
        }
    }

    fn check_args(&mut self, call: &Call, awaited: &Awaited) {
        for arg in &call.args {
            arg.walk(&mut |expr| {
                self.work += 1;
                if let ExprKind::Fact(fact) = expr.kind
                    && let Some(origin) = awaited.get(&fact)
                {
                    self.found.insert(expr.span, (fact, *origin));
                }
            });
        }
    }
}
