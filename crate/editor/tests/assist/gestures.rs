//! What each gesture on the network does to the text. A node is named by the text that it starts with.

use skulk_editor::{Gesture, NodePart, complete, field, palette, reshape};
use skulk_run::{Program, Run};

use crate::apply;

const REST: &str = "\nfact tired = false\ntype Place = home | park\naction a {}\naction b {}\n\
    action c {}\naction go(to: Place) {}\nagent npc = htn main\n";

fn at(source: &str, start: &str) -> u32 {
    source[..source.find(start).unwrap()].encode_utf16().count() as u32
}

/// Makes a gesture on a task, in a file that has all that it needs.
fn after(task: &str, gesture: impl Fn(&dyn Fn(&str) -> u32) -> Gesture) -> Result<String, String> {
    let rest = if task.contains("machine") { &REST.replace("htn", "fsm") } else { REST };
    let source = format!("{task}{rest}");
    let done = reshape(&source, &gesture(&|start| at(&source, start)), &[])?;
    Ok(apply(&source, &done.changes).replace(rest, ""))
}

fn write(task: &str, node: &str, part: NodePart, text: &str) -> Result<String, String> {
    after(task, |at| Gesture::Write { node: at(node), part, text: text.into() })
}

#[test]
fn comments_travel_with_a_moved_node_and_nothing_else_is_reformatted() {
    let task =
        "selector main {\n  a   when  tired\n  // Why b.\n  b // 🦊\n  sequence s {\n    c\n  }\n}";
    let up =
        after(task, |at| Gesture::Move { node: at("b //"), parent: 0, before: Some(at("a  ")) });
    let wanted =
        "selector main {\n  // Why b.\n  b // 🦊\n  a   when  tired\n  sequence s {\n    c\n  }\n}";
    assert_eq!(up.unwrap(), wanted);
    let inside =
        after(task, |at| Gesture::Move { node: at("b //"), parent: at("sequence"), before: None });
    let wanted = "selector main {\n  a   when  tired\n  sequence s {\n    c\n    // Why b.\n    b // 🦊\n  }\n}";
    assert_eq!(inside.unwrap(), wanted);
}

#[test]
fn a_move_that_would_change_what_a_name_means_is_refused() {
    let task = "selector main { sequence each for p: Place { go(p) } a }";
    let out = after(task, |at| Gesture::Move { node: at("go(p)"), parent: 0, before: None });
    assert_eq!(out.unwrap_err(), "`go(p)` uses `p`, which exists only inside `each`.");
    let node = at(task, "sequence");
    let inside = after(task, |_| Gesture::Move { node, parent: node, before: None });
    assert_eq!(inside.unwrap_err(), "`each` cannot go inside itself.");
}

#[test]
fn a_new_child_of_a_utility_selector_gets_a_score() {
    let add = |_: &dyn Fn(&str) -> u32| Gesture::Add {
        entry: "call:b".into(),
        args: Vec::new(),
        parent: 0,
        before: None,
    };
    let added = after("utility selector main {\n  a score 2\n}", add);
    assert_eq!(added.unwrap(), "utility selector main {\n  a score 2\n  b score 1\n}");
}

#[test]
fn unwrapping_undoes_wrapping_and_keeps_a_guard() {
    let task = "selector main {\n  // First.\n  a // here\n  b\n}";
    let wrap =
        |at: &dyn Fn(&str) -> u32| Gesture::Wrap { node: at("a //"), wrapper: "sequence".into() };
    let wrapped = after(task, wrap).unwrap();
    assert_eq!(wrapped, "selector main {\n  sequence {\n    // First.\n    a // here\n  }\n  b\n}");
    let unwrap = |task: &str| after(task, |at| Gesture::Unwrap { node: at("sequence") });
    assert_eq!(unwrap(&wrapped).unwrap(), task);
    let one = unwrap("selector main { sequence when tired { a } b }");
    assert_eq!(one.unwrap(), "selector main { a when tired b }");
    let two = unwrap("selector main { sequence when tired { a b } }");
    assert!(two.unwrap_err().starts_with("The guard of `sequence` would be lost"));
}

#[test]
fn a_typed_guard_stays_inside_its_node() {
    let task = "selector main { a  b when tired  c }";
    let guard = |node, text| write(task, node, NodePart::Guard, text);
    assert_eq!(
        guard("a  b", "not tired").unwrap(),
        "selector main { a when not tired  b when tired  c }"
    );
    assert_eq!(guard("b when", "").unwrap(), "selector main { a  b  c }");
    assert!(guard("a  b", "tierd").unwrap_err().contains("`tired`"));
    for text in ["tired } selector other {", "tired // all gone", "tired c", "(tired"] {
        assert!(guard("a  b", text).is_err(), "{text}");
    }
}

