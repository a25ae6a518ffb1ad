//! An HDDL domain and problem, one after the other: read, searched briefly, and any plan verified.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use skulk_hddl::{Ending, Reading, Solver, highlight, read_domain, read_problem, verify};

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (domain, problem) = text.split_at(text.rfind("(define").unwrap_or(0));
    highlight(&text).iter().for_each(|(span, _)| assert!(text.get(span.range()).is_some()));
    let domain = value_of(domain, read_domain(domain));
    let Some(problem) = value_of(problem, read_problem(problem, domain.as_ref())) else { return };
    let mut solver = Solver::new(problem.clone(), 64 << 20);
    if let Some(Ending::Found(plan)) = solver.advance(20_000) {
        assert_eq!(verify(&problem, &plan.to_string()).err(), None, "the solver's plan is valid");
    }
    solver.story();
});

fn value_of<T>(text: &str, reading: Reading<T>) -> Option<std::sync::Arc<T>> {
    assert!(reading.diagnostics.iter().all(|problem| text.get(problem.span.range()).is_some()));
    reading.value
}

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    skulk_fuzz::mutate_text(data, size, most, seed)
});
