//! The large domain as source text, in each entrant's language.

use self::Language::{Python, Rust, Skulk};
use crate::domain::{Action, Domain, Expr, FLAGS, Method, Param, SPOTS, Step};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Skulk,
    Rust,
    Python,
}

fn join<T>(
    items: impl IntoIterator<Item = T>,
    between: &str,
    text: impl Fn(T) -> String,
) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(between)
}

fn numbered<T>(items: &[T], text: impl Fn(usize, &T) -> String) -> String {
    join(items.iter().enumerate(), "\n", |(index, item)| text(index, item))
}

impl Language {
    pub fn write(self, domain: &Domain) -> String {
        let conditions = numbered(&domain.conditions, |id, body| match (self, self.expr(body)) {
            (Skulk, body) => format!("define condition{id} = {body}"),
            (Rust, body) => format!("#[inline] fn condition{id}(s: &State) -> bool {{ {body} }}"),
            (Python, body) => format!("condition{id} = lambda s: {body}"),
        });
        let formulas = numbered(&domain.formulas, |id, body| match (self, self.expr(body)) {
            (Skulk, body) => format!("define formula{id}(x: number) = {body}"),
            (Rust, body) => {
                format!("#[inline] fn formula{id}(s: &State, x: f64) -> f64 {{ {body} }}")
            }
            (Python, body) => format!("formula{id} = lambda s, x: {body}"),
        });
        let actions = numbered(&domain.actions, |id, action| self.action(id, action));
        let selectors = numbered(&domain.selectors, |id, methods| self.selector(id, methods));
        [self.head(domain), conditions, formulas, actions, selectors, String::new()].join("\n")
    }

    /// The facts, and the root.
    fn head(self, domain: &Domain) -> String {
        let facts = |between, text: &dyn Fn(String, &str, String) -> String| {
            join(&domain.facts, between, |(fact, value)| {
                let ty = match fact {
                    Expr::Bool(_) => ["bool", "bool"],
                    Expr::Number(_) => ["number", "f64"],
                    _ => ["Place", "Place"],
                };
                text(Skulk.expr(fact), ty[usize::from(self == Rust)], self.expr(value))
            })
        };
        let spots = |between| join(0..SPOTS, between, |it| self.expr(&Expr::Spot(it)));
        match self {
            Skulk => format!(
                "type Place = {}\n{}\nagent npc = htn task0",
                spots(" | "),
                facts("\n", &|name, ty, value| format!("fact {name}: {ty} = {value}"))
            ),
            Rust => format!(
                "pub const FLAGS: u32 = {FLAGS};
                #[derive(Clone, Copy, Debug, PartialEq)] pub enum Place {{ {} }} use Place::*;
                #[derive(Clone, Copy, Debug)] pub enum Step {{ {} }}
                #[derive(Clone, Copy)] struct State {{ {} }}
                pub fn plan(bits: u32, steps: &mut Vec<Step>) -> bool {{
                    let mut s = State {{ {} }}; {} task0(&mut s, steps); true
                }}",
                spots(", "),
                numbered(&domain.actions, |id, action| format!(
                    "Act{id}{},",
                    ["", "(f64)", "(Place)"][action.param as usize]
                )),
                facts(", ", &|name, ty, _| format!("{name}: {ty}")),
                facts(", ", &|name, _, value| format!("{name}: {value}")),
                join(0..FLAGS, " ", |bit| format!("s.bool{bit} = bits >> {bit} & 1 == 1;")),
            ),
            Python => format!(
                "FLAGS = [{}]\nFACTS = dict({})",
                join(0..FLAGS, ", ", |bit| format!("'bool{bit}'")),
                facts(", ", &|name, _, value| format!("{name}={value}"))
            ),
        }
    }