#[test]
fn a_field_completes_with_the_variables_around_it() {
    let source = format!("selector main {{ sequence for spot: Place {{ a }} }}{REST}");
    let field = field(&source, at(&source, "a }"), NodePart::Guard).unwrap();
    let head = format!("{}sp", field.head);
    let offered = complete(&format!("{head}{}", field.tail), head.encode_utf16().count() as u32);
    assert!(offered.options.iter().any(|item| item.label == "spot"));
}

#[test]
fn the_objects_of_a_level_are_offered_by_name() {
    let source = skulk_examples::EXAMPLES[0].source;
    let offered = complete(source, at(source, "cover_1")).options;
    let count = |name| offered.iter().filter(|it| it.label == name).count();
    assert_eq!(["button_a", "guard_1", "exit", "button_b"].map(count), [1, 1, 1, 0]);
}

#[test]
fn renaming_a_call_renames_its_task_everywhere() {
    let renamed =
        write("selector main { a  sequence { a } }", "a  seq", NodePart::Name, "nap").unwrap();
    assert!(renamed.starts_with("selector main { nap  sequence { nap } }"), "{renamed}");
    assert!(renamed.contains("action nap {}"));
    assert!(write("selector main { a }", "a }", NodePart::Name, "b").is_err());
}

#[test]
fn transitions_are_drawn_and_go_with_their_state() {
    let task = "machine main {\n  state one {\n    a\n  }\n  state two {\n    b\n  }\n}";
    let joined = after(task, |at| Gesture::Connect { from: at("state one"), to: at("state two") });
    let joined = joined.unwrap();
    assert_eq!(joined, task.replace("    a\n", "    a\n    goto two\n"));
    let deleted = after(&joined, |at| Gesture::Delete { node: at("state two") });
    assert_eq!(deleted.unwrap(), "machine main {\n  state one {\n    a\n  }\n}");
}

#[test]
fn nothing_changes_a_locked_task_or_a_text_with_errors() {
    let source = format!("selector main {{ mine  a }}\neditable sequence mine {{ a  b }}{REST}");
    let locked = skulk_editor::outline(&source).locked;
    let attempt = |gesture| reshape(&source, &gesture, &locked).map(drop);
    assert_eq!(attempt(Gesture::Delete { node: at(&source, "b }") }), Ok(()));
    let refusal = Err("That would change `main`, which this exercise has locked.".into());
    assert_eq!(attempt(Gesture::Delete { node: at(&source, "a }") }), refusal);
    let (node, parent) = (at(&source, "b }"), 0);
    assert_eq!(attempt(Gesture::Move { node, parent, before: None }), refusal);
    let node = at(&source, "a  b");
    assert_eq!(attempt(Gesture::Write { node, part: NodePart::Name, text: "z".into() }), refusal);

    let broken = after("selector main {\n  a  d\n}", |at| Gesture::Delete { node: at("a  d") });
    assert_eq!(broken.unwrap_err(), "Fix the error on line 2 first.");
}

#[test]
fn the_palette_alone_builds_a_spy_that_escapes() {
    let mut source = "world infiltration\nrules { map_known = true }\nagent spy = htn mission\n\
        selector mission {}\nlevel \"\"\"\n  #######\n  #@.a.##\n  ###A###\n  #..>..#\n  #######\n\"\"\"\n"
        .to_string();
    let steps = [
        ("selector mission", "sequence", None),
        ("sequence", "move_to", Some("button_a")),
        ("sequence", "move_to", Some("the nearest Exit")),
    ];
    for (parent, label, argument) in steps {
        let parent = at(&source, parent);
        let entries = palette(&source, "spy", parent);
        let entry = entries.iter().find(|entry| entry.label == label).unwrap();
        let choices = entry.params.iter().flat_map(|param| &param.choices);
        let args = choices.filter(|it| Some(&*it.label) == argument).map(|it| it.id.clone());
        let add =
            Gesture::Add { entry: entry.id.clone(), args: args.collect(), parent, before: None };
        source = apply(&source, &reshape(&source, &add, &[]).unwrap().changes);
    }
    assert_eq!(source.matches("action ").count(), 1, "{source}");
    let mut run = Run::new(&Program::compile(&source).unwrap(), 1);
    run.run_until(600);
    assert_eq!(run.report().outcome, "escaped", "{source}");
}
