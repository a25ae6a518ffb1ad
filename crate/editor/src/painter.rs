//! The level painter. It works on a source and not on a run, so that a level with errors, such as
//! one whose only spy has been erased, can still be seen and fixed.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;
use skulk_diagnostic::Diagnostic;
use skulk_lang::MAX_SOURCE_BYTES;
use skulk_model::{Level, ObjectId, Placing, Scenario, rows};
use skulk_run::{Likeness, Severity};
use skulk_scene::Scene;
use skulk_worlds::{Brush, Manner, Palette, Sheet, kind_of};

use crate::passage::{self, Passage, QUOTES};

/// More would hide the level.
const MOST_MARKS: usize = 200;

skulk_run::data! {
    pub struct BrushView {
        pub id: String,
        pub name: String,
        pub doc: String,
        /// The tile that it paints, or several to choose from. Empty for a tool.
        pub symbols: Vec<char>,
        /// What the file draws for it.
        pub look: Option<String>,
        /// Whether it covers all of a stroke, and so can fill a box.
        pub spreads: bool,
    }

    /// One press, drag and release.
    #[derive(Deserialize)]
    pub struct Stroke {
        /// A brush's id.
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
        /// The flaws' tiles, and every unknown one.
        pub marks: Vec<[i32; 2]>,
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
    scenario: Arc<Scenario>,
    palette: Palette,
    passage: Passage,
    /// The level as text, even if it is generated.
    grid: String,
    sheet: Sheet,
}

impl<'a> Painter<'a> {
    /// Whether the source names a world whose levels can be painted.
    pub fn suits(source: &str) -> bool {
        kind_of(skulk_run::read(source).domain.vocabulary).palette.is_some()
    }

    /// The seed is the run's, which a generated level comes from.
    pub fn open(source: &'a str, seed: u32) -> Result<Self, String> {
        let unit = skulk_run::read(source);
        let world = unit.domain.vocabulary;
        let palette = kind_of(world).palette.ok_or_else(|| {
            format!("this {} has no map to paint: the source has no `level`", world.name)
        })?;
        let passage = Passage::find(source, &unit)?;
        let grid = match &unit.level {
            Level::Drawn(grid) => grid.to_string(),
            Level::Generated(settings) => {
                let rows = (palette.generate)(settings, seed.into());
                passage::fresh(&Sheet { rows }.cropped()?, "\n")
            }
        };
        let sheet = Sheet { rows: rows::grid(&grid) };
        sheet.check_size()?;
        let scenario = unit.domain.scenario;
        let palette = palette.with_legend(&scenario.legend);
        Ok(Self { source, scenario, palette, passage, grid, sheet })
    }

    pub fn palette(&self) -> Vec<BrushView> {
        let samples = (!self.scenario.looks.is_empty()).then(|| self.samples());
        let view = |brush: &Brush| {
            let sample = brush.places.map(|places| match places {
                Placing::One(object) => object,
                Placing::Each(kind) => ObjectId::new(kind, 0),
            });
            BrushView {
                id: brush.id().into(),
                name: brush.name.to_string(),
                doc: brush.doc.to_string(),
                symbols: brush.symbols.chars().collect(),
                look: sample.and_then(|it| samples.as_ref()?.look_of(it)).map(String::from),
                spreads: matches!(brush.manner, Manner::Spread | Manner::Gap | Manner::Strew),
            }
        };
        self.palette.brushes.iter().map(view).collect()
    }

    /// A level with one of each of the legend's tiles, since the source's own may have none.
    fn samples(&self) -> Likeness {
        let rows = self.scenario.legend.chunks(rows::MOST_TILES);
        let rows = rows.map(|entries| entries.iter().map(|entry| entry.symbol).collect());
        Likeness::new(self.source, &passage::fresh(&Sheet { rows: rows.collect() }, "\n"))
    }

    pub fn sketch(&self) -> Sketch {
        let Passage::Drawn(range) = &self.passage else {
            return Sketch { generated: true, flaws: Vec::new(), marks: Vec::new() };
        };
        let rows = rows::rows(&self.grid);
        let flaw = |problem: Diagnostic| {
            let start = (problem.span.start as usize).checked_sub(range.start)?;
            let text = self.grid.get(start..problem.span.end as usize - range.start)?;
            let place = |(y, row): (i32, &rows::Row)| {
                let mut tiles = row.span().range().contains(&start).then(|| row.symbols())?;
                Some([tiles.position(|it| it.1.start as usize == start)? as i32, y])
            };
            let tile = (0..).zip(&rows).find_map(place).filter(|_| text.chars().count() == 1);
            let severity = if problem.is_error() { Severity::Error } else { Severity::Warning };
            Some(Flaw { severity, message: problem.message, help: problem.help, tile })
        };
        let problems = skulk_run::analyse(self.source).diagnostics.into_iter();
        let mut flaws: Vec<Flaw> = problems.filter_map(flaw).chain(self.absences()).collect();
        skulk_model::sort_by_number(&mut flaws, |flaw| (flaw.severity != Severity::Error).into());

        let known: BTreeSet<char> =
            self.palette.brushes.iter().flat_map(|brush| brush.symbols.chars()).collect();
        let unknown = self.sheet.places_of(|symbol| !known.contains(&symbol));
        let marks = flaws.iter().filter_map(|flaw| flaw.tile).chain(unknown);
        let marks: BTreeSet<[i32; 2]> = marks.take(MOST_MARKS).collect();
        Sketch { generated: false, flaws, marks: marks.into_iter().collect() }
    }

    /// It is no mistake for the language, but it is easy to paint over someone and not notice.
    fn absences(&self) -> impl Iterator<Item = Flaw> {
        let layout = &self.scenario.layout;
        let absent = self.scenario.legend.iter().filter(|entry| {
            matches!(entry.places, Placing::One(object) if layout.tile_of(object).is_none())
        });
        absent.map(|entry| Flaw {
            severity: Severity::Warning,
            message: format!("`{}` is not on the map", entry.name),
            help: Some("Its brush puts it there.".into()),
            tile: None,
        })
    }

    /// The whole level, lit. The backdrop is left out if its key is the known one.
    pub fn scene(&self, known_backdrop: Option<u32>) -> Scene {
        let Likeness { world, focus, .. } = Likeness::new(self.source, &self.grid);
        world.presentation().sketch(&focus, known_backdrop)
    }

    /// What a tile is, in a word or two.
    pub fn tile(&self, place: [i32; 2]) -> String {
        let symbol = self.sheet.at(place);
        match self.palette.brush_of(symbol) {
            Some(brush) if brush.symbols.chars().count() > 1 => format!("{} {symbol}", brush.name),
            Some(brush) => brush.name.to_string(),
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
        let brush = self.palette.brushes.iter().find(|brush| brush.id() == stroke.brush);
        let brush = brush.ok_or_else(|| format!("there is no brush called `{}`", stroke.brush))?;
        let symbol = match brush.symbols.chars().nth(stroke.variant as usize) {
            Some(symbol) => symbol,
            None if brush.symbols.is_empty() => '.',
            None => return Err(format!("the {} brush has no such tile", brush.name)),
        };
        let (sheet, corner) =
            self.palette.paint(&self.sheet, (brush.manner, symbol), &stroke.path, stroke.boxed)?;
        if sheet == self.sheet {
            return Ok(Painted { source: self.source.into(), corner });
        }
        if sheet.rows.iter().any(|row| String::from_iter(row).contains(QUOTES)) {
            return Err("three quotes in a row would end the level's text".into());
        }
        let source = self.passage.rewrite(self.source, &sheet);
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
