//! A *probe* is a comparison of a world's sense with a constant, such as `hunger <= 50`. What a decision
//! has read of one is a single bit, so a sense can change without being news.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{AgentId, Args, Comparison, Expr, ExprKind, SenseId, Senses, Value};

/// Any further ones are evaluated as other expressions are.
pub(crate) const MOST_PROBES: usize = u32::BITS as usize;

#[derive(Debug, PartialEq, Hash)]
pub(crate) struct Probe {
    pub sense: SenseId,
    pub args: Args,
    pub comparison: Comparison,
    pub constant: Value,
    pub is_function: bool,
}

/// Those of a domain.
#[derive(Debug)]
pub(crate) struct Probes {
    pub list: Vec<Probe>,
    /// A bit for each whose sense may change while the world's revision does not.
    volatile: u32,
    /// By sense: unless a plan may change its value, whether it is a function and whether it is steady.
    senses: Vec<Option<(bool, bool)>>,
}

/// The probes that have been read, and their results.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Readings {
    pub read: u32,
    pub results: u32,
}

impl Probe {
    #[inline(always)]
    pub fn ask(&self, world: &(impl Senses + ?Sized), agent: AgentId) -> Value {
        world.sense(agent, self.sense, &self.args, &[])
    }

    #[inline(always)]
    fn holds_of(&self, value: Value) -> bool {
        match (self.comparison, self.constant) {
            // The most common one in a crowd.
            (Comparison::Equal, Value::None) => matches!(value, Value::None),
            (comparison, constant) => comparison.holds(value, constant),
        }
    }
}

impl Probes {
    pub fn new(senses: Vec<Option<(bool, bool)>>) -> Self {
        Self { list: Vec::new(), volatile: 0, senses }
    }

    /// The number of the probe that compares an expression with a constant, if it can be one.
    pub fn add(&mut self, expr: &Expr, comparison: Comparison, constant: Value) -> Option<u8> {
        let ExprKind::Sense(sense, args) = &expr.kind else { return None };
        let (is_function, is_steady) = self.senses[sense.0 as usize]?;
        let arg = |arg: &Expr| arg.constant().filter(|it| is_function || it.object().is_some());
        let args = args.iter().map(arg).collect::<Option<_>>()?;
        let probe = Probe { sense: *sense, args, comparison, constant, is_function };
        let number = self.list.iter().position(|it| *it == probe).unwrap_or(self.list.len());
        if number == MOST_PROBES {
            return None;
        } else if number == self.list.len() {
            self.list.push(probe);
            self.volatile |= u32::from(!is_steady) << number;
        }
        Some(number as u8)
    }

    /// Whether they would give the same results now. The steady ones are asked only if `has_moved`.
    #[inline(always)]
    pub fn hold(
        &self,
        readings: Readings,
        has_moved: bool,
        world: &(impl Senses + ?Sized),
        agent: AgentId,
    ) -> bool {
        let mut left = if has_moved { readings.read } else { readings.read & self.volatile };
        while let Some(probe) = self.list.get(left.trailing_zeros() as usize) {
            let (bit, value) = (left & left.wrapping_neg(), probe.ask(world, agent));
            if probe.holds_of(value) != (readings.results & bit != 0) {
                return false;
            }
            left ^= bit;
        }
        true
    }
}

impl Hash for Probes {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.list.hash(hasher);
    }
}
