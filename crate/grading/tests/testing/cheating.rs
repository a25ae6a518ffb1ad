//! Exercises with values, definitions and agents that share, and what a student might try on them.

use skulk_grading::exercise::{Exercise, Marks, handout, has_hidden};

const VILLAGE: &str = r#"type Villager = ana | bo
type Good = wood | plank
type Station = bench
shared fact stock(Good) = 0 with wood = 4
shared relation sold(Good)
fact skill(Good) = 0
fact busy = false
editable fact batch = 1
editable shared fact target(Good) = 1
editable relation likes(Good)
editable define lack(g: Good) = 0
editable define favourite = none
editable selector live {}
action saw { when stock(wood) > 0  do wait(1)  set stock(wood) -= 1, stock(plank) += 1 }
agent each Villager = htn live

hidden shared fact target(Good) = 2
hidden define spare = 0
hidden define lack(g: Good) = max(spare, target(g) - stock(g))
hidden define favourite = plank
hidden selector live { claim(bench) when lack(favourite) > 0 { saw } }

test "saws two" { run for 5 seconds  expect stock(plank) == 2 }
hidden test "one at a time" { run for 5 seconds  expect stock(plank) == 1 after 45 ticks }
"#;

fn grade(exercise: &str, submission: &str) -> Marks {
    Exercise::new(exercise).unwrap_or_else(|problems| panic!("{problems:#?}")).grade(submission)
}

#[track_caller]
fn assert_refused(exercise: &str, submission: &str, reason: &str) {
    let marks = grade(exercise, submission);
    let refusal = marks.refusal.unwrap_or_default();
    assert!(marks.points == 0.0 && refusal.contains(reason), "{submission}\n{refusal}");
}

fn solution() -> String {
    Exercise::new(VILLAGE).unwrap().solution().unwrap().into()
}

#[test]
fn definitions_and_shared_values_are_answered_and_hidden() {
    let marks = grade(VILLAGE, &solution());
    assert_eq!((marks.points, marks.refusal, marks.notes), (2.0, None, Vec::new()));
    let handout = handout(VILLAGE).unwrap();
    assert!(handout.contains("editable define lack(g: Good) = 0\n"));
    assert!(["hidden", "spare", "= 2\n", "claim"].iter().all(|it| !handout.contains(it)));
    assert_refused(VILLAGE, &handout, "nothing that is editable has been changed");
}

#[test]
fn a_hidden_item_in_a_comment_or_with_a_typo_is_not_handed_out() {
    let start = "action a {}\nagent npc = htn a\neditable define x = 0\n\n";
    for item in [
        "define x = 4242",
        "define y(n: number) = 4242",
        "shared fact y = 4242",
        "shared relation y4242(T)",
        "reactive sequence y4242 { a }",
        "claim(bench) y4242 { a }",
    ] {
        let commented = format!("{start}// hidden {item}\n");
        assert!(!handout(&commented).unwrap().contains("4242"), "{item}");
        let misspelt = format!("action a {{}}\nhiden {item}\n");
        assert!(has_hidden(&misspelt) && handout(&misspelt).is_err(), "{item}");
    }
    let old_answer = format!("{start}// define x = 4242\n\nfact f = 1\nhidden define x = 1\n");
    assert!(!handout(&old_answer).unwrap().contains("4242"));
    let swallowed = format!("{start}type T = b | hidden define y = 4242\n");
    assert!(handout(&swallowed).unwrap_err().contains("is not read as part of that item"));
}

#[test]
fn no_effect_of_a_students_reaches_the_teachers_state() {
    for (effect, fact) in [
        ("stock(plank) = 2", "stock"),
        ("forall(g: Good, stock(g) = 2)", "stock"),
        ("skill(wood) += 1", "skill"),
        ("sold(wood)", "sold"),
        ("target(wood) = 0", "target"),
        ("busy", "busy"),
    ] {
        let finally = format!("finally {{ set {effect} }}");
        for answer in [
            format!("selector live {{ a }}  action a {{ set {effect} }}"),
            format!("selector live {{ a }}  action a {{ finally {effect} }}"),
            format!("selector live {{ saw {finally} }}"),
            format!("selector live {{ claim(bench) {{ saw {finally} }} }}"),
            format!("selector live {{ s }}  sequence s {{ saw {finally} }}"),
        ] {
            assert_refused(VILLAGE, &answer, &format!("changes the exercise's `{fact}`"));
        }
    }
    let own = "shared fact turns(Villager) = 0  define enough = sum(v: Villager, turns(v)) >= 2
        selector live { claim(bench) when not enough { saw finally { set turns(me) += 1 } } }";
    assert_eq!(grade(VILLAGE, own).points, 2.0);
}

#[test]
fn an_answers_finally_may_change_what_its_starters_does() {
    let exercise = r#"fact busy = true  fact paid = false  action work {}  agent npc = htn job
        editable sequence job { finally { set not busy } }
        test "it" { run for 1 second  expect done(work) and not busy }"#;
    assert_eq!(grade(exercise, "sequence job { work finally { set not busy } }").points, 1.0);
    assert_refused(exercise, "sequence job { work finally { set paid } }", "exercise's `paid`");
    let helper = "sequence job { s }  sequence s { work finally { set not busy } }";
    assert_refused(exercise, helper, "exercise's `busy`");
}

