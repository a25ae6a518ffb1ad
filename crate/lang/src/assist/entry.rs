//! The documentation of a name: from the world's vocabulary, or from the author's comments.

use skulk_diagnostic::Span;
use skulk_model::{ObjectId, RoleId, RoleSpec, SettingSpec, Type, Value, Vocabulary};

use super::{glossary, layout};
use crate::highlight::class_of;
use crate::layout::writable;
use crate::semantics::observations::{measure_named, observation, parameter};
use crate::semantics::scope::owner;
use crate::semantics::typing::{operator_spec, signature};
use crate::syntax::{Kind, Node, Parts, span};
use crate::unit::Definition;
use crate::{Symbol, Unit};

/// In characters. A relation may list thousands of tuples.
const LONGEST_SIGNATURE: usize = 120;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// One of [`crate::HIGHLIGHTS`].
    pub class: &'static str,
    pub signature: String,
    /// Plain text, with code between backticks.
    pub doc: String,
}

impl Entry {
    pub(super) fn new(class: &'static str, signature: String, doc: &str) -> Self {
        Self { class, signature, doc: doc.into() }
    }

    pub(super) fn of_name(
        source: &str,
        unit: &Unit,
        name: &str,
        Definition { symbol, span }: Definition,
    ) -> Option<Self> {
        let (class, world) = (class_of(unit, symbol), unit.domain.vocabulary);
        let span = match symbol {
            Symbol::Object(object) if unit.domain[object.kind].of_level => {
                return Some(Self::of_level_object(unit, name, object));
            }
            Symbol::Object(object) => span.or(unit.line_of_plain_agent(object)),
            _ => span,
        };
        if let Some(span) = span {
            let node = owner(unit, span)?;
            let mut entry = Self::declared(source, unit, class, &node);
            // A `define` need not state its type.
            if let Symbol::Definition(id) = symbol
                && unit.domain[id].ty != Type::Unknown
                && node.part(Kind::TypeName).is_none()
                && let Some((head, body)) = entry.signature.split_once('=')
            {
                let ty = unit.domain.type_name(writable(&unit.domain, unit.domain[id].ty));
                entry.signature = format!("{}: {ty} ={body}", head.trim_end());
            }
            return Some(entry);
        }
        let (word, doc, roles) = match symbol {
            Symbol::Sense(id) => ("sense", unit.domain[id].doc, unit.domain[id].roles),
            Symbol::Operator(operator) => {
                operator_spec(unit, operator).map(|spec| ("operator", spec.doc, spec.roles))?
            }
            Symbol::Type(Type::Object(id)) => {
                let spec = &world.types[id.0 as usize];
                let mut entry = Self::new(class, format!("type {name}"), spec.doc);
                if let Some(parent) = spec.parent {
                    entry.doc += &format!(" A kind of `{}`.", unit.domain[parent].name);
                }
                return Some(entry);
            }
            _ => return Self::of_word(name).map(|entry| Self { class, ..entry }),
        };
        let signature = format!("{word} {name}{}", outline(unit, symbol));
        Some(Self { class, signature, doc: format!("{doc}{}", only_for(world, roles)) })
    }

    /// A declaration up to its block, and the comment above it or else at the end of that line.
    pub(super) fn declared(source: &str, unit: &Unit, class: &'static str, node: &Node) -> Self {
        let (mut signature, mut end) = (String::new(), node.span().start);
        for token in node.descendants_with_tokens().filter_map(|element| element.into_token()) {
            let place = span(token.text_range());
            if token.kind() == Kind::OpenBrace {
                end = place.end;
                break;
            } else if signature.chars().count() > LONGEST_SIGNATURE {
                signature.push('…');
                break;
            } else if !token.kind().is_trivia() {
                signature += if place.start > end { " " } else { "" };
                signature += token.text();
                end = place.end;
            }
        }
        let start = node.span().start;
        let mut comment = Span { start: layout::comments_above(source, unit, start), end: start };
        if comment.start == start && node.kind() != Kind::Param {
            let rest = |start| Some(Span { start, end: layout::line_end(source, start)? });
            comment = rest(end).or(rest(node.span().end)).unwrap_or_default();
        }
        Self { class, signature, doc: prose(&source[comment.range()]) }
    }

    /// One of the language's own words.
    pub(super) fn of_word(word: &str) -> Option<Self> {
        glossary::find(word).map(|(form, doc)| Self::new("keyword", form.into(), doc))
    }

    /// The same, as it is meant in one kind of item.
    pub(super) fn of_word_in(item: Kind, word: &str) -> Option<Self> {
        glossary::find_in(item, word).map(|(form, doc)| Self::new("keyword", form.into(), doc))
    }

