//! What a file says of its world, where there is no game: things on a map, their looks, laws,
//! outcomes and metrics.

use skulk_diagnostic::Span;

use crate::{Effect, Expr, ObjectId, Operation, RoleId, TypeId, Value};

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub legend: Vec<LegendEntry>,
    pub layout: Layout,
    pub looks: Vec<Look>,
    /// The things whose `solid` is just `true`.
    pub always_solid: Vec<ObjectId>,
    /// Those that are solid only at times.
    pub solids: Vec<Solid>,
    pub laws: Vec<Law>,
    pub outcomes: Vec<Measure>,
    pub metrics: Vec<Measure>,
    /// The starting values that name a level's objects, and so are known only as a run starts.
    pub openings: Vec<Effect>,
    /// A hash of their declarations, which shows whether an edit changed them.
    pub openings_wording: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LegendEntry {
    pub symbol: char,
    /// As the legend has it: an agent's, an object's or a type's.
    pub name: String,
    pub places: Placing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placing {
    One(ObjectId),
    /// A new object for each such tile.
    Each(TypeId),
}

/// Where a level puts things at the start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// Columns and rows.
    pub size: [i32; 2],
    /// In reading order.
    placements: Vec<Placement>,
    by_object: Vec<Placement>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub object: ObjectId,
    /// Its column and row.
    pub tile: [i32; 2],
}

#[derive(Clone, Debug)]
pub struct Look {
    pub subject: Subject,
    /// For [`Subject::Each`], it reads the object as its one variable.
    pub text: Expr,
    pub audience: Audience,
}

/// What a `look` or a `solid` is for. One for a single thing goes before one for its type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Object(ObjectId),
    Each(TypeId),
    /// What has no object in the domain: an agent off any map, or a world's role, agent or thing.
    Named(String),
}

#[derive(Clone, Debug)]
pub struct Solid {
    pub things: Vec<ObjectId>,
    /// It reads the thing as its one variable.
    pub condition: Expr,
    pub audience: Audience,
}

#[derive(Clone, Debug)]
pub struct Law {
    pub occasion: Occasion,
    /// The types of its `for`.
    pub over: Vec<TypeId>,
    pub when: Option<Expr>,
    pub effects: Vec<Effect>,
    pub audience: Audience,
    /// A hash of the tokens of its occasion and its `for`, which shows whether an edit changed them.
    pub wording: u64,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Occasion {
    /// In ticks.
    Every(u32),
    Whenever(Expr),
}

/// An `outcome`, which is a condition, or a `metric`, which is a number or a condition.
#[derive(Clone, Debug)]
pub struct Measure {
    pub name: String,
    pub value: Expr,
    pub yes_or_no: bool,
    pub audience: Audience,
    pub span: Span,
}

/// The agents whose state an item reads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Audience {
    /// If not, it reads no agent's own state, and is evaluated once.
    pub is_personal: bool,
    /// Whether it reads an agent's own facts, which a stock brain lacks.
    pub reads_facts: bool,
    /// The type that it uses `me` as.
    pub me: Option<TypeId>,
    /// A bit for each of the world's roles that lacks a sense which it reads.
    pub barred_roles: u64,
}

/// What a declared operator does where there is no game.
#[derive(Clone, Debug, Default)]
pub struct OperatorBody {
    /// In seconds. It has this or an operation, or neither.
    pub takes: Option<Expr>,
    pub operation: Option<Operation>,
    pub fails_when: Option<Expr>,
    pub gives: Option<Expr>,
    pub effects: Vec<Effect>,
    /// Whether it gives a result, its own or its operation's.
    pub has_result: bool,
    /// A hash of the operator's tokens, which shows whether an edit changed it.
    pub wording: u64,
}

impl Audience {
    pub fn includes(self, me: Value, role: RoleId) -> bool {
        self.me.is_none_or(|kind| me.object().is_some_and(|object| object.kind == kind))
            && self.barred_roles.unbounded_shr(role.0) & 1 == 0
    }
}

impl Scenario {
    pub fn solid_conditions(&self) -> impl Iterator<Item = &Expr> {
        self.solids.iter().map(|solid| &solid.condition)
    }

    /// Whether a thing may be solid to one agent and not to another.
    pub fn has_personal_solids(&self) -> bool {
        self.solids.iter().any(|solid| solid.audience.is_personal)
    }
}

impl Layout {
    /// The placements are in reading order.
    pub fn new(size: [i32; 2], placements: Vec<Placement>) -> Self {
        let mut by_object = placements.clone();
        by_object.sort_unstable_by_key(|placement| placement.object);
        Self { size, placements, by_object }
    }

    /// In reading order.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    pub fn tile_of(&self, object: ObjectId) -> Option<[i32; 2]> {
        let found = self.by_object.binary_search_by_key(&object, |it| it.object);
        found.ok().map(|at| self.by_object[at].tile)
    }

    pub fn object_at(&self, [x, y]: [i32; 2]) -> Option<ObjectId> {
        let found = self.placements.binary_search_by_key(&(y, x), |it| (it.tile[1], it.tile[0]));
        found.ok().map(|at| self.placements[at].object)
    }

    /// How far the tiles have moved in an edited level. They move when rows or columns are added or
    /// removed at the top or the left.
    pub(crate) fn shift_to(&self, new: &Self) -> [i32; 2] {
        const SAMPLES: usize = 32;
        let [x, y] = [0, 1].map(|axis| new.size[axis] - self.size[axis]);
        let misses = |[x, y]: &[i32; 2]| {
            let sample = self.placements.iter().step_by(self.placements.len() / SAMPLES + 1);
            sample.filter(|it| new.object_at([it.tile[0] + x, it.tile[1] + y]).is_none()).count()
        };
        // It may have grown on both sides of an axis, and then the things themselves tell how far.
        let ends =
            |it: &Self| [it.placements.first(), it.placements.last()].map(|it| Some(it?.tile));
        let by_ends = ends(self).into_iter().zip(ends(new)).filter_map(|(was, is)| {
            let shift = [is?[0] - was?[0], is?[1] - was?[1]];
            let fits = |moved: i32, grown: i32| (grown.min(0)..=grown.max(0)).contains(&moved);
            (fits(shift[0], x) && fits(shift[1], y)).then_some(shift)
        });
        let shifts = [[0, 0], [x, 0], [0, y], [x, y]].into_iter().chain(by_ends);
        if [x, y] == [0, 0] { [0, 0] } else { shifts.min_by_key(misses).unwrap_or_default() }
    }
}
