//! Finds or installs a Rust toolchain that can build for the browser.

use crate::shell::{self, command, output, run_within, which};
use anyhow::{Context, Result, bail};
use std::{
    env::{self, consts::EXE_SUFFIX},
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// The version fetched from conda-forge when rustup cannot add the target.
const FALLBACK_VERSION: &str = "1.96.0";
const RUSTUP_LIMIT: Duration = Duration::from_secs(60);
const MICROMAMBA_LIMIT: Duration = Duration::from_secs(900);

pub enum Toolchain {
    /// The one that builds everything else.
    Default,
    /// One of our own, in this folder.
    Cached(PathBuf),
}

impl Toolchain {
    /// Tries an installed target, our cached toolchain, rustup, then micromamba.
    pub fn for_wasm() -> Result<Self> {
        if Self::Default.has_target() {
            return Ok(Self::Default);
        }
        let cached = cache_dir().map(Self::Cached);
        if cached.as_ref().is_ok_and(Self::has_target) {
            return cached;
        }
        match add_with_rustup() {
            Ok(()) if Self::Default.has_target() => return Ok(Self::Default),
            Ok(()) => eprintln!("rustup added the target to another toolchain than this one"),
            Err(error) => eprintln!("{error:#}"),
        }
        match cache_dir().and_then(|dir| create_with_micromamba(&dir)) {
            Ok(()) if cached.as_ref().is_ok_and(Self::has_target) => return cached,
            Ok(()) => eprintln!("the toolchain from conda-forge does not work here"),
            Err(error) => eprintln!("{error:#}"),
        }
        bail!(
            "Rust's {TARGET} target is missing and could not be installed.\n\
             Run `rustup target add {TARGET}`, or install your system's package for that target, \
             or put `micromamba` on PATH. Then run this again."
        )
    }

    pub fn cargo(&self, arguments: &[&str]) -> Result<Command> {
        let Self::Cached(dir) = self else { return Ok(shell::cargo(arguments)) };
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([dir.join("bin")].into_iter().chain(env::split_paths(&path)))?;
        let mut cargo = command(tool(dir, "cargo"), arguments);
        cargo.env("PATH", path).env("RUSTC", tool(dir, "rustc")).env_remove("CARGO");
        Ok(cargo)
    }

    fn has_target(&self) -> bool {
        let rustc = match self {
            Self::Default => env::var_os("RUSTC").unwrap_or("rustc".into()).into(),
            Self::Cached(dir) => tool(dir, "rustc"),
        };
        // rustc names the folder whether or not the target is installed.
        output(&mut command(rustc, &["--print", "target-libdir", "--target", TARGET]))
            .and_then(|dir| fs::read_dir(dir).ok())
            .is_some_and(|mut files| files.next().is_some())
    }
}

/// Makes sure that `cargo SUBCOMMAND` works, as a minimal toolchain lacks rustfmt and clippy.
pub fn require_component(subcommand: &str, component: &str) -> Result<()> {
    if output(&mut shell::cargo(&[subcommand, "--version"])).is_some() {
        return Ok(());
    }
    run_within(RUSTUP_LIMIT, &mut command("rustup", &["component", "add", component]))
        .with_context(|| format!("{component} is missing: install it, then run this again"))
}

fn tool(dir: &Path, name: &str) -> PathBuf {
    dir.join("bin").join(format!("{name}{EXE_SUFFIX}"))
}

fn cache_dir() -> Result<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|dir| dir.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("no folder for a cache: set XDG_CACHE_HOME")?;
    Ok(base.join("skulk").join(format!("rust-{FALLBACK_VERSION}")))
}

fn add_with_rustup() -> Result<()> {
    let rustup = which("rustup").context("rustup is not on PATH")?;
    run_within(RUSTUP_LIMIT, &mut command(rustup, &["target", "add", TARGET]))
}

fn create_with_micromamba(dir: &Path) -> Result<()> {
    let micromamba = which("micromamba").context("micromamba is not on PATH")?;
    if dir.exists() {
        // It lacks the target, so it is what an interrupted install left.
        fs::remove_dir_all(dir).with_context(|| format!("cannot clear {}", dir.display()))?;
    }
    let mut create = command(micromamba, &["create", "-y", "-q", "-c", "conda-forge", "-p"]);
    create.arg(dir).arg(format!("rust={FALLBACK_VERSION}"));
    create.arg(format!("rust-std-{TARGET}={FALLBACK_VERSION}"));
    run_within(MICROMAMBA_LIMIT, &mut create)
}
