//! For the commands that take many files and folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::{Answer, Failure, Outcome, diagnostics};

/// Whether they name other than one file, so that output must say which file it is about.
pub fn are_many(paths: &[PathBuf]) -> bool {
    !matches!(paths, [file] if !file.is_dir())
}

/// Does `work` on each file once, even if an earlier one failed. The worst outcome counts.
pub fn each(paths: &[PathBuf], mut work: impl FnMut(&Path) -> Outcome) -> Outcome {
    let (mut is_no, mut has_failed, mut seen) = (false, false, BTreeSet::new());
    let is_new = |file: &Result<PathBuf, String>| {
        file.as_ref().map_or(true, |it| seen.insert(it.canonicalize().unwrap_or(it.clone())))
    };
    for file in paths.iter().flat_map(|path| files_at(path)).filter(is_new) {
        match file.map_err(Failure::Input).and_then(|file| work(&file)) {
            Ok(answer) => is_no |= matches!(answer, Answer::No),
            Err(Failure::Input(reason)) => {
                diagnostics::say(&reason);
                has_failed = true;
            }
            Err(Failure::Reported) => has_failed = true,
            Err(failure) => return Err(failure),
        }
    }
    match (has_failed, is_no) {
        (true, _) => Err(Failure::Reported),
        (false, true) => Ok(Answer::No),
        (false, false) => Ok(Answer::Yes),
    }
}

/// In a folder, it skips what is hidden or ignored by git, and follows no symbolic link.
fn files_at(path: &Path) -> Vec<Result<PathBuf, String>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    // Only the project's own ignore files count, so that every machine finds the same sources.
    let walk = WalkBuilder::new(path)
        .git_global(false)
        .git_exclude(false)
        .sort_by_file_name(Ord::cmp)
        .build();
    let is_source = |entry: &ignore::DirEntry| {
        entry.file_type().is_some_and(|it| it.is_file())
            && entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("skulk"))
    };
    let found = walk.filter(|entry| entry.as_ref().map_or(true, is_source));
    let found = Vec::from_iter(
        found.map(|it| it.map(|it| it.into_path()).map_err(|why| format!("cannot read {why}"))),
    );
    // Or a mistaken folder would pass a game's CI.
    if found.is_empty() {
        vec![Err(format!("{} has no .skulk file", path.display()))]
    } else {
        found
    }
}
