//! The web half of the project, in www: Node, its packages and its scripts.

use crate::shell::{command, output, root, run, which};
use anyhow::{Context, Result, ensure};
use std::{fs, process::Command};

const NEEDS_NODE: &str = "the playground needs Node.js 20.19+ or 22.12+, with npm: \
                          install it from https://nodejs.org, then run this again";

pub fn npm(arguments: &[&str]) -> Result<Command> {
    let mut npm = command(which("npm").context(NEEDS_NODE)?, arguments);
    npm.current_dir(root().join("www")).env("npm_config_update_notifier", "false");
    Ok(npm)
}

/// One of the scripts in www/package.json.
pub fn script(name: &str) -> Result<Command> {
    npm(&["run", "--silent", name])
}

pub fn install() -> Result<()> {
    let version = output(&mut command("node", &["--version"])).context(NEEDS_NODE)?;
    ensure!(is_supported(&version), "Node.js is {version}, but {NEEDS_NODE}");
    install_in("www", &[])
}

/// Installs a folder's npm packages, unless those of its present lock file are there already.
pub fn install_in(folder: &str, options: &[&str]) -> Result<()> {
    let lock = format!("{folder}/package-lock.json");
    let lock = fs::read(root().join(&lock)).context(lock)?;
    let installed = root().join(folder).join("node_modules/.installed-lock.json");
    if fs::read(&installed).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    let mut install = npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    run(install.args(options).current_dir(root().join(folder)))?;
    Ok(fs::write(installed, lock)?)
}

/// Node, run in a folder of the repository.
pub fn node(folder: &str) -> Command {
    let mut node = command("node", &[]);
    node.current_dir(root().join(folder));
    node
}

/// One of www's programs, run in another package's folder.
pub fn tool(folder: &str, script: &str) -> Command {
    let mut node = node(folder);
    node.arg(root().join("www/node_modules").join(script));
    node
}

pub fn lint(folder: &str, sources: &[&str]) -> Result<()> {
    run(tool(folder, "@biomejs/biome/bin/biome")
        .args(["check", "--error-on-warnings"])
        .args(sources))
}

pub fn copy_licences(folder: &str) -> Result<()> {
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(root().join(licence), root().join(folder).join(licence))?;
    }
    Ok(())
}

/// Whether Vite runs on the Node that prints this version.
fn is_supported(version: &str) -> bool {
    let mut numbers = version.trim_start_matches('v').split('.').map(str::parse::<u32>);
    let (Some(Ok(major)), Some(Ok(minor))) = (numbers.next(), numbers.next()) else {
        return false;
    };
    matches!((major, minor), (20, 19..) | (22, 12..) | (23.., _))
}

#[cfg(test)]
mod tests {
    use super::is_supported;

    #[test]
    fn only_versions_of_node_that_vite_runs_on_are_accepted() {
        for version in ["v20.19.0", "v22.12.1", "v24.0.0"] {
            assert!(is_supported(version), "{version}");
        }
        for version in ["v18.20.4", "v20.9.0", "v21.7.3", "v22.11.0", "", "nightly"] {
            assert!(!is_supported(version), "{version}");
        }
    }
}
