//! Expressions over a relaxed state, in which a write adds to the values that a slot
//! may have and takes none away. The planning state gives the values that they start with.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::dependencies::Name;
use super::interval::Interval;
use super::values::Values;
use crate::{
    Args, Arithmetic, Budget, Builtin, Expr, ExprKind, PlanningState, SenseId, SenseKind, Slot,
    Tuple, TypeId, Value,
};

/// The most lists of arguments that are gone through one by one.
pub(super) const MOST_COMBINATIONS: usize = 4_096;

/// A slot or, with no tuple, any slot of that name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(pub Name, pub Option<Tuple>);

impl Key {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0 == other.0 && (self.1.is_none() || other.1.is_none() || self.1 == other.1)
    }

    pub fn slot(&self) -> Option<Slot> {
        let tuple = self.1.clone()?;
        Some(match self.0 {
            Name::Fact(fact) if tuple.is_empty() => Slot::Fact(fact),
            Name::Fact(fact) => Slot::Entry(fact, tuple),
            Name::Relation(relation) => Slot::Tuple(relation, tuple),
            Name::Sense(sense) => Slot::Sense(sense, tuple),
        })
    }
}

pub(super) struct Relaxed {
    /// The slots that have gained a value.
    grown: FxHashMap<Key, Values>,
    /// The senses among them.
    predicted: Vec<SenseId>,
    /// What is known during the step that is being analysed. A slot's last entry is the one that
    /// counts.
    pub known: Vec<(Key, Values)>,
    pub quantified: Vec<Value>,
    /// Collects the slots that are read, during [`Self::reads_of`].
    reads: Option<Vec<Key>>,
    began: Budget,
    allowance: u64,
}

impl Relaxed {
    pub fn new(state: &PlanningState, allowance: u64) -> Self {
        let (grown, predicted, known, quantified) = Default::default();
        Self { grown, predicted, known, quantified, reads: None, began: state.budget, allowance }
    }

    /// Allows so many search steps' worth of work from now.
    pub fn allow(&mut self, state: &PlanningState, allowance: u64) {
        (self.began, self.allowance) = (state.budget, allowance);
    }

    /// Whether the allowance has run out. After that, any expression may have any value.
    pub fn is_spent(&self, state: &PlanningState) -> bool {
        state.budget.is_spent() || state.budget.spent_since(&self.began) > self.allowance
    }

    pub fn grow(&mut self, key: Key, values: Values) {
        if let Name::Sense(sense) = key.0
            && !self.predicted.contains(&sense)
        {
            self.predicted.push(sense);
        }
        self.grown.insert(key, values);
    }

    /// What writes have given a key, with its first value. `None` for an unwritten name.
    pub fn held(&self, key: &Key, state: &mut PlanningState) -> Option<Values> {
        state.budget.work(4);
        self.grown.get(key).cloned().or_else(|| Some(Values::only(state.get(key.slot()?))))
    }

    pub fn get(&mut self, key: &Key, state: &mut PlanningState) -> Values {
        self.reads.iter_mut().for_each(|reads| reads.push(key.clone()));
        state.budget.work(self.known.len());
        let known = self.known.iter().rfind(|known| known.0.overlaps(key));
        let values = match known {
            _ if key.1.is_none() => None,
            Some((known, values)) => Some(values.clone()).filter(|_| known == key),
            None => self.held(key, state).map(|own| match self.grown.get(&Key(key.0, None)) {
                Some(any) => own.union(any),
                None => own,
            }),
        };
        values.inspect(|values| state.budget.work(values.size())).unwrap_or(Values::Any)
    }

    /// The slots that an expression may read.
    pub fn reads_of(&mut self, expr: &Expr, env: &[Values], state: &mut PlanningState) -> Vec<Key> {
        self.reads = Some(Vec::new());
        self.eval(expr, env, state);
        self.reads.take().unwrap_or_default()
    }