    fn action(self, id: usize, Action { param, when, effects }: &Action) -> String {
        let effects =
            join(effects, if self == Skulk { ", " } else { "; " }, |(fact, change, value)| {
                format!("{} {change} {}", self.expr(fact), self.expr(value))
            });
        let (is_sure, param) = (when.is_none(), *param as usize);
        let when = self.expr(when.as_ref().unwrap_or(&Expr::Truth(true)));
        match self {
            Skulk => {
                let when = if is_sure { String::new() } else { format!("when {when}  ") };
                let param = ["", "(x: number)", "(x: Place)"][param];
                format!("action act{id}{param} {{ {when}set {effects} }}")
            }
            Rust => format!(
                "#[inline] fn act{id}({}s: &mut State, steps: &mut Vec<Step>) -> bool {{
                    {when} && {{ {effects}; steps.push(Step::Act{id}{}); true }}
                }}",
                ["", "x: f64, ", "x: Place, "][param],
                if param == Param::None as usize { "" } else { "(x)" }
            ),
            Python => format!(
                "def act{id}(s{}):\n    if {when}:\n        {effects}\n        return s\ngtpyhop.declare_actions(act{id})",
                if param == Param::None as usize { "" } else { ", x" }
            ),
        }
    }

    fn selector(self, id: usize, methods: &[Method]) -> String {
        let methods = join(methods, "\n  ", |method| self.method(method));
        match self {
            Skulk => format!("selector task{id} {{\n  {methods}\n}}"),
            Rust => {
                format!("fn task{id}(s: &mut State, steps: &mut Vec<Step>) {{\n  {methods}\n}}")
            }
            Python => format!("gtpyhop.declare_task_methods('task{id}',\n  {methods}\n)"),
        }
    }

    fn method(self, Method { when, risky, sure }: &Method) -> String {
        let steps = |steps: &mut dyn Iterator<Item = &Step>, between| {
            join(steps, between, |it| self.step(it))
        };
        let is_guarded = when.is_some();
        let when = self.expr(when.as_ref().unwrap_or(&Expr::Truth(true)));
        match self {
            Skulk => {
                let when = if is_guarded { format!("when {when} ") } else { String::new() };
                format!("sequence {when}{{ {} }}", steps(&mut risky.iter().chain(sure), "  "))
            }
            Rust => {
                let (tried, sure) =
                    (steps(&mut risky.iter(), " && "), steps(&mut sure.iter(), "; "));
                // The state is copied only if a step may fail after another has changed it.
                let tried = match risky.len() {
                    0 => "true".into(),
                    1 => tried,
                    _ => format!(
                        "{{ let kept = *s; attempt(steps, |steps| {tried}) || {{ *s = kept; false }} }}"
                    ),
                };
                format!("if {when} && {tried} {{ {sure}; return; }}")
            }
            Python => {
                format!("lambda s: {when} and [{}],", steps(&mut risky.iter().chain(sure), ", "))
            }
        }
    }

    fn step(self, step: &Step) -> String {
        let (name, argument) = match step {
            Step::Action(id, argument) => (format!("act{id}"), argument.as_ref()),
            Step::Task(id) => (format!("task{id}"), None),
        };
        match (self, argument.map(|it| self.expr(it))) {
            (Skulk, None) => name,
            (Skulk, Some(argument)) => format!("{name}({argument})"),
            (Rust, None) => format!("{name}(s, steps)"),
            (Rust, Some(argument)) => format!("{name}({argument}, s, steps)"),
            (Python, None) => format!("('{name}',)"),
            (Python, Some(argument)) => format!("('{name}', {argument})"),
        }
    }

    fn expr(self, expr: &Expr) -> String {
        let state = if self == Skulk { "" } else { "s." };
        match (expr, self) {
            (Expr::Truth(truth), Python) => if *truth { "True" } else { "False" }.into(),
            (Expr::Truth(truth), _) => truth.to_string(),
            (Expr::Amount(amount), Rust) => format!("{amount}.0"),
            (Expr::Amount(amount), _) => amount.to_string(),
            (Expr::Spot(id), Skulk) => format!("spot{id}"),
            (Expr::Spot(id), Rust) => format!("Spot{id}"),
            (Expr::Spot(id), Python) => format!("'spot{id}'"),
            (Expr::Bool(id), _) => format!("{state}bool{id}"),
            (Expr::Number(id), _) => format!("{state}number{id}"),
            (Expr::Place(id), _) => format!("{state}place{id}"),
            (Expr::Param, _) => "x".into(),
            (Expr::Not(inner), Rust) => format!("!{}", self.expr(inner)),
            (Expr::Not(inner), _) => format!("(not {})", self.expr(inner)),
            (Expr::Infix(left, operator, right), _) => {
                let operator = match (*operator, self) {
                    ("and", Rust) => "&&",
                    ("or", Rust) => "||",
                    _ => operator,
                };
                format!("({} {operator} {})", self.expr(left), self.expr(right))
            }
            (Expr::Min(a, b), Rust) => format!("f64::min({}, {})", self.expr(a), self.expr(b)),
            (Expr::Min(a, b), _) => format!("min({}, {})", self.expr(a), self.expr(b)),
            (Expr::Condition(id), Skulk) => format!("condition{id}"),
            (Expr::Condition(id), _) => format!("condition{id}(s)"),
            (Expr::Formula(id, x), Skulk) => format!("formula{id}({})", self.expr(x)),
            (Expr::Formula(id, x), _) => format!("formula{id}(s, {})", self.expr(x)),
        }
    }
}
