//! The build script. It draws the planner benchmark's large domain from a fixed seed, and writes it
//! in Skulk, in plain Rust and for GTPyhop, so that the three cannot differ by a slip.

mod domain;
mod text;

use std::path::Path;

use text::Language;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=large");
    let (domain, out) = (domain::Domain::draw(), std::env::var_os("OUT_DIR").unwrap_or_default());
    for (name, language) in [
        ("large.skulk", Language::Skulk),
        ("large.rs", Language::Rust),
        ("large.py", Language::Python),
    ] {
        std::fs::write(Path::new(&out).join(name), language.write(&domain))?;
    }
    Ok(())
}
