//! Builds the wasm modules of the page and of the npm package, and writes them with their bindings.

use crate::{
    shell::{root, run, target_dir},
    site,
    toolchain::{TARGET, Toolchain},
};
use anyhow::{Context, Result, bail};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use wasm_bindgen_cli_support::Bindgen;

struct Module {
    /// Where its files go, and their name.
    folder: &'static str,
    name: &'static str,
    /// What `cargo build` is asked for.
    selection: &'static [&'static str],
    /// What that leaves, in the profile's folder.
    built: &'static str,
    /// Whether the page can ask for a fresh instance, as it must after losing its WebGL context.
    resettable: bool,
}

const WWW: &str = "www/pkg";

/// The TypeScript types come from this one.
const FULL: Module = Module {
    folder: WWW,
    name: "engine",
    // It loads in the background, so the compiler and the worlds can be built for speed.
    selection: &[
        "-p",
        "skulk-wasm",
        "--example",
        "engine",
        "--features",
        "full",
        "--config=profile.wasm.package.skulk-lang.opt-level='s'",
        "--config=profile.wasm.package.skulk-run.opt-level='s'",
        "--config=profile.wasm.package.skulk-worlds.opt-level=2",
    ],
    built: "examples/engine.wasm",
    resettable: false,
};
const LEAN: Module = Module {
    folder: WWW,
    name: "lean",
    // It runs only until the full one arrives, so even its planner is built for size.
    selection: &[
        "-p",
        "skulk-wasm",
        "--example",
        "lean",
        "--config=profile.wasm.package.skulk-brains.opt-level='z'",
        "--config=profile.wasm.package.skulk-model.opt-level='z'",
    ],
    built: "examples/lean.wasm",
    resettable: false,
};
const VIEWER: Module = Module {
    folder: WWW,
    name: "viewer",
    selection: &["-p", "skulk-viewer"],
    built: "viewer.wasm",
    resettable: true,
};
const FIRST_LOAD: [Module; 2] = [LEAN, VIEWER];
const NPM: Module = Module {
    folder: "npm/pkg",
    name: "skulk",
    selection: &["-p", "skulk-npm"],
    built: "skulk_npm.wasm",
    resettable: false,
};
const PLANNER: Module = Module {
    folder: "target/planner",
    name: "planner",
    selection: &["-p", "skulk-bench", "--example", "planner_wasm"],
    built: "examples/planner_wasm.wasm",
    resettable: false,
};

/// Builds `engine` (both builds of it), `viewer`, or all if neither is named. With `--quick` the
/// engine is built incrementally and once: the full one stands in for the lean one.
pub fn build(arguments: &[&str]) -> Result<()> {
    let (quick, names): (Vec<&str>, _) = arguments.iter().partition(|word| **word == "--quick");
    if let Some(name) = names.iter().find(|name| !["engine", "viewer"].contains(name)) {
        bail!("there is no wasm module `{name}`: choose `engine` or `viewer`");
    }
    let is_wanted = |name| names.is_empty() || names.contains(&name);
    let toolchain = Toolchain::for_wasm()?;
    if is_wanted("engine") && quick.is_empty() {
        compile(&toolchain, &FULL, "wasm")?;
        compile(&toolchain, &LEAN, "wasm")?;
    } else if is_wanted("engine") {
        compile(&toolchain, &FULL, "wasm-quick")?;
        for ending in [".js", ".d.ts", "_bg.wasm", "_bg.wasm.d.ts"] {
            let file = |module: &Module| module.file(ending);
            fs::copy(file(&FULL), file(&LEAN))?;
        }
    }
    if is_wanted("viewer") {
        compile(&toolchain, &VIEWER, "wasm")?;
    }
    Ok(())
}

pub fn build_for_npm() -> Result<()> {
    compile(&Toolchain::for_wasm()?, &NPM, "wasm")
}

/// Builds the planner benchmark's module just as a released engine is built, and gives its folder.
pub fn build_planner() -> Result<PathBuf> {
    let folder = root().join(PLANNER.folder);
    site::install()?;
    compile(&Toolchain::for_wasm()?, &PLANNER, "wasm")?;
    fs::write(folder.join("package.json"), r#"{ "type": "module" }"#)?;
    shrink(&PLANNER)?;
    Ok(folder)
}

/// One module at a time, so that none turns on features in another's dependencies.
fn compile(toolchain: &Toolchain, module: &Module, profile: &str) -> Result<()> {
    // A folder of its own, or two toolchains would take turns to rebuild the build scripts.
    let target_dir = target_dir().join("web");
    let mut cargo = toolchain.cargo(&["build", "--profile", profile, "--target", TARGET])?;
    run(cargo.args(module.selection).env("CARGO_TARGET_DIR", &target_dir))?;
    let built = target_dir.join(TARGET).join(profile).join(module.built);
    bind(module, &built).with_context(|| format!("cannot bind {}", built.display()))
}

/// Shrinks the built modules in place. It takes up to a minute, so it is only for a release.
pub fn optimise() -> Result<()> {
    optimise_first_load()?;
    shrink(&FULL)
}

/// Shrinks only the modules that count towards the size of the page's first load.
pub fn optimise_first_load() -> Result<()> {
    FIRST_LOAD.iter().try_for_each(shrink)
}

pub fn optimise_for_npm() -> Result<()> {
    shrink(&NPM)
}

pub fn wasm_opt() -> Result<Command> {
    site::npm(&["exec", "--", "wasm-opt", "-Oz"])
}

fn shrink(module: &Module) -> Result<()> {
    let file = module.file("_bg.wasm");
    let mut wasm_opt = wasm_opt()?;
    if module.is_first_load() {
        // gzip finds only repeats that are near each other. Sorting by name puts the copies of a
        // generic function side by side, unless they have been inlined.
        wasm_opt.arg("--one-caller-inline-max-function-size=40");
        wasm_opt.args(["--reorder-functions-by-name", "--strip-debug"]);
        // The first kilobyte is the far end of the stack, so offsets can be folded into loads.
        wasm_opt.arg("--low-memory-unused");
    }
    run(wasm_opt.arg(&file).arg("-o").arg(&file))
}

fn bind(module: &Module, built: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(built)
        .out_name(module.name)
        .web(true)?
        .typescript(true)
        // The engine is handed its bytes: a classic Worker has no `import.meta.url`.
        .omit_default_module_path(!module.resettable)
        .reset_state_function(module.resettable)
        // `shrink` sorts by the names, and then removes them.
        .remove_name_section(!module.is_first_load())
        .demangle(false)
        .remove_producers_section(true)
        .generate(root().join(module.folder))
}

impl Module {
    fn is_first_load(&self) -> bool {
        FIRST_LOAD.iter().any(|module| module.name == self.name)
    }

    fn file(&self, ending: &str) -> PathBuf {
        root().join(self.folder).join(format!("{}{ending}", self.name))
    }
}
