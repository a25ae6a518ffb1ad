//! Writing another level and other rules into a source.

use skulk_diagnostic::{Fix, LINE_ENDS, Span, split_lines};
use skulk_model::{Level, SettingSpec, Value};

use crate::Unit;
use crate::syntax::{Kind, Parts};

/// The source of a unit with no errors, with this level and these rules and all else left alone.
pub fn with_setup(source: &str, unit: &Unit, level: &Level, rules: &[Value]) -> String {
    let (Some(file), world) = (&unit.tree, unit.domain.vocabulary) else { return source.into() };
    let (mut edits, mut added, mut new) = (Vec::new(), String::new(), Vec::new());
    let blocks: Vec<_> =
        file.all(Kind::Rules).filter_map(|rules| rules.part(Kind::Block)).collect();
    let settings: Vec<_> = blocks.iter().flat_map(|block| block.all(Kind::Setting)).collect();
    for ((spec, value), old) in world.rules.iter().zip(rules).zip(&unit.rules) {
        let text = format!("{} = {}", spec.name, setting_text(*value));
        match settings.iter().find(|s| s.name().is_some_and(|name| name.0 == spec.name)) {
            _ if value == old => {}
            Some(own) => edits.push(Fix { span: own.span(), text }),
            None => new.push(text),
        }
    }
    let head = [Kind::World, Kind::Legend, Kind::Level].into_iter().find_map(|it| file.part(it));
    match (blocks.last(), head) {
        _ if new.is_empty() => {}
        (Some(block), _) => edits.push(appended(source, block.span(), &new)),
        // Put the block under the `world` line or the map, where a user who moved a slider will see it.
        (None, line) => {
            let after = line.map_or(source.len(), |line| line.span().end as usize);
            let rest = source[after..].split(LINE_ENDS).next().unwrap_or_default();
            let at = after + if rest.trim_start().starts_with("//") { rest.len() } else { 0 };
            let text = format!("\nrules {{\n  {}\n}}", new.join("\n  "));
            edits.push(Fix { span: Span::new(at, at), text });
        }
    }
    if *level != unit.level {
        let text = format!("level {}", level_text(level, world.generator));
        match file.part(Kind::Level) {
            Some(node) => edits.push(Fix { span: node.span(), text }),
            None => added = format!("\n{text}\n"),
        }
    }
    skulk_model::sort_by_number(&mut edits, |edit| edit.span.start.into());
    super::apply(source, &edits) + &added
}

/// Puts settings at the end of a block: on its line if it has one, and else on lines of their own.
fn appended(source: &str, block: Span, settings: &[String]) -> Fix {
    let (text, brace) = (&source[block.range()], block.end as usize - 1);
    let end = source[..brace].trim_end().len();
    let text = match text.contains(LINE_ENDS) {
        true => format!("\n  {}\n", settings.join("\n  ")),
        false => format!(" {} ", settings.join(" ")),
    };
    Fix { span: Span::new(end, brace), text }
}

/// A rule's value, as a source writes it.
pub fn setting_text(value: Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Number(value) => value.to_string(),
        _ => "none".into(),
    }
}

/// What follows the word `level`.
pub fn level_text(level: &Level, generator: &[SettingSpec]) -> String {
    match level {
        Level::Drawn(grid) => {
            let rows = split_lines(grid.trim_start_matches('\u{feff}').trim_end());
            let rows: Vec<&str> =
                rows.map(|(_, row)| row.trim_end()).skip_while(|row| row.is_empty()).collect();
            format!("\"\"\"\n{}\n\"\"\"", rows.join("\n"))
        }
        Level::Generated(values) => {
            let pairs = generator.iter().zip(values);
            let args =
                pairs.map(|(spec, value)| format!("{}: {}", spec.name, setting_text(*value)));
            format!("generated({})", args.collect::<Vec<_>>().join(", "))
        }
    }
}
