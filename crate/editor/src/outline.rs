use skulk_diagnostic::Lines;
use skulk_lang::outline::{self, Item, ItemKind};

skulk_run::data! {
    /// The tests and the editable items of a source.
    pub struct Outline {
        pub tests: Vec<TestInfo>,
        pub editable: Vec<Editable>,
        /// The names of the tasks and actions that are not editable, if any item is.
        pub locked: Vec<String>,
        /// Whether it has a hidden test or a solution, and so is not for students.
        pub has_hidden: bool,
        /// In Markdown.
        pub statement: Option<String>,
    }

    #[derive(serde::Deserialize)]
    pub struct TestInfo {
        pub name: String,
        pub points: f64,
        pub hidden: bool,
        /// From 1.
        pub line: u32,
        /// From its start to the end of its name, in UTF-16 units.
        pub from: u32,
        pub to: u32,
    }

    pub struct Editable {
        pub name: String,
        /// All of it, in UTF-16 units.
        pub from: u32,
        pub to: u32,
    }
}

/// Uses only the syntax, so it also works on a source with errors.
pub fn outline(source: &str) -> Outline {
    let (items, lines) = (outline::Outline::of(source).items, Lines::new(source));
    let utf16 = |byte| lines.position(byte).utf16;
    let test = |item: &Item| TestInfo {
        name: item.name.clone(),
        points: item.points,
        hidden: item.hidden,
        line: lines.position(item.span.start).line,
        from: utf16(item.heading.start),
        to: utf16(item.heading.end),
    };
    let editable = |item: &Item| Editable {
        name: item.name.clone(),
        from: utf16(item.span.start),
        to: utf16(item.span.end),
    };
    let is_exercise = items.iter().any(|item| item.editable);
    // A solution has the name of its editable starter.
    let is_locked = |item: &&Item| {
        let is_task = matches!(item.kind, ItemKind::Action | ItemKind::Compound);
        is_exercise && is_task && !item.editable && !item.hidden
    };
    let statement = items.iter().find(|item| item.kind == ItemKind::Statement);
    Outline {
        statement: statement.and_then(|item| outline::statement(&source[item.span.range()])),
        locked: items.iter().filter(is_locked).map(|item| item.name.clone()).collect(),
        tests: items.iter().filter(|item| item.kind == ItemKind::Test).map(test).collect(),
        editable: items.iter().filter(|item| item.editable).map(editable).collect(),
        has_hidden: items.iter().any(|item| item.hidden),
    }
}
