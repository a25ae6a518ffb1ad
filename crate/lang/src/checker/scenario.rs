//! Looks, solids, laws, outcomes and metrics.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{
    Audience, Expr, ExprKind, Law, Look, Measure, ObjectId, Occasion, Scenario, Solid, Subject,
    Type, Value, Variable,
};

use super::Checker;
use super::actions::wording;
use super::audience::Footing;
use crate::Symbol;
use crate::lookalikes::{did_you_mean, likeliest};
use crate::outline::is_of_level;
use crate::syntax::{Kind, Node, Parts};
use crate::testing::{Observation, observations_of_world};
use crate::unit::Namespace;

/// Of laws, outcomes and metrics together. Each costs every tick or every second something.
const MOST_ITEMS: usize = 1_000;

/// Whether an item describes a world, and so only stands in for a game.
pub(super) fn is_of_scenario(item: &Node) -> bool {
    match item.kind() {
        Kind::Legend | Kind::Look | Kind::Law | Kind::Measure => true,
        Kind::TypeDecl => is_of_level(item),
        Kind::Operator => item.part(Kind::Block).is_some(),
        _ => false,
    }
}

impl Checker<'_> {
    pub(super) fn scenario(&mut self, file: &Node) {
        self.looks(file, "solid");
        self.looks(file, "look");
        let mut names = BTreeMap::new();
        for (count, node) in
            file.children().filter(|it| matches!(it.kind(), Kind::Law | Kind::Measure)).enumerate()
        {
            if count == MOST_ITEMS {
                let message = "the limit for one file is 1,000 laws, outcomes and metrics";
                self.report(
                    Diagnostic::error(first_word(&node), message)
                        .help("one law can go through a type with `for`"),
                );
                break;
            }
            (self.footing, self.variables) = (Footing::default(), Vec::new());
            if node.kind() == Kind::Law {
                self.law(&node)
            } else {
                self.measure(&node, &mut names)
            };
        }
        self.variables.clear();
        self.warn_of_unplaced(file);
    }

    fn scenario_mut(&mut self) -> &mut Scenario {
        Arc::make_mut(&mut self.unit.domain.scenario)
    }

    /// The agents that the item which has just been checked is about.
    fn audience(&mut self, node: &Node) -> Audience {
        let Footing { mut audience, second_me, minds_solids } = std::mem::take(&mut self.footing);
        audience.is_personal |= minds_solids && self.unit.domain.scenario.has_personal_solids();
        if let (Some(first), Some(second)) = (audience.me, second_me) {
            let [first, second] = [first, second].map(|kind| self.a_value_of(Type::Object(kind)));
            let problem = Diagnostic::error(
                first_word(node),
                format!("this uses `me` as {first} and as {second}, and no agent is both"),
            );
            self.report(problem.help("write one for each type"));
        }
        let roles = self.unit.domain.vocabulary.roles.len() as u32;
        if roles > 0 && audience.barred_roles.trailing_ones() >= roles {
            let problem =
                Diagnostic::error(first_word(node), "no agent has all the senses that this reads");
            self.report(
                problem.help("write one for each role, and join them through a `shared fact`"),
            );
        }
        audience
    }

    /// The `look`s, or the `solid`s.
    fn looks(&mut self, file: &Node, word: &str) {
        let (mut looks, mut places, world) =
            (Vec::new(), BTreeMap::new(), self.unit.domain.vocabulary);
        let is_solid = word == "solid";
        let agents = file.all(Kind::Agent).filter_map(|line| Some(line.name()?.0)).collect();
        for node in file.all(Kind::Look).filter(|node| node.keyword(word).is_some()) {
            if (is_solid && !world.is_map()) || (!world.roles.is_empty() && !world.takes_a_level())
            {
                self.report(match world.roles {
                    [] => Diagnostic::error(first_word(&node), "`solid` needs a map")
                        .help("draw one between two `\"\"\"`, after the word `level`"),
                    _ => Diagnostic::error(
                        first_word(&node),
                        format!("the {} world has no `{word}`", world.name),
                    )
                    .help("it is for a world of your own, which has no `world` line"),
                });
                continue;
            }
            self.footing = Footing::default();
            self.variables = self.variables_of(&node, Some("this is for things"));
            let subject = self.subject(&node, &agents);
            let text = self.clause_expr(&node, if is_solid { Type::Bool } else { Type::Text });
            if is_solid && self.footing.minds_solids {
                let problem = Diagnostic::error(
                    text.span,
                    "`reachable`, `route` and `sees` depend on what is solid, so `solid` cannot use them",
                );
                self.report(
                    problem.help("use `distance`, or keep the answer in a fact with a law"),
                );
                continue;
            }
            let (audience, Some((subject, at))) = (self.audience(&node), subject) else { continue };
            match places.insert(subject.clone(), at) {
                Some(first) => self.declared_twice(&format!("this `{word}`"), first, at),
                None => looks.push(Look { subject, text, audience }),
            }
        }
        if !is_solid {
            return self.scenario_mut().looks = looks;
        }
        for Look { subject, text: condition, audience } in looks {
            let things = match subject {
                Subject::Object(object) => vec![object],
                Subject::Each(kind) => {
                    let all = (0..self.unit.domain[kind].objects.len() as u32)
                        .map(|index| ObjectId::new(kind, index));
                    all.filter(|object| !places.contains_key(&Subject::Object(*object))).collect()
                }
                Subject::Named(_) => continue,
            };
            match condition.kind {
                ExprKind::Constant(Value::Bool(true)) => {
                    self.scenario_mut().always_solid.extend(things)
                }
                ExprKind::Constant(_) => {}
                _ => self.scenario_mut().solids.push(Solid { things, condition, audience }),
            }
        }
    }

    fn subject(&mut self, node: &Node, agents: &BTreeSet<String>) -> Option<(Subject, Span)> {
        if let Some(param) = node.part(Kind::Param) {
            let Some(&Variable { ty: Type::Object(kind), .. }) = self.variables.first() else {
                return None;
            };
            return Some((Subject::Each(kind), param.span()));
        }
        let ((name, at), world) = (node.name()?, self.unit.domain.vocabulary);

        let (subject, symbol) = if let Some(object) = self.object_named(&name) {
            (Subject::Object(object), Symbol::Object(object))
        } else if let Some(symbol @ Symbol::Type(Type::Object(kind))) =
            self.find(Namespace::Types, &name)
        {
            (Subject::Each(kind), symbol)
        } else if world.roles.iter().any(|role| role.name == name) || agents.contains(&name) {
            (Subject::Named(name), Symbol::Label)
        } else if world.level_type(&name).is_some() {
            (Subject::Named(name), Symbol::Thing)
        } else if self.level_object(&name, at).is_some() {
            return None;
        } else {
            let problem =
                Diagnostic::error(at, format!("`{name}` is not an agent, an object or a type"));
            let own =
                self.unit.domain.types.iter().flat_map(|it| it.objects.iter().chain([&it.name]));
            let known =
                own.chain(agents).map(String::as_str).take_while(|_| !self.has_too_many_errors());
            self.report(match likeliest(&name, known) {
_ if matches!(&*name, "wall" | "floor") => problem.help("walls and floor have no look: for your own, make a type with a tile, a `look` and `solid`"),
Some(meant) => did_you_mean(problem, &name, meant),
None => problem.help("name the thing here, and read facts after the `=`"),
});
            return None;
        };
        self.refer(at, symbol);
        Some((subject, at))
    }

    fn law(&mut self, node: &Node) {
        for clause in ["while", "by", "score"].into_iter().flat_map(|word| node.clauses(word)) {
            self.report(Diagnostic::error(
                first_word(&clause),
                "a law takes only `for` and `when`",
            ));
        }
        let binds = node.clauses("for").next();
        self.variables = binds
            .iter()
            .flat_map(|it| self.variables_of(it, Some("`for` goes through objects")))
            .collect();
        let kind_of =
            |it: &Variable| if let Type::Object(kind) = it.ty { Some(kind) } else { None };
        let over = self.variables.iter().filter_map(kind_of).collect();
        let occasion = match self.conditions(node, "whenever") {
            Some(condition) => Some(Occasion::Whenever(condition)),
            None => self.ticks(node).map(Occasion::Every),
        };
        if let (Some(Occasion::Every(0)), Some(time)) = (&occasion, node.part(Kind::Time)) {
            let problem = Diagnostic::error(
                time.span(),
                "this is less than a tick, which is 1/30 of a second",
            );
            self.report(problem.help("write `every 1 tick` for as often as can be"));
        }
        let when = self.conditions(node, "when");
        let effects =
            node.part(Kind::Block).map(|block| self.effects_of_world(&block)).unwrap_or_default();
        let (audience, wording) =
            (self.audience(node), wording(node.clauses("whenever").chain(binds)));
        let law = occasion.map(|occasion| Law {
            occasion,
            over,
            when,
            effects,
            audience,
            wording,
            span: node.span(),
        });
        self.scenario_mut().laws.extend(law);
    }

    fn measure(&mut self, node: &Node, names: &mut BTreeMap<String, Span>) {
        let (Some((name, at)), Some(written)) = (node.name(), node.exprs().next()) else { return };
        self.refer(at, Symbol::Observation);
        let mut given = observations_of_world(self.unit.domain.vocabulary);
        if skulk_model::LIMIT_OUTCOMES.contains(&name.as_str())
            || given.any(|it| {
                it.0 == name && matches!(it.2, Observation::Outcome | Observation::Metric)
            })
        {
            let problem = Diagnostic::error(at, format!("a run already reports `{name}`"));
            self.report(problem.help("choose another name"));
        } else if let Some(first) = names.insert(name.clone(), at) {
            self.declared_twice(&format!("`{name}`"), first, at);
        }
        let is_outcome = node.keyword("outcome").is_some();
        let (value, ty): (Expr, _) =
            self.typed(&written, if is_outcome { Type::Bool } else { Type::Unknown });
        if !matches!(ty, Type::Bool | Type::Number | Type::Unknown) {
            let message = format!(
                "{} is {}, but a metric is a number or a condition",
                self.quote(value.span),
                self.a_value_of(ty)
            );
            self.report(Diagnostic::error(value.span, message));
        }
        let measure = Measure {
            name,
            value,
            yes_or_no: ty == Type::Bool,
            audience: self.audience(node),
            span: node.span(),
        };
        let scenario = self.scenario_mut();
        if is_outcome { &mut scenario.outcomes } else { &mut scenario.metrics }.push(measure);
    }
}

fn first_word(node: &Node) -> Span {
    node.first_token().map_or(node.span(), |token| crate::syntax::span(token.text_range()))
}