    fn of_level_object(unit: &Unit, name: &str, object: ObjectId) -> Self {
        let doc = match unit.domain.scenario.layout.tile_of(object) {
            Some([x, y]) => format!("The file's level puts it on `tile({x}, {y})`."),
            None => "The file's level has none of this number.".into(),
        };
        Self {
            class: "object",
            signature: format!("{name}: {}", unit.domain[object.kind].name),
            doc,
        }
    }

    pub(super) fn of_world(world: &Vocabulary) -> Self {
        Self::new("sense", format!("world {}", world.name), world.doc)
    }

    pub(super) fn of_role(role: &RoleSpec) -> Self {
        Self::new("label", format!("agent {}", role.name), role.doc)
    }

    pub(super) fn of_sight(unit: &Unit, name: &str) -> Option<Self> {
        let (_, doc) = unit.domain.vocabulary.anatomy?.sights.iter().find(|it| it.0 == name)?;
        Some(Self::new("sense", name.into(), doc))
    }

    /// One of the file's outcomes or metrics.
    pub(super) fn of_measure(source: &str, unit: &Unit, name: &str) -> Option<Self> {
        Some(Self::declared(source, unit, "sense", &owner(unit, measure_named(unit, name)?)?))
    }

    pub(super) fn of_observation(unit: &Unit, name: &str) -> Option<Self> {
        let (name, doc, observation) = observation(unit, name)?;
        let brackets = parameter(observation).map(|parameter| format!("({parameter})"));
        Some(Self::new("sense", format!("{name}{}", brackets.unwrap_or_default()), doc))
    }

    pub(super) fn of_thing(unit: &Unit, name: &str) -> Option<Self> {
        let ty = unit.domain.type_name(Type::Object(unit.domain.vocabulary.level_type(name)?));
        Some(Self::new(
            "object",
            format!("{name}: {ty}"),
            "One of the level's objects, or `none` on a level that lacks it.",
        ))
    }

    pub(super) fn of_setting(spec: &SettingSpec) -> Self {
        let default = match spec.default {
            Value::Bool(value) => value.to_string(),
            value => value.number().to_string(),
        };
        let takes = spec.requirement();
        let restarts = if spec.restarts { " A change starts the run again." } else { "" };
        let doc = format!("{}\n{takes}, and is `{default}` unless set.{restarts}", spec.doc);
        Self { class: "sense", signature: spec.name.into(), doc }
    }
}

/// What follows a name in its signature, such as `(to: place[, from: place]): bool`. What is in
/// square brackets may be left out.
pub fn outline(unit: &Unit, symbol: Symbol) -> String {
    let (signature, mut text) = (signature(unit, symbol), String::new());
    for (index, (name, ty)) in signature.params.iter().enumerate() {
        text += match (index, index < signature.required()) {
            (0, true) => "(",
            (0, false) => "([",
            (_, true) => ", ",
            (_, false) => "[, ",
        };
        text += name;
        if !matches!(
            symbol,
            Symbol::Fact(_)
                | Symbol::Relation(_)
                | Symbol::Form(_)
                | Symbol::Exists
                | Symbol::Forall
        ) {
            text += ": ";
            text += unit.domain.type_name(*ty);
        }
    }
    text += &"]".repeat(signature.optional);
    text += if text.is_empty() { "" } else { ")" };
    if signature.result != Type::Unknown {
        text += ": ";
        text += unit.domain.type_name(writable(&unit.domain, signature.result));
    }
    text
}

fn only_for(world: &Vocabulary, roles: &[RoleId]) -> String {
    let names: Vec<&str> = roles.iter().map(|role| world.roles[role.0 as usize].name).collect();
    if names.is_empty() { String::new() } else { format!("\nFor the {}.", names.join(" and the ")) }
}

/// Comment lines as paragraphs.
fn prose(comment: &str) -> String {
    let mut text = String::new();
    for (_, line) in
        comment.split(skulk_diagnostic::LINE_ENDS).filter_map(|line| line.split_once("//"))
    {
        let line = line.trim_start_matches('/').trim();
        if line.is_empty() {
            text.push('\n');
        } else if !text.ends_with('\n') {
            text.push(' ');
        }
        text += line;
    }
    text.trim().into()
}

/// The rules, the generator's arguments or a learner's settings: whichever a `Setting` node is
/// among.
pub fn settings(unit: &Unit, setting: &Node) -> &'static [SettingSpec] {
    let world = unit.domain.vocabulary;
    let is_inside = |kind| crate::semantics::scope::is_inside(setting, &[kind]);
    match (is_inside(Kind::Compound), is_inside(Kind::Level)) {
        (true, _) => skulk_model::Tuning::SPECS,
        (_, true) => world.generator,
        _ => world.rules,
    }
}
