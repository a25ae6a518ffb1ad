//! An earlier release, built beside this checkout, for a benchmark to compare with.

use crate::{
    shell::{cargo, command, fresh, run, target_dir},
    wasm,
};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// The last release whose brains were interpreted.
const COMMIT: &str = "d7a0441";

/// Gives its folder, in which the program and the engine are built.
pub fn build() -> Result<PathBuf> {
    let folder = target_dir().join(COMMIT);
    let engine = folder.join("www/pkg/engine_bg.wasm");
    if !folder.join("Cargo.toml").exists() {
        let archive = fresh(folder.clone())?.join("source.tar");
        run(command("git", &["archive", COMMIT, "--output"]).arg(&archive))
            .context("the baseline needs a clone with its history")?;
        run(command("tar", &["xf", "source.tar"]).current_dir(&folder))?;
    }
    let build = |arguments: &[&str]| {
        run(cargo(arguments).current_dir(&folder).env_remove("CARGO_TARGET_DIR"))
    };
    build(&["build", "--release", "-p", "skulk-cli"])?;
    build(&["bench", "--no-run", "-p", "skulk-htn", "--bench", "crowd"])?;
    if !engine.exists() {
        build(&["xtask", "wasm", "engine"])?;
        run(wasm::wasm_opt()?.arg(&engine).arg("-o").arg(&engine))?;
    }
    Ok(folder)
}
