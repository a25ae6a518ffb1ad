//! Every folder of `examples/lessons` is a sound lesson.

mod assignment;
mod missions;

use std::fs;
use std::path::{Path, PathBuf};

use skulk_editor::formatting;
use skulk_grading::exercise::Exercise;
use skulk_grading::testing::{Suite, TestResult};
use skulk_run::check;

fn examples(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(path)
}

fn lessons() -> Vec<PathBuf> {
    let lessons = examples("lessons");
    // The lesson on HDDL has tests of its own.
    let folders: Vec<_> =
        entries(&lessons).filter(|path| path.join("exercise.skulk").exists()).collect();
    assert!(folders.len() >= 8);
    folders
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

fn read(path: PathBuf) -> String {
    let text = fs::read_to_string(&path);
    text.unwrap_or_else(|error| panic!("{}: {error}", path.display())).replace("\r\n", "\n")
}

fn exercise(lesson: &Path) -> Exercise {
    Exercise::new(&read(lesson.join("exercise.skulk"))).unwrap()
}

/// The name of the first test that each fails, and its text.
fn mistakes_in(text: &str) -> Vec<(&str, &str)> {
    let mistakes = text.strip_prefix("== ").unwrap().split("\n== ");
    mistakes.map(|mistake| mistake.split_once('\n').unwrap()).collect()
}

/// Checks a file that has its solution in it, and gives the starter's results.
fn audit(file: &Path) -> Vec<TestResult> {
    let source = read(file.into());
    assert_eq!(check(&source), [], "{file:?}");
    assert_eq!(formatting(&source), Ok(Vec::new()), "{file:?}");
    let exercise = Exercise::new(&source).unwrap();
    let marks = exercise.grade(exercise.solution().unwrap());
    for test in &marks.tests {
        assert!(test.passed, "{file:?}: {}: {}", test.name, test.message);
    }
    assert!(marks.points > 0.0 && marks.notes.is_empty(), "{file:?}: {:?}", marks.notes);
    let suite = Suite::compile(&source).unwrap();
    (0..suite.tests().len()).map(|test| suite.run(test)).collect()
}

#[test]
fn each_solution_earns_every_point() {
    for lesson in lessons() {
        let marks = exercise(&lesson).grade(&read(lesson.join("solution.skulk")));
        for test in &marks.tests {
            assert!(test.passed, "{lesson:?}: {}: {}", test.name, test.message);
        }
        assert!(marks.points > 0.0, "{lesson:?}");
        assert!(marks.notes.is_empty(), "{lesson:?}: {:?}", marks.notes);
    }
}

#[test]
fn each_starter_fails_and_earns_no_more_than_an_empty_answer() {
    for lesson in lessons() {
        let starter = read(lesson.join("exercise.skulk"));
        let suite = Suite::compile(&starter).unwrap();
        assert!((0..suite.tests().len()).any(|test| !suite.run(test).passed), "{lesson:?}");
        for answer in [starter.as_str(), ""] {
            assert_eq!(exercise(&lesson).grade(answer).points, 0.0, "{lesson:?}");
        }
    }
}

#[test]
fn each_likely_mistake_first_fails_the_test_whose_hint_is_for_it() {
    for lesson in lessons() {
        let exercise = exercise(&lesson);
        let mistakes = read(lesson.join("mistakes.txt"));
        for (name, answer) in mistakes_in(&mistakes) {
            let marks = exercise.grade(answer);
            assert_eq!(marks.refusal, None, "{lesson:?}:\n{answer}");
            let failed = marks.tests.iter().find(|test| !test.passed);
            let found = failed.map(|test| (test.name.as_str(), test.hint.is_some()));
            assert_eq!(found, Some((name, true)), "{lesson:?}:\n{answer}");
        }
    }
}

#[test]
fn each_example_is_on_its_page_clean_and_formatted() {
    for lesson in lessons() {
        let page = read(lesson.join("README.md"));
        for file in entries(&lesson).filter(|file| file.extension().is_some_and(|it| it == "skulk"))
        {
            let name = file.file_name().unwrap().to_str().unwrap();
            assert!(page.contains(&format!("]({name} ")), "{file:?} is not on its page");
            // A solution is not a whole source.
            if name != "solution.skulk" {
                let source = read(file.clone());
                assert_eq!(check(&source), [], "{file:?}");
                assert_eq!(formatting(&source), Ok(Vec::new()), "{file:?}");
            }
        }
    }
}
