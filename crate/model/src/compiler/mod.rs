//! Compiles each task of a domain, and each call of one, to its [`Code`].

mod assembler;
mod layout;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use self::assembler::assemble;
use crate::code::{Scope, Tests};
use crate::probe::Probes;
use crate::registers::Registers;
use crate::{
    Action, ActionCode, ActionId, Code, Compound, CompoundCode, CompoundId, Domain, Effect, Expr,
    IS_FULL, Kind, Operand, Order, SenseId, SenseKind, Site, StableHasher, Step, Target, Task,
    Value,
};

/// An action with more terms than this is not inlined, so that the code grows as the source does.
const MOST_INLINED_TERMS: usize = 48;

/// Up to this many, it is quicker to hash them all than to hash their changes.
const FEW_WORDS: usize = 6;

struct Compiler<'a> {
    scope: Scope<'a>,
    tests: Tests,
}

impl Domain {
    /// It is compiled on first use, so the domain must not change after that.
    #[inline]
    pub fn code(&self) -> &Code {
        self.code.get_or_init(|| Compiler::compile(self).into())
    }
}

impl Compiler<'_> {
    fn compile(domain: &Domain) -> Code {
        let registers = Arc::new(Registers::lay_out(domain));
        let tests = Tests::new(
            if IS_FULL { probes(domain) } else { Probes::new(Vec::new()) },
            registers.initial.len(),
        );
        let mut this = Compiler { scope: Scope { registers: &registers, constants: &[] }, tests };
        let (mut actions, mut compounds) = (Vec::new(), Vec::new());
        for (id, action) in (0..).map(ActionId).zip(&domain.actions) {
            actions.push(this.action(id, action));
        }
        for (id, compound) in (0..).map(CompoundId).zip(&domain.compounds) {
            compounds.push(this.compound(id, compound));
        }
        let is_small: Vec<bool> =
            domain.actions.iter().map(|it| IS_FULL && terms(it) <= MOST_INLINED_TERMS).collect();
        for (index, compound) in domain.compounds.iter().enumerate() {
            let site = |step: &Step| {
                let mut site = match step.task() {
                    Some(Task::Action(id)) => actions[id.0 as usize].call.clone(),
                    Some(Task::Compound(id)) => compounds[id.0 as usize].call.clone(),
                    None => Site::default(),
                };
                match step {
                    Step::Call(call) => site.args = this.scope.operands(&call.args),
                    _ => site.is_nested = true,
                }
                site.is_quick &= site.args.is_empty();
                match site.task {
                    Some(Task::Action(id)) if IS_FULL && is_small[id.0 as usize] => {
                        this.inline(&domain[id], site)
                    }
                    _ => site,
                }
            };
            compounds[index].sites = compound.steps.iter().map(site).collect();
        }
        let (probes, thresholds) = this.tests.finish();
        Code {
            changing_words: (IS_FULL && !domain.uses.scopes)
                .then(|| changing_words(&actions))
                .flatten(),
            ops: if IS_FULL { assemble(domain, &mut compounds) } else { Box::default() },
            actions: actions.into(),
            compounds: compounds.into(),
            fingerprint: if IS_FULL { StableHasher::of(&(&registers, &probes)) as u32 } else { 0 },
            registers,
            probes,
            thresholds,
        }
    }

    fn action(&mut self, id: ActionId, action: &Action) -> ActionCode {
        let (scope, predicts) = (self.scope, action.effects.iter().any(|effect| effect.predicted));
        let guard = self.tests.guard(action.when.as_slice(), &action.holds, scope);
        let effects = scope.effects(action.effects.iter());
        ActionCode {
            operands: scope.operands(action.operation.as_ref().map_or(&[], |it| &it.args)),
            predicts,
            call: Site {
                task: Some(Task::Action(id)),
                is_quick: IS_FULL && action.params.is_empty() && guard.is_instant(),
                guard,
                effects,
                ..Site::default()
            },
        }
    }

    fn compound(&mut self, id: CompoundId, compound: &Compound) -> CompoundCode {
        let (scope, guard) = (self.scope, &compound.guard);
        let want = compound.argument.as_ref().filter(|_| IS_FULL && compound.kind == Kind::Goal);
        let wants = want.map_or(&[][..], Expr::conjuncts).chunks(1);
        let condition = self.tests.guard(guard.when.as_slice(), &guard.holds, scope);
        let is_simple = matches!(compound.kind, Kind::Sequence | Kind::Selector)
            && compound.order == Order::Written
            && !compound.is_scope;
        let (binds, has_steps) = (!compound.bound().is_empty(), !compound.steps.is_empty());
        CompoundCode {
            sites: Box::default(),
            call: Site {
                task: Some(Task::Compound(id)),
                binds,
                is_quick: IS_FULL
                    && is_simple
                    && has_steps
                    && !binds
                    && !compound.may_recur
                    && condition.is_instant(),
                guard: condition,
                ..Site::default()
            },
            sieve: if IS_FULL { self.tests.sieve(compound, scope).map(Box::new) } else { None },
            by: guard.by.as_ref().map(|by| scope.operand(by)),
            score: guard.score.as_ref().map(|score| scope.operand(score)),
            wants: wants.map(|part| self.tests.guard(part, &None, scope)).collect(),
            is_plain: is_simple
                && guard.holds.is_none()
                && (compound.kind == Kind::Sequence || has_steps),
            body: None,
            relevant_effects: OnceLock::new(),
            is_sequence: compound.kind.is_sequence(),
            is_selector: compound.kind == Kind::Selector && compound.order == Order::Written,
            may_recur: compound.may_recur,
        }
    }

    /// Compiles an action again for one call, if that has a constant argument.
    fn inline(&mut self, action: &Action, site: Site) -> Site {
        let constants: Vec<Option<Value>> = site.args.iter().map(Operand::constant).collect();
        if constants.iter().all(Option::is_none) {
            return site;
        }
        let scope = Scope { constants: &constants, ..self.scope };
        let guard = self.tests.guard(action.when.as_slice(), &action.holds, scope);
        Site { guard, effects: scope.effects(action.effects.iter()), ..site }
    }
}

/// With none yet.
fn probes(domain: &Domain) -> Probes {
    let mut predicted = BTreeSet::new();
    for effect in domain.actions.iter().flat_map(|action| &action.effects) {
        if let Target::Sense(sense, _) = effect.target {
            predicted.insert(sense);
        }
    }
    let senses = (0..).map(SenseId).zip(domain.vocabulary.senses).map(|(id, sense)| {
        let (is_function, inputs) = match sense.kind {
            SenseKind::Function { follows } => (true, follows),
            _ => (false, &[id][..]),
        };
        let may_change =
            domain.depends_on_solids(id) || inputs.iter().any(|it| predicted.contains(it));
        (!may_change).then_some((is_function, sense.steady))
    });
    Probes::new(senses.collect())
}

fn changing_words(actions: &[ActionCode]) -> Option<Box<[u8]>> {
    let mut words = Vec::new();
    for assignment in actions.iter().flat_map(|action| &*action.call.effects.0) {
        for word in assignment.words()? {
            words.extend(Some(word).filter(|word| !words.contains(word)));
        }
        (words.len() <= FEW_WORDS).then_some(())?;
    }
    Some(words.into())
}

fn terms(action: &Action) -> usize {
    let (mut count, conditions) = (0, action.when.iter().chain(&action.holds));
    for expr in conditions.chain(action.effects.iter().flat_map(Effect::exprs)) {
        expr.walk(&mut |_| count += 1);
    }
    count
}
