//! Completion and hover inside a test.

use skulk_model::Type;

use super::offers::{LIKELY, Offers, RARE, USUAL};
use super::scope::{parent_kind, token_before};
use super::{Completion, Entry};
use crate::syntax::{Kind, Node, Parts, Token, span};
use crate::testing::{Known, Observation, observations, thing_type};
use crate::unit::Namespace;
use crate::words::LINE_WORDS;
use crate::{Symbol, Unit};

/// Whether a call names a task or a step, as in `plan travel == [walk]` and `done(walk)`.
pub fn names_a_task(unit: &Unit, call: &Node) -> bool {
    let counts = || {
        let name = call.parent().filter(|args| args.kind() == Kind::Args)?.parent()?.name()?.0;
        Some(matches!(observation(unit, &name)?.2, Observation::Count(_)))
    };
    matches!(parent_kind(call), Kind::Plan | Kind::Patterns)
        || (is_in_expect(call) && counts() == Some(true))
}

/// What `always`, `mean` and their like take.
pub fn observed_type(unit: &Unit, call: &Node) -> Option<Type> {
    match parameter(observation(unit, &call.name()?.0).filter(|_| is_in_expect(call))?.2)? {
        "condition" => Some(Type::Bool),
        "number" => Some(Type::Number),
        _ => None,
    }
}

fn is_in_expect(node: &Node) -> bool {
    node.ancestors().any(|around| around.kind() == Kind::Expect)
}

fn observation(unit: &Unit, name: &str) -> Option<Known> {
    let own = unit.names[Namespace::Values as usize].get(name).and_then(|found| found.span);
    observations(unit.domain.vocabulary).find(|known| known.0 == name && own.is_none())
}

fn parameter(observation: Observation) -> Option<&'static str> {
    use crate::testing::Summary::Rate;
    match observation {
        Observation::Outcome(_) | Observation::Metric(_) => None,
        Observation::Count(_) => Some("action"),
        Observation::Always | Observation::Ever | Observation::Summary(Rate) => Some("condition"),
        Observation::Summary(_) => Some("number"),
    }
}

impl Entry {
    pub(super) fn of_observation(unit: &Unit, name: &str) -> Option<Self> {
        let (name, doc, observation) = observation(unit, name)?;
        let brackets = parameter(observation).map(|parameter| format!("({parameter})"));
        Some(Self::new("sense", format!("{name}{}", brackets.unwrap_or_default()), doc))
    }

    pub(super) fn of_thing(unit: &Unit, name: &str) -> Option<Self> {
        let ty = unit.domain.type_name(Type::Object(thing_type(unit.domain.vocabulary, name)?));
        Some(Self::new("object", format!("{name}: {ty}"), "One of the level's objects."))
    }
}

impl Offers<'_> {
    /// Offers what may stand at a call in a test. `false` if that is as anywhere else.
    pub fn in_test(&mut self, call: &Node) -> bool {
        let unit = self.unit;
        if parent_kind(call) == Kind::Plan {
            self.names(Namespace::Tasks, &|_| Some(USUAL));
        } else if names_a_task(unit, call) {
            let is_action = |symbol| matches!(symbol, Symbol::Task(skulk_model::Task::Action(_)));
            self.names(Namespace::Tasks, &|symbol| is_action(symbol).then_some(LIKELY));
        } else if is_in_expect(call) {
            self.values(call, super::typing::wanted(unit, call));
            for (name, _, observation) in observations(unit.domain.vocabulary) {
                let is_new = self.found.iter().all(|found| found.label != name);
                self.found.extend(Entry::of_observation(unit, name).filter(|_| is_new).map(
                    |entry| {
                        let params = parameter(observation).map(|parameter| vec![parameter.into()]);
                        Completion {
                            label: name.into(),
                            detail: String::new(),
                            params,
                            rank: LIKELY,
                            entry,
                        }
                    },
                ));
            }
        } else {
            return false;
        }
        true
    }

    pub fn agents(&mut self) {
        for agent in &self.unit.agents {
            self.add(&agent.name, Entry::new("label", format!("agent {}", agent.name), ""));
        }
    }

    /// Between the lines of a test, or after what may be the whole of one.
    pub fn after_a_line(&mut self, token: &Token, on_its_line: bool) {
        let previous = token_before(self.unit, span(token.text_range()).start);
        let Some(previous) = previous.filter(|_| on_its_line) else {
            return self.words(LINE_WORDS, USUAL);
        };
        let line = previous.parent_ancestors().find(|node| parent_kind(node) == Kind::Block);
        let has = |kind| line.as_ref().is_some_and(|line| line.part(kind).is_some());
        let words: &[&str] = match line.as_ref().map(Node::kind) {
            _ if previous.kind() == Kind::Number && parent_kind_of(&previous) == Kind::Time => {
                return self.words(&["seconds", "ticks", "minutes"], USUAL);
            }
            _ if has(Kind::Time) => &[],
            Some(Kind::Run) if has(Kind::Seeds) => &["for"],
            Some(Kind::Run) => &["seed", "seeds", "for"],
            Some(Kind::Plan) if matches!(previous.kind(), Kind::Equal | Kind::Unequal) => &["none"],
            Some(Kind::Given | Kind::Expect) if has(Kind::Who) => &["after"],
            Some(Kind::Given) => &["for", "after"],
            Some(Kind::Expect) => &["and", "or", "for", "after"],
            _ => &[],
        };
        self.words(words, LIKELY);
        self.words(LINE_WORDS, RARE);
    }
}

fn parent_kind_of(token: &Token) -> Kind {
    token.parent().map_or(Kind::End, |parent| parent.kind())
}
