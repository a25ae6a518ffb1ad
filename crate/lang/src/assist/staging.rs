//! Writing another level and other rules into a source.

use skulk_diagnostic::{Fix, Span};
use skulk_model::{Level, SettingSpec, Value};

use crate::Unit;
use crate::syntax::{Kind, Parts};

/// The source of a unit with no errors, with this level and these rules and all else left alone.
pub fn restage(source: &str, unit: &Unit, level: &Level, rules: &[Value]) -> String {
    let (Some(file), world) = (&unit.tree, unit.domain.vocabulary) else { return source.into() };
    let (mut edits, mut added) = (Vec::new(), String::new());
    let mut write = |place: Option<Span>, text: String, item: &dyn Fn(String) -> String| match place
    {
        Some(span) => edits.push(Fix { span, text }),
        None => added += &format!("\n{}\n", item(text)),
    };

    let blocks = file.all(Kind::Rules).filter_map(|rules| rules.part(Kind::Block));
    let settings: Vec<_> =
        blocks.flat_map(|block| block.all(Kind::Setting).collect::<Vec<_>>()).collect();
    for ((spec, value), old) in world.rules.iter().zip(rules).zip(&unit.rules) {
        if value != old {
            let own = settings.iter().find(|s| s.name().is_some_and(|name| name.0 == spec.name));
            let text = format!("{} = {}", spec.name, setting_text(*value));
            write(own.map(Parts::span), text, &|text| format!("rules {{ {text} }}"));
        }
    }
    if *level != unit.level {
        let text = format!("level {}", level_text(level, world.generator));
        write(file.part(Kind::Level).map(|node| node.span()), text, &|text| text);
    }
    skulk_model::sort_by_number(&mut edits, |edit| edit.span.start.into());
    super::apply(source, &edits) + &added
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
            let line_end = if grid.contains('\n') { '\n' } else { '\r' };
            let rows = grid.trim_start_matches('\u{feff}').trim_end().split(line_end);
            let rows: Vec<&str> =
                rows.map(str::trim_end).skip_while(|row| row.is_empty()).collect();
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
