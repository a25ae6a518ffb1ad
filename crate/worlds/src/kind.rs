//! The description of a world that a file can name.

use skulk_diagnostic::Diagnostic;
use skulk_model::{LegendEntry, Level, Setup, Value, Vocabulary};

use crate::{Cast, LevelPalette, Simulation};

/// The limit for one run, in any world.
pub const MOST_AGENTS: u32 = 100_000;

/// A world that a file can name, and how to make one.
pub struct WorldKind {
    pub vocabulary: &'static Vocabulary,
    /// The problems of a drawn level, with spans into that text. The legend's tiles are no problem.
    pub check_level: fn(&str, &[LegendEntry]) -> Vec<Diagnostic>,
    pub create: fn(&Setup, &Cast) -> Box<dyn Simulation>,
    /// Whether this build can make one. If not, `create` gives a stand-in.
    pub is_runnable: bool,
    /// `None` if its levels cannot be painted.
    pub palette: Option<&'static LevelPalette>,
    /// Whether its agents are many, and come and go.
    pub has_crowds: bool,
    /// How many agents a level and rules start with, leaving out any few opponents.
    pub headcount: fn(&Level, &[Value]) -> usize,
    /// What is worth plotting as a run goes on.
    pub charts: &'static [ChartSpec],
}

pub struct ChartSpec {
    pub title: &'static str,
    pub kind: ChartKind,
    pub metrics: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub enum ChartKind {
    /// Each against time, on a scale of its own.
    Lines,
    /// The second against the first.
    Phase,
    /// Running totals, as how fast each grows, stacked.
    Rates,
}
