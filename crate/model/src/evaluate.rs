//! The one evaluator of expressions and effects. `env` holds the task's variables.
//!
//! Once the budget is spent, quantifiers give up and values mean nothing: whoever holds the
//! draft must look at the budget before trusting them.

use crate::{
    Args, Arithmetic, Builtin, Change, Comparison, Draft, Effect, Expr, ExprKind, ObjectId,
    SenseKind, Slot, Target, Tuple, TypeId, Value,
};

impl Draft<'_> {
    /// Whether a condition holds. A missing one does.
    #[inline]
    pub fn allows(&mut self, condition: &Option<Expr>, env: &[Value]) -> bool {
        condition.as_ref().is_none_or(|condition| self.eval(condition, env).is_true())
    }

    #[inline]
    pub fn eval_all(&mut self, exprs: &[Expr], env: &[Value]) -> Args {
        // Most lists are empty, and for those `collect` costs far more than a loop.
        let mut values = Args::new();
        for expr in exprs {
            values.push(self.eval(expr, env));
        }
        values
    }

    pub fn eval(&mut self, expr: &Expr, env: &[Value]) -> Value {
        self.budget.work(1);
        match &expr.kind {
            ExprKind::Constant(value) => *value,
            ExprKind::Local(index) => env[*index as usize],
            ExprKind::Quantified(index) => self.buffers.quantified[*index as usize],
            ExprKind::Fact(fact) => self.fact(*fact),
            ExprKind::Related(relation, args) => match self.tuple(args, env) {
                Some(tuple) => self.get(Slot::Tuple(*relation, tuple)),
                None => Value::Bool(false),
            },
            ExprKind::Sense(sense, args) => {
                if let SenseKind::Function { .. } = self.domain()[*sense].kind {
                    let args = self.eval_all(args, env);
                    return self.call(*sense, args);
                }
                match self.tuple(args, env) {
                    Some(tuple) => self.get(Slot::Sense(*sense, tuple)),
                    None => Value::Bool(false),
                }
            }
            ExprKind::Not(inner) => Value::Bool(!self.eval(inner, env).is_true()),
            ExprKind::Negate(inner) => Value::Number(-self.eval(inner, env).number()),
            ExprKind::All(parts) => parts.iter().all(|part| self.eval(part, env).is_true()).into(),
            ExprKind::Any(parts) => parts.iter().any(|part| self.eval(part, env).is_true()).into(),
            ExprKind::Compare(comparison, sides) => {
                compare(*comparison, self.eval(&sides[0], env), self.eval(&sides[1], env)).into()
            }
            ExprKind::Arithmetic(first, rest) => {
                let first = self.eval(first, env).number();
                Value::Number(rest.iter().fold(first, |total, (operation, term)| {
                    calculate(*operation, total, self.eval(term, env).number())
                }))
            }
            ExprKind::Builtin(builtin, args) => {
                let mut numbers = args.iter().map(|arg| self.eval(arg, env).number());
                let result = match builtin {
                    Builtin::Min => numbers.reduce(|a, b| if b < a || a.is_nan() { b } else { a }),
                    Builtin::Max => numbers.reduce(|a, b| if b > a || a.is_nan() { b } else { a }),
                    Builtin::Abs => numbers.next().map(f64::abs),
                };
                Value::Number(result.unwrap_or(f64::NAN))
            }
            ExprKind::Exists(kind, body) => self.any_gives(true, *kind, body, env).into(),
            ExprKind::Forall(kind, body) => (!self.any_gives(false, *kind, body, env)).into(),
        }
    }

    /// What an effect would write. Nothing, if it names a tuple with `none` in it.
    pub fn resolve(&mut self, effect: &Effect, env: &[Value]) -> Option<(Slot, Value)> {
        let slot = match &effect.target {
            Target::Fact(fact) => Slot::Fact(*fact),
            Target::Tuple(relation, args) => Slot::Tuple(*relation, self.tuple(args, env)?),
            Target::Sense(sense, args) => Slot::Sense(*sense, self.tuple(args, env)?),
        };
        let given = self.eval(&effect.value, env);
        let operation = match effect.change {
            Change::Assign => return Some((slot, given)),
            Change::Add => Arithmetic::Add,
            Change::Subtract => Arithmetic::Subtract,
        };
        let old = self.get(slot.clone()).number();
        Some((slot, Value::Number(calculate(operation, old, given.number()))))
    }

    /// Applies effects in order, each seeing those before it.
    pub fn apply(&mut self, effects: &[Effect], env: &[Value]) {
        for effect in effects {
            if let Some((slot, value)) = self.resolve(effect, env) {
                self.write(slot, value);
            }
        }
    }

    /// The piece of state that an expression names, if it is no more than that.
    pub fn slot_of(&mut self, expr: &Expr, env: &[Value]) -> Option<Slot> {
        match &expr.kind {
            ExprKind::Fact(fact) => Some(Slot::Fact(*fact)),
            ExprKind::Related(relation, args) => {
                Some(Slot::Tuple(*relation, self.tuple(args, env)?))
            }
            ExprKind::Sense(sense, args) => match self.domain()[*sense].kind {
                SenseKind::Function { .. } => None,
                _ => Some(Slot::Sense(*sense, self.tuple(args, env)?)),
            },
            _ => None,
        }
    }

    /// Does some work with a quantifier's variable bound to `object`.
    pub fn quantifying<T>(&mut self, object: ObjectId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.buffers.quantified.push(object.into());
        let result = work(self);
        self.buffers.quantified.pop();
        result
    }

    fn tuple(&mut self, args: &[Expr], env: &[Value]) -> Option<Tuple> {
        args.iter().map(|arg| self.eval(arg, env).object()).collect()
    }

    fn any_gives(&mut self, wanted: bool, kind: TypeId, body: &Expr, env: &[Value]) -> bool {
        for index in 0..self.count(kind) {
            if !self.budget.step() {
                break;
            }
            let object = self.object(kind, index);
            if self.quantifying(object, |draft| draft.eval(body, env).is_true()) == wanted {
                return true;
            }
        }
        false
    }
}

#[inline]
fn compare(comparison: Comparison, left: Value, right: Value) -> bool {
    let equal = || match (left, right) {
        (Value::Number(a), Value::Number(b)) => a == b,
        _ => left == right,
    };
    match comparison {
        Comparison::Equal => equal(),
        Comparison::Unequal => !equal(),
        Comparison::Less => left.number() < right.number(),
        Comparison::AtMost => left.number() <= right.number(),
        Comparison::Greater => left.number() > right.number(),
        Comparison::AtLeast => left.number() >= right.number(),
    }
}

#[inline]
fn calculate(operation: Arithmetic, left: f64, right: f64) -> f64 {
    match operation {
        Arithmetic::Add => left + right,
        Arithmetic::Subtract => left - right,
        Arithmetic::Multiply => left * right,
        // The two zeros are one value in a state, so they must divide alike.
        Arithmetic::Divide => left / (right + 0.0),
    }
}
