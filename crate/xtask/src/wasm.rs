//! Builds the page's two wasm modules, and writes them with their bindings to www/pkg.

use crate::{
    shell::{root, run, target_dir},
    site,
    toolchain::{TARGET, Toolchain},
};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use wasm_bindgen_cli_support::Bindgen;

struct Module {
    package: &'static str,
    /// The name of its library, and of its files in www/pkg.
    name: &'static str,
    /// Whether the page can ask for a fresh instance, as it must after losing its WebGL context.
    resettable: bool,
}

const MODULES: [Module; 2] = [
    Module { package: "skulk-wasm", name: "engine", resettable: false },
    Module { package: "skulk-viewer", name: "viewer", resettable: true },
];

/// Builds the modules named, or all of them if none is.
pub fn build(names: &[&str]) -> Result<()> {
    if let Some(name) = names.iter().find(|name| MODULES.iter().all(|m| m.name != **name)) {
        bail!("there is no wasm module `{name}`: choose `engine` or `viewer`");
    }
    let toolchain = Toolchain::for_wasm()?;
    // A folder of its own, or two toolchains would take turns to rebuild the build scripts.
    let target_dir = target_dir().join("web");
    for module in MODULES.iter().filter(|m| names.is_empty() || names.contains(&m.name)) {
        // One at a time, so that neither turns on features in the other's dependencies.
        let arguments = ["build", "-p", module.package, "--profile", "wasm", "--target", TARGET];
        run(toolchain.cargo(&arguments)?.env("CARGO_TARGET_DIR", &target_dir))?;
        let built = target_dir.join(TARGET).join("wasm").join(format!("{}.wasm", module.name));
        bind(module, &built).with_context(|| format!("cannot bind {}", built.display()))?;
    }
    Ok(())
}

/// Shrinks the built modules in place. It takes up to a minute, so it is only for a release.
pub fn optimise() -> Result<()> {
    for module in &MODULES {
        let file = format!("pkg/{}_bg.wasm", module.name);
        run(&mut site::npm(&["exec", "--", "wasm-opt", "-Oz", &file, "-o", &file])?)?;
    }
    Ok(())
}

fn bind(module: &Module, built: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(built)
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
