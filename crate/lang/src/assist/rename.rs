//! Renaming, which is refused unless every name would still mean what it does now.

use skulk_diagnostic::{Fix, Span};
use skulk_model::{Type, Vocabulary};

use super::apply;
use super::layout::line_number;
use super::lookup::{declaration, namespace};
use crate::layout::stem;
use crate::semantics::scope::reference_at;
use crate::syntax::{Kind, Parts};
use crate::unit::Namespace;
use crate::words::{NODE_WORDS, NOT_TASK_NAMES, RESERVED};
use crate::{Reference, Symbol, Unit, compile, normalize};

/// The name at `offset` and where it is declared, or why it cannot be renamed.
pub fn renamable(source: &str, unit: &Unit, offset: u32) -> Result<(Reference, Span), String> {
    if let Some(error) = unit.diagnostics.iter().find(|problem| problem.is_error()) {
        let line = line_number(source, error.span.start);
        return Err(format!("Fix the error on line {line} first, so that no use is missed."));
    }
    let reference = reference_at(unit, offset).ok_or("There is no name here to rename.")?;
    if let Symbol::Object(object) = reference.symbol
        && unit.domain[object.kind].of_level
    {
        let (name, ty) = (&source[reference.span.range()], &unit.domain[object.kind].name);
        return Err(format!("`{name}` is named after its type, so rename `{ty}`."));
    }
    let declared = declaration(source, unit, reference).ok_or_else(|| {
        let name = &source[reference.span.range()];
        format!("`{name}` comes with the language or the world, so it cannot be renamed.")
    })?;
    Ok((reference, declared))
}

/// The edits, in order, that rename the name at `offset`.
pub fn rename(
    source: &str,
    worlds: &[&'static Vocabulary],
    offset: u32,
    name: &str,
) -> Result<Vec<Fix>, String> {
    let unit = compile(source, worlds);
    let (target, declared) = renamable(source, &unit, offset)?;
    let name = normalize(name.trim());
    check_spelling(&name, target.symbol)?;
    let switches_off = match target.symbol {
        Symbol::Task(_) => NODE_WORDS.contains(&name.as_str()),
        symbol => {
            name == "if"
                && (symbol == Symbol::Variable || namespace(symbol) == Some(Namespace::Values))
        }
    };
    let mut tokens = unit.tree.iter().filter(|_| switches_off).flat_map(Parts::all_tokens);
    if let Some(word) = tokens.find(|it| it.kind() == Kind::Keyword && it.text() == name) {
        let line = line_number(source, word.text_range().start().into());
        return Err(format!("`{name}` is used as a word of the language, on line {line}."));
    }
    let taken = namespace(target.symbol).and_then(|space| unit.names[space as usize].get(&name));
    if let Some(other) = taken.and_then(|other| other.span).filter(|other| *other != declared) {
        let line = line_number(source, other.start);
        return Err(format!("`{name}` is already declared, on line {line}."));
    }

    let edit = |used: &Reference| {
        let text = match (used.symbol, target.symbol) {
            // What a level makes is named after its type.
            (Symbol::Object(object), Symbol::Type(Type::Object(kind))) if object.kind == kind => {
                format!("{}_{}", stem(&name), object.index + 1)
            }
            (symbol, wanted) => (symbol == wanted).then(|| name.clone())?,
        };
        (declaration(source, &unit, *used) == Some(declared))
            .then_some(Fix { span: used.span, text })
    };
    let edits: Vec<Fix> = unit.references.iter().filter_map(edit).collect();
    let renamed = apply(source, &edits);
    check_meaning((source, &unit), (&renamed, &compile(&renamed, worlds)), &name)?;
    Ok(edits)
}

pub(super) fn check_spelling(name: &str, symbol: Symbol) -> Result<(), String> {
    let mut chars = name.chars();
    let starts = chars.next().is_some_and(|c| c == '_' || unicode_ident::is_xid_start(c));
    if !starts || !chars.all(unicode_ident::is_xid_continue) {
        return Err(
            "A name starts with a letter or `_`, and has only letters, digits and `_`.".into()
        );
    }
    let is_task = matches!(symbol, Symbol::Task(_));
    if RESERVED.contains(&name) || (is_task && NOT_TASK_NAMES.contains(&name)) {
        return Err(format!("`{name}` is a word of the language."));
    }
    Ok(())
}

type Version<'a> = (&'a str, &'a Unit);

/// Compares the two versions name by name, which finds a capture of any kind.
fn check_meaning(before: Version, after: Version, name: &str) -> Result<(), String> {
    let meaning = |(source, unit): Version, reference: Reference| {
        let declared = declaration(source, unit, reference);
        let index = |span: Span| unit.references.partition_point(|other| other.span < span);
        (reference.symbol, declared.map(index))
    };
    let (old, new) = (&before.1.references, &after.1.references);
    let mut pairs = old.iter().zip(new).filter(|_| old.len() == new.len());
    if let Some((_, used)) = pairs.find(|(a, b)| meaning(before, **a) != meaning(after, **b)) {
        let line = line_number(after.0, used.span.start);
        let now = match declaration(after.0, after.1, *used) {
            Some(span) => format!("the one declared on line {}", line_number(after.0, span.start)),
            None => "another".into(),
        };
        return Err(format!("The `{name}` on line {line} would change its meaning, to {now}."));
    }
    match after.1.diagnostics.iter().find(|problem| problem.is_error()) {
        Some(error) => {
            let line = line_number(after.0, error.span.start);
            Err(format!("That would make an error on line {line}: {}.", error.message))
        }
        None if old.len() != new.len() => {
            Err(format!("`{name}` would be read as a word of the language here."))
        }
        None => Ok(()),
    }
}
