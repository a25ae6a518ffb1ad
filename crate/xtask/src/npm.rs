//! The npm package `skulk-htn`, in npm. It borrows its tools from www.

use crate::{
    shell::{root, run},
    site::{self, node, tool},
    wasm,
};
use anyhow::Result;
use std::{fs, path::Path};

const FOLDER: &str = "npm";

pub fn lint() -> Result<()> {
    let sources =
        ["src", "test", "example", "package.json", "tsconfig.json", "tsconfig.build.json"];
    site::lint(FOLDER, &sources)
}

/// Leaves all that is packed: the wasm module in npm/pkg, and its wrapper in npm/dist.
pub fn build() -> Result<()> {
    site::install()?;
    wasm::build_for_npm()?;
    let dist = root().join("npm/dist");
    if dist.exists() {
        fs::remove_dir_all(dist)?;
    }
    site::copy_licences(FOLDER)?;
    run(tool(FOLDER, "typescript/bin/tsc").args(["-p", "tsconfig.build.json"]))
}

/// The tests and the example are checked against the built declarations, as a user's code is.
/// They compare the package's events with those of the program at `skulk`.
pub fn test(skulk: &Path) -> Result<()> {
    build()?;
    run(&mut tool(FOLDER, "typescript/bin/tsc"))?;
    run(node(FOLDER)
        .args(["--test", "--test-reporter=dot", "test/brains.test.js"])
        .env("SKULK", skulk))
}
