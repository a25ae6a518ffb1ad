//! The npm package `skulk-htn`, in npm. It borrows its tools from www.

use crate::{
    shell::{command, root, run},
    site, wasm,
};
use anyhow::Result;
use std::{fs, path::Path, process::Command};

pub fn lint() -> Result<()> {
    let sources =
        ["src", "test", "example", "package.json", "tsconfig.json", "tsconfig.build.json"];
    run(tool("@biomejs/biome/bin/biome").args(["check", "--error-on-warnings"]).args(sources))
}

/// Leaves all that is packed: the wasm module in npm/pkg, and its wrapper in npm/dist.
pub fn build() -> Result<()> {
    site::install()?;
    wasm::build_for_npm()?;
    let dist = root().join("npm/dist");
    if dist.exists() {
        fs::remove_dir_all(dist)?;
    }
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(root().join(licence), root().join("npm").join(licence))?;
    }
    run(tool("typescript/bin/tsc").args(["-p", "tsconfig.build.json"]))
}

/// The tests and the example are checked against the built declarations, as a user's code is.
/// They compare the package's events with those of the program at `skulk`.
pub fn test(skulk: &Path) -> Result<()> {
    build()?;
    run(&mut tool("typescript/bin/tsc"))?;
    run(node().args(["--test", "--test-reporter=dot", "test/brains.test.js"]).env("SKULK", skulk))
}

/// One of www's programs, run in npm.
pub fn tool(script: &str) -> Command {
    let mut node = node();
    node.arg(root().join("www/node_modules").join(script));
    node
}

fn node() -> Command {
    let mut node = command("node", &[]);
    node.current_dir(root().join("npm"));
    node
}
