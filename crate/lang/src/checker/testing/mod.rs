//! Tests: their lines, and which of them belong together.

mod lines;
mod observations;

use std::collections::BTreeMap;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{Level, Value};

pub use self::observations::LineScope;
use super::Checker;
use crate::outline::{heading, points, text_of};
use crate::syntax::{Kind, Node, Parts};
use crate::testing::{DEFAULT_TICKS, Expect, Line, Runs, Test};

/// Each failure has a link that holds all the tasks, so without a limit they could total gigabytes.
const MAX_TESTS: usize = 1_000;
const MAX_LINES: usize = 100;
const MAX_POINTS: f64 = 1e6;
const MAX_RUNS: u64 = 10_000;
const MAX_TICKS_IN_ALL: u64 = 10_000_000;

impl Checker<'_> {
    pub(super) fn tests(&mut self, file: &Node) {
        let mut names = BTreeMap::new();
        for node in file.all(Kind::Test) {
            let place = heading(&node);
            if self.unit.tests.len() == MAX_TESTS {
                let problem = Diagnostic::error(place, "the limit for one file is 1,000 tests");
                return self.report(problem.help("one test can check several things"));
            }
            if let Some(name) = text_of(&node)
                && let Some(first) = names.insert(name, place)
            {
                self.declared_twice("a test of this name", first, place);
            }
            if points(&node) > MAX_POINTS {
                self.report(Diagnostic::error(place, "a test is worth at most 1,000,000 points"));
            }
            let test = match skulk_model::IS_FULL {
                true => self.on_level_of(&node, |checker| checker.test(&node, place)),
                false => self.test(&node, place),
            };
            self.unit.tests.push(test);
        }
    }

    fn test(&mut self, node: &Node, place: Span) -> Test {
        let block = node.part(Kind::Block).unwrap_or_else(|| node.clone());
        for (kind, what) in [(Kind::Level, "this test's level"), (Kind::Hint, "this test's hint")] {
            let keywords = block.all(kind).filter_map(|line| line.first_token());
            let spans: Vec<Span> = keywords.map(|k| crate::syntax::span(k.text_range())).collect();
            if let [first, second, ..] = spans[..] {
                self.declared_twice(what, first, second);
            }
        }
        let mut test = Test {
            heading: place,
            hint: block.part(Kind::Hint).and_then(|hint| text_of(&hint)),
            level: block.part(Kind::Level).map(|level| self.own_level(&level)),
            rules: self.own_rules(&block),
            givens: Vec::new(),
            plans: Vec::new(),
            runs: Vec::new(),
        };
        // An `expect` is about the nearest `run` above it, or else the first.
        let mut waiting = Vec::new();
        for line in block.children().take(MAX_LINES) {
            match line.kind() {
                Kind::Given => test.givens.push(self.line(&line, Self::given)),
                Kind::Plan => test.plans.push(self.line(&line, Self::plan)),
                Kind::Run => {
                    let expects = std::mem::take(&mut waiting);
                    test.runs.push(Runs { expects, ..self.runs(&line) });
                }
                Kind::Expect => {
                    let expect = self.line(&line, Self::expect);
                    test.runs.last_mut().map_or(&mut waiting, |run| &mut run.expects).push(expect);
                }
                _ => {}
            }
        }
        test.runs.extend(unwritten_run(waiting));
        if let Some(line) = block.children().nth(MAX_LINES) {
            let message = format!("a test has at most {MAX_LINES} lines");
            self.report(Diagnostic::error(line.span(), message).help("split it in two"));
        }
        self.check_runs(&test);
        if !self.unit.has_errors() {
            self.warn_of_useless_lines(&test, place);
        }
        test
    }

    fn own_level(&mut self, node: &Node) -> (Level, u32) {
        let mut level = Level::Generated(Vec::new());
        let offset = self.unit.level_offset;
        std::mem::swap(&mut self.unit.level, &mut level);
        self.level(node);
        std::mem::swap(&mut self.unit.level, &mut level);
        (level, std::mem::replace(&mut self.unit.level_offset, offset))
    }

    /// The file's rules, with those that the test names replaced.
    fn own_rules(&mut self, block: &Node) -> Vec<Value> {
        let lists: Vec<Node> = block.all(Kind::Rules).filter_map(|r| r.part(Kind::Block)).collect();
        let specs = self.unit.domain.vocabulary.rules;
        let mut values = self.values(&lists, specs, "rule");
        let named: Vec<_> =
            lists.iter().flat_map(Node::children).filter_map(|s| s.name()).collect();
        for (index, spec) in specs.iter().enumerate() {
            if named.iter().all(|name| name.0 != spec.name) {
                values[index] = self.unit.rules[index];
            }
        }
        values
    }

    fn check_runs(&mut self, test: &Test) {
        let (mut runs, mut ticks) = (0, 0);
        for run in &test.runs {
            let size =
                |seeds: &std::ops::RangeInclusive<u32>| u64::from(seeds.end() - seeds.start()) + 1;
            let count: u64 = run.seeds.iter().map(size).sum();
            runs += count;
            ticks = count.saturating_mul(run.ticks.into()).saturating_add(ticks);
            let past = if runs > MAX_RUNS {
                "10,000 runs"
            } else if ticks > MAX_TICKS_IN_ALL {
                "10,000,000 ticks in all, or 1,111 runs of 300 seconds"
            } else {
                continue;
            };
            let problem = Diagnostic::error(run.span, format!("the limit for one test is {past}"));
            return self.report(problem.help("use fewer seeds, or a shorter time"));
        }
    }

    fn warn_of_useless_lines(&mut self, test: &Test, place: Span) {
        if test.plans.is_empty() && test.runs.iter().all(|run| run.expects.is_empty()) {
            let problem =
                Diagnostic::warning(place, "this test checks nothing, so it always passes");
            return self.report(problem.help("add a `plan` or an `expect` line"));
        }
        for given in &test.givens {
            let below = |span: Span| span.start > given.span.start;
            let mut runs = test.runs.iter().filter(|run| below(run.span)).peekable();
            let help = match given.says.after {
                None if runs.peek().is_some() || test.plans.iter().any(|p| below(p.span)) => {
                    continue;
                }
                None => "it is for the `plan` and `run` lines below it: move it up",
                Some(_) if runs.peek().is_none() => {
                    "it is for the `run` lines below it, and there is none"
                }
                Some(tick) if runs.any(|run| run.ticks > tick) => continue,
                Some(_) => "the run is over by then",
            };
            self.report(Diagnostic::warning(given.span, "this `given` changes nothing").help(help));
        }
    }
}

fn unwritten_run(expects: Vec<Line<Expect>>) -> Option<Runs> {
    let ticks = if expects.iter().all(Line::is_of_size) { 0 } else { DEFAULT_TICKS };
    Some(Runs { span: expects.first()?.span, seeds: vec![1..=1], ticks, expects })
}
