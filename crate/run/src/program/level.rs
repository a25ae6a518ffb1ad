//! A level given from outside a source.

use skulk_diagnostic::{Diagnostic, Span};
use skulk_lang::{compile_on, lay_out};
use skulk_model::{IS_FULL, Level, rows};

use crate::problem::problems;
use crate::program::source::vocabularies;
use crate::program::{analyse, read};
use crate::{Problem, Program, Severity};

impl Program {
    /// The errors and warnings of a text, as [a level](Program::with_level) for this world.
    pub fn check_level(&self, level: &str) -> Vec<Problem> {
        self.read_level(level).1
    }

    /// The same program on another level: a bare grid, `generated(…)`, or a source that has one.
    pub fn with_level(&self, level: &str) -> Result<Self, Vec<Problem>> {
        let (level, found) = self.read_level(level);
        if found.iter().any(|problem| problem.severity == Severity::Error) {
            return Err(found);
        }
        self.on(level).map_err(|why| problems("", &[Diagnostic::error(Span::default(), why)]))
    }

    /// The same program on a level that has been checked. With a legend, the level makes some of the
    /// objects and agents, so the source is compiled again.
    pub fn on(&self, level: Level) -> Result<Self, String> {
        if !IS_FULL || self.domain.scenario.legend.is_empty() {
            return Ok(Self { level: level.into(), ..self.clone() });
        }
        let mut unit = compile_on(&self.source, &vocabularies(), &level);
        // Its tests have been left out, and may still be run.
        (unit.domain.texts, unit.domain.uses) = (self.domain.texts.clone(), self.domain.uses);
        let program = Self::of(self.source.clone(), unit).map_err(|found| {
            let first = found.iter().find(|problem| problem.severity == Severity::Error);
            first
                .map(|it| format!("on this level, line {} is wrong: {}", it.line, it.message))
                .unwrap_or_default()
        })?;
        Ok(Self { rules: self.rules.clone(), warnings: self.warnings.clone(), ..program }
            .holding(&*self.policies))
    }

    /// All of a source that can be understood, on a level. It must not be run.
    pub(crate) fn despite_errors(source: &str, level: &Level) -> Self {
        Self::assemble(source.into(), compile_on(source, &vocabularies(), level), Vec::new())
    }

    /// The problems of a drawn level, with spans into it.
    fn check_grid(&self, grid: &str) -> Vec<Diagnostic> {
        let mut found = (self.world.check_level)(grid, &self.domain.scenario.legend);
        if IS_FULL && self.domain.uses.scenario {
            found.extend(lay_out(grid, &self.domain).1);
        }
        found
    }

    /// Indenting a drawn level, or changing its line ends, does not make it another level.
    pub fn has_level_of(&self, other: &Program) -> bool {
        match (&*self.level, &*other.level) {
            (Level::Drawn(a), Level::Drawn(b)) if a != b => rows::grid(a) == rows::grid(b),
            (a, b) => a == b,
        }
    }

    fn read_level(&self, text: &str) -> (Level, Vec<Problem>) {
        let world = self.world.vocabulary;
        let drawn = || Level::Drawn(text.into());
        let (level, mut found) = if !world.takes_a_level() {
            let problem =
                Diagnostic::error(Span::default(), format!("the {} takes no level", world.name));
            (
                drawn(),
                vec![
                    problem.help("the source needs a `level` of its own, or `world infiltration`"),
                ],
            )
        } else if is_generator(text) && world.is_map() {
            let problem =
                Diagnostic::error(Span::default(), "a map of your own cannot be generated");
            (drawn(), vec![problem.help("give a file with a grid of the legend's tiles")])
        } else if is_generator(text) {
            generated(world.name, text)
        } else {
            let found = self.check_grid(text);
            // A source is never a valid grid, so there is no doubt which was meant.
            let unit = found.iter().any(Diagnostic::is_error).then(|| analyse(text));
            match unit {
                Some(mut unit) if std::ptr::eq(unit.domain.vocabulary, world) => {
                    unit.diagnostics.retain(Diagnostic::is_error);
                    // That file may have another legend.
                    if let (Level::Drawn(grid), []) = (&unit.level, &unit.diagnostics[..]) {
                        let errors = self.check_grid(grid).into_iter().filter(Diagnostic::is_error);
                        unit.diagnostics.extend(errors.map(|it| it.shifted(unit.level_offset)));
                    }
                    (unit.level, unit.diagnostics)
                }
                Some(unit) if !unit.has_errors() && !unit.agents.is_empty() => {
                    let (own, wanted) = (unit.domain.vocabulary.name, world.name);
                    let why = if own == wanted {
                        "this file draws no level".into()
                    } else {
                        format!("this file is in the {own} world, so it has no {wanted} level")
                    };
                    (drawn(), vec![Diagnostic::error(Span::default(), why)])
                }
                _ => (drawn(), found),
            }
        };
        if !found.iter().any(Diagnostic::is_error) {
            let refusal = self.on(level.clone()).and_then(|it| it.check_headcount()).err();
            found.extend(refusal.map(|why| Diagnostic::error(Span::default(), why)));
        }
        (level, problems(text, &found))
    }
}

/// Whether a level is written `generated` or `generated(…)`, as no grid can be.
fn is_generator(level: &str) -> bool {
    let rest = level.trim().strip_prefix("generated").map(str::trim_start);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('('))
}

fn generated(world: &str, text: &str) -> (Level, Vec<Diagnostic>) {
    let head = format!("world {world}\nlevel ");
    let end = text.find(')').map_or(text.len(), |bracket| bracket + 1);
    let unit = read(&format!("{head}{}", &text[..end]));
    let start = head.len() as u32;
    // The rest are about what a whole source would need, such as an agent.
    let own = unit.diagnostics.into_iter().filter(|problem| problem.span.start >= start);
    let mut found: Vec<Diagnostic> = own
        .map(|problem| {
            let span = Span { start: problem.span.start - start, end: problem.span.end - start };
            Diagnostic { span, fix: None, ..problem }
        })
        .collect();
    if !text[end..].trim().is_empty() {
        let span = Span { start: end as u32, end: text.len() as u32 };
        found.push(Diagnostic::error(span, "the level should end at its closing bracket"));
    }
    (unit.level, found)
}
