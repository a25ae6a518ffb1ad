use skulk_model::{AgentId, ObjectId, Point};

/// What a person can do to a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Poke {
    /// Puts a body somewhere else.
    Move { agent: AgentId, to: Point },
    /// Puts a thing that is no agent somewhere else.
    Put { thing: ObjectId, to: Point },
    /// Opens or shuts a door.
    Toggle { at: Point },
    /// Takes a body from its brain and keeps walking it in this direction, each part -1, 0 or 1.
    Steer { agent: AgentId, x: i8, y: i8 },
    /// Gives a steered body back to its brain.
    Release { agent: AgentId },
}
