//! Builds the page's wasm modules, and writes them with their bindings to www/pkg.

use crate::{
    shell::{root, run, target_dir},
    site,
    toolchain::{TARGET, Toolchain},
};
use anyhow::{Context, Result, bail};
use std::{
    fs,
    path::{Path, PathBuf},
};
use wasm_bindgen_cli_support::Bindgen;

struct Module {
    /// The name of its files in www/pkg.
    name: &'static str,
    /// What `cargo build` is asked for.
    selection: &'static [&'static str],
    /// What that leaves, in the profile's folder.
    built: &'static str,
    /// Whether the page can ask for a fresh instance, as it must after losing its WebGL context.
    resettable: bool,
}

/// The TypeScript types come from this one.
const FULL: Module = Module {
    name: "engine",
    selection: &["-p", "skulk-wasm", "--example", "engine", "--features", "full"],
    built: "examples/engine.wasm",
    resettable: false,
};
const LEAN: Module = Module {
    name: "lean",
    selection: &["-p", "skulk-wasm", "--example", "lean"],
    built: "examples/lean.wasm",
    resettable: false,
};
const VIEWER: Module = Module {
    name: "viewer",
    selection: &["-p", "skulk-viewer"],
    built: "viewer.wasm",
    resettable: true,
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
            let file = |module: &Module| pkg_dir().join(format!("{}{ending}", module.name));
            fs::copy(file(&FULL), file(&LEAN))?;
        }
    }
    if is_wanted("viewer") {
        compile(&toolchain, &VIEWER, "wasm")?;
    }
    Ok(())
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
    for module in [FULL, LEAN, VIEWER] {
        let file = format!("pkg/{}_bg.wasm", module.name);
        run(&mut site::npm(&["exec", "--", "wasm-opt", "-Oz", &file, "-o", &file])?)?;
    }
    Ok(())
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
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(pkg_dir())
}

fn pkg_dir() -> PathBuf {
    root().join("www/pkg")
}