    pub fn eval(&mut self, expr: &Expr, env: &[Values], state: &mut PlanningState) -> Values {
        state.budget.work(2);
        if self.is_spent(state) {
            return Values::Any;
        }
        match &expr.kind {
            ExprKind::Constant(value) => Values::only(*value),
            ExprKind::Local(index) => env[*index as usize].clone(),
            ExprKind::Quantified(index) => Values::only(self.quantified[*index as usize]),
            ExprKind::Fact(fact) => self.get(&Key(Name::Fact(*fact), Some(Tuple::new())), state),
            ExprKind::Entry(id, args) => self.look_up(Name::Fact(*id), args, env, state),
            ExprKind::Me | ExprKind::Now => Values::only(state.eval(expr, &[])),
            ExprKind::Ask(id, args) => {
                self.for_all(args, env, state, &|args, state| state.ask(*id, args))
            }
            ExprKind::Claimed(object) => {
                self.for_all(std::slice::from_ref(object), env, state, &|args, state| {
                    args[0].object().is_some_and(|object| state.is_claimed(object)).into()
                })
            }
            ExprKind::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.eval(condition, env, state);
                let possible = [(true, then), (false, otherwise)]
                    .into_iter()
                    .filter(|it| condition.may_be(it.0));
                possible
                    .map(|it| self.eval(it.1, env, state))
                    .reduce(|a, b| a.union(&b))
                    .unwrap_or(Values::Any)
            }
            ExprKind::Count(kind, body) | ExprKind::Sum(kind, body) => {
                let mut objects = 0..state.count(*kind);
                let total = objects.try_fold(Interval::only(0.0), |total, index| {
                    let term = self.quantifying(*kind, index, state, |this, state| {
                        this.eval(body, env, state)
                    });
                    let term = match expr.kind {
                        ExprKind::Sum(..) => term.numbers(),
                        _ => Some(
                            Interval::only(f64::from(!term.may_be(false)))
                                .union(Interval::only(term.may_be(true).into())),
                        ),
                    };
                    sum(Some(total), term).filter(|_| !self.is_spent(state))
                });
                total.into()
            }
            ExprKind::Related(id, args) => self.look_up(Name::Relation(*id), args, env, state),
            ExprKind::Sense(id, args) => match state.domain()[*id].kind {
                SenseKind::Function { follows } => self.call(*id, follows, args, env, state),
                _ => self.look_up(Name::Sense(*id), args, env, state),
            },
            ExprKind::Not(inner) => {
                let inner = self.eval(inner, env, state);
                Values::truths(inner.may_be(false), inner.may_be(true))
            }
            ExprKind::All(parts) | ExprKind::Any(parts) => {
                let settling = matches!(expr.kind, ExprKind::Any(_));
                settle(settling, parts.iter().map(|part| self.eval(part, env, state)))
            }
            ExprKind::Exists(kind, body) | ExprKind::Forall(kind, body) => {
                let objects = 0..state.count(*kind);
                let each = objects.map_while(|index| {
                    let eval =
                        |this: &mut Self, state: &mut PlanningState| this.eval(body, env, state);
                    (!self.is_spent(state)).then(|| self.quantifying(*kind, index, state, eval))
                });
                let truths = settle(matches!(expr.kind, ExprKind::Exists(..)), each);
                if self.is_spent(state) { Values::Any } else { truths }
            }
            ExprKind::Compare(comparison, sides) => {
                let [a, b] = sides.each_ref().map(|side| self.eval(side, env, state));
                state.budget.work(a.size() * b.size());
                let may_be = |truth| a.such_that(*comparison, truth, &b).is_some();
                Values::truths(may_be(true), may_be(false))
            }
            ExprKind::Negate(inner) => {
                self.eval(inner, env, state).numbers().map(Interval::negated).into()
            }
            ExprKind::Arithmetic(first, rest) => {
                let mut total = self.eval(first, env, state).numbers();
                for (operation, term) in rest {
                    let both = total.zip(self.eval(term, env, state).numbers());
                    total = both.and_then(|(total, term)| total.calculate(*operation, term));
                }
                total.into()
            }
            ExprKind::Builtin(builtin, args) => {
                let each: SmallVec<[Values; 3]> =
                    args.iter().map(|arg| self.eval(arg, env, state)).collect();
                let is_exact = !matches!(builtin, Builtin::Min | Builtin::Max | Builtin::Abs)
                    && each.iter().all(|arg| arg.single().is_some());
                match is_exact {
                    true => Values::only(builtin.of(each.iter().filter_map(Values::single))),
                    false => builtin_of(*builtin, each.iter().map(Values::numbers)).into(),
                }
            }
        }
    }

    pub fn quantifying<T>(
        &mut self,
        kind: TypeId,
        index: usize,
        state: &mut PlanningState,
        work: impl FnOnce(&mut Self, &mut PlanningState) -> T,
    ) -> T {
        self.quantified.push(state.object(kind, index).into());
        let result = work(self, state);
        self.quantified.pop();
        result
    }

    /// Each list of values that the arguments may have, unless there are too many.
    fn combinations(
        &mut self,
        args: &[Expr],
        env: &[Values],
        state: &mut PlanningState,
    ) -> Option<Vec<Args>> {
        let each: Vec<Values> = args.iter().map(|arg| self.eval(arg, env, state)).collect();
        let mut lists = vec![Args::new()];
        for values in each {
            let values = match values {
                Values::Among(values) => values,
                numbers => [numbers.single()?].into_iter().collect(),
            };
            if lists.len() * values.len() > MOST_COMBINATIONS {
                return None;
            }
            state.budget.work(2 * lists.len() * values.len());
            let longer = |list: Args| {
                values.iter().map(move |value| list.iter().chain([value]).copied().collect())
            };
            lists = lists.into_iter().flat_map(longer).collect();
        }
        Some(lists)
    }

    /// The slots that a name and its arguments may stand for. A tuple with `none` in it has no
    /// slot.
    pub fn keys(
        &mut self,
        name: Name,
        args: &[Expr],
        env: &[Values],
        state: &mut PlanningState,
    ) -> Vec<Option<Key>> {
        let key = |list: Args| {
            let tuple: Option<Tuple> = list.into_iter().map(Value::object).collect();
            tuple.map(|tuple| Key(name, Some(tuple)))
        };
        match self.combinations(args, env, state) {
            Some(lists) => lists.into_iter().map(key).collect(),
            None => vec![Some(Key(name, None))],
        }
    }

    /// The slot that an expression reads, if the expression is exactly one slot.
    pub fn key_of(
        &mut self,
        expr: &Expr,
        env: &[Values],
        state: &mut PlanningState,
    ) -> Option<Key> {
        let (name, args) = match &expr.kind {
            ExprKind::Fact(fact) => return Some(Key(Name::Fact(*fact), Some(Tuple::new()))),
            ExprKind::Entry(fact, args) => (Name::Fact(*fact), args),
            ExprKind::Related(relation, args) => (Name::Relation(*relation), args),
            ExprKind::Sense(sense, args) => match state.domain()[*sense].kind {
                SenseKind::Function { .. } => return None,
                _ => (Name::Sense(*sense), args),
            },
            _ => return None,
        };
        let [key] = <[_; 1]>::try_from(self.keys(name, args, env, state)).ok()?;
        key.filter(|key| key.1.is_some())
    }

    fn look_up(
        &mut self,
        name: Name,
        args: &[Expr],
        env: &[Values],
        state: &mut PlanningState,
    ) -> Values {
        let keys = self.keys(name, args, env, state).into_iter();
        let default =
            if let Name::Fact(fact) = name { state.domain()[fact].initial } else { false.into() };
        let each = keys.map(|key| key.map_or(Values::only(default), |it| self.get(&it, state)));
        each.reduce(|a, b| a.union(&b)).unwrap_or(Values::Any)
    }

    fn call(
        &mut self,
        function: SenseId,
        follows: &[SenseId],
        args: &[Expr],
        env: &[Values],
        state: &mut PlanningState,
    ) -> Values {
        let of_solids = match state.domain().depends_on_solids(function) {
            true => super::dependencies::read_by_solids(state.domain()),
            false => Vec::new(),
        };
        let followed = follows.iter().copied().map(Name::Sense).chain(of_solids.iter().copied());
        let followed = followed.map(|name| Key(name, None));
        self.reads.iter_mut().for_each(|reads| reads.extend(followed.clone()));
        let is_predicted = |sense: &SenseId| {
            self.predicted.contains(sense)
                || self.known.iter().any(|(key, _)| key.0 == Name::Sense(*sense))
        };
        let is_settled = of_solids.is_empty() && !follows.iter().any(is_predicted);
        let lists = self.combinations(args, env, state).filter(|_| is_settled);
        let each = lists.into_iter().flatten().map(|args| Values::only(state.call(function, args)));
        each.reduce(|a, b| a.union(&b)).unwrap_or(Values::Any)
    }

    /// The answers to a question that no effect can change, for all the arguments that it may have.
    fn for_all(
        &mut self,
        args: &[Expr],
        env: &[Values],
        state: &mut PlanningState,
        answer: &dyn Fn(Args, &mut PlanningState) -> Value,
    ) -> Values {
        let lists = self.combinations(args, env, state).into_iter().flatten();
        lists
            .map(|args| Values::only(answer(args, state)))
            .reduce(|a, b| a.union(&b))
            .unwrap_or(Values::Any)
    }

    /// Narrows what is known to where a condition gives `truth`. `false` if it never can.
    pub fn assume(
        &mut self,
        expr: &Expr,
        truth: bool,
        env: &[Values],
        state: &mut PlanningState,
    ) -> bool {
        match (&expr.kind, truth) {
            (ExprKind::Not(inner), _) => self.assume(inner, !truth, env, state),
            (ExprKind::All(parts), true) | (ExprKind::Any(parts), false) => {
                parts.iter().all(|part| self.assume(part, truth, env, state))
            }
            (ExprKind::Compare(comparison, sides), _) => {
                let [a, b] = &**sides;
                [(a, *comparison, b), (b, comparison.mirrored(), a)].into_iter().all(
                    |(a, how, b)| {
                        let [old, other] = [a, b].map(|side| self.eval(side, env, state));
                        state.budget.work(old.size() * other.size());
                        let new = old.such_that(how, truth, &other);
                        new.map(|new| self.narrow(a, &old, new, env, state)).is_some()
                    },
                )
            }
            _ => {
                let old = self.eval(expr, env, state);
                self.narrow(expr, &old, Values::only(truth.into()), env, state);
                old.may_be(truth)
            }
        }
    }

    fn narrow(
        &mut self,
        expr: &Expr,
        old: &Values,
        new: Values,
        env: &[Values],
        state: &mut PlanningState,
    ) {
        if *old != new {
            let key = self.key_of(expr, env, state);
            self.known.extend(key.map(|key| (key, new)));
        }
    }
}

