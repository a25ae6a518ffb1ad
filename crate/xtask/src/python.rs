//! Python, for the benchmarks whose peers are written in it.

use crate::shell::{command, output, run, run_within, target_dir, which};
use anyhow::{Context, Result};
use std::{path::PathBuf, time::Duration};

const INSTALL_LIMIT: Duration = Duration::from_secs(300);

/// The interpreter of a virtual environment under target/ that has this version of a package.
pub fn with_package(package: &str, version: &str) -> Result<PathBuf> {
    let folder = target_dir().join("python").join(package);
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let ask = format!("import importlib.metadata as m; print(m.version('{package}'))");
    if output(&mut command(&python, &["-c", &ask])).as_deref() != Some(version) {
        let system = which("python3").or_else(|| which("python")).context("there is no Python")?;
        eprintln!("Making a virtual environment for {package} in {}.", folder.display());
        run(command(system, &["-m", "venv"]).arg(&folder))?;
        let mut install = command(&python, &["-m", "pip", "--disable-pip-version-check"]);
        run_within(
            INSTALL_LIMIT,
            install.args(["install", "-q", &format!("{package}=={version}")]),
        )?;
    }
    Ok(python)
}
