//! A mistake costs nothing if no test can reach it.

use skulk_grading::exercise::{Exercise, Marks, Preview, handout};

const EXERCISE: &str = "fact fed = false
action eat { set fed }
action nap {}
agent fox = htn live
editable selector live {}
editable selector spare {}
editable selector secret {}
test \"eats\" { plan == [eat] }
hidden test \"naps\" { plan secret == [nap] }
hidden test \"eats again\" points 0 { plan == [eat] }
";
const ANSWER: &str = "selector live {\n  eat\n}\nselector secret { nap }\n";

fn grade(submission: &str) -> Marks {
    Exercise::new(EXERCISE).unwrap().grade(submission)
}

const DRAFTS: &[&str] = &[
    "selector draft { nowhere }",
    "selector draft {\n  eat when",
    "selector draft {\n  sequence {\n    eat\n",
    "selecter draft { eat }",
    "selector draft { eat when fed > }\nsequence caller { draft }",
    "selector spare { eat(3) }",
    "selector spare {\n  eat when when\n}",
    "action cheat { set fed }",
    "action half { do",
    "fact count =",
    "define eat = nothing",
    "type Mood = calm |",
    "test \"mine\" { plan ==",
    "TODO: finish the rest",
    "action go eat now { }",
    "  selector indented {\n    eat when",
    "}",
    "# a note",
    "selector live {\n  nap when",
];

#[test]
fn an_unused_mistake_is_only_noted_wherever_it_stands() {
    for draft in DRAFTS {
        for submission in [format!("{ANSWER}\n{draft}\n"), format!("{draft}\n\n{ANSWER}")] {
            for text in [submission.clone(), submission.replace('\n', "\r\n")] {
                let marks = grade(&text);
                assert_eq!((marks.points, &marks.refusal), (2.0, &None), "{text}");
                assert!(marks.notes[0].contains("hidden one does: line "), "{:?}", marks.notes);
            }
        }
    }
    let marks = grade(&format!("{ANSWER}selector draft {{ nowhere }}"));
    assert!(marks.notes[0].contains("line 5: ") && marks.notes[0].contains("`nowhere`"));
}

#[test]
fn a_sound_item_is_kept_whatever_follows_it() {
    let flat = "selector secret { nap }\nselector live {\nsequence for x: Thing {\nnap\n}\nsequence {\neat\n}\n}\ntype Thing = cup";
    let flat = flat.replace("Thing {", "Thing when x != cup {");
    for tail in [
        "\nselector x {\nsequence {\neat",
        "\nselector more { eat } /* to do",
        "\nselector more { eat }}",
    ] {
        assert_eq!(grade(&format!("{flat}{tail}")).points, 2.0, "{tail}");
    }
    assert_eq!(grade(&format!("{ANSWER}/* to do")).points, 2.0);
    let nested = "selector a {\n".repeat(30_000) + "when" + &"}\n".repeat(30_000);
    assert_eq!(grade(&format!("{ANSWER}{nested}")).points, 2.0);
}

#[test]
fn a_mistake_that_is_used_still_earns_nothing() {
    for submission in [
        "selector live { eat  draft }\nselector draft { nowhere }",
        "selector live { eat  draft }\nselector draft { eat when",
        "selector live { eat  cheat }\naction cheat { set fed }",
        "selector live { eat when calm == calm }\ntype Mood = calm |",
        "selector live { eat }\n  nap\n}\nselector secret { nap }",
        "selecter live { eat }\nselector secret { nap }",
        "selector live { eat \nselector secret { nap }",
        "selector secret { nap }\nfact x = \"\"\"\nselector live { eat }",
        "selector live { eat }\nselector live { nap }",
        // Left out, this would let `now` mean the time.
        "selector live { eat when now < 5 }\nfact now =",
    ] {
        let marks = grade(submission);
        assert!(
            marks.refusal.as_ref().is_some_and(|it| it.starts_with("line ")),
            "{submission}: {marks:?}"
        );
        assert_eq!(marks.points, 0.0);
    }
}

#[test]
fn a_mistake_that_only_a_hidden_test_uses_costs_only_that_test() {
    for secret in ["selector secret { nowhere }", "selector secret { nap when"] {
        let submission = format!("selector live {{ eat }}\n{secret}");
        let marks = grade(&submission);
        assert_eq!(Vec::from_iter(marks.tests.iter().map(|it| it.passed)), [true, false, true]);
        let preview = Preview::new(&handout(EXERCISE).unwrap(), &submission).unwrap();
        assert_eq!(preview.review().excused, marks.notes);
        assert!(preview.run(0).unwrap().passed);
    }
}

#[test]
fn a_search_uses_every_new_action() {
    let exercise = "fact fed = false  action eat { set fed }  agent fox = goap live
        editable goals live {}  test \"eats\" { plan == [eat] }";
    let exercise = Exercise::new(exercise).unwrap();
    let answer = "goals live { goal want fed }\n";
    assert_eq!(exercise.grade(&format!("{answer}selector draft {{")).points, 1.0);
    for action in ["action cheat { set fed }", "action half { when"] {
        assert!(exercise.grade(&format!("{answer}{action}")).refusal.is_some(), "{action}");
    }
}
