//! The names that the sandbox gains when a file draws a level. They are here, and not with the
//! other worlds, because a game reads such files too.

use crate::Type::{Bool, Number, Place, Point};
use crate::specs::{ALL, Params, Text, fact, function, impersonal, operator, steady};
use crate::{
    IS_FULL, OperatorId, OperatorSpec, SenseId, SenseSpec, SettingSpec, Value, Vocabulary,
};

pub static MAP: Vocabulary = Vocabulary {
    doc: "Agents and things on a map that the file draws. Any name can be an agent.",
    senses: &SENSES,
    operators: &OPERATORS,
    rules: &[
        rule("speed", 4.0, (0.1, 100.0), "How fast an agent walks, in tiles a second."),
        rule("sight", 8.0, (0.0, 1024.0), "How far an agent sees, all around it, in tiles."),
    ],
    ..Vocabulary::SANDBOX
};

/// In the order of the vocabulary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapSense {
    Position,
    Distance,
    Reachable,
    Route,
    Sees,
    PlaceOf,
    Tile,
}

/// In the order of the vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MapOperator {
    MoveTo,
    FleeFrom,
    Wander,
    Put,
}

const POSITION: &[SenseId] = &[MapSense::Position.id()];
const FROM_TO: Params = &[("from", Place), ("to", Place)];

#[rustfmt::skip]
const SENSES: [SenseSpec; 7] = [
    fact("position", Point, ALL,
        "Where the agent is, or `none` off the map. If a step predicts it, later steps measure from there."),
    SenseSpec { optional: 1, ..function("distance", &[("to", Place), ("from", Place)], Number, POSITION, ALL,
        "Tiles in a straight line, from the agent unless `from` is given. Infinite for `none` or something off the map.") },
    impersonal(function("reachable", FROM_TO, Bool, POSITION, ALL,
        "There is a way, past what is solid at this point of the plan. A solid thing is reached from beside it.")),
    impersonal(function("route", FROM_TO, Number, POSITION, ALL,
        "The length in tiles of the shortest such way. Infinite if there is none.")),
    SenseSpec { optional: 1, ..function("sees", &[("place", Place), ("from", Place)], Bool, POSITION, ALL,
        "It is within `sight` of the agent, or of `from`, with no wall or solid thing between.") },
    impersonal(function("place_of", &[("thing", Place)], Point, POSITION, ALL,
        "Where a thing or an agent is, or `none` off the map.")),
    impersonal(steady(function("tile", &[("x", Number), ("y", Number)], Point, &[], ALL,
        "The middle of a tile, or `none` outside the level. The top left one is `tile(0, 0)`."))),
];

#[rustfmt::skip]
const OPERATORS: [OperatorSpec; 4] = [
    walking("move_to", &[("to", Place), ("speed", Number)],
        "Walks there by the shortest way, and follows it if it moves. Stops beside a solid thing. Fails when there is no way."),
    walking("flee_from", &[("threat", Place), ("speed", Number)],
        "Walks away, until the threat is beyond `sight` or no tile nearby is further from it. Fails if it cannot take a step."),
    walking("wander", &[("speed", Number)],
        "Walks to a random tile up to four steps away. Fails if it cannot take a step."),
    operator("put", &[("thing", Place), ("place", Place)], None, ALL,
        "Moves a thing or an agent there at once. With `none`, takes it off the map. Fails in a wall."),
];

/// An operator whose last argument, the speed, may be left out.
const fn walking(name: Text, params: Params, doc: Text) -> OperatorSpec {
    OperatorSpec { optional: 1, ..operator(name, params, None, ALL, doc) }
}

const fn rule(name: Text, default: f64, range: (f64, f64), doc: Text) -> SettingSpec {
    SettingSpec { name, doc, default: Value::Number(default), range, whole: false, restarts: false }
}

impl Vocabulary {
    /// Whether this is [`MAP`]: the sandbox of a file that draws a level.
    pub fn is_map(&self) -> bool {
        IS_FULL && std::ptr::eq(self, &MAP)
    }

    /// Whether a file can give it a level.
    pub fn takes_a_level(&self) -> bool {
        self.is_map() || !self.generator.is_empty()
    }

    /// Whether a function's answer depends on what is `solid`.
    pub fn minds_solids(&self, sense: SenseId) -> bool {
        self.is_map() && MapSense::of(sense).is_some_and(MapSense::minds_solids)
    }
}

impl MapSense {
    pub fn of(id: SenseId) -> Option<Self> {
        use MapSense::*;
        [Position, Distance, Reachable, Route, Sees, PlaceOf, Tile].get(id.0 as usize).copied()
    }

    pub const fn id(self) -> SenseId {
        SenseId(self as u32)
    }

    pub fn minds_solids(self) -> bool {
        matches!(self, Self::Reachable | Self::Route | Self::Sees)
    }
}

impl MapOperator {
    pub const fn id(self) -> OperatorId {
        OperatorId(self as u32)
    }

    pub fn of(id: OperatorId) -> Option<Self> {
        [Self::MoveTo, Self::FleeFrom, Self::Wander, Self::Put].get(id.0 as usize).copied()
    }
}
