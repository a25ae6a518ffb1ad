//! The project's build tasks. Each one first installs whatever it needs and finds missing.

mod apt;
mod baseline;
mod bench;
mod browser;
mod csharp;
mod engines;
mod native;
mod npm;
mod package;
mod python;
mod shell;
mod site;
mod tasks;
mod toolchain;
mod unity;
mod vscode;
mod wasm;

use std::{env, process::ExitCode};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  serve [--port N] [--host]  build the playground and serve it
  test                       run every check: format, lint, types, unit, browser
  test engines               run only the tests of the npm package, the C and the C#
  build                      leave target/release/skulk and the static site in www/dist
  bench [PART]               measure the engine and the page, or one part, such as `forest`
  bench hddl FOLDER [SECS]   solve the planning competition's problems in a folder
  npm                        build the npm package, in npm
  vscode                     build the VS Code extension, as target/package/skulk.vsix
  c                          build the C library, as an archive in target/package
  csharp                     build that, the NuGet package and the Unity package
  program                    build the program, as an archive in target/package
  package [native]           make every package and try each outside the checkout, or only the
                             program's and those for C and C#
  wasm [engine] [viewer]     rebuild only the wasm modules, into www/pkg
    --quick                  for development: one incremental, larger engine";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match arguments.as_slice() {
        ["serve", options @ ..] => tasks::serve(options),
        ["test"] => tasks::test(),
        ["test", "engines"] => tasks::test_engines(),
        ["build"] => tasks::build(),
        ["bench"] => bench::all(),
        ["bench", "hddl", folder @ ..] => bench::hddl(folder),
        ["bench", part] => bench::one(part),
        ["npm"] => npm::build(),
        ["vscode"] => vscode::build(),
        ["c"] => native::library().map(drop),
        ["csharp"] => csharp::package(),
        ["program"] => native::program().map(drop),
        ["package"] => package::all(),
        ["package", "native"] => package::native(),
        ["wasm", modules @ ..] => wasm::build(modules),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("error: `{}` is not a command\n\n{USAGE}", arguments.join(" "));
            return ExitCode::from(2);
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