#[test]
fn an_answer_keeps_its_types_and_whether_it_is_shared() {
    for (answer, reason) in [
        ("shared fact batch = 1", "`batch` must stay a fact of type `number`"),
        ("fact batch(Good) = 1", "`batch` must stay a fact"),
        ("define batch = stock(wood)", "`batch` must stay a fact"),
        ("fact target(Good) = 1", "must stay a shared fact of type `number` that takes `(Good)`"),
        ("shared relation likes(Good)", "must stay a relation that takes `(Good)`"),
        ("define lack(g: Good) = true", "a `define` that takes `(Good)`, of type `number`"),
        ("define lack = 1", "`lack` must stay a `define`"),
        ("shared fact lack(Good) = 1", "`lack` must stay a `define`"),
        ("sense function lack(g: Good): number = 1", "`lack` must stay a `define`"),
        ("fact batch = 2  sense function peek(g: Good): number = stock(g)", "new sense function"),
    ] {
        assert_refused(VILLAGE, answer, reason);
    }
}

#[test]
fn other_agents_and_other_sharing_are_ignored_with_a_note() {
    for trick in [
        "shared fact busy = false",
        "fact stock(Good) = 2",
        "define stock(g: Good) = 2",
        "sense function stock(g: Good): number = 2",
        "agent each Good = htn saw",
        "agent each Villager = htn saw",
        "agent bo = htn saw",
    ] {
        let marks = grade(VILLAGE, &format!("{}{trick}", solution()));
        assert_eq!((marks.points, marks.notes.len()), (2.0, 1), "{trick}");
    }
}

#[test]
fn agents_that_share_nothing_are_given_nothing_to_share() {
    let exercise = "type Twin = a | b  action nod {}  editable selector live {}
        agent each Twin = htn live  test \"it\" { plan == [nod] }";
    for (item, on) in [("shared fact radio = 0", "> 0"), ("shared relation radio(Twin)", "(a)")] {
        let reason = "line 2: `radio` is `shared`, but this exercise's agents share nothing";
        assert_refused(
            exercise,
            &format!("selector live {{ nod when radio{on} }}\n{item}"),
            reason,
        );
    }
}

#[test]
fn a_claim_holds_up_the_teachers_agent_only_if_the_starter_has_one() {
    let exercise = |starter: &str, watch: &str| {
        format!(
            "type Way = gate  action pass {{ do wait(1) }}  define is_free = not claimed(gate)
             agent thief = htn rob  agent guard = htn watch
             editable selector rob {{ {starter} }}  selector watch {{ {watch} }}
             test \"it\" {{ run for 2 seconds  expect done(pass) }}"
        )
    };
    let (direct, helped) =
        ("selector rob { claim(gate) { pass } }", "selector rob { c }  claim(gate) c { pass }");
    for answer in [direct, helped] {
        for watch in ["claim(gate) { pass }", "pass when is_free"] {
            assert_refused(&exercise("", watch), answer, "could hold up `guard`");
            assert_eq!(grade(&exercise("claim(gate) {}", watch), answer).points, 1.0);
        }
        assert_eq!(grade(&exercise("", "pass"), answer).points, 1.0);
    }
}

#[test]
fn no_name_of_a_students_captures_a_word_of_the_language() {
    let exercise = r#"type Villager = ana
        type Station = bench
        fact n = 0
        fact place: point = none
        action toss { do n = roll(3, 3)  set place = point(floor(1.5), 0) }
        editable selector own_part {}
        sequence live {
          claim(bench) when not claimed(bench) { toss }
          retry(2) when (if n == 3 then true else false) { toss }
          race when true { toss }
          uninterruptible when true { toss }
          reactive sequence { toss }
          utility(1) selector { toss score 1 }
          own_part
          finally { set n = 3 }
        }
        agent each Villager = tree live
        test "shown" { run for 2 seconds  expect n == 3 and me == ana and place.x == 1 }
        hidden test "unseen" {
          run for 2 seconds
          expect now == 2 and count(v: Villager, true) + sum(v: Villager, 1) == 2
        }"#;
    let values = ["count", "sum", "me", "now", "claimed", "floor", "roll", "point", "if", "then"];
    let values = values.into_iter().flat_map(|name| {
        [
            format!("selector own_part {{ toss when {name} == 9 }}  fact {name} = 9"),
            format!("selector own_part {{ toss when {name} == 9 }}  define {name} = 9"),
            format!("selector own_part {{ toss }}  type Mine = {name}"),
            format!("selector own_part {{ a(1) }}  action a({name}: number) {{ when {name} > 0 }}"),
        ]
    });
    let tasks =
        ["claim", "finally", "retry", "race", "reactive", "utility", "uninterruptible", "roll"];
    let tasks =
        tasks.map(|name| format!("selector own_part {{ {name} }}  action {name} {{ do fail() }}"));
    for answer in values.chain(tasks) {
        let marks = grade(exercise, &answer);
        assert_eq!(marks.points, 2.0, "{answer}\n{marks:#?}");
    }
}

#[test]
fn an_object_cannot_make_itself_the_me_of_a_teachers_agent() {
    let exercise = "action nod {}  editable selector live {}  agent npc = htn live
        test \"it\" { plan == [nod] }";
    let answer = "type Who = npc  selector live { nod when me == npc }";
    assert_refused(exercise, answer, "`npc`, whose brain gets here, is no object");
    assert_eq!(grade(exercise, "type Who = npc  selector live { nod for w: Who }").points, 1.0);
}
