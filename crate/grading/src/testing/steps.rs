//! Matching steps as they print, which is the same for every kind of brain.

use skulk_lang::testing::StepPattern;
use skulk_model::AgentId;
use skulk_run::Run;

use super::trial::{Fault, Trial};

#[derive(Debug)]
pub(super) struct StepMatcher {
    name: String,
    /// As they print. `None` takes any, and so do those past the end.
    args: Vec<Option<String>>,
}

impl Trial<'_> {
    pub fn matcher(
        &mut self,
        run: &Run,
        id: AgentId,
        pattern: &StepPattern,
    ) -> Result<StepMatcher, Fault> {
        let mut args = Vec::new();
        for arg in &pattern.args {
            let value = arg.as_ref().map(|arg| self.eval(run, id, arg, &[])).transpose()?;
            args.push(value.map(|value| self.naming(run).value(value)));
        }
        Ok(StepMatcher { name: self.program.domain[pattern.action].name.clone(), args })
    }
}

impl StepMatcher {
    pub fn matches(&self, step: &str) -> bool {
        let (name, args) = step.split_once('(').unwrap_or((step, ")"));
        let mut pairs = self.args.iter().zip(split(&args[..args.len() - 1]));
        name == self.name && pairs.all(|(wanted, arg)| wanted.as_ref().is_none_or(|it| it == arg))
    }
}

/// Splits at the commas that are in no text and no point.
fn split(args: &str) -> impl Iterator<Item = &str> {
    let (mut in_text, mut in_point, mut escaped) = (false, false, false);
    let parts = move |c| {
        match c {
            '"' if !escaped => in_text = !in_text,
            '(' | ')' if !in_text => in_point = c == '(',
            _ => {}
        }
        escaped = c == '\\' && !escaped;
        c == ',' && !in_text && !in_point
    };
    args.split(parts).map(str::trim_start)
}

/// Whether a whole plan fits a list in which `None` is any number of steps.
pub(super) fn plan_matches(patterns: &[Option<StepMatcher>], steps: &[String]) -> bool {
    let fits = |part: &[Option<StepMatcher>], steps: &[String]| {
        part.iter().flatten().zip(steps).all(|(matcher, step)| matcher.matches(step))
    };
    let parts: Vec<_> = patterns.split(Option::is_none).collect();
    let [first, between @ .., last] = &parts[..] else {
        return patterns.len() == steps.len() && fits(patterns, steps);
    };
    let Some(end) = steps.len().checked_sub(last.len()).filter(|end| *end >= first.len()) else {
        return false;
    };
    let mut rest = &steps[first.len()..end];
    for part in between.iter().filter(|part| !part.is_empty()) {
        match rest.windows(part.len()).position(|window| fits(part, window)) {
            Some(at) => rest = &rest[at + part.len()..],
            None => return false,
        }
    }
    fits(first, steps) && fits(last, &steps[end..])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{StepMatcher, plan_matches, split};

    #[test]
    fn a_comma_in_a_text_or_a_point_parts_nothing() {
        let args = [r#""a, \", (""#, "(1.5, 2)", r#""\\""#, "home"];
        assert_eq!(split(&args.join(", ")).collect::<Vec<_>>(), args);
    }

    fn plainly(pattern: &[u8], plan: &[u8]) -> bool {
        match (pattern, plan) {
            ([b'*', rest @ ..], _) => (0..=plan.len()).any(|skip| plainly(rest, &plan[skip..])),
            ([wanted, rest @ ..], [step, steps @ ..]) => wanted == step && plainly(rest, steps),
            _ => pattern.is_empty() && plan.is_empty(),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2_000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_steps_match_as_a_plain_recursion_has_it(pattern in "[ab*]{0,6}", plan in "[ab]{0,6}") {
            let matcher = |c: char| (c != '*').then(|| StepMatcher { name: c.into(), args: Vec::new() });
            let matchers: Vec<_> = pattern.chars().map(matcher).collect();
            let steps: Vec<String> = plan.chars().map(String::from).collect();
            prop_assert_eq!(plan_matches(&matchers, &steps), plainly(pattern.as_bytes(), plan.as_bytes()));
        }
    }
}
