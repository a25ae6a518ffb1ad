//! The level painter. It works on a source and not on a run, so that a level with errors, such as
//! one whose only spy has been erased, can still be seen and fixed.

use serde::Deserialize;
use skulk_lang::MAX_SOURCE_BYTES;
use skulk_model::{Level, Value};
use skulk_run::Severity;
use skulk_scene::Scene;
use skulk_worlds::{LevelPalette, Manner, Sheet, WORLDS, WorldKind};

use crate::passage::{self, Passage};

skulk_run::data! {
    pub struct BrushView {
        pub name: &'static str,
        pub doc: &'static str,
        /// The tile that it paints, or several to choose from. Empty for a tool.
        pub symbols: &'static str,
        /// Whether it covers all of a stroke, and so can fill a box.
        pub spreads: bool,
    }

    /// One press, drag and release.
    #[derive(Deserialize)]
    pub struct Stroke {
        /// A brush's name.
        pub brush: String,
        /// Which of the brush's symbols.
        pub variant: u32,
        /// Columns and rows. They may lie outside the level, and need not touch each other.
        pub path: Vec<[i32; 2]>,
        /// Fills the box between the ends of the path.
        pub boxed: bool,
    }

    pub struct Painted {
        pub source: String,
        /// Where the new level's top left tile is, in the old level's tiles.
        pub corner: [i32; 2],
    }

    /// All that a painter shows beside the picture.
    pub struct Sketch {
        /// Whether the level comes from the seed, so that a stroke must first write it out.
        pub generated: bool,
        /// Errors first.
        pub flaws: Vec<Flaw>,
    }

    /// A problem of the level.
    pub struct Flaw {
        pub severity: Severity,
        pub message: String,
        pub help: Option<String>,
        /// The tile at fault, if it is one tile.
        pub tile: Option<[i32; 2]>,
    }
}

/// The level of one source.
pub struct Painter<'a> {
    source: &'a str,
    world: &'static WorldKind,
    palette: &'static LevelPalette,
    rules: Vec<Value>,
    legend: Vec<skulk_model::LegendEntry>,
    passage: Passage,
    /// The level as text, even if it is generated.
    grid: String,
    sheet: Sheet,
}

impl<'a> Painter<'a> {
    /// Whether the source names a world whose levels can be painted.
    pub fn suits(source: &str) -> bool {
        palette_of(skulk_run::read(source).domain.vocabulary.name).is_some()
    }

    /// The seed is the run's, which a generated level comes from.
    pub fn open(source: &'a str, seed: u32) -> Result<Self, String> {
        let unit = skulk_run::read(source);
        let name = unit.domain.vocabulary.name;
        let (world, palette) = palette_of(name).ok_or_else(|| {
            format!("the {name} has no map to paint: the source needs a `world` line")
        })?;
        let passage = Passage::find(source, &unit)?;
        let grid = match &unit.level {
            Level::Drawn(grid) => grid.to_string(),
            Level::Generated(settings) => {
                let rows = (palette.generate)(settings, seed.into());
                passage::fresh(&Sheet { rows }.cropped()?, "\n")
            }
        };
        let sheet = Sheet { rows: (palette.tiles)(&grid) };
        sheet.check_size()?;
        let legend = unit.domain.scenario.legend.clone();
        Ok(Self { source, world, palette, rules: unit.rules, legend, passage, grid, sheet })
    }

    pub fn palette(&self) -> Vec<BrushView> {
        let view = |brush: &skulk_worlds::Brush| BrushView {
            name: brush.name,
            doc: brush.doc,
            symbols: brush.symbols,
            spreads: matches!(brush.manner, Manner::Spread | Manner::Gap),
        };
        self.palette.brushes.iter().map(view).collect()
    }

    pub fn sketch(&self) -> Sketch {
        let rows = (self.palette.rows)(&self.grid);
        let flaw = |problem: skulk_diagnostic::Diagnostic| {
            let (start, end) = (problem.span.start as usize, problem.span.end as usize);
            let row = rows.iter().position(|row| row.contains(&start));
            let tile = row
                .filter(|_| self.grid[start..end].chars().count() == 1)
                .map(|y| [self.grid[rows[y].start..start].chars().count() as i32, y as i32]);
            let severity = if problem.is_error() { Severity::Error } else { Severity::Warning };
            Flaw { severity, message: problem.message, help: problem.help, tile }
        };
        let mut flaws: Vec<Flaw> =
            (self.world.check_level)(&self.grid, &self.legend).into_iter().map(flaw).collect();
        skulk_model::sort_by_number(&mut flaws, |flaw| (flaw.severity != Severity::Error).into());
        Sketch { generated: !matches!(self.passage, Passage::Drawn(_)), flaws }
    }

    /// The whole level, lit. The backdrop is left out if its key is the known one.
    pub fn scene(&self, known_backdrop: Option<u32>) -> Scene {
        (self.palette.draw)(&self.grid, &self.rules, known_backdrop)
    }

    /// What a tile is, in a word or two.
    pub fn tile(&self, place: [i32; 2]) -> String {
        let symbol = self.sheet.at(place);
        match self.palette.brush_of(symbol) {
            Some(brush) if brush.symbols.len() > 1 => format!("{} {symbol}", brush.name),
            Some(brush) => brush.name.into(),
            None => format!("Unknown tile {symbol}"),
        }
    }

    /// The level as the source writes it.
    pub fn level_text(&self) -> &'a str {
        self.passage.text(self.source)
    }

    /// The source with an earlier [`Painter::level_text`] in it, and all else left alone.
    pub fn with_level_text(&self, text: &str) -> String {
        self.passage.replace(self.source, text)
    }

    /// The source after a stroke. A stroke that changes no tile changes no text.
    pub fn paint(&self, stroke: &Stroke) -> Result<Painted, String> {
        let brush = self.palette.brushes.iter().find(|brush| brush.name == stroke.brush);
        let brush = brush.ok_or_else(|| format!("there is no brush called `{}`", stroke.brush))?;
        let symbol = match brush.symbols.chars().nth(stroke.variant as usize) {
            Some(symbol) => symbol,
            None if brush.symbols.is_empty() => self.palette.floor,
            None => return Err(format!("the {} brush has no such tile", brush.name)),
        };
        let (sheet, corner) =
            self.palette.paint(&self.sheet, (brush.manner, symbol), &stroke.path, stroke.boxed)?;
        if sheet == self.sheet {
            return Ok(Painted { source: self.source.into(), corner });
        }
        let source = self.passage.rewrite(self.source, self.palette, &sheet);
        if source.len() > MAX_SOURCE_BYTES {
            return Err("the source would pass its limit of 1 MiB".into());
        }
        // A level added at the end could land in a block that was never closed.
        if !matches!(self.passage, Passage::Drawn(_))
            && !matches!(skulk_run::read(&source).level, Level::Drawn(_))
        {
            return Err("the level cannot be written until the source's errors are fixed".into());
        }
        Ok(Painted { source, corner })
    }
}

fn palette_of(world: &str) -> Option<(&'static WorldKind, &'static LevelPalette)> {
    let kind = WORLDS.iter().find(|kind| kind.vocabulary.name == world)?;
    Some((kind, kind.palette?))
}
