//! How every kind of brain checks a guard and binds the variables of a `for`.

use std::cmp::Ordering;
use std::ops::Range;

use skulk_model::{
    Clause, Compound, Domain, Expr, FEW_OBJECTS, PlanningState, Random, Task, Type, Unknown, Value,
    Variable,
};

use crate::Cause;

/// Why a task's `when` or `while` rejects it, if one does. The `when` of one that has `started` is not checked.
#[inline]
pub fn refusal<'a>(
    task: Task,
    started: bool,
    env: &[Value],
    state: &mut PlanningState<'a>,
) -> Option<Cause<'a>> {
    let guard = &state.code.call(task).guard;
    let clause = match started {
        true => (!state.still_holds(guard, env)).then_some(Clause::While),
        false => state.check(guard, env),
    };
    Some(cause_of(task, clause?, state.domain()))
}

pub fn cause_of(task: Task, clause: Clause, domain: &Domain) -> Cause<'_> {
    let (when, holds) = match task {
        Task::Action(id) => (&domain[id].when, &domain[id].holds),
        Task::Compound(id) => (&domain[id].guard.when, &domain[id].guard.holds),
    };
    let cause = match clause {
        Clause::When => when.as_ref().map(Cause::When),
        Clause::While => holds.as_ref().map(Cause::While),
    };
    cause.expect("only a clause that is there can be false")
}

/// Ascending order, with NaN last.
pub fn rising(a: f64, b: f64) -> Ordering {
    a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
}

/// Turns the keys of a weighted child's bindings, which are their negated scores, into random ranks.
/// They share one, unless each has a score of its own. A weight that is not above 0 gives NaN.
pub fn draw_ranks<'a>(
    child: &Compound,
    keys: impl Iterator<Item = &'a mut f64>,
    mut random: Option<&mut Random>,
) {
    let (is_each, mut drawn) = (child.scores_each_binding(), None);
    for key in keys {
        let mut draw = || random.as_mut().map_or(0.0, |random| random.rank(-*key));
        *key = match *key < 0.0 {
            true if is_each => draw(),
            true => *drawn.get_or_insert_with(draw),
            false => f64::NAN,
        };
    }
}

/// The key and the position that a child of a `utility` selector must come before, to interrupt the
/// running one. With a margin, a tie is not enough.
pub fn to_beat(
    selector: &Compound,
    env: &[Value],
    (key, position): (f64, u32),
    state: &mut PlanningState,
) -> (f64, u32) {
    match &selector.argument {
        Some(margin) => (key - state.eval(margin, env).number().max(0.0), 0),
        None => (key, position),
    }
}

/// Iterates over the bindings of some variables, in order. Each costs one search step.
pub struct Bindings<'a> {
    variables: &'a [Variable],
    when: &'a Option<Expr>,
    numbers: Range<u64>,
}

impl<'a> Bindings<'a> {
    #[inline]
    pub fn new(
        variables: &'a [Variable],
        when: &'a Option<Expr>,
        state: &mut PlanningState,
    ) -> Self {
        Self { variables, when, numbers: 0..count_bindings(variables, state) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// Binds the variables, which are the last of `env`. `false` if no binding or no step is left.
    #[inline]
    pub fn bind_next(&mut self, env: &mut [Value], state: &mut PlanningState) -> bool {
        if is_worth_skipping(&self.numbers) {
            self.numbers.start =
                skip_hopeless(self.variables, self.when, &self.numbers, env, state);
        }
        let next = self.numbers.next().filter(|_| state.budget.step());
        next.inspect(|number| bind_digits(self.variables, *number, env, state)).is_some()
    }
}

/// The very first binding is always tried, so that an explanation has one to show.
#[inline]
pub fn is_worth_skipping(numbers: &Range<u64>) -> bool {
    numbers.end > FEW_OBJECTS as u64 && (1..numbers.end).contains(&numbers.start)
}

/// The first of these bindings that the relations in a `when` do not rule out. The variables are
/// the last of `env`.
#[inline(never)]
pub fn skip_hopeless(
    variables: &[Variable],
    when: &Option<Expr>,
    numbers: &Range<u64>,
    env: &mut [Value],
    state: &mut PlanningState,
) -> u64 {
    let (mut number, mut weight) = (numbers.start, numbers.end);
    let Some(when) = when.as_ref().filter(|_| numbers.end < u64::MAX) else { return number };
    for (place, variable) in (env.len() - variables.len()..).zip(variables) {
        let count = count_values(variable.ty, state);
        weight /= count;
        let mut digit = number / weight % count;
        if let (Type::Object(kind), true) = (variable.ty, count > FEW_OBJECTS as u64) {
            let unknown = (Unknown::Local(place as u32), kind);
            let next = state.seek((when, true), unknown, digit as usize, env) as u64;
            if next > digit {
                (number, digit) = ((number / weight - digit + next) * weight, next);
            }
        }
        if digit == count {
            break;
        }
        env[place] = value_of(variable.ty, digit, state);
    }
    number
}

/// The number of bindings. It saturates, but no budget is large enough to reach that limit.
#[inline(always)]
pub fn count_bindings(variables: &[Variable], state: &mut PlanningState) -> u64 {
    if let [only] = variables {
        return count_values(only.ty, state);
    }
    variables.iter().map(|variable| count_values(variable.ty, state)).fold(1, u64::saturating_mul)
}

/// Binds the variables, which are the last of `env`, as the digits of `number`: leftmost slowest.
#[inline]
pub fn bind_digits(
    variables: &[Variable],
    mut number: u64,
    env: &mut [Value],
    state: &mut PlanningState,
) {
    for ((place, variable), value) in variables.iter().enumerate().rev().zip(env.iter_mut().rev()) {
        // What is left is the leftmost digit, so a single variable needs no division.
        let mut digit = number;
        if place > 0 {
            let count = count_values(variable.ty, state);
            (digit, number) = (number % count, number / count);
        }
        *value = value_of(variable.ty, digit, state);
    }
}

#[inline]
fn value_of(ty: Type, digit: u64, state: &mut PlanningState) -> Value {
    match ty {
        Type::Object(kind) => state.object(kind, digit as usize).into(),
        _ => Value::Bool(digit == 1),
    }
}

#[inline]
fn count_values(ty: Type, state: &mut PlanningState) -> u64 {
    match ty {
        Type::Object(kind) => state.count(kind) as u64,
        Type::Bool => 2,
        _ => 0,
    }
}
