//! Saying why a condition is false.

use skulk_lang::testing::Probe;
use skulk_model::{Expr, ExprKind, Point, Value};

use super::substitution::substitute;
use super::trial::{Fault, Trial};
use super::watch::Watch;
use crate::Run;
use crate::explain::join;

/// How many values a message gives.
const MOST_VALUES: usize = 4;
/// What a number is multiplied by to be rounded: four decimals, or as many more as it takes.
const SCALES: [f64; 12] = [1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

impl Trial<'_> {
    /// The first false part among a condition's `and`s, if it is false.
    pub fn false_part<'e>(
        &mut self,
        run: &Run,
        watch: &Watch,
        condition: &'e Expr,
    ) -> Result<Option<&'e Expr>, Fault> {
        let ExprKind::All(parts) = &condition.kind else {
            let holds = self.eval(run, watch.agent, condition, &watch.env)?.is_true();
            return Ok((!holds).then_some(condition));
        };
        parts.iter().find_map(|part| self.false_part(run, watch, part).transpose()).transpose()
    }

    /// The values that an expression rests on, as in "`at` is park".
    pub fn values_in(&mut self, run: &Run, watch: &Watch, expr: &Expr) -> Result<String, Fault> {
        let (mut leaves, mut told) = (Vec::new(), Vec::new());
        collect_leaves(expr, &watch.line.probes, &mut leaves);
        let values = leaves.iter().map(|leaf| self.eval(run, watch.agent, leaf, &watch.env));
        let values: Vec<Value> = values.collect::<Result<_, _>>()?;
        let values = self.shortened(run, watch, expr, &leaves, values)?;
        for (leaf, mut value) in leaves.into_iter().zip(values) {
            if matches!(probe_of(leaf, &watch.line.probes), Some(Probe::Outcome(_))) {
                value = (value.number() > 0.0).into();
            }
            let (name, value) = (self.quote(leaf.span), self.shown(run, value));
            let name = if name == value { continue } else { format!("`{name}`") };
            let sentence =
                format!("{} is {value}", if leaf.span == expr.span { "it" } else { &name });
            if !told.contains(&sentence) && told.len() < MOST_VALUES {
                told.push(sentence);
            }
        }
        if told.is_empty() {
            let value = self.eval(run, watch.agent, expr, &watch.env)?;
            told.push(format!("it is {}", value.is_true()));
        }
        Ok(join(told))
    }

    /// The values of the leaves, rounded as far as the expression still comes out as it does.
    fn shortened(
        &mut self,
        run: &Run,
        watch: &Watch,
        expr: &Expr,
        leaves: &[&Expr],
        exact: Vec<Value>,
    ) -> Result<Vec<Value>, Fault> {
        let truth = self.eval(run, watch.agent, expr, &watch.env)?;
        for scale in SCALES {
            let values = Vec::from_iter(exact.iter().map(|value| rounded(*value, scale)));
            // The leaves come in the order in which a walk meets them.
            let (mut told, mut waiting) = (expr.clone(), leaves.iter().zip(&values).peekable());
            substitute(&mut told, &mut |part| {
                let is_it = |leaf: &Expr| leaf.span == part.span && is_leaf(part);
                waiting.next_if(|next| is_it(next.0)).map(|next| *next.1)
            });
            if self.eval(run, watch.agent, &told, &watch.env)? == truth {
                return Ok(values);
            }
        }
        Ok(exact)
    }

    /// With every digit that it has.
    fn shown(&self, run: &Run, value: Value) -> String {
        match value {
            Value::Point(Point { x, y }) => format!("({x}, {y})"),
            other => self.naming(run).value(other),
        }
    }
}

/// A point has two decimals fewer. What would be lost, or has no decimals to spare, is left alone.
fn rounded(value: Value, scale: f64) -> Value {
    let round = |number: f64, scale: f64| match (1.0..1e15).contains(&(number * scale).abs()) {
        true => (number * scale).round() / scale,
        false => number,
    };
    match value {
        Value::Number(number) => round(number, scale).into(),
        Value::Point(point) => {
            let [x, y] = [point.x, point.y].map(|it| round(it.into(), scale / 100.0) as f32);
            Point { x, y }.into()
        }
        other => other,
    }
}

fn is_leaf(expr: &Expr) -> bool {
    use ExprKind::{Fact, Local, Related, Sense};
    matches!(expr.kind, Local(_) | Fact(_) | Related(..) | Sense(..))
}

fn probe_of<'a>(expr: &Expr, probes: &'a [Probe]) -> Option<&'a Probe> {
    let ExprKind::Local(index) = expr.kind else { return None };
    probes.get(index as usize)
}

/// The names and calls in an expression, but for those inside a quantifier or another call.
fn collect_leaves<'a>(expr: &'a Expr, probes: &'a [Probe], leaves: &mut Vec<&'a Expr>) {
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
    // The variable of a quantifier that was written out is an object by now.
    let inner =
        leaves.iter().filter_map(|leaf| probe_of(leaf, probes)).flat_map(|probe| match probe {
            Probe::Always(inner) | Probe::Ever(inner) | Probe::Summary(_, inner) => vec![inner],
            Probe::Count(_, step) => step.args.iter().flatten().collect(),
            _ => Vec::new(),
        });
    for around in inner.chain([expr]).collect::<Vec<_>>() {
        around.walk(&mut |part| {
            leaves
                .extend(matches!(part.kind, ExprKind::Constant(Value::Object(_))).then_some(part));
        });
    }
}
