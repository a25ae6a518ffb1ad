use std::collections::BTreeSet;

use skulk_lang::assist::level_text;
use skulk_model::Level;
use skulk_run::Program;

skulk_run::data! {
    /// What the page needs to know about a file to set up a contest.
    pub struct Profile {
        pub world: &'static str,
        /// The names in the legend of a map of its own, which tell one such world from another.
        pub cast: String,
        pub nodes: u32,
        /// Whether it has a drawn level that the other files could use.
        pub has_map: bool,
        /// Whether a run has so many agents that a contest should start with few runs.
        pub has_crowds: bool,
        /// `generated(…)` with every setting: its own if it has them, or else its world's defaults.
        pub generator: Option<String>,
    }
}

impl Profile {
    /// Nothing for a source with errors.
    pub fn of(source: &str) -> Option<Self> {
        let program = Program::compile(source).ok()?;
        let world = program.world.vocabulary;
        let has_map = matches!(*program.level, Level::Drawn(_));
        let own =
            if has_map { program.with_level("generated").ok() } else { Some(program.clone()) };
        let generated = own.filter(|_| !world.generator.is_empty());
        let generator = generated.map(|program| level_text(&program.level, world.generator));
        let legend = program.domain.scenario.legend.iter().filter(|_| world.is_map());
        let cast: BTreeSet<&str> = legend.map(|entry| entry.name.as_str()).collect();
        Some(Self {
            world: world.name,
            cast: Vec::from_iter(cast).join(" "),
            nodes: program.nodes(),
            has_map,
            has_crowds: program.world.has_crowds,
            generator,
        })
    }
}
