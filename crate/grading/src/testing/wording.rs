//! Saying why a condition is false.

use skulk_diagnostic::Span;
use skulk_lang::testing::Probe;
use skulk_model::{Expr, ExprKind, ObjectId, Value};
use skulk_run::Run;
use skulk_run::digits::{is_leaf, shortened};
use skulk_run::words::join;

use super::trial::{Fault, Trial};
use super::watch::Watch;

/// How many values a message gives.
const MOST_VALUES: usize = 4;
const LEAST_DECIMALS: i32 = 4;

impl Trial<'_> {
    /// The first false part among a condition's `and`s, if it is false.
    pub fn false_part<'e>(
        &mut self,
        run: &Run,
        watch: &Watch,
        condition: &'e Expr,
    ) -> Result<Option<&'e Expr>, Fault> {
        match &condition.kind {
            ExprKind::All(parts) if !self.is_call(condition) => parts
                .iter()
                .find_map(|part| self.false_part(run, watch, part).transpose())
                .transpose(),
            _ => {
                let holds = self.eval(run, watch.agent, condition, &watch.env)?.is_true();
                Ok((!holds).then_some(condition))
            }
        }
    }

    /// The values that an expression depends on, as in "`at` is park".
    pub fn values_in(&mut self, run: &Run, watch: &Watch, expr: &Expr) -> Result<String, Fault> {
        let focus = self.narrow(run, watch, expr)?;
        // A `define`, or a count that was written out, is told as if it were a variable.
        let (mut outer, mut named) = (focus.clone(), Vec::new());
        self.take_named(&mut outer, watch, &mut named);
        let mut env = watch.env.clone();
        for part in &named {
            env.push(self.eval(run, watch.agent, part, &watch.env)?);
        }
        let (mut leaves, mut inner) = (Vec::new(), Vec::new());
        collect_leaves(&outer, &mut leaves);
        let calls = named.iter().filter(|part| !is_total(part));
        calls.clone().for_each(|call| collect_from_call(call, &mut inner));
        // "It is false" adds nothing to what is inside.
        leaves.retain(|leaf| inner.is_empty() || leaf.span != focus.span);
        collect_objects(calls.chain([&outer]), &watch.line.probes, &mut leaves);
        let values = self.with_state(run, watch.agent, expr.span, |state| {
            let mut eval = |part: &Expr| state.eval(part, &env);
            let mut values = shortened(&outer, &leaves, LEAST_DECIMALS, &mut eval);
            values.extend(shortened(&focus, &inner, LEAST_DECIMALS, &mut eval));
            values
        })?;
        let mut told = Vec::new();
        for (leaf, mut value) in leaves.into_iter().chain(inner).zip(values) {
            if told.len() == MOST_VALUES {
                break;
            }
            if matches!(probe_of(leaf, &watch.line.probes), Some(Probe::Outcome(_))) {
                value = (value.number() > 0.0).into();
            }
            let (name, value) = (self.name_of(run, watch, leaf)?, self.naming(run).exact(value));
            let name = if name == value { continue } else { format!("`{name}`") };
            let sentence =
                format!("{} is {value}", if leaf.span == expr.span { "it" } else { &name });
            if !told.contains(&sentence) {
                told.push(sentence);
            }
        }
        if told.is_empty() {
            let value = self.eval(run, watch.agent, expr, &watch.env)?;
            told.push(format!("it is {}", value.is_true()));
        }
        Ok(join(told))
    }

    /// Goes into a false `forall` with the first object that fails it, and into a `define` as far as
    /// the first false part among its `and`s.
    fn narrow(&mut self, run: &Run, watch: &Watch, expr: &Expr) -> Result<Expr, Fault> {
        let domain = &self.program.domain;
        let is_defined = self.is_call(expr) || !lies_in(expr.span, watch.line.span);
        let cases: &mut dyn Iterator<Item = Expr> = match &expr.kind {
            ExprKind::All(parts) if is_defined => &mut parts.iter().cloned(),
            ExprKind::Forall(kind, body) if !domain.is_world_type(*kind) => {
                &mut (0..domain[*kind].objects.len() as u32).map(|index| {
                    let mut case = Expr::clone(body);
                    bind_outermost(&mut case, ObjectId::new(*kind, index));
                    case
                })
            }
            _ => return Ok(expr.clone()),
        };
        for case in cases {
            if !self.eval(run, watch.agent, &case, &watch.env)?.is_true() {
                return self.narrow(run, watch, &case);
            }
        }
        Ok(expr.clone())
    }

    /// Whether it is a `define` that was written out. In brackets, only its parts' places show that.
    fn is_call(&self, expr: &Expr) -> bool {
        self.program.domain.expansions.contains_key(&expr.span)
            || expr.parts().any(|part| !lies_in(part.span, expr.span))
    }

    /// Moves each part that the checker wrote out to `named`, and leaves a new variable in its place.
    fn take_named(&self, expr: &mut Expr, watch: &Watch, named: &mut Vec<Expr>) {
        if is_total(expr) || self.is_call(expr) {
            named.push(expr.clone());
            expr.kind = ExprKind::Local((watch.env.len() + named.len() - 1) as u32);
        } else if !is_leaf(expr) && expr.quantified_type().is_none() {
            expr.parts_mut().for_each(|part| self.take_named(part, watch, named));
        }
    }

    /// Inside a `define`, a call is given with its arguments' values: `stock(wood)` for `stock(g)`.
    fn name_of(&mut self, run: &Run, watch: &Watch, leaf: &Expr) -> Result<String, Fault> {
        let domain = &*self.program.domain.clone();
        let (name, args): (&str, _) = match &leaf.kind {
            _ if lies_in(leaf.span, watch.line.span) => return Ok(self.quote(leaf.span)),
            ExprKind::Entry(id, args) => (&domain[*id].name, args),
            ExprKind::Related(id, args) => (&domain[*id].name, args),
            ExprKind::Ask(id, args) if !args.is_empty() => (&domain[*id].name, args),
            ExprKind::Sense(id, args)
                if !args.is_empty() && !domain.vocabulary.is_level_name(*id) =>
            {
                (domain[*id].name, args)
            }
            _ => return Ok(self.quote(leaf.span)),
        };
        let mut values = Vec::new();
        for arg in args {
            let value = self.eval(run, watch.agent, arg, &watch.env)?;
            values.push(self.naming(run).value(value));
        }
        Ok(format!("{name}({})", values.join(", ")))
    }
}

