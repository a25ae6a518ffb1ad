//! Making an exercise of a working file, and its statement.

use skulk_editor::outline;
use skulk_grading::exercise::authoring::{Role, items, with_role, with_statement};
use skulk_grading::exercise::{Exercise, handout, has_hidden};

const FILE: &str = "action eat {}
agent fox = htn live

// Find food.
selector live { snack }

sequence snack { eat }

test \"eats\" { plan == [eat] }
test \"eats again\" { plan != none }
";

#[test]
fn a_finished_task_becomes_a_starter_and_its_solution_and_back() {
    let headings = Vec::from_iter(items(FILE).into_iter().map(|item| item.heading));
    assert_eq!(headings[..3], ["action eat", "selector live", "sequence snack"]);
    assert!(with_role(FILE, 2, Role::Hidden).unwrap_err().starts_with("That would make an error"));

    let steps = [(1, Role::Answer), (4, Role::Hidden)];
    let made =
        steps.iter().fold(FILE.to_string(), |text, it| with_role(&text, it.0, it.1).unwrap());
    let roles = Vec::from_iter(items(&made).into_iter().map(|item| item.role));
    assert_eq!(roles, [Role::Given, Role::Answer, Role::Hidden, Role::Given, Role::Hidden]);
    let shown = handout(&made).unwrap();
    assert!(
        shown.contains("editable selector live {}")
            && !shown.contains("snack")
            && !shown.contains("food")
    );
    let audit = Exercise::new(&made).unwrap().audit();
    assert_eq!(audit.solution.unwrap().points, 2.0);
    assert_eq!(Vec::from_iter(audit.starter.iter().map(|it| it.points)), [0.0, 0.0]);

    let undone =
        steps.iter().rfold(made.clone(), |text, it| with_role(&text, it.0, Role::Given).unwrap());
    assert_eq!(undone, FILE);
    let tested = FILE.replace("plan != none", "plan snack != none");
    assert_eq!(items(&with_role(&tested, 1, Role::Answer).unwrap())[2].role, Role::Given);
    let written_in = made.replace("live {}", "live { eat }");
    assert!(with_role(&written_in, 1, Role::Given).unwrap_err().contains("both a starter and"));
}

#[test]
fn a_statement_holds_any_markdown_and_changes_no_mark() {
    let exercise = with_role(FILE, 1, Role::Answer).unwrap();
    let markdown = "# Week 1\n\nThere is a hidden test. “Don't” // panic {\n\n```\nlevel \"\"\"\n  #@#\n\"\"\"\n```\n\tend\"";
    let stated = with_statement(&exercise, markdown);
    assert_eq!(skulk_run::check(&stated), skulk_run::check(&exercise));
    let shown = handout(&stated).unwrap();
    for text in [shown.clone(), shown.replace('\n', "\r\n"), skulk_editor::format(&shown).unwrap()]
    {
        assert_eq!(outline(&text).statement.unwrap(), markdown);
    }
    assert_eq!(with_statement(&with_statement(&stated, "Other."), ""), exercise);

    let answer = shown.replace("live {}", "live { eat }");
    let marks = Exercise::new(&stated).unwrap().grade(&answer);
    assert_eq!((marks.points, marks.notes), (2.0, Vec::new()));
    assert!(!has_hidden(&format!("{answer}\nselector oops {{")));
}

#[test]
fn a_statement_may_be_indented_and_comes_once() {
    let source =
        "action a {} agent b = htn a\nstatement \"\"\"\n  Steps:\n\n  - one\n    - two\n\"\"\"";
    assert_eq!(outline(source).statement.unwrap(), "Steps:\n\n- one\n  - two");
    assert_eq!(skulk_run::check(source), []);
    for wrong in [
        &format!("{source} statement \"\"\" \"\"\""),
        &source.replace("statement", "hidden statement"),
        "statement \"x\"",
    ] {
        assert!(skulk_run::Program::compile(wrong).is_err(), "{wrong}");
    }
}
