//! How every kind of brain asks a guard, and goes through a `for`.

use std::cmp::Ordering;

use skulk_model::{Draft, Expr, Type, Value, Variable};

use crate::Cause;

/// Why a `when` and a `while` turn a task away, if they do.
#[inline(always)]
pub fn refusal<'a>(
    when: &'a Option<Expr>,
    holds: &'a Option<Expr>,
    env: &[Value],
    draft: &mut Draft,
) -> Option<Cause<'a>> {
    if !draft.allows(when, env) {
        when.as_ref().map(Cause::When)
    } else if !draft.allows(holds, env) {
        holds.as_ref().map(Cause::While)
    } else {
        None
    }
}

/// Rising, with what is not a number last.
pub fn rising(a: f64, b: f64) -> Ordering {
    a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
}

/// Goes through the bindings of some variables, in order, at a step each.
pub struct Bindings<'a> {
    variables: &'a [Variable],
    numbers: std::ops::Range<u64>,
}

impl<'a> Bindings<'a> {
    pub fn new(variables: &'a [Variable], _when: &'a Option<Expr>, draft: &mut Draft) -> Self {
        Self { variables, numbers: 0..count_bindings(variables, draft) }
    }

    /// Binds the variables, which are the last of `env`. `false` if no binding or no step is left.
    pub fn bind_next(&mut self, env: &mut [Value], draft: &mut Draft) -> bool {
        let next = self.numbers.next().filter(|_| draft.budget.step());
        next.inspect(|number| bind_digits(self.variables, *number, env, draft)).is_some()
    }
}

/// In how many ways the variables can be bound. No budget comes near the cap, so the bindings past
/// it would never have been tried.
#[inline(always)]
pub fn count_bindings(variables: &[Variable], draft: &mut Draft) -> u64 {
    if let [only] = variables {
        return count_values(only.ty, draft);
    }
    variables.iter().map(|variable| count_values(variable.ty, draft)).fold(1, u64::saturating_mul)
}

/// Binds the variables, which are the last of `env`, as the digits of `number`: leftmost slowest.
#[inline]
pub fn bind_digits(variables: &[Variable], mut number: u64, env: &mut [Value], draft: &mut Draft) {
    for ((place, variable), value) in variables.iter().enumerate().rev().zip(env.iter_mut().rev()) {
        // What is left is the leftmost digit, so a single variable needs no division.
        let mut digit = number;
        if place > 0 {
            let count = count_values(variable.ty, draft);
            (digit, number) = (number % count, number / count);
        }
        *value = match variable.ty {
            Type::Object(kind) => draft.object(kind, digit as usize).into(),
            _ => Value::Bool(digit == 1),
        };
    }
}

#[inline]
fn count_values(ty: Type, draft: &mut Draft) -> u64 {
    match ty {
        Type::Object(kind) => draft.count(kind) as u64,
        Type::Bool => 2,
        _ => 0,
    }
}
