//! Every folder of `examples/missions` is a sound mission.

use std::path::PathBuf;

use skulk_grading::exercise::Exercise;

use super::{audit, entries, examples, mistakes_in, read};

const PAR: &str = "par for ";

fn missions() -> Vec<PathBuf> {
    let folders: Vec<_> = entries(&examples("missions")).filter(|path| path.is_dir()).collect();
    assert!(folders.len() >= 10);
    folders
}

#[test]
fn each_solution_meets_its_pars_and_no_starter_meets_any() {
    for mission in missions() {
        let starter = audit(&mission.join("mission.skulk"));
        assert!(!starter[0].passed, "{mission:?}");
        for par in ["time", "damage", "size"] {
            let test = starter.iter().find(|test| test.name.starts_with(&format!("{PAR}{par}: ")));
            assert_eq!(test.map(|test| test.passed), Some(false), "{mission:?}: {par}");
        }
    }
}

#[test]
fn the_variations_and_the_pars_each_catch_an_answer_that_wins_on_the_visible_level() {
    for mission in missions() {
        let exercise = Exercise::new(&read(mission.join("mission.skulk"))).unwrap();
        let text = read(mission.join("mistakes.txt"));
        let mistakes = mistakes_in(&text);
        for &(name, answer) in &mistakes {
            let marks = exercise.grade(answer);
            assert_eq!(marks.refusal, None, "{mission:?}:\n{answer}");
            let failed = marks.tests.iter().find(|test| !test.passed);
            assert_eq!(failed.map(|test| test.name.as_str()), Some(name), "{mission:?}:\n{answer}");
        }
        // The goal comes first and the pars last, so each of these has passed all that is before.
        let variations: Vec<_> = exercise.tests().iter().filter(|test| test.hidden).collect();
        assert_eq!(variations.len(), 3, "{mission:?}");
        let is_variation = |name: &str| variations.iter().any(|test| test.name == name);
        assert!(mistakes.iter().any(|it| is_variation(it.0)), "{mission:?}");
        assert!(mistakes.iter().any(|it| it.0.starts_with(PAR)), "{mission:?}");
    }
}
