//! An earlier release, built beside this checkout, for a benchmark to compare with.

use crate::{
    shell::{cargo, command, fresh, run, target_dir},
    wasm,
};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// The last release whose brains were interpreted, and whose HDDL plans were not shortened.
const COMMIT: &str = "d7a0441";

fn folder() -> PathBuf {
    target_dir().join(COMMIT)
}

fn cargo_there(arguments: &[&str]) -> Result<()> {
    run(cargo(arguments).current_dir(folder()).env_remove("CARGO_TARGET_DIR"))
}

/// Builds only the program, and gives its path.
pub fn program() -> Result<PathBuf> {
    if !folder().join("Cargo.toml").exists() {
        let archive = fresh(folder())?.join("source.tar");
        run(command("git", &["archive", COMMIT, "--output"]).arg(&archive))
            .context("the baseline needs a clone with its history")?;
        run(command("tar", &["xf", "source.tar"]).current_dir(folder()))?;
    }
    cargo_there(&["build", "--release", "-p", "skulk-cli"])?;
    Ok(folder().join("target/release/skulk"))
}

/// Gives its folder, in which the program and the engine are built.
pub fn build() -> Result<PathBuf> {
    program()?;
    cargo_there(&["bench", "--no-run", "-p", "skulk-htn", "--bench", "crowd"])?;
    let engine = folder().join("www/pkg/engine_bg.wasm");
    if !engine.exists() {
        cargo_there(&["xtask", "wasm", "engine"])?;
        run(wasm::wasm_opt()?.arg(&engine).arg("-o").arg(&engine))?;
    }
    Ok(folder())
}
