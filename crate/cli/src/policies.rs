//! Reading policies, and giving each to the learner that it is for.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use skulk_session::Program;
use skulk_session::learn::{MAX_POLICY_BYTES, Policy};

use crate::diagnostics;
use crate::input::Input;

pub fn read(path: &Path) -> Result<Policy, String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let mut fill =
        |reader: &mut dyn Read| reader.take(MAX_POLICY_BYTES as u64 + 1).read_to_end(&mut bytes);
    let read = match path == Path::new("-") {
        true => fill(&mut std::io::stdin()),
        false => File::open(path).and_then(|mut file| fill(&mut file)),
    };
    read.map_err(|error| format!("cannot read {name}: {error}"))?;
    Policy::from_bytes(&bytes).map_err(|why| format!("cannot use {name} as a policy: {why}"))
}

/// The program with the policies that its link carries, and then those in these files.
pub fn give(mut program: Program, input: &Input, paths: &[PathBuf]) -> Result<Program, String> {
    for text in input.link.iter().flat_map(|link| &link.policies) {
        program =
            Policy::from_text(text).and_then(|it| program.with_policy(&it)).unwrap_or(program);
    }
    for policy in share_out(&[(&input.name, &program)], paths)?.concat() {
        program = program.with_policy(&policy)?;
    }
    Ok(program)
}

/// For each program, the policies that suit it best. Every policy must find a use.
pub fn share_out(
    programs: &[(&str, &Program)],
    paths: &[PathBuf],
) -> Result<Vec<Vec<Policy>>, String> {
    let policies = paths.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let mut shares = vec![Vec::new(); programs.len()];
    for (index, policy) in policies.iter().enumerate() {
        let (path, mut refusal, mut is_used) = (paths[index].display(), None, false);
        for ((name, program), share) in programs.iter().zip(&mut shares) {
            let is_rival = |other: &usize| {
                let rival = &policies[*other];
                rival != policy
                    && rival.info().role == policy.info().role
                    && program.affinity(rival) >= program.affinity(policy)
            };
            match (program.with_policy(policy), (0..policies.len()).find(is_rival)) {
                (Err(why), _) => {
                    _ = refusal.get_or_insert(format!("{path} does not fit {name}: {why}"))
                }
                (_, Some(other)) => {
                    let other = paths[other].display();
                    refusal = Some(format!(
                        "{path} and {other} both fit {name}, which takes one: give them in turn"
                    ));
                }
                _ => {
                    share.push(policy.clone());
                    is_used = true;
                }
            }
        }
        refusal.filter(|_| !is_used).map_or(Ok(()), Err)?;
    }
    Ok(shares)
}

pub fn warn_of_untrained(name: &str, program: &Program) {
    for role in program.untrained() {
        diagnostics::warn(&format!(
            "the {role} in {name} is untrained, and acts at random\n`skulk train` makes a policy, and `--policy` gives it"
        ));
    }
}
