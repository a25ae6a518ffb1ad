//! A plan in the competition's format, verified against the heist.
#![no_main]

use std::sync::{Arc, LazyLock};

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use skulk_hddl::{Problem, read_domain, read_problem, verify};

static HEIST: LazyLock<Arc<Problem>> = LazyLock::new(|| {
    let domain = read_domain(include_str!("../../examples/hddl/heist-domain.hddl")).value;
    let problem = include_str!("../../examples/hddl/heist-problem.hddl");
    read_problem(problem, domain.as_ref()).value.unwrap()
});

fuzz_target!(|bytes: &[u8]| {
    let plan = String::from_utf8_lossy(bytes);
    if let Err(fault) = verify(&HEIST, &plan) {
        assert!(plan.get(fault.span.range()).is_some(), "{fault:?}");
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    skulk_fuzz::mutate_text(data, size, most, seed)
});
