//! The evaluator, which gives every expression its meaning. [Compiled code](crate::Code) has quicker forms
//! of the common ones. `env` holds the task's variables.
//!
//! Once the budget is spent, quantifiers stop early and results are meaningless. The caller must
//! check the budget before using them.

use crate::{
    Args, Builtin, Expr, ExprKind, FEW_OBJECTS, FactId, IS_FULL, ObjectId, PlanningState,
    RelationId, SenseId, SenseKind, Slot, Tuple, TypeId, Unknown, Value,
};

impl PlanningState<'_> {
    /// Whether a condition is true. A missing condition counts as true.
    #[inline(always)]
    pub fn allows(&mut self, condition: &Option<Expr>, env: &[Value]) -> bool {
        condition.as_ref().is_none_or(|condition| self.truth(condition, env))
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

    #[inline]
    pub fn eval(&mut self, expr: &Expr, env: &[Value]) -> Value {
        self.budget.work(1);
        match &expr.kind {
            ExprKind::Constant(value) => *value,
            ExprKind::Local(index) => env[*index as usize],
            _ => self.compute(expr, env),
        }
    }

    #[inline]
    fn truth(&mut self, expr: &Expr, env: &[Value]) -> bool {
        self.budget.work(1);
        self.compute_truth(expr, env)
    }

    #[inline]
    pub(crate) fn number(&mut self, expr: &Expr, env: &[Value]) -> f64 {
        self.eval(expr, env).number()
    }

    #[inline]
    fn object_of(&mut self, expr: &Expr, env: &[Value]) -> Option<ObjectId> {
        self.eval(expr, env).object()
    }

    #[inline(never)]
    fn compute(&mut self, expr: &Expr, env: &[Value]) -> Value {
        match &expr.kind {
            ExprKind::Constant(value) => *value,
            ExprKind::Local(index) => env[*index as usize],
            ExprKind::Quantified(index) => self.buffers.quantified[*index as usize],
            ExprKind::Fact(fact) => self.fact(*fact),
            ExprKind::Sense(sense, args) => self.sense(*sense, args, env),
            ExprKind::Entry(fact, args) => self.entry(*fact, args, env),
            ExprKind::Me => self.situation.memory.me,
            ExprKind::Now => self.now(),
            ExprKind::Ask(..)
            | ExprKind::Claimed(_)
            | ExprKind::Count(..)
            | ExprKind::Sum(..)
            | ExprKind::If(_) => self.compute_rare(expr, env),
            ExprKind::Negate(inner) => Value::Number(-self.number(inner, env)),
            ExprKind::Arithmetic(first, rest) => {
                let mut total = self.number(first, env);
                for (operation, term) in rest {
                    total = operation.of(total, self.number(term, env));
                }
                Value::Number(total)
            }
            ExprKind::Builtin(builtin, args) => self.builtin(*builtin, args, env),
            ExprKind::Compare(..)
            | ExprKind::Related(..)
            | ExprKind::Not(_)
            | ExprKind::All(_)
            | ExprKind::Any(_)
            | ExprKind::Exists(..)
            | ExprKind::Forall(..) => self.compute_truth(expr, env).into(),
        }
    }

    /// Kept apart, so that the common kinds need no more stack.
    #[inline(never)]
    fn compute_rare(&mut self, expr: &Expr, env: &[Value]) -> Value {
        match &expr.kind {
            ExprKind::Ask(..) if !IS_FULL => Value::None,
            ExprKind::Ask(function, args) => {
                let args = self.eval_all(args, env);
                self.ask(*function, args)
            }
            ExprKind::Claimed(object) => {
                self.object_of(object, env).is_some_and(|it| self.is_claimed(it)).into()
            }
            ExprKind::Count(kind, body) => {
                let mut count = 0.0;
                self.for_each_giving(true, *kind, body, env, || {
                    count += 1.0;
                    true
                });
                count.into()
            }
            ExprKind::Sum(kind, body) => {
                let mut sum = 0.0;
                self.for_each_object(*kind, &mut |state| sum += state.number(body, env));
                sum.into()
            }
            ExprKind::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let chosen = if self.truth(condition, env) { then } else { otherwise };
                self.eval(chosen, env)
            }
            _ => self.compute(expr, env),
        }
    }

    #[inline(never)]
    fn entry(&mut self, fact: FactId, args: &[Expr], env: &[Value]) -> Value {
        match self.tuple(args, env) {
            Some(tuple) => self.get(Slot::Entry(fact, tuple)),
            None => self.domain()[fact].initial,
        }
    }

    #[inline(never)]
    fn compute_truth(&mut self, expr: &Expr, env: &[Value]) -> bool {
        match &expr.kind {
            ExprKind::Not(inner) => !self.truth(inner, env),
            ExprKind::All(parts) => parts.iter().all(|part| self.truth(part, env)),
            ExprKind::Any(parts) => parts.iter().any(|part| self.truth(part, env)),
            ExprKind::Compare(comparison, sides) => {
                comparison.holds(self.eval(&sides[0], env), self.eval(&sides[1], env))
            }
            ExprKind::Related(relation, args) => self.is_related(*relation, args, env),
            ExprKind::Exists(kind, body) => self.any_gives(true, *kind, body, env),
            ExprKind::Forall(kind, body) => !self.any_gives(false, *kind, body, env),
            _ => self.compute(expr, env).is_true(),
        }
    }

    /// A tuple with `none` in it is in no relation.
    #[inline(never)]
    fn is_related(&mut self, relation: RelationId, args: &[Expr], env: &[Value]) -> bool {
        self.tuple(args, env).is_some_and(|tuple| self.has_tuple(relation, &tuple))
    }

    #[inline(never)]
    fn sense(&mut self, sense: SenseId, args: &[Expr], env: &[Value]) -> Value {
        if let SenseKind::Function { .. } = self.domain()[sense].kind {
            let args = self.eval_all(args, env);
            return self.call(sense, args);
        }
        match self.tuple(args, env) {
            Some(tuple) => self.get(Slot::Sense(sense, tuple)),
            None => Value::Bool(false),
        }
    }

    #[inline(never)]
    fn builtin(&mut self, builtin: Builtin, args: &[Expr], env: &[Value]) -> Value {
        builtin.of(args.iter().map(|arg| self.eval(arg, env)))
    }

    /// The slot that an expression reads, if the expression is just one fact, tuple or sense.
    pub fn slot_of(&mut self, expr: &Expr, env: &[Value]) -> Option<Slot> {
        match &expr.kind {
            ExprKind::Fact(fact) => Some(Slot::Fact(*fact)),
            ExprKind::Entry(fact, args) => Some(Slot::Entry(*fact, self.tuple(args, env)?)),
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

    /// Does some work for each object of a type, bound as a quantifier's variable. Each costs a step.
    pub fn for_each_object(&mut self, kind: TypeId, work: &mut dyn FnMut(&mut Self)) {
        for index in 0..self.count(kind) {
            if !self.budget.step() {
                break;
            }
            let object = self.object(kind, index);
            self.quantifying(object, &mut *work);
        }
    }

    pub(crate) fn tuple(&mut self, args: &[Expr], env: &[Value]) -> Option<Tuple> {
        let mut tuple = Tuple::new();
        for arg in args {
            tuple.push(self.object_of(arg, env)?);
        }
        Some(tuple)
    }

    #[inline(never)]
    fn any_gives(&mut self, wanted: bool, kind: TypeId, body: &Expr, env: &[Value]) -> bool {
        !self.for_each_giving(wanted, kind, body, env, || false)
    }

    /// Calls `goes_on` for each object for which a condition gives `wanted`. Returns `false` once that does.
    #[inline(always)]
    fn for_each_giving(
        &mut self,
        wanted: bool,
        kind: TypeId,
        body: &Expr,
        env: &[Value],
        mut goes_on: impl FnMut() -> bool,
    ) -> bool {
        let (count, mut index) = (self.count(kind), 0);
        let unknown = Unknown::Quantified(self.buffers.quantified.len() as u32);
        loop {
            if count > FEW_OBJECTS {
                index = self.seek((body, wanted), (unknown, kind), index, env);
            }
            if index >= count || !self.budget.step() {
                break;
            }
            let object = self.object(kind, index);
            if self.quantifying(object, |state| state.truth(body, env)) == wanted && !goes_on() {
                return false;
            }
            index += 1;
        }
        true
    }
}
