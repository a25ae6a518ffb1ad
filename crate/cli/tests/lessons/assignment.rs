//! The assignment of the teacher's guide.

use skulk_grading::exercise::Exercise;

use super::{audit, entries, examples, read};

#[test]
fn each_solution_earns_everything_and_each_starter_nothing() {
    for name in ["week-1", "week-2", "week-3", "duel"] {
        for test in audit(&examples(&format!("assignment/{name}.skulk"))) {
            assert_eq!(test.points, 0.0, "{name}: {}", test.name);
        }
    }
}

#[test]
fn the_disguised_copy_is_found_and_no_independent_answers_are_paired() {
    let exercise = Exercise::new(&read(examples("assignment/week-2.skulk"))).unwrap();
    let mut files: Vec<_> = entries(&examples("assignment/class")).collect();
    files.sort();
    let mut names: Vec<_> =
        files.iter().map(|file| file.file_stem().unwrap().to_str().unwrap()).collect();
    let mut texts: Vec<_> = files.iter().map(|file| read(file.clone())).collect();
    names.push("solution");
    texts.push(exercise.solution().unwrap().into());
    assert!(texts.len() >= 7);

    let submissions: Vec<_> = texts.iter().map(|text| Some(text.as_str())).collect();
    let pairs = exercise.similarity(&submissions).pairs;
    let found: Vec<_> =
        pairs.iter().map(|pair| pair.indices.map(|at| names[at as usize])).collect();
    assert_eq!(found, [["copy-of-e", "e"]]);
}

#[test]
fn the_traps_catch_a_planner_that_does_not_look_ahead() {
    let exercise = Exercise::new(&read(examples("assignment/week-3.skulk"))).unwrap();
    for order in ["", "by distance(g)", "by distance(g, stairs)"] {
        let answer = format!(
            "selector think {{ leave  take(k) for k: Key  unlock(g) for g: Gate {order}  rest }}"
        );
        let tests = exercise.grade(&answer).tests;
        let points = |name: &str| tests.iter().find(|test| test.name == name).unwrap().points;
        assert!(points("the plain corridor") > 0.0, "{order}");
        assert_eq!(points("a deeper trap"), 0.0, "{order}");
    }
}
