//! Warns when a plan reads an operator's result before the operator has run.

use std::collections::BTreeMap;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{
    ActionId, Change, CompoundId, Domain, Effect, Expr, ExprKind, FactId, Gather, Kind, Mentions,
    RelationId, SenseId, SenseKind, Step, Target, Task,
};

use crate::unit::Mistake;

/// The values that have been out of date for the planner since the last `pause`.
type Awaited<'a> = BTreeMap<StateName, Origin<'a>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum StateName {
    Fact(FactId),
    Relation(RelationId),
    Sense(SenseId),
}

#[derive(Clone, Copy)]
struct Origin<'a> {
    /// The action that stores the result, and where.
    action: ActionId,
    fact: FactId,
    /// The step that leads to it, in the outermost sequence that the walk has come back to.
    step: &'a Step,
    /// How many compounds were open at that step.
    depth: usize,
    /// Where an effect read the result, if this only follows from it. An effect gets the new value
    /// when it is carried out, so it is at fault only once the plan depends on it.
    passed_on: Option<Span>,
}

/// The walk follows calls, so it is bounded. Past the bounds a warning may be missed.
const MAX_DEPTH: usize = 48;
const MAX_WORK: usize = 200_000;

pub fn find(
    domain: &Domain,
    planned: &[bool],
    mistakes: &mut Vec<(Span, Mistake)>,
) -> Vec<Diagnostic> {
    let mut walk = Walk {
        domain,
        solids: read_by_solids(domain),
        open: Vec::new(),
        work: 0,
        found: BTreeMap::new(),
    };
    for id in (0..domain.compounds.len() as u32).filter(|id| planned[*id as usize]) {
        walk.compound(CompoundId(id), Awaited::new());
    }
    let warn = |(span, origin): (Span, Origin)| {
        mistakes.push((span, Mistake::Stale { after: domain.span_of(origin.step) }));
        let (fact, action) = (&domain[origin.fact].name, &domain[origin.action].name);
        let message = format!(
            "this plans on the old `{fact}`: it is read while planning, before `{action}` has run"
        );
        let step = match name_of(domain, origin.step) {
            Some(name) => format!("`{name}`"),
            None => format!("the block that leads to `{action}`"),
        };
        let help =
            format!("put a `pause` after {step}, so that the rest is planned with its result");
        Diagnostic::warning(span, message).help(help)
    };
    walk.found.into_iter().map(warn).collect()
}

fn read_by_solids(domain: &Domain) -> Vec<StateName> {
    if !domain.uses().scenario {
        return Vec::new();
    }
    let mut read = Mentions::default();
    read.note(domain.scenario.solid_conditions());
    let facts = read.facts.into_iter().map(StateName::Fact);
    facts.chain(read.relations.into_iter().map(StateName::Relation)).collect()
}

fn name_of<'a>(domain: &'a Domain, step: &Step) -> Option<&'a str> {
    match step.task()? {
        Task::Action(id) => Some(&domain[id].name),
        Task::Compound(id) => match &domain[id].steps[..] {
            // A call with a guard.
            [Step::Call(call)] if call.span.start == domain[id].span.start => {
                name_of(domain, &domain[id].steps[0])
            }
            _ => domain[id].name.as_deref(),
        },
    }
}

struct Walk<'a> {
    domain: &'a Domain,
    /// What decides whether things are solid, and so what `reachable` answers.
    solids: Vec<StateName>,
    open: Vec<CompoundId>,
    work: usize,
    found: BTreeMap<Span, Origin<'a>>,
}

