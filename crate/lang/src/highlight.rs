use skulk_diagnostic::Span;
use skulk_model::Task;

use crate::syntax::{Kind, span};
use crate::{Symbol, Unit};

/// The classes of [`highlight`].
pub const HIGHLIGHTS: &[&str] = &[
    "comment", "keyword", "number", "text", "type", "task", "action", "fact", "sense", "operator",
    "object", "variable", "label", "level",
];

/// The spans of a source that deserve a colour, in order, each with its class.
pub fn highlight(unit: &Unit) -> Vec<(Span, &'static str)> {
    let elements = unit.tree.iter().flat_map(|tree| tree.descendants_with_tokens());
    let classify = |token: crate::syntax::Token| {
        let span = span(token.text_range());
        let class = match token.kind() {
            Kind::Comment => "comment",
            Kind::Keyword => "keyword",
            Kind::Number => "number",
            Kind::Text => "text",
            Kind::TextBlock if token.parent()?.kind() == Kind::Statement => "text",
            Kind::TextBlock => "level",
            Kind::Word => {
                let found = unit.references.binary_search_by_key(&span, |reference| reference.span);
                class_of(unit, unit.references[found.ok()?].symbol)
            }
            _ => return None,
        };
        Some((span, class))
    };
    elements.filter_map(|element| element.into_token()).filter_map(classify).collect()
}

pub(crate) fn class_of(unit: &Unit, symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Type(_) => "type",
        Symbol::Object(_) | Symbol::Thing => "object",
        Symbol::Fact(fact) if unit.domain[fact].sense => "sense",
        Symbol::Relation(relation) if unit.domain[relation].sense => "sense",
        Symbol::Definition(id) if unit.domain[id].sense => "sense",
        Symbol::Fact(_) | Symbol::Relation(_) | Symbol::Definition(_) => "fact",
        Symbol::Sense(_) | Symbol::Setting | Symbol::Observation | Symbol::Ray => "sense",
        Symbol::Builtin(_) | Symbol::Form(_) | Symbol::Exists | Symbol::Forall => "keyword",
        Symbol::Operator(_) => "operator",
        Symbol::Task(Task::Action(_)) => "action",
        Symbol::Task(Task::Compound(_)) | Symbol::State(_) => "task",
        Symbol::Variable => "variable",
        Symbol::Label => "label",
    }
}
