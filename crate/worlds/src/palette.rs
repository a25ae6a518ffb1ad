//! The brushes that a level is painted with: its world's, and one for each entry of its legend.

use std::borrow::Cow;

use skulk_model::{LegendEntry, Placing, Value};

/// What a world supplies so that its levels can be painted.
pub struct LevelPalette {
    pub brushes: &'static [Brush],
    /// Whether floor that is painted outside always gets walls. If not, it does only on a level
    /// that has walls all around.
    pub is_indoors: bool,
    /// The level of a file that draws none, from the generator's settings and a seed.
    pub generate: fn(&[Value], u64) -> Vec<Vec<char>>,
}

/// The brushes of one file.
pub struct Palette {
    pub brushes: Vec<Brush>,
    pub(crate) is_indoors: bool,
}

#[derive(Clone, Debug)]
pub struct Brush {
    pub name: Cow<'static, str>,
    pub doc: Cow<'static, str>,
    /// The tile that it paints, or several to choose from. Empty for a tool.
    pub symbols: Cow<'static, str>,
    pub manner: Manner,
    /// What it places, if it is the legend's.
    pub places: Option<Placing>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// Covers every tile of a stroke.
    Spread,
    /// As `Spread`, for a tile that belongs in a wall and leaves wall behind when it is moved.
    Gap,
    /// Covers the bare floor of a stroke. A stroke of one tile covers whatever is there.
    Strew,
    /// Puts one tile where the stroke ends.
    Stamp,
    /// As `Stamp`, and takes it from wherever else it is.
    Only,
    /// Makes a room between the ends of the stroke.
    Room,
    /// Takes what is where the stroke starts to where it ends.
    Move,
}

impl LevelPalette {
    /// A tile of the legend goes before the world's own.
    pub fn with_legend(&self, legend: &[LegendEntry]) -> Palette {
        let is_free = |symbol: &char| legend.iter().all(|entry| entry.symbol != *symbol);
        let own = self.brushes.iter().filter_map(|brush| {
            let symbols: String = brush.symbols.chars().filter(is_free).collect();
            (symbols.is_empty() == brush.symbols.is_empty())
                .then(|| Brush { symbols: symbols.into(), ..brush.clone() })
        });
        let brushes = own.chain(legend.iter().map(Brush::of_entry)).collect();
        Palette { brushes, is_indoors: self.is_indoors }
    }
}

impl Palette {
    /// The brush that paints a tile.
    pub fn brush_of(&self, symbol: char) -> Option<&Brush> {
        self.brushes.iter().find(|brush| brush.symbols.contains(symbol))
    }
}

impl Brush {
    pub(crate) const fn new(
        name: &'static str,
        symbols: &'static str,
        manner: Manner,
        doc: &'static str,
    ) -> Self {
        use Cow::Borrowed;
        Self {
            name: Borrowed(name),
            doc: Borrowed(doc),
            symbols: Borrowed(symbols),
            manner,
            places: None,
        }
    }

    fn of_entry(entry: &LegendEntry) -> Self {
        let (manner, doc) = match entry.places {
            Placing::One(_) => (Manner::Only, "There is only one, so this moves it."),
            Placing::Each(_) => (Manner::Strew, "Adds one. A drag adds one on each tile of floor."),
        };
        Self {
            name: entry.name.clone().into(),
            doc: doc.into(),
            symbols: entry.symbol.to_string().into(),
            manner,
            places: Some(entry.places),
        }
    }

    /// Tells it from the others. A legend's names may repeat, or be those of the world's brushes.
    pub fn id(&self) -> &str {
        if self.places.is_some() { &self.symbols } else { &self.name }
    }
}
