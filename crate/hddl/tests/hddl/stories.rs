use skulk_hddl::story::{Fate, MoveKind, Story};

use crate::{POST, ROUND, edit, solver};

/// What the page's picture and stepper rely on.
pub fn check_shape(story: &Story) {
    for (id, beat) in (0..).zip(&story.beats).skip(1) {
        let parent = beat.parent.unwrap();
        assert!(parent < id);
        assert!(beat.fate != Fate::Chosen || story.beats[parent as usize].fate == Fate::Chosen);
    }
    let mut standing = 0;
    for it in &story.moves {
        match it.kind {
            MoveKind::Enter | MoveKind::Add => assert_eq!(it.standing, standing + 1),
            MoveKind::Reject => assert_eq!(it.standing, standing),
            MoveKind::Backtrack => assert!(it.standing < standing),
        }
        standing = it.standing;
    }
}

fn cause(domain: &str, problem: &str) -> String {
    let story = solver(domain, problem).story();
    check_shape(&story);
    story.findings[0].0.clone()
}

#[test]
fn no_plan_comes_with_its_likeliest_cause() {
    let endless =
        POST.lines().filter(|line| !line.contains("(:method there") && !line.contains("dream"));
    assert!(cause(&endless.collect::<String>(), ROUND).starts_with("`reach` can never end"));
    assert!(
        cause(POST, &edit(ROUND, "(lies box oak)", "(lies bag oak)"))
            .starts_with("The goal needs `(lies bag oak)` to be true")
    );
    assert!(
        cause(POST, &edit(ROUND, "(lies box oak)", "(at elm)"))
            .ends_with("misses the goal, as `(at elm)` is false.")
    );
    let cut_off = cause(POST, &edit(ROUND, "(road elm oak)", ""));
    assert!(cut_off.contains(" oak)` is false. No action changes `road`"), "{cut_off}");
}

#[test]
fn a_long_search_is_told_as_its_decomposition() {
    let tasks = format!("(and {})", "(send box elm) (send box Ash) ".repeat(2_000));
    let story =
        solver(POST, &edit(&edit(ROUND, "(send box oak)", &tasks), "(lies box oak)", "")).story();
    check_shape(&story);
    assert_eq!(story.beats.len(), 1_200);
    assert!(
        story.summary[1].contains("the top of the plan's decomposition"),
        "{:?}",
        story.summary
    );
    assert!(story.beats.iter().any(|it| it.objection.as_deref() == Some("`(rested)` is false")));
    let first = story.beats.iter().find(|beat| beat.step == Some(1)).unwrap();
    assert_eq!(
        first.state,
        [("(lies box Ash)".into(), false, true), ("(holds box)".into(), true, true)]
    );
}
