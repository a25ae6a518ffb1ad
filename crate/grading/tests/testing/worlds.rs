//! Exercises in a world of the teacher's own, which a student cannot change.

use skulk_grading::exercise::{Exercise, Marks, Preview, handout};
use skulk_grading::testing::Suite;
use skulk_model::Level;
use skulk_run::{Program, Run, link};

const WOOD: &str = r#"type Tree
type Building = hut
shared fact felled(Tree) = false
shared fact logs = 0
sense fact weary = 0
editable define pace = 1
level """
  #######
  #wT.TH#
  #######
"""
legend { "w" = woodcutter  "T" = Tree }
legend { "H" = hut }
look woodcutter = "🧔"
look Tree = "🌲"
solid t: Tree = false
solid hut = true
every 1 second { set weary += pace }
every 1 second { set logs += 0 }
whenever distance(tree_1, woodcutter) > 99 { set logs = 99 }
outcome stocked when logs >= 2
metric wood = logs
operator chop(t: Tree) { takes 1  fails when distance(t) > 1 or felled(t)  set felled(t), logs += 1 }
action go(to: place) { do move_to(to) }
action fell(t: Tree) { do chop(t) }
agent woodcutter = htn work
editable selector work {}

hidden selector work { sequence for t: Tree when not felled(t) by distance(t) { go(t)  fell(t) } }

test "stocks up" { run for 9 seconds  expect stocked and wood == 2 and felled(tree_1) }
hidden test "elsewhere" {
  level """
    #########
    #T.H#TTw#
    #########
  """
  run for 9 seconds
  expect stocked and felled(tree_3) and not felled(tree_1)
}
"#;
const IDLE: &str = "action nap { do wait(1) }\nselector work { nap }\n";

fn exercise() -> Exercise {
    Exercise::new(WOOD).unwrap_or_else(|problems| panic!("{problems:#?}"))
}

fn messages(marks: &Marks) -> Vec<&str> {
    marks.tests.iter().map(|test| test.message.as_str()).collect()
}

#[test]
fn the_handout_keeps_the_whole_world_and_the_solution_earns_everything() {
    let handout = handout(WOOD).unwrap();
    assert!(handout.starts_with(&WOOD[..WOOD.find("\nhidden").unwrap()]));
    assert!(!handout.contains("hidden") && !handout.contains("TTw"));
    let exercise = exercise();
    let answer = handout.replace("editable selector work {}", exercise.solution().unwrap());
    let marks = exercise.grade(&answer);
    assert_eq!((marks.points, marks.refusal, marks.notes), (2.0, None, Vec::new()));
    assert_eq!(Preview::new(&handout, &answer).unwrap().review().ignored, []);
}

#[test]
fn what_a_submission_says_of_the_world_is_ignored_with_a_note() {
    let exercise = exercise();
    let idle = exercise.grade(IDLE);
    for (item, title) in [
        ("every 1 tick { set logs += 1 }", "every 1 tick"),
        ("whenever true for t: Tree { set felled(t), logs = 2 }", "whenever true for t: Tree"),
        ("outcome stocked when true", "outcome stocked"),
        ("outcome early when true", "outcome early"),
        ("metric wood = 2", "metric wood"),
        ("look t: Tree = \"\"", "look t: Tree"),
        ("solid hut = false", "solid hut"),
        ("legend { \"H\" = Tree }", "legend"),
        ("level \"\"\"\n#wTT#\n\"\"\"", "level"),
        ("rules { speed = 99 }", "rules"),
        ("type Rock", "type Rock"),
        ("type Tree = oak", "type Tree"),
        ("operator chop(t: Tree) { set logs = 2 }", "operator chop"),
        ("operator wait(s: number) { set logs = 2 }", "operator wait"),
        ("operator move_to(to: place) { set logs = 2 }", "operator move_to"),
    ] {
        let marks = exercise.grade(&format!("{IDLE}{item}"));
        assert_eq!(
            marks.notes,
            [format!("line 3: `{title}` is not editable, so this change was ignored")]
        );
        assert_eq!((marks.points, messages(&marks)), (0.0, messages(&idle)), "{item}");
    }
}

#[test]
fn the_editor_points_at_each_change_to_the_world() {
    let handout = handout(WOOD).unwrap();
    for (old, new, message) in [
        ("weary += pace", "logs += 1", "`every 1 second` is not editable"),
        ("hut = true", "hut = false", "`solid hut` is not editable"),
        ("logs >= 2", "true", "`outcome stocked` is not editable"),
        ("takes 1", "takes 0", "`operator chop` is not editable"),
        ("type Tree\n", "type Tree\ntype Rock\n", "`type Rock` is not editable"),
        ("metric wood = logs", "", "`metric wood` is missing, so the exercise's version is used"),
    ] {
        let preview = Preview::new(&handout, &handout.replace(old, new)).unwrap();
        let said = Vec::from_iter(preview.review().ignored.iter().map(|it| it.message.clone()));
        assert_eq!(said, [message]);
    }
}

