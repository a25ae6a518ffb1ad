//! Finding things in the tree: the token at a place, and the variables that it can see.

use rowan::TextRange;
use skulk_diagnostic::Span;

use crate::syntax::{Kind, Node, Parts, Token, span};
use crate::{Reference, Unit};

/// The token that holds the byte at `offset`.
pub fn token_at(unit: &Unit, offset: u32) -> Option<Token> {
    let tree = unit.tree.as_ref().filter(|tree| offset < tree.span().end)?;
    tree.covering_element(TextRange::at(offset.into(), 1.into())).into_token()
}

/// The nearest token before `offset` that is not a space or a comment.
pub fn token_before(unit: &Unit, mut offset: u32) -> Option<Token> {
    loop {
        let token = token_at(unit, offset.checked_sub(1)?)?;
        if !token.kind().is_trivia() {
            return Some(token);
        }
        offset = span(token.text_range()).start;
    }
}

/// The word that a cursor is in, or at either end of.
pub fn word_at(unit: &Unit, offset: u32) -> Option<Token> {
    let is_word = |token: &Token| matches!(token.kind(), Kind::Word | Kind::Keyword);
    let word = |offset| token_at(unit, offset).filter(is_word);
    word(offset).or_else(|| word(offset.checked_sub(1)?))
}

/// What the name at a place is a part of: its call, its declaration, its setting.
pub fn owner(unit: &Unit, name: Span) -> Option<Node> {
    token_at(unit, name.start)?.parent()?.parent()
}

/// The `Param` nodes in scope at a node, the innermost first.
pub fn variables(node: &Node) -> Vec<Node> {
    let mut params = Vec::new();
    for around in node.ancestors() {
        match around.kind() {
            // The variables of a quantifier, or of a `forall` effect.
            Kind::Args => params.extend(around.children().take_while(|n| n.kind() == Kind::Param)),
            Kind::Look => params.extend(around.part(Kind::Param)),
            Kind::Definition | Kind::Operator => {
                params.extend(around.part(Kind::Params).iter().flat_map(Node::children));
            }
            Kind::Action | Kind::Compound | Kind::Step | Kind::Law => {
                for list in around.clauses("for").chain(around.part(Kind::Params)) {
                    params.extend(list.all(Kind::Param));
                }
            }
            _ => {}
        }
    }
    params
}

/// The `Param` that declares the variable which a call or a `Param` names.
pub fn variable(node: &Node) -> Option<Node> {
    if node.kind() == Kind::Param {
        return Some(node.clone());
    }
    let name = node.name()?.0;
    variables(node).into_iter().find(|param| param.name().is_some_and(|other| other.0 == name))
}

pub fn parent_kind(node: &Node) -> Kind {
    node.parent().map_or(Kind::End, |parent| parent.kind())
}

/// The kind of the item at the top of the file that a node is in.
pub fn item_kind(node: &Node) -> Kind {
    node.ancestors().find(|it| parent_kind(it) == Kind::File).map_or(Kind::File, |it| it.kind())
}

pub fn is_inside(node: &Node, kinds: &[Kind]) -> bool {
    node.ancestors().any(|around| kinds.contains(&around.kind()))
}

pub fn reference_at(unit: &Unit, offset: u32) -> Option<Reference> {
    let index = unit.references.partition_point(|reference| reference.span.end < offset);
    unit.references.get(index).copied().filter(|reference| reference.span.touches(offset))
}
