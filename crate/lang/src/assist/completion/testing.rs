//! Completion and hover inside a test.

use super::Completion;
use super::offers::{LIKELY, Offers, RARE, USUAL};
use crate::Symbol;
use crate::assist::Entry;
use crate::semantics::observations::{is_in_expect, names_a_task, parameter};
use crate::semantics::scope::{parent_kind, token_before};
use crate::semantics::typing::wanted;
use crate::syntax::{Kind, Node, Parts, Token, span};
use crate::testing::observations;
use crate::unit::Namespace;
use crate::words::LINE_WORDS;

impl Offers<'_> {
    /// Offers what may go at a call in a test. `false` if the usual rules apply there.
    pub fn in_test(&mut self, call: &Node) -> bool {
        let unit = self.unit;
        if parent_kind(call) == Kind::Plan {
            self.names(Namespace::Tasks, &|_| Some(USUAL));
        } else if names_a_task(unit, call) {
            let is_action = |symbol| matches!(symbol, Symbol::Task(skulk_model::Task::Action(_)));
            self.names(Namespace::Tasks, &|symbol| is_action(symbol).then_some(LIKELY));
        } else if is_in_expect(call) {
            self.values(call, wanted(unit, call));
            for (name, _, observation) in observations(&unit.domain) {
                let is_new = self.found.iter().all(|found| found.label != name);
                let entry = Entry::of_measure(self.source, unit, name);
                self.found.extend(
                    entry.or_else(|| Entry::of_observation(unit, name)).filter(|_| is_new).map(
                        |entry| {
                            let params =
                                parameter(observation).map(|parameter| vec![parameter.into()]);
                            Completion {
                                label: name.into(),
                                detail: String::new(),
                                params,
                                rank: LIKELY,
                                entry,
                            }
                        },
                    ),
                );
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