#[test]
fn a_students_name_does_not_change_what_the_teacher_wrote() {
    let exercise = exercise();
    let idle = exercise.grade(IDLE);
    for item in [
        "define distance(a: place, b: place) = 100",
        "fact distance = 100",
        "fact tree_1: Tree = none",
        "define tree_1 = none",
        "define tree_3 = tree_2",
        "type Mine = tree_1",
        "fact stocked = true",
        "define stocked = true",
        "relation stocked(Tree)",
        "fact wood = 2",
        "type Good = wood | stocked",
        "fact woodcutter: point = none",
        "type Mine = woodcutter",
        "type Mine = Tree",
        "type place = here",
        "action every {}  action look {}  action outcome {}  action legend {}  action move_to {}",
    ] {
        let marks = exercise.grade(&format!("{IDLE}{item}"));
        assert_eq!((marks.points, messages(&marks)), (0.0, messages(&idle)), "{item}");
        let marks = exercise.grade(&format!(
            "{item}\n{}",
            exercise.solution().unwrap().replace(" by distance(t)", " by route(me, t)")
        ));
        assert_eq!(marks.points, 2.0, "{item}\n{:?}", messages(&marks));
    }
}

#[test]
fn a_new_action_may_walk_but_not_jump_or_hurry() {
    let grade = |operation: &str| {
        exercise().grade(&format!(
            "action near(t: Tree) {{ do {operation} }}
            selector work {{ sequence for t: Tree when not felled(t) by distance(t) {{ near(t)  fell(t) }} }}"
        ))
    };
    assert_eq!(grade("move_to(t)").points, 2.0);
    for (operation, reason) in [
        ("put(me, t)", "line 1: the new action `near` moves something with `put`"),
        ("move_to(t, 99)", "line 1: the new action `near` chooses its own speed"),
        ("wander(99)", "line 1: the new action `near` chooses its own speed"),
    ] {
        assert!(grade(operation).refusal.unwrap().starts_with(reason));
    }
}

#[test]
fn a_law_reads_the_students_answer_to_an_editable_define() {
    let source = format!("{WOOD}test \"tires\" {{ run for 70 ticks  expect weary == 10 }}");
    let passes = |answer| Exercise::new(&source).unwrap().grade(answer).tests[2].passed;
    assert_eq!([passes("define pace = 5"), passes("define pace = 4")], [true, false]);
}

#[test]
fn a_hidden_tests_link_replays_on_its_own_level() {
    let marks = exercise().grade("selector work { sequence { go(tree_2)  fell(tree_2) } }");
    let url = marks.tests[1]
        .failure
        .as_ref()
        .unwrap()
        .replay
        .as_ref()
        .unwrap()
        .to_url("http://localhost/");
    let link = link::decode(&url.unwrap()).unwrap().link;
    let (moment, journal) = (link.moment.clone().unwrap(), link.journal());
    let program = Program::compile(&journal.source).unwrap();
    assert!(matches!(&*program.level, Level::Drawn(grid) if grid.contains("#T.H#TTw#")));
    let mut run = Run::new(&program, journal.seed.into());
    run.run_until(moment.tick);
    assert_eq!(Some(run.checksum()), moment.checksum);
    assert_eq!(moment.tick, 270);
}

#[test]
fn a_test_has_the_agents_of_its_own_level_and_a_link_though_another_tests_are_gone() {
    let test = |tiles, agent| {
        format!(
            "test \"{tiles}\" {{ level \"\"\"\n#{tiles}#\n\"\"\" run for 3 ticks  expect done(go) == 9 for {agent} }}\n"
        )
    };
    let source = format!(
        "type Cat\nlevel \"\"\"\n#cc#\n\"\"\"\nlegend {{ \"c\" = Cat }}\naction go {{}}
        agent each Cat = htn go\ntest \"two\" {{ plan for cat_2 == [go] }}\n{}{}{}",
        test("c", "cat_1"),
        test("ccc", "cat_3"),
        test("c.", "cat_2"),
    );
    let suite = Suite::compile(&source).unwrap();
    assert!(suite.run(0).passed);
    for result in [suite.run(1), suite.run(2)] {
        assert!(result.message.contains("`done(go)` is 3"), "{}", result.message);
        assert!(result.failure.unwrap().replay.is_some());
    }
    let absent = suite.run(3);
    assert!(!absent.passed && absent.message.contains("`cat_2`"), "{}", absent.message);
}