pub(super) fn sum(a: Option<Interval>, b: Option<Interval>) -> Option<Interval> {
    a?.calculate(Arithmetic::Add, b?)
}

/// Evaluates an `or`, which one true part decides, or an `and`, which one false part decides.
fn settle(settling: bool, parts: impl Iterator<Item = Values>) -> Values {
    let mut is_open = false;
    for part in parts {
        if !part.may_be(!settling) {
            return Values::only(settling.into());
        }
        is_open |= part.may_be(settling);
    }
    if is_open { Values::Any } else { Values::only((!settling).into()) }
}

/// `None` if the result may be anything.
pub(super) fn builtin_of(
    builtin: Builtin,
    mut args: impl Iterator<Item = Option<Interval>>,
) -> Option<Interval> {
    let first = args.next()??;
    match builtin {
        Builtin::Min => args.try_fold(first, |a, b| Some(a.pairwise(b?, f64::min))),
        Builtin::Max => args.try_fold(first, |a, b| Some(a.pairwise(b?, f64::max))),
        Builtin::Clamp => {
            Some(first.pairwise(args.next()??, f64::max).pairwise(args.next()??, f64::min))
        }
        Builtin::Abs => Some(first.abs()),
        Builtin::Floor => Some(first.rounded(f64::floor)),
        Builtin::Ceil => Some(first.rounded(f64::ceil)),
        Builtin::Round => Some(first.rounded(f64::round)),
        _ => None,
    }
}
