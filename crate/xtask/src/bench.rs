//! The benchmarks, in parts that can each be run alone.

use crate::{
    baseline, browser, csharp, python,
    shell::{cargo, run, target_dir},
    site::script,
    tasks::release_site,
    wasm,
};
use anyhow::{Result, bail};

type Part = fn() -> Result<()>;

const PARTS: &[(&str, Part)] = &[
    ("planner", planner),
    ("scaling", || cargo_bench("skulk-run", "scaling")),
    ("brains", brains),
    ("history", || cargo_bench("skulk-session", "history")),
    ("forest", || cargo_bench("skulk-session", "forest")),
    ("learning", || cargo_bench("skulk-run", "learning")),
    ("game", csharp::bench),
    ("grading", grading),
    ("page", page),
    ("crowds", crowds),
];

pub fn all() -> Result<()> {
    PARTS.iter().try_for_each(|(_, part)| part())
}

pub fn one(name: &str) -> Result<()> {
    let Some((_, part)) = PARTS.iter().find(|part| part.0 == name) else {
        let names: Vec<&str> = PARTS.iter().map(|part| part.0).collect();
        bail!("there is no benchmark `{name}`: choose one of {}", names.join(", "));
    };
    part()
}

/// The competition's problems are not ours to ship, so this is no part of `all`.
pub fn hddl(arguments: &[&str]) -> Result<()> {
    let ([folder] | [folder, _]) = arguments else {
        bail!("name one folder that has a problems.tsv: see docs/performance.md");
    };
    run(cargo(&["bench", "-p", "skulk-cli", "--bench", "hddl", "--"])
        .arg(std::path::absolute(folder)?)
        .args(&arguments[1..])
        .env("BASELINE", baseline::program()?))
}

fn cargo_bench(package: &str, name: &str) -> Result<()> {
    run(&mut cargo(&["bench", "-p", package, "--bench", name]))
}

/// It goes on without a peer that cannot be set up.
fn planner() -> Result<()> {
    let mut planner = cargo(&["run", "--release", "-p", "skulk-bench", "--bin", "planner", "--"]);
    let peers = [
        ("GTPyhop", "--python", python::with_package("gtpyhop", "2.0.2")),
        ("wasm", "--wasm", wasm::build_planner()),
    ];
    for (peer, flag, found) in peers {
        match found {
            Ok(path) => _ = planner.arg(flag).arg(path),
            Err(error) => eprintln!("Going on without {peer}: {error:#}"),
        }
    }
    run(&mut planner)
}

/// The page grades the class that the program's benchmark leaves.
fn grading() -> Result<()> {
    cargo_bench("skulk-cli", "grading")?;
    let chromium = browser::CHROMIUM.path()?;
    release_site()?;
    let mut page = script("grading")?;
    run(page
        .env(browser::CHROMIUM.variable, chromium)
        .env("CLASS", target_dir().join("tmp/grading")))
}

fn brains() -> Result<()> {
    let selection = ["-p", "skulk-bench", "--bin", "skulk-bench", "--features", "peers"];
    run(cargo(&["run", "--release"]).args(selection))
}

/// The program, the engine and the game library, each beside an earlier release.
fn crowds() -> Result<()> {
    run(&mut cargo(&["build", "--release", "-p", "skulk-cli"]))?;
    release_site()?;
    let earlier = baseline::build()?;
    run(script("crowds")?
        .env("BASELINE", earlier)
        .env("PROGRAM", target_dir().join("release/skulk")))
}

/// All that needs the site built: the page in Chromium, and its engine in Node.
fn page() -> Result<()> {
    let chromium = browser::CHROMIUM.path()?;
    release_site()?;
    run(script("bench")?.env(browser::CHROMIUM.variable, chromium))
}