/// Whether it is a `count` or a `sum` that was written out, which starts from a 0 with its own place.
fn is_total(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Arithmetic(zero, _) if zero.span == expr.span)
}

fn lies_in(inner: Span, outer: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// Takes away the quantifier around a body, and puts an object in place of its variable.
fn bind_outermost(body: &mut Expr, object: ObjectId) {
    match &mut body.kind {
        ExprKind::Quantified(0) => body.kind = ExprKind::Constant(object.into()),
        ExprKind::Quantified(index) => *index -= 1,
        _ => body.parts_mut().for_each(|part| bind_outermost(part, object)),
    }
}

fn probe_of<'a>(expr: &Expr, probes: &'a [Probe]) -> Option<&'a Probe> {
    let ExprKind::Local(index) = expr.kind else { return None };
    probes.get(index as usize)
}

/// The names and calls in an expression, except those inside a quantifier or another call.
fn collect_leaves<'a>(expr: &'a Expr, leaves: &mut Vec<&'a Expr>) {
    let mut done = 0;
    expr.walk(&mut |part| match part.kind {
        _ if part.span.start < done => {}
        ExprKind::Exists(..) | ExprKind::Forall(..) => done = part.span.end,
        _ if is_leaf(part) => {
            leaves.push(part);
            done = part.span.end;
        }
        _ => {}
    });
}

/// The same for a `define` that was written out, whose parts are not in order of place.
fn collect_from_call<'a>(expr: &'a Expr, leaves: &mut Vec<&'a Expr>) {
    if is_leaf(expr) {
        leaves.push(expr);
    } else if expr.quantified_type().is_none() {
        expr.parts().for_each(|part| collect_from_call(part, leaves));
    }
}

/// The variable of a quantifier that was written out is an object by now.
fn collect_objects<'a>(
    exprs: impl Iterator<Item = &'a Expr>,
    probes: &'a [Probe],
    leaves: &mut Vec<&'a Expr>,
) {
    let inner =
        leaves.iter().filter_map(|leaf| probe_of(leaf, probes)).flat_map(|probe| match probe {
            Probe::Always(inner) | Probe::Ever(inner) | Probe::Summary(_, inner) => vec![inner],
            Probe::Count(_, step) => step.args.iter().flatten().collect(),
            _ => Vec::new(),
        });
    for around in inner.chain(exprs).collect::<Vec<_>>() {
        around.walk(&mut |part| {
            leaves
                .extend(matches!(part.kind, ExprKind::Constant(Value::Object(_))).then_some(part));
        });
    }
}