impl<'a> Walk<'a> {
    fn compound(&mut self, id: CompoundId, awaited: Awaited<'a>) -> Awaited<'a> {
        // A second round of a recursion may read what the first has yet to learn.
        let rounds = self.open.iter().filter(|open| **open == id).count();
        if self.open.len() == MAX_DEPTH || rounds > usize::from(!awaited.is_empty()) {
            return Awaited::new();
        }
        self.open.push(id);
        let compound = &self.domain[id];
        let (guard, steps) = (&compound.guard, compound.steps.iter());
        self.check([&guard.when, &guard.holds, &guard.by].into_iter().flatten(), &awaited);
        if compound.order.goes_by_score() {
            let (domain, children) = (self.domain, steps.clone().filter_map(Step::compound));
            self.check(children.flat_map(|child| &domain[child].guard.score), &awaited);
        }
        let mut after = match compound.kind {
            kind if kind.is_sequence() => {
                steps.fold(awaited, |awaited, step| self.in_sequence(step, awaited))
            }
            Kind::Selector => steps.flat_map(|step| self.step(step, awaited.clone())).gather(),
            _ => Awaited::new(),
        };
        compound.finally.iter().for_each(|effect| self.apply(effect, &mut after));
        self.open.pop();
        after
    }

    fn in_sequence(&mut self, step: &'a Step, awaited: Awaited<'a>) -> Awaited<'a> {
        let (mut awaited, depth) = (self.step(step, awaited), self.open.len());
        for origin in awaited.values_mut().filter(|origin| origin.depth > depth) {
            (origin.step, origin.depth) = (step, depth);
        }
        awaited
    }

    fn step(&mut self, step: &'a Step, mut awaited: Awaited<'a>) -> Awaited<'a> {
        self.work += 1 + awaited.len();
        if self.work > MAX_WORK {
            return Awaited::new();
        }
        if let Step::Call(call) = step {
            self.check(&call.args, &awaited);
        }
        match step.task() {
            None => Awaited::new(),
            Some(Task::Compound(id)) => self.compound(id, awaited),
            Some(Task::Action(id)) => {
                let action = &self.domain[id];
                self.check(action.when.iter().chain(&action.holds), &awaited);
                if let Some(fact) = action.operation.as_ref().and_then(|it| it.result) {
                    let origin =
                        Origin { action: id, fact, step, depth: usize::MAX, passed_on: None };
                    awaited.insert(StateName::Fact(fact), origin);
                }
                action.effects.iter().for_each(|effect| self.apply(effect, &mut awaited));
                awaited
            }
        }
    }

    fn apply(&mut self, effect: &Effect, awaited: &mut Awaited<'a>) {
        self.work += 1;
        let (name, args): (_, &[Expr]) = match &effect.target {
            Target::Fact(id) => (StateName::Fact(*id), &[]),
            Target::Entry(id, args) => (StateName::Fact(*id), args),
            Target::Tuple(id, args) => (StateName::Relation(*id), args),
            Target::Sense(id, args) => (StateName::Sense(*id), args),
        };
        match self.reads(args.iter().chain([&effect.value]), awaited).first() {
            Some(&(span, origin)) => {
                awaited.insert(name, Origin { passed_on: Some(span), ..origin });
            }
            None if args.is_empty() && effect.change == Change::Assign => {
                awaited.remove(&name);
            }
            None => {}
        }
    }

    /// For expressions that decide the plan.
    fn check<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>, awaited: &Awaited<'a>) {
        for (span, origin) in self.reads(exprs, awaited) {
            self.found.insert(span, origin);
        }
    }

    /// Each old value that is read, with the place at fault.
    fn reads<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        awaited: &Awaited<'a>,
    ) -> Vec<(Span, Origin<'a>)> {
        let mut reads = Vec::new();
        for expr in exprs.into_iter().take_while(|_| !awaited.is_empty()) {
            expr.walk(&mut |part| {
                self.work += 1;
                let of_sense = |id: &SenseId| awaited.get(&StateName::Sense(*id));
                let origin = match &part.kind {
                    ExprKind::Fact(id) | ExprKind::Entry(id, _) => {
                        awaited.get(&StateName::Fact(*id))
                    }
                    ExprKind::Related(id, _) => awaited.get(&StateName::Relation(*id)),
                    ExprKind::Sense(id, _) => match self.domain[*id].kind {
                        SenseKind::Function { follows } => {
                            let is_minded = self.domain.depends_on_solids(*id);
                            let solids = if is_minded { &self.solids[..] } else { &[] };
                            self.work += solids.len();
                            let of_solid = || solids.iter().find_map(|name| awaited.get(name));
                            follows.iter().find_map(of_sense).or_else(of_solid)
                        }
                        _ => of_sense(id),
                    },
                    _ => None,
                };
                reads.extend(origin.map(|it| (it.passed_on.unwrap_or(part.span), *it)));
            });
        }
        reads
    }
}
