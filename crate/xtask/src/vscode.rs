//! The VS Code extension, in vscode. Like the npm package, it borrows tools from www.

use crate::{
    npm,
    shell::{command, root, run, target_dir},
    site,
};
use anyhow::Result;
use std::{fs, process::Command};

/// Lints it, checks its types, tests its grammar, and makes sure that it packs.
pub fn test() -> Result<()> {
    install()?;
    let sources = ["src", "test", "tsconfig.json", "language-configuration.json"];
    run(tool("@biomejs/biome/bin/biome").args(["check", "--error-on-warnings"]).args(sources))?;
    run(&mut tool("typescript/bin/tsc"))?;
    run(node().args(["--test", "--test-reporter=dot", "test/grammar.test.mjs"]))?;
    build()
}

/// Leaves target/package/skulk.vsix.
pub fn build() -> Result<()> {
    install()?;
    let mut bundle = tool("rolldown/bin/cli.mjs");
    bundle.args(["src/extension.ts", "--platform=node", "--format=cjs", "--external=vscode"]);
    run(bundle.arg("--file=dist/extension.cjs"))?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(root().join(licence), root().join("vscode").join(licence))?;
    }
    let packages = target_dir().join("package");
    fs::create_dir_all(&packages)?;
    let mut pack = node();
    pack.args(["node_modules/@vscode/vsce/vsce", "package", "--no-dependencies"]);
    // vsce looks for one file called LICENSE, and there are two.
    pack.args(["--allow-missing-repository", "--skip-license", "--out"]);
    run(pack.arg(packages.join("skulk.vsix")))
}

/// The install scripts only fetch programs for signing and publishing.
fn install() -> Result<()> {
    site::install()?;
    site::install_in("vscode", &["--ignore-scripts"])
}

fn tool(script: &str) -> Command {
    let mut tool = npm::tool(script);
    tool.current_dir(root().join("vscode"));
    tool
}

fn node() -> Command {
    let mut node = command("node", &[]);
    node.current_dir(root().join("vscode"));
    node
}
