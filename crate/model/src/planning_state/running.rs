//! Runs compiled code on a planning state. `env` holds the task's variables.

use super::{FIRST_LOOKUP_WORK, FUNCTION_WORK, LOOKUP_WORK, PlanningState};
use crate::code::{Assignment, Bit, Chain, Check, Number, PASSES, SHORT, Source};
use crate::registers::{Field, pack_number};
use crate::situation::Query;
use crate::{
    Add, Args, Change, Clause, Condition, Effects, IS_FULL, Operand, Put, Sieve, Test, Value,
    WordTest,
};

impl PlanningState<'_> {
    /// The part of a guard that is false, if one is.
    #[inline(always)]
    pub fn check(&mut self, guard: &Condition, env: &[Value]) -> Option<Clause> {
        match self.run_tests(guard, guard.first, env) {
            PASSES => None,
            end if end == Clause::When as u32 => Some(Clause::When),
            _ => Some(Clause::While),
        }
    }

    /// Whether a guard's `while` is true, or it has none.
    #[inline]
    pub fn still_holds(&mut self, guard: &Condition, env: &[Value]) -> bool {
        self.run_tests(guard, guard.first_of_while, env) == PASSES
    }

    #[inline]
    fn run_tests(&mut self, condition: &Condition, mut next: u32, env: &[Value]) -> u32 {
        let work = usize::from(condition.tests.len() > SHORT);
        while let Some(test) = condition.tests.get(next as usize) {
            self.budget.work(work);
            let passes = match &test.check {
                Check::Within(test) if IS_FULL => self.is_within(test),
                _ => self.passes(test, env),
            };
            next = if passes { test.yes } else { test.no };
        }
        next
    }

    #[inline(always)]
    pub fn is_within(&mut self, WordTest { within, marks }: &WordTest) -> bool {
        within.admits(self.read_word(within.word, *marks))
    }

    #[inline(never)]
    pub fn passes(&mut self, test: &Test, env: &[Value]) -> bool {
        self.budget.work(3);
        match &test.check {
            Check::Other(expr) => self.eval(expr, env).is_true(),
            _ if !IS_FULL => false,
            Check::Within(test) => self.is_within(test),
            Check::Order(comparison, a, b) => {
                comparison.orders(self.amount(a, env), self.amount(b, env))
            }
            Check::Same(sides) => crate::Comparison::Equal
                .holds(self.value(&sides[0], env), self.value(&sides[1], env)),
            Check::Related(bit) => {
                self.bit(bit, env).is_some_and(|it| self.read_field(&Field::of_bit(it)).is_true())
            }
            Check::Probe(number) => self.probe(*number),
        }
    }

    #[inline(never)]
    fn probe(&mut self, number: u8) -> bool {
        let (probe, bit) = (&self.code.probes.list[number as usize], 1 << number);
        // An explanation may predict what no action does.
        if !self.buffers.predicted.is_empty() {
            let value = match probe.query() {
                Query::Slot(slot) => self.get(slot),
                _ => self.call(probe.sense, probe.args.clone()),
            };
            return probe.comparison.holds(value, probe.constant);
        }
        if self.buffers.readings.read & bit == 0 {
            self.budget.work(if probe.is_function { FUNCTION_WORK } else { FIRST_LOOKUP_WORK });
            let value = probe.ask(self.situation.world, self.situation.agent);
            self.buffers.probed.push((number, value));
            self.buffers.readings.read |= bit;
            self.buffers.readings.results |=
                u32::from(probe.comparison.holds(value, probe.constant)) << number;
        }
        self.buffers.readings.results & bit != 0
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn value(&mut self, operand: &Operand, env: &[Value]) -> Value {
        match &operand.0 {
            Source::Constant(value) => *value,
            Source::Local(index) => env[*index as usize],
            source => self.compute_value(source, env),
        }
    }

    pub fn values(&mut self, operands: &[Operand], env: &[Value]) -> Args {
        self.budget.work(operands.len());
        // Most lists are empty, and for those `collect` costs far more than a loop.
        let mut values = Args::new();
        operands.iter().for_each(|operand| values.push(self.value(operand, env)));
        values
    }

    #[inline(never)]
    fn compute_value(&mut self, source: &Source, env: &[Value]) -> Value {
        match source {
            Source::Other(expr) => self.eval(expr, env),
            _ if !IS_FULL => Value::None,
            Source::Constant(value) => *value,
            Source::Local(index) => env[*index as usize],
            Source::Field(field) => self.read_field(field),
            Source::Chain(chain) => self.total(chain, env).into(),
        }
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn amount(&mut self, number: &Number, env: &[Value]) -> f64 {
        match number {
            Number::Constant(number) => *number,
            Number::Word(word) => f64::from_bits(self.read_word(*word, u64::MAX)),
            Number::Other(operand) => match &operand.0 {
                Source::Chain(chain) => self.total(chain, env),
                _ => self.value(operand, env).number(),
            },
        }
    }

    #[inline(never)]
    fn total(&mut self, Chain { first, rest }: &Chain, env: &[Value]) -> f64 {
        self.budget.work(1 + rest.len());
        let mut total = self.amount(first, env);
        for (link, term) in rest {
            total = link.of(total, self.amount(term, env));
        }
        total
    }

    /// A tuple with `none` in it has no bit.
    #[cfg_attr(feature = "full", inline(always))]
    fn bit(&mut self, bit: &Bit, env: &[Value]) -> Option<u32> {
        let mut place = bit.first;
        for (operand, axis) in &bit.objects {
            place += match &operand.0 {
                Source::Field(field) => {
                    let bits = self.read_word(field.word, field.mask) & field.mask;
                    ((bits >> field.shift) as u32).checked_sub(1)? * axis.stride
                }
                _ => axis.offset(self.value(operand, env).object()?)?,
            };
        }
        Some(place)
    }

    /// A bit for each object that a sieve lets through.
    #[inline]
    pub fn sift(&mut self, sieve: &Sieve, env: &[Value]) -> u64 {
        let mut objects = u64::MAX >> (64 - sieve.count);
        for (row, wanted) in &sieve.rows {
            self.budget.work(LOOKUP_WORK);
            let related = self.bit(row, env).map_or(0, |first| {
                let Field { word, shift, .. } = Field::of_bit(first);
                self.read_word(word, objects << shift) >> shift
            });
            objects &= if *wanted { related } else { !related };
        }
        objects
    }

    /// Applies effects in order, each seeing those before it.
    pub fn run(&mut self, Effects(assignments): &Effects, env: &[Value]) {
        self.budget.work(if assignments.len() > SHORT { assignments.len() } else { 0 });
        for assignment in &**assignments {
            match assignment {
                Assignment::Other(effect) => self.apply(std::slice::from_ref(effect), env),
                _ if !IS_FULL => {}
                Assignment::Put(put) => self.put(put),
                Assignment::Add(add) => self.add(add),
                _ => self.assign(assignment, env),
            }
        }
    }

    #[inline(always)]
    pub fn put(&mut self, &Put { word, mask, bits }: &Put) {
        self.change_word(word, mask, |old| old & !mask | bits);
    }

    #[inline(always)]
    pub fn add(&mut self, &Add { word, amount }: &Add) {
        self.change_word(word, u64::MAX, |old| pack_number(f64::from_bits(old) + amount));
    }

    #[inline(always)]
    fn assign(&mut self, assignment: &Assignment, env: &[Value]) {
        self.budget.work(2);
        let (field, value) = match assignment {
            Assignment::Put(_) | Assignment::Add(_) | Assignment::Other(_) => unreachable!(),
            Assignment::Number { word, change, value } => {
                let given = self.amount(value, env);
                return self.change_word(*word, u64::MAX, |old| {
                    pack_number(match change {
                        Change::Assign => given,
                        Change::Add => f64::from_bits(old) + given,
                        Change::Subtract => f64::from_bits(old) - given,
                    })
                });
            }
            Assignment::Field(field, value) => (*field, self.value(value, env)),
            Assignment::Relate(bit, holds) => match self.bit(bit, env) {
                Some(bit) => (Field::of_bit(bit), Value::Bool(*holds)),
                None => return,
            },
        };
        self.write_field(&field, value);
    }
}
