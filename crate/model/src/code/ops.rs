//! The program that a planner runs when nobody observes it.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::{Add, Effects, Operand, Put, Test, WordTest};
use crate::{ActionId, CompoundId, Value};

/// The place of an [`Op`]. That at 0 is [`Op::Fail`].
pub type Pc = NonZeroU32;

/// `steps` is the number of search steps that it spends first. The *variables* are those that the
/// latest [`Op::Call`] gave.
#[derive(Debug)]
#[repr(u8)]
pub enum Op {
    /// Backtracks.
    Fail,
    Within {
        steps: u8,
        test: WordTest,
        yes: u32,
        no: u32,
    },
    /// Any other test.
    Test {
        tests: Arc<[Test]>,
        index: u8,
        yes: u32,
        no: u32,
    },
    /// Spends a step on a task, and works out its variables. With no arguments they are the compound's own.
    Call(Option<Box<[Operand]>>),
    /// Checks the `while`s around an action.
    Whiles {
        steps: u8,
    },
    Put(Put),
    Add(Add),
    Effects(Effects),
    /// Adds a step to the plan. `arg` is its one argument, unless the variables hold them.
    Step {
        steps: u8,
        action: ActionId,
        position: u32,
        arg: Option<Value>,
        has_call: bool,
    },
    /// Says which child of a selector is being tried.
    Try {
        child: u32,
    },
    /// Leaves a choice point for a selector's next child.
    Fork {
        next: Pc,
        position: u32,
    },
    /// Opens a [plain](CompoundCode::is_plain) compound, and goes to its `body`.
    Open {
        steps: u8,
        opening: Opening,
    },
    /// `Try`, `Fork` and `Open` in one, for a selector's child whose guard has only tested words.
    Method {
        steps: u8,
        opening: Opening,
        next: Option<Pc>,
    },
    /// Spends a step on a plain, nested compound that has a sieve, and opens it for its first object.
    Sift {
        compound: CompoundId,
        position: u32,
    },
    /// Closes the compound, and goes on after it.
    Return,
    /// These hand over to the search's general moves, at a place in the compound.
    Enter(u32),
    Leave(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub compound: CompoundId,
    pub position: u32,
    pub body: u32,
    pub may_recur: bool,
    pub variables: Variables,
}

/// Where an opened compound gets its variables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variables {
    None,
    Inherited,
    Called,
}
