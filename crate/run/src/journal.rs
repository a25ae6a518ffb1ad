use serde::Deserialize;

use crate::Program;

crate::data! {
    /// Everything that determines a run: its source, seed and inputs.
    #[derive(Deserialize)]
    pub struct Journal {
        /// The source that the run started with.
        pub source: String,
        pub seed: u32,
        /// In order of tick.
        pub inputs: Vec<Input>,
    }

    #[derive(Deserialize)]
    pub struct Input {
        pub tick: u32,
        pub kind: InputKind,
    }

    /// Something that a person does to a run. Agents are given by name, and places are in tiles.
    #[derive(Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum InputKind {
        /// A new source, which [can take over](Program::can_take_over).
        Edit(String),
        /// A policy for a learner, as [`Policy::to_text`](crate::Policy::to_text) gives it.
        Policy(String),
        /// `name=value`, as for [`crate::Run::set`].
        Set(String),
        /// Puts an agent somewhere else, or one of the file's things.
        Move { agent: String, x: f32, y: f32 },
        /// Opens or shuts the door at this place.
        Toggle { x: f32, y: f32 },
        /// Takes an agent from its brain and walks it this way, each part -1, 0 or 1.
        Steer { agent: String, x: i8, y: i8 },
        /// Gives an agent back to its brain.
        Release { agent: String },
    }
}

impl Journal {
    /// Whether this build [can run](Program::is_runnable) each of its sources that compiles.
    pub fn is_runnable(&self) -> bool {
        let edits = self.inputs.iter().filter_map(|input| match &input.kind {
            InputKind::Edit(source) => Some(source),
            _ => None,
        });
        let mut programs = edits.chain([&self.source]).flat_map(|source| Program::compile(source));
        skulk_model::IS_FULL || programs.all(|program| program.is_runnable())
    }
}
