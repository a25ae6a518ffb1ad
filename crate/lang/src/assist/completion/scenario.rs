//! Completion in the items that describe a world.

use skulk_model::{ObjectId, Type, TypeId};

use super::offers::{LIKELY, Offers, USUAL};
use crate::Symbol;
use crate::assist::Entry;
use crate::syntax::{Kind, Node, Parts};
use crate::unit::{Definition, Namespace};

impl Offers<'_> {
    /// What a tile of the legend can stand for, with what has no tile yet first.
    pub fn placeable(&mut self) {
        let domain = &self.unit.domain;
        self.names(Namespace::Types, &|symbol| match symbol {
            Symbol::Type(Type::Object(kind)) if domain[kind].of_level => Some(LIKELY),
            _ => None,
        });
        self.named_things();
        let legend = &domain.scenario.legend;
        let placed = std::collections::BTreeSet::from_iter(legend.iter().map(|it| &it.name));
        for offer in &mut self.found {
            offer.rank = if placed.contains(&offer.label) { USUAL } else { LIKELY };
        }
    }

    /// What can have a `look`, or be `solid`.
    pub fn subjects(&mut self) {
        let world = self.unit.domain.vocabulary;
        self.names(Namespace::Types, &|symbol| {
            matches!(symbol, Symbol::Type(Type::Object(_))).then_some(USUAL)
        });
        self.named_things();
        world.roles.iter().for_each(|role| self.add(role.name, Entry::of_role(role)));
        if world.roles.is_empty() {
            for agent in self.unit.agents.iter().filter(|agent| agent.me.is_none()) {
                self.add(&agent.name, Entry::new("label", format!("agent {}", agent.name), ""));
            }
        }
    }

    /// The objects that types list, and the agents on a map. A fact may hide an agent's name elsewhere.
    fn named_things(&mut self) {
        let unit = self.unit;
        for (kind, ty) in (0..).map(TypeId).zip(&unit.domain.types).filter(|it| !it.1.of_level) {
            for (index, name) in (0..).zip(&ty.objects) {
                let symbol = Symbol::Object(ObjectId::new(kind, index));
                let known = unit.names[Namespace::Values as usize].get(name);
                let span = known.filter(|it| it.symbol == symbol).and_then(|it| it.span);
                if let Some(entry) =
                    Entry::of_name(self.source, unit, name, Definition { symbol, span })
                {
                    self.add(name, entry);
                }
            }
        }
    }

    /// What a law or an operator's body can change.
    pub fn declared_state(&mut self) {
        self.names(Namespace::Values, &|symbol| {
            matches!(symbol, Symbol::Fact(_) | Symbol::Relation(_)).then_some(USUAL)
        });
    }

    /// Offers the words that must come next, if there are any. `before` are the nodes that the
    /// previous token is in.
    pub fn in_unfinished_heading(&mut self, before: &[Node]) -> bool {
        let lacks_when =
            |node: &Node, word| node.keyword(word).is_some() && node.keyword("when").is_none();
        match before {
            [clause, ..] if lacks_when(clause, "fails") => {
                self.words_in(Kind::Operator, &["when"], USUAL)
            }
            [_, item, ..] if lacks_when(item, "outcome") => {
                self.words_in(Kind::Measure, &["when"], USUAL)
            }
            [time, law, ..]
                if law.kind() == Kind::Law
                    && time.tokens().last().is_some_and(|it| it.kind() == Kind::Number) =>
            {
                self.words(&["seconds", "ticks", "minutes"], USUAL);
            }
            _ => return false,
        }
        true
    }

    /// The words with which a law's heading can go on at a place.
    pub fn guard_of_law(&mut self, law: &Node, at: u32, rank: i32) {
        const WORDS: [&str; 2] = ["for", "when"];
        let has = |word: &&str| law.clauses(word).any(|clause| clause.span().start < at);
        let next = WORDS.iter().rposition(has).map_or(0, |last| last + 1);
        self.words_in(Kind::Law, &WORDS[next..], rank);
    }
}
