//! Finds or installs the Chromium that the browser tests drive.

use crate::shell::{command, output, run, which};
use anyhow::{Context, Result, ensure};
use std::{env, path::PathBuf, process::Command};

/// Names the browser to use, both to us and to the Playwright configuration.
pub const VARIABLE: &str = "CHROMIUM";

const NAMES: [&str; 5] =
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const PLACES: [&str; 3] = [
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];
const ADVICE: &str = "the browser tests need Chromium or Chrome: install one (on Debian, \
                      `sudo apt-get install chromium`), or set CHROMIUM to its path";

pub fn chromium() -> Result<PathBuf> {
    if let Some(path) = env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from) {
        ensure!(path.is_file(), "{VARIABLE} is {}, which is not a file", path.display());
        return Ok(std::path::absolute(path)?);
    }
    if let Some(path) = find() {
        return Ok(path);
    }
    install().context(ADVICE)?;
    find().context(ADVICE)
}

fn find() -> Option<PathBuf> {
    let placed = PLACES.into_iter().map(PathBuf::from).filter(|path| path.is_file());
    NAMES.into_iter().filter_map(which).chain(placed).next()
}

fn install() -> Result<()> {
    which("apt-get").context("there is no apt-get to install it with")?;
    // One unreachable source fails the update, though the package may well be in another.
    if let Err(error) = run(&mut apt_get(&["update", "-qq"])) {
        eprintln!("{error:#}");
    }
    let packages = ["chromium", "fonts-dejavu-core"];
    run(apt_get(&["install", "-y", "-qq", "--no-install-recommends"]).args(packages))
}

fn apt_get(arguments: &[&str]) -> Command {
    let is_root = output(&mut command("id", &["-u"])).is_some_and(|id| id == "0");
    // `-n`: fail rather than wait for a password.
    let mut apt =
        if is_root { command("apt-get", &[]) } else { command("sudo", &["-n", "apt-get"]) };
    apt.args(arguments).env("DEBIAN_FRONTEND", "noninteractive");
    apt
}
