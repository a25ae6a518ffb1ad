//! The structure of a person's items, apart from their own names, numbers, comments and layout.

use std::collections::{BTreeMap, BTreeSet};

use skulk_model::StableHasher;

use crate::mentions::{Name, is_call_of_task, owner_of_name};
use crate::normalize;
use crate::parser::parse_file;
use crate::syntax::{Kind, Node, Parts, Token};

/// A part with fewer tokens says nothing of who wrote it.
const LEAST_TOKENS: u32 = 3;

/// A hash for each part of some items, and for each two neighbours. Equal parts have equal hashes
/// wherever they stand, and a part that comes again has another. `is_given` tells the names that
/// the writer did not choose.
pub fn features(items: &str, is_given: &dyn Fn(&Name) -> bool) -> BTreeSet<u64> {
    let mut reader = Reader { is_given, variables: BTreeSet::new(), counts: BTreeMap::new() };
    for item in parse_file(items, &mut Vec::new()).children() {
        let params = item.descendants().filter(|node| node.kind() == Kind::Param);
        reader.variables = params.filter_map(|param| Some(param.name()?.0)).collect();
        reader.read(&item);
    }
    let repeats = |(hash, count): (u64, u32)| (0..count).map(move |n| StableHasher::of(&(hash, n)));
    reader.counts.into_iter().flat_map(repeats).collect()
}

struct Reader<'a> {
    is_given: &'a dyn Fn(&Name) -> bool,
    variables: BTreeSet<String>,
    counts: BTreeMap<u64, u32>,
}

#[derive(Clone, Copy)]
struct Part {
    hash: u64,
    tokens: u32,
}

impl Reader<'_> {
    fn read(&mut self, node: &Node) -> Part {
        if node.kind() == Kind::Chain {
            return self.chain(node);
        }
        let mut parts = Vec::new();
        for element in node.children_with_tokens() {
            let part = match element {
                rowan::NodeOrToken::Node(child) => Some(self.read(&child)),
                rowan::NodeOrToken::Token(token) => self.word(&token),
            };
            parts.extend(part.filter(|part| part.tokens > 0));
        }
        if parts.len() > 2 {
            parts.windows(2).for_each(|pair| _ = self.join(pair));
        }
        match parts[..] {
            [only] => only,
            _ => self.join(&parts),
        }
    }

    /// Swapping its sides, or adding a `true and`, changes nothing.
    fn chain(&mut self, node: &Node) -> Part {
        let sign = node.tokens().find(|token| !token.kind().is_trivia());
        let sign = sign.map(|token| token.text().replace('>', "<")).unwrap_or_default();
        let is_filler = |it: &Node| matches!(&*sign, "and" | "or") && it.kind() == Kind::Literal;
        let mut parts =
            Vec::from_iter(node.children().filter(|it| !is_filler(it)).map(|it| self.read(&it)));
        if let [only] = parts[..] {
            return only;
        }
        parts.sort_by_key(|part| part.hash);
        parts.push(Part { hash: StableHasher::of(&sign), tokens: 1 });
        self.join(&parts)
    }

    fn join(&mut self, parts: &[Part]) -> Part {
        let hash = parts.iter().fold(0, |hash, part| StableHasher::of(&(hash, part.hash)));
        let tokens = parts.iter().map(|part| part.tokens).sum();
        if tokens >= LEAST_TOKENS {
            *self.counts.entry(hash).or_default() += 1;
        }
        Part { hash, tokens }
    }

    fn word(&self, token: &Token) -> Option<Part> {
        use Kind::*;
        let name = normalize(token.text());
        let text = match token.kind() {
            kind if kind.is_trivia() => return None,
            Comma | Semicolon | OpenParen | CloseParen | OpenBrace | CloseBrace | Colon => {
                return None;
            }
            Keyword if name == "editable" => return None,
            Number | Text => "a literal",
            Word => match owner_of_name(token) {
                // A label is optional, and an item's own name says nothing of its structure.
                Some(it) if matches!(it.kind(), Compound | Step | Action | Fact | Definition) => {
                    return None;
                }
                Some(it) if is_call_of_task(&it) => match (self.is_given)(&(true, name.clone())) {
                    true => &name,
                    false => "a task",
                },
                _ if self.variables.contains(&name) => "a variable",
                _ if (self.is_given)(&(false, name.clone())) => &name,
                _ => "a value",
            },
            _ => &name,
        };
        Some(Part { hash: StableHasher::of(&text), tokens: 1 })
    }
}
