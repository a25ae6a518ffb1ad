//! A domain in the form that is made for running. Every brain runs this, whether or not it is observed.
//!
//! It has special forms for what is common, and leaves any other expression or
//! effect to the evaluator. A form must give the evaluator's result, and spend the same search steps.
//! The lean engine has none of the forms.

mod conditions;
mod effects;
mod operands;
mod ops;

use std::sync::{Arc, OnceLock};

pub(crate) use self::conditions::{Check, PASSES, Tests};
pub use self::conditions::{Clause, Condition, Sieve, Test, WordTest};
pub(crate) use self::effects::Assignment;
pub use self::effects::{Add, Effects, Put};
pub use self::operands::Operand;
pub(crate) use self::operands::{Bit, Chain, Number, Scope, Source};
pub use self::ops::{Op, Opening, Pc, Variables};
use crate::probe::Probes;
use crate::registers::Registers;
use crate::{ActionId, CompoundId, Relevance, Task};

/// A list of tests or assignments up to this long costs no work but that of its step.
pub(crate) const SHORT: usize = 16;

#[derive(Debug)]
pub struct Code {
    /// The sequences and the selectors, as one program for a planner. The lean engine has none.
    pub ops: Box<[Op]>,
    pub actions: Box<[ActionCode]>,
    pub compounds: Box<[CompoundCode]>,
    pub(crate) registers: Arc<Registers>,
    pub(crate) probes: Probes,
    /// If all that a plan can change lies in a few words, those.
    pub(crate) changing_words: Option<Box<[u8]>>,
    /// For each word that holds a number, the bits at which a comparison with a constant changes, in order.
    pub(crate) thresholds: Box<[Vec<u64>]>,
    /// A hash of the registers and the probes, by whose numbers a saved game says what was read.
    pub(crate) fingerprint: u32,
}

#[derive(Debug)]
pub struct ActionCode {
    /// A call of it, but for the arguments.
    pub call: Site,
    /// The arguments of its operator.
    pub operands: Box<[Operand]>,
    pub predicts: bool,
}

#[derive(Debug)]
pub struct CompoundCode {
    /// One for each of its steps.
    pub sites: Box<[Site]>,
    /// A call of it, but for the arguments.
    pub call: Site,
    pub sieve: Option<Box<Sieve>>,
    pub by: Option<Operand>,
    pub score: Option<Operand>,
    /// A goal's `want`, by conjunct.
    pub wants: Box<[Condition]>,
    pub(crate) relevant_effects: OnceLock<Box<[Effects]>>,
    /// Whether it is a sequence, or a selector with a child, in written order, and with no `while` and no scope.
    pub is_plain: bool,
    /// Where its steps begin in the program, if they are in it.
    pub body: Option<Pc>,
    pub is_sequence: bool,
    /// In written order.
    pub is_selector: bool,
    pub may_recur: bool,
}

/// A step, with the guard and the effects of its task. Its constant arguments are folded into those.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// `None` for a `pause`.
    pub task: Option<Task>,
    /// Whether its task has the variables of the compound around it, and no arguments.
    pub is_nested: bool,
    /// Whether its task has a `for`.
    pub binds: bool,
    /// Whether a tree can enter it with no search: it has no arguments, its guard [is instant](Condition::is_instant),
    /// and its task is an action, or a sequence or a selector that does nothing else.
    pub is_quick: bool,
    pub args: Box<[Operand]>,
    pub guard: Condition,
    pub effects: Effects,
    /// Where its compound's program comes to it, if that has one.
    pub pc: Option<Pc>,
}

impl Code {
    /// A call of a task, but for the arguments.
    #[inline]
    pub fn call(&self, task: Task) -> &Site {
        match task {
            Task::Action(id) => &self[id].call,
            Task::Compound(id) => &self[id].call,
        }
    }

    /// The effects that matter to a goal, for each of its relevant actions.
    pub fn relevant_effects(&self, goal: CompoundId, relevance: &Relevance) -> &[Effects] {
        let scope = Scope { registers: &self.registers, constants: &[] };
        let compile =
            || relevance.actions.iter().map(|it| scope.effects(it.effects.iter())).collect();
        self[goal].relevant_effects.get_or_init(compile)
    }
}

impl std::ops::Index<ActionId> for Code {
    type Output = ActionCode;

    #[inline(always)]
    fn index(&self, id: ActionId) -> &ActionCode {
        &self.actions[id.0 as usize]
    }
}

impl std::ops::Index<CompoundId> for Code {
    type Output = CompoundCode;

    #[inline(always)]
    fn index(&self, id: CompoundId) -> &CompoundCode {
        &self.compounds[id.0 as usize]
    }
}
