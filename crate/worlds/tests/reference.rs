//! The tables that end a world's page are written from its vocabulary.

use skulk_model::{MAP, RoleId, SenseKind, SettingSpec, Type, Value, Vocabulary};
use skulk_worlds::{FOREST, INFILTRATION};

const MARKER: &str = "--test reference -->\n";

#[test]
fn each_page_lists_its_vocabulary_as_it_is() {
    check_page("worlds", &MAP);
    check_page("infiltration", INFILTRATION.vocabulary);
    check_page("forest", FOREST.vocabulary);
}

fn check_page(name: &str, world: &Vocabulary) {
    let path = format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (prose, _) = page.split_once(MARKER).expect("the page has lost its marker");
    let fresh = format!("{prose}{MARKER}{}", tables(world));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, fresh).unwrap();
    } else {
        assert!(page == fresh, "the page is stale: run this test with UPDATE_DOCS=1");
    }
}

fn tables(world: &Vocabulary) -> String {
    let type_name = |of: Type| match of {
        Type::Object(kind) => world.types[kind.0 as usize].name.to_string(),
        other => format!("{other:?}").to_lowercase(),
    };
    let signature =
        |name: &str, params: Option<&[(&str, Type)]>, optional: usize, result: Option<Type>| {
            let list = params.map(|params| {
                let mark = |at: usize| if at + optional < params.len() { "" } else { "?" };
                let each = params
                    .iter()
                    .enumerate()
                    .map(|(at, (name, of))| format!("{name}{}: {}", mark(at), type_name(*of)));
                format!("({})", each.collect::<Vec<_>>().join(", "))
            });
            let result = result.map(|of| format!(": {}", type_name(of)));
            format!("`{name}{}{}`", list.unwrap_or_default(), result.unwrap_or_default())
        };
    let roles = |roles: &[RoleId]| {
        let names: Vec<_> = roles.iter().map(|role| world.roles[role.0 as usize].name).collect();
        let names = if names.is_empty() { "all".to_string() } else { names.join(", ") };
        if world.roles.is_empty() { String::new() } else { format!("{names} | ") }
    };
    let head = |what: &str| {
        format!("{what} | {}meaning", if world.roles.is_empty() { "" } else { "role | " })
    };
    let senses = |functions: bool| {
        let senses = (0..).zip(world.senses);
        let senses =
            senses.filter(|it| !world.is_level_name(skulk_model::SenseId(it.0))).map(|it| it.1);
        senses.filter(move |it| matches!(it.kind, SenseKind::Function { .. }) == functions).map(
            |it| {
                let params = (it.kind != SenseKind::Fact).then_some(it.params);
                let result = (it.kind != SenseKind::Relation).then_some(it.result);
                format!(
                    "{} | {}{}",
                    signature(it.name, params, it.optional, result),
                    roles(it.roles),
                    it.doc
                )
            },
        )
    };
    let types = world.types.iter().map(|it| {
        let parent = it.parent.map(|kind| format!("`{}`", type_name(Type::Object(kind))));
        format!("`{}` | {} | {}", it.name, parent.unwrap_or_default(), it.doc)
    });
    let operators = world.operators.iter().map(|it| {
        let signature = signature(it.name, Some(it.params), it.optional, it.result);
        format!("{signature} | {}{}", roles(it.roles), it.doc)
    });
    let metrics = world.metrics.iter().map(|it| format!("`{}` | {}", it.name, it.doc));
    let settings = "name | default | range | meaning";
    [
        table("Types", "type | is a | meaning", types),
        table("Senses", &head("sense"), senses(false)),
        table("Functions", &head("function"), senses(true)),
        table("Operators", &head("operator"), operators),
        table("Rules", settings, world.rules.iter().map(setting)),
        table("Arguments of `generated`", settings, world.generator.iter().map(setting)),
        table("Metrics", "metric | meaning", metrics),
    ]
    .concat()
}

fn setting(spec: &SettingSpec) -> String {
    let (default, range) = match spec.default {
        Value::Bool(default) => (default.to_string(), String::new()),
        other => (other.number().to_string(), format!("{} to {}", spec.range.0, spec.range.1)),
    };
    format!("`{}` | {default} | {range} | {}", spec.name, spec.doc)
}

fn table(title: &str, head: &str, rows: impl Iterator<Item = String>) -> String {
    let mut rows = rows.peekable();
    if rows.peek().is_none() {
        return String::new();
    }
    let rule = "---|".repeat(head.split('|').count());
    let rows: String = rows.map(|row| format!("| {row} |\n")).collect();
    format!("\n### {title}\n\n| {head} |\n|{rule}\n{rows}")
}
