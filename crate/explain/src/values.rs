//! The values that a condition read, and where each came from.

use skulk_model::{
    DefinitionId, Expr, ExprKind, PlanningBuffers, PlanningState, Slot, TypeId, Value,
};
use skulk_run::digits::{apart, is_leaf, shortened};
use skulk_run::words::join;

use crate::origins::Traced;
use crate::reason::{MOST, ReasonFinder, Seen, Source, taken};
use crate::writers::{action_writes, is_cleaned_up};

/// How far back in a plan's changes the writer of a value is looked for.
const LOOK_BACK: usize = 2_000;
const LEAST_DECIMALS: i32 = 2;

/// The parts of an expression whose values a sentence gives.
#[derive(Default)]
struct Named<'e> {
    /// Calls of a `define`.
    calls: Vec<&'e Expr>,
    leaves: Vec<&'e Expr>,
}

impl ReasonFinder<'_> {
    /// Adds the values that an expression depends on. If it is the call of a `define`, that is left
    /// out when it `is_named` already.
    pub(crate) fn collect(
        &self,
        (expr, is_named): (&Expr, bool),
        env: &[Value],
        state: &mut PlanningState,
        values: &mut Vec<Seen>,
    ) {
        let mut named = Named::default();
        self.find_named((expr, is_named), env, state, &mut named);
        for call in named.calls {
            if let Some(seen) = self.see_call(call, expr, env, state) {
                add(seen, values);
            }
        }
        let shown = shortened(expr, &named.leaves, LEAST_DECIMALS, |part| state.eval(part, env));
        for (leaf, value) in named.leaves.into_iter().zip(shown) {
            let Some(seen) = self.see(leaf, env, state) else { continue };
            if add(Seen { value: self.subject.naming.exact(value), ..seen }, values) {
                self.collect_stand_in(leaf, env, state, values);
            }
        }
    }

    /// The first few, except those inside a quantifier or a call, or in a branch that is not taken.
    fn find_named<'e>(
        &self,
        (expr, is_named): (&'e Expr, bool),
        env: &[Value],
        state: &mut PlanningState,
        named: &mut Named<'e>,
    ) {
        if !is_named && named.calls.len() < MOST && self.subject.defined_at(expr.span).is_some() {
            named.calls.push(expr);
        }
        let parts: Vec<&Expr> = match &expr.kind {
            _ if named.leaves.len() == 4 * MOST => return,
            _ if is_leaf(expr) => return named.leaves.push(expr),
            ExprKind::Exists(..) | ExprKind::Forall(..) => return,
            ExprKind::If(parts) => vec![&parts[0], taken(parts, env, state)],
            _ => expr.parts().collect(),
        };
        parts.into_iter().for_each(|part| self.find_named((part, false), env, state, named));
    }

    fn see_call(
        &self,
        call: &Expr,
        whole: &Expr,
        env: &[Value],
        state: &mut PlanningState,
    ) -> Option<Seen> {
        let (subject, mut constants) = (self.subject, Vec::new());
        let (definition, body) = subject.defined_at(call.span)?;
        whole.walk(&mut |part| {
            if let ExprKind::Constant(Value::Number(number)) = part.kind {
                constants.push(number);
            }
        });
        let value = match state.eval(call, env) {
            Value::Number(number) => apart(number, constants.iter().copied()),
            other => other,
        };
        let meaning = body.constant().is_none().then(|| {
            let (heading, body) = (subject.heading(definition), subject.quote(body.span));
            format!("`{heading}` is defined as `{body}`.")
        });
        Some(Seen {
            name: subject.call_text((call, call.span), env, state),
            value: subject.naming.exact(value),
            in_claim: false,
            source: Source::Definition(meaning),
        })
    }

    /// The value of an expression that is one name, one call or one total.
    pub(crate) fn see(
        &self,
        expr: &Expr,
        env: &[Value],
        state: &mut PlanningState,
    ) -> Option<Seen> {
        let (naming, domain) = (self.subject.naming, state.domain());
        let mut call = |name: &str, args: &[Expr]| naming.call(name, &state.eval_all(args, env));
        let name = match &expr.kind {
            ExprKind::Local(_)
            | ExprKind::Quantified(_)
            | ExprKind::Count(..)
            | ExprKind::Sum(..) => self.subject.quote(self.subject.spelled_at(expr.span)),
            ExprKind::Me => "me".into(),
            ExprKind::Now => "now".into(),
            ExprKind::Fact(fact) => domain[*fact].name.clone(),
            ExprKind::Entry(fact, args) => call(&domain[*fact].name, args),
            ExprKind::Related(relation, args) => call(&domain[*relation].name, args),
            // Such a name says what it is, unless the level lacks it.
            ExprKind::Sense(sense, args) if domain.vocabulary.is_level_name(*sense) => {
                state.eval(expr, env).object().is_none().then_some(())?;
                self.subject.quote(args[0].span)
            }
            ExprKind::Sense(sense, args) => call(domain[*sense].name, args),
            ExprKind::Ask(function, args) => call(&domain[*function].name, args),
            ExprKind::Claimed(object) => call("claimed", std::slice::from_ref(object)),
            _ => return None,
        };
        let source = match &expr.kind {
            ExprKind::Now => Source::Time,
            ExprKind::Claimed(object) => match state.eval(object, env).object() {
                Some(object) => Source::Claim(object, self.holder(object, state)),
                None => Source::Other,
            },
            ExprKind::Count(kind, body) | ExprKind::Sum(kind, body) => {
                self.shares(&name, (*kind, body), env, state)
            }
            ExprKind::Ask(function, args) => {
                let args = state.eval_all(args, env);
                self.answerer(*function, &args, state)
            }
            _ => state.slot_of(expr, env).map_or(Source::Other, |slot| self.source(slot, state)),
        };
        Some(Seen { name, value: naming.brief(state.eval(expr, env)), in_claim: false, source })
    }

    /// The first objects that add to a `count` or a `sum`.
    fn shares(
        &self,
        name: &str,
        (kind, body): (TypeId, &Expr),
        env: &[Value],
        state: &mut PlanningState,
    ) -> Source {
        let (naming, mut shares, mut verb) = (self.subject.naming, Vec::new(), "counts");
        for index in 0..state.count(kind) {
            let object = state.object(kind, index);
            let share = match state.quantifying(object, |state| state.eval(body, env)) {
                Value::Bool(true) => format!("`{}`", naming.object(object)),
                Value::Number(number) if number != 0.0 => {
                    verb = "adds";
                    format!("{} for `{}`", self.subject.number(number), naming.object(object))
                }
                _ => continue,
            };
            if shares.len() == MOST {
                shares.push("more".into());
                break;
            }
            shares.push(share);
        }
        match shares.is_empty() {
            true => Source::Other,
            false => Source::Remark(format!("`{name}` {verb} {}.", join(shares))),
        }
    }

    fn answerer(&self, function: DefinitionId, args: &[Value], state: &PlanningState) -> Source {
        let (now, definition) = (state.situation(), &state.domain()[function]);
        let heading = self.subject.heading(definition);
        Source::Remark(match &definition.body {
            _ if now.world.ask(now.agent, function, args).is_some() => return Source::Other,
            Some(body) => format!(
                "No game answers `{heading}` here, so `{}` stands in. It reads the real state, not the planned one.",
                self.subject.quote(body.span)
            ),
            None => {
                format!("No game answers `{heading}` here, and it has no expression to stand in.")
            }
        })
    }

    /// If an expression is the call of a sense function, adds what its own expression read. If it
    /// looks for a way, adds what is in it.
    pub(crate) fn collect_stand_in(
        &self,
        call: &Expr,
        env: &[Value],
        state: &mut PlanningState,
        values: &mut Vec<Seen>,
    ) {
        if let ExprKind::Sense(sense, args) = &call.kind {
            return self.collect_obstruction((*sense, args), env, state, values);
        }
        let ExprKind::Ask(function, args) = &call.kind else { return };
        let Some(body) = &state.domain()[*function].body else { return };
        let (args, mut buffers) = (state.eval_all(args, env), PlanningBuffers::default());
        let answer = state.eval(call, env);
        let real = &mut PlanningState::new(state.situation(), &mut buffers, state.budget);
        // In an imagined state the answer may differ, and the real values would not explain it.
        if real.eval(body, &args) == answer {
            let finder = ReasonFinder { subject: self.subject, played: &[], given: 0 };
            finder.collect((body, false), &args, real, values);
        }
        state.budget = real.budget;
    }

    fn source(&self, slot: Slot, state: &PlanningState) -> Source {
        let changes = self.given..state.change_count();
        let is_it = |change: &usize| state.changed_slots(*change).contains(&slot);
        let Some(change) = changes.clone().rev().take(LOOK_BACK).find(is_it) else {
            return match changes.len() > LOOK_BACK {
                true => Source::Other,
                false => Source::Real(Traced::Slot(slot)),
            };
        };
        let domain = state.domain();
        // A compound's `finally` applies between two steps.
        match self.played.get(self.played.partition_point(|step| step.changes <= change)) {
            Some(step) if action_writes(&domain[step.action], &slot) => {
                Source::Step(format!("The earlier step `{}`", step.text))
            }
            _ if !self.played.is_empty() && is_cleaned_up(domain, &slot) => {
                Source::Step("A `finally` earlier in the plan".into())
            }
            step => step.map_or(Source::Other, |step| {
                Source::Step(format!("The earlier step `{}`", step.text))
            }),
        }
    }
}

/// Says whether it is new. Definitions have room of their own, so that they hide no fact.
fn add(new: Seen, values: &mut Vec<Seen>) -> bool {
    if let Some(old) = values.iter_mut().find(|old| old.name == new.name) {
        if old.value.len() < new.value.len() {
            old.value = new.value;
        }
        return false;
    }
    let is_defined = |seen: &Seen| matches!(seen.source, Source::Definition(_));
    let has_room = values.iter().filter(|old| is_defined(old) == is_defined(&new)).count() < MOST;
    values.extend(has_room.then_some(new));
    has_room
}
