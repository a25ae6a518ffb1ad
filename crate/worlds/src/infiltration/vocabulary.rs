//! The names that the infiltration world adds to the language.

use skulk_model::Type::{Bool, Number, Place, Point};
use skulk_model::{
    LevelNames, MetricSpec, ObjectId, OperatorSpec, RoleId, RoleSpec, SenseId, SenseSpec, Type,
    TypeId, TypeSpec, Vocabulary,
};

use super::rules::{GENERATOR, RULES};
use crate::declare::{
    ALL, Params, Text, fact, function, impersonal, operator, relation, steady, table,
};

pub(crate) static VOCABULARY: Vocabulary = Vocabulary {
    name: "infiltration",
    doc: "A spy crosses a building that it has never seen, opening doors, dodging guards, hiding \
          and healing, to reach the exit.",
    types: TYPES,
    senses: SENSES,
    operators: OPERATORS,
    roles: &[
        RoleSpec { name: "spy", doc: "Each `@` of the level.", stock: None },
        RoleSpec {
            name: "guard",
            doc: "Each digit of the level.",
            stock: Some(include_str!("guard.skulk")),
        },
    ],
    rules: RULES,
    generator: GENERATOR,
    metrics: &[
        MetricSpec { name: "escaped", yes_or_no: true, doc: "1 if every spy has escaped, else 0." },
        MetricSpec {
            name: "damage",
            yes_or_no: false,
            doc: "The health that spies have lost to hits.",
        },
        MetricSpec {
            name: "detections",
            yes_or_no: false,
            doc: "How many times a spy became `detected`.",
        },
        MetricSpec { name: "distance", yes_or_no: false, doc: "The tiles that spies have walked." },
    ],
    anatomy: None,
    level_names: Some(LevelNames { type_of, lookup: SenseId(Sense::Named as u32) }),
    outcomes: &[
        MetricSpec { name: "escaped", yes_or_no: true, doc: "Every spy has escaped." },
        MetricSpec { name: "dead", yes_or_no: true, doc: "A spy has died." },
    ],
};

pub(crate) const SPY: RoleId = RoleId(0);
pub(crate) const GUARD: RoleId = RoleId(1);
const SPIES: &[RoleId] = &[SPY];
const GUARDS: &[RoleId] = &[GUARD];

table!(Kind, TYPES: TypeSpec {
    Thing => TypeSpec { name: "Thing", doc: "Any object of this world.", parent: None, steady: true },
    Room => kind("Room", Kind::Thing, "A region that walls, doorways and doors enclose."),
    Access => kind("Access", Kind::Thing, "A way out of a room: a doorway, a door or an exit."),
    Doorway => kind("Doorway", Kind::Access, "`+`: always open."),
    Door => kind("Door", Kind::Access, "`A` to `Z`: shut until a button of its letter is pressed."),
    Exit => kind("Exit", Kind::Access, "`>`: a spy that goes to it escapes."),
    Button => kind("Button", Kind::Thing, "`a` to `z`: opens every door of its letter."),
    Cover => kind("Cover", Kind::Thing, "`%`: a spy on it is not seen."),
    Medkit => kind("Medkit", Kind::Thing, "`*`: heals a hurt spy that steps on it, and is used up."),
    Camera => kind("Camera", Kind::Thing, "`!`: sweeps, and calls the guards."),
    Guard => kind("Guard", Kind::Thing, "A guard. A spy knows those that it sees or remembers."),
    Spy => kind("Spy", Kind::Thing, "A spy. Spies know each other; a guard knows its `intruder`."),
});

/// The senses whose predictions open doors in a plan.
const DOORS: &[SenseId] = &[SenseId(Sense::Open as u32), SenseId(Sense::Pressed as u32)];
/// The sense whose prediction takes a guard's view out of a plan.
const DOWN: &[SenseId] = &[SenseId(Sense::Down as u32)];
const FROM_TO: Params = &[("from", Place), ("to", Place)];

table!(Sense, SENSES: SenseSpec {
    Me => steady(fact("me", of(Kind::Thing), ALL, "The agent itself, as in `reachable(me, exit)`.")),
    Position => fact("position", Point, ALL, "Where the agent is."),
    Room => steady(fact("room", of(Kind::Room), ALL,
        "The room that the agent is in. In an access, the room that it came from.")),
    Health => fact("health", Number, SPIES, "What is left of the spy's health. At 0 it dies."),
    Detected => fact("detected", Bool, SPIES,
        "A guard or a camera has noticed the spy, and sees it or did a moment ago."),
    Hidden => fact("hidden", Bool, SPIES, "The spy is on cover, where nothing sees it."),
    Escaped => fact("escaped", Bool, SPIES, "The spy has escaped. Use it in `want` and `predict`."),
    PartnerStuck => steady(fact("partner_stuck", Bool, SPIES,
        "Another spy knows no open way to an exit yet, and may need this one to press a button.")),
    Intruder => fact("intruder", of(Kind::Spy), GUARDS,
        "The spy that the guard has noticed and sees now, or `none`."),
    Lead => fact("lead", Point, GUARDS,
        "Where the guard last saw a spy, or where a camera called it. `none` after `stand_down`."),
    Joins => relation("joins", &[("access", of(Kind::Access)), ("room", of(Kind::Room))], ALL,
        "The access touches the room."),
    Inside => relation("inside", &[("thing", of(Kind::Thing)), ("room", of(Kind::Room))], ALL,
        "The thing is in the room."),
    Open => relation("open", &[("access", of(Kind::Access))], ALL, "True for any access except a shut door."),
    Opens => relation("opens", &[("button", of(Kind::Button)), ("access", of(Kind::Access))], ALL,
        "The access is a door with the button's letter."),
    Pressed => relation("pressed", &[("button", of(Kind::Button))], ALL,
        "A button of this letter has been pressed. Predicting it opens all its doors for \
         `reachable` and `route`."),
    Visited => relation("visited", &[("room", of(Kind::Room))], SPIES,
        "The spy has been in the room."),
    Explored => relation("explored", &[("access", of(Kind::Access))], SPIES,
        "The spy has been on every side of the access, or found that it leads nowhere. An exit \
         counts as explored."),
    Alert => SenseSpec { steady: false, ..relation("alert", &[("guard", of(Kind::Guard))], ALL,
        "The guard is chasing or searching, as far as the agent knows.") },
    Distance => function("distance", &[("to", Place)], Number, &[], ALL,
        "Tiles from the agent, in a straight line. Infinite for `none` or something unknown."),
    Reachable => steady(function("reachable", FROM_TO, Bool, DOORS, ALL,
        "The agent knows a way, through the doors that are open at this point of the plan.")),
    Route => function("route", FROM_TO, Number, DOORS, ALL,
        "The length in tiles of the shortest such way. Infinite if there is none."),
    Useful => steady(function("useful", &[("button", of(Kind::Button))], Bool, DOORS, ALL,
        "It opens a known door that is still shut at this point of the plan.")),
    Watched => function("watched", &[("place", Place)], Bool, DOWN, SPIES,
        "A spy there would be in, or on the edge of, the view of a known guard or camera."),
    Risk => function("risk", &[("to", Place)], Number, DOWN, SPIES,
        "How many `watched` tiles `sneak_to` would soon cross if it started now."),
    Shelter => function("shelter", &[], Point, DOWN, SPIES,
        "The nearest tile that no known guard or camera could see by turning: cover, or behind a \
         wall. The spy's own tile if there is none near. Never an exit."),
    Tile => impersonal(steady(function("tile", &[("x", Number), ("y", Number)], Point, &[], ALL,
        "The middle of a tile. The top left one is `tile(0, 0)`."))),
    Post => steady(function("post", &[("number", Number)], Point, &[], GUARDS,
        "A tile of the guard's route, counted from 0. After the last tile, the count wraps around.")),
    Sees => function("sees", &[("place", Place)], Bool, &[], ALL,
        "It is in the agent's view now: all around for a spy, and in its cone for a guard. False \
         for something unknown, so a guard sees a spy only once it has noticed it."),
    Noise => fact("noise", Point, GUARDS,
        "Where the last noise that the guard heard came from. `none` after `stand_down`, or a new \
         `lead`."),
    Down => SenseSpec { steady: false, ..relation("down", &[("guard", of(Kind::Guard))], ALL,
        "The guard is knocked out, as far as the agent knows. Predicting it takes the guard's \
         view out of `watched`, `risk` and `shelter`.") },
    Behind => SenseSpec { steady: false, ..relation("behind", &[("guard", of(Kind::Guard))], SPIES,
        "The guard has its back to the spy, at any distance, as the spy last saw it.") },
    Named => impersonal(steady(function("", &[("name", Type::Text)], of(Kind::Thing), &[], ALL, ""))),
});

table!(Operator, OPERATORS: OperatorSpec {
    MoveTo => operator("move_to", &[("to", Place)], None, ALL,
        "Walks there by the shortest way, ignoring guards. Fails when there is no way."),
    SneakTo => operator("sneak_to", &[("to", Place)], None, SPIES,
        "As `move_to` and as fast, but goes round the view of known guards and cameras where it \
         can. It never waits or hides."),
    Cross => operator("cross", &[("access", of(Kind::Access))], None, SPIES,
        "Walks to an access and through it, to a side that the spy has not visited if there is \
         one. Fails at a shut door."),
    SelectAccess => operator("select_access", &[], Some(of(Kind::Access)), SPIES,
        "Gives an exit that the spy can reach, or else one of the nearest accesses not yet \
         explored, at random. A shut door counts if a button for it is in reach. Fails if there \
         is none."),
    SelectButton => operator("select_button", &[("access", of(Kind::Access))],
        Some(of(Kind::Button)), SPIES,
        "Gives the closest button in reach that opens the access. Fails if there is none."),
    ClosestCover => operator("closest_cover", &[], Some(of(Kind::Cover)), SPIES,
        "Gives the known cover with the shortest walk. Fails if none is in reach."),
    ClosestMedkit => operator("closest_medkit", &[], Some(of(Kind::Medkit)), SPIES,
        "Gives the known medkit with the shortest walk. Fails if none is in reach."),
    RunTo => operator("run_to", &[("to", Place)], None, GUARDS,
        "As `move_to`, at a run. Given a spy, it follows it, and fails on losing sight of it."),
    Shoot => operator("shoot", &[("spy", of(Kind::Spy))], None, GUARDS,
        "Stands and aims for `aim_time`, then hits. Fails on losing sight of the spy."),
    Turn => operator("turn", &[("degrees", Number)], None, GUARDS,
        "Turns on the spot: clockwise, or the other way if negative."),
    StandDown => operator("stand_down", &[], None, GUARDS,
        "Forgets the `lead` and the `noise`, so that the guard is calm again."),
    MakeNoise => operator("make_noise", &[], None, SPIES,
        "Takes half a second, and then makes a noise where the spy stands."),
    ThrowTo => operator("throw_to", &[("to", Place)], None, SPIES,
        "Throws a stone, which makes a noise there after half a second. Fails unless the place is \
         floor that the spy `sees`, within `throw_range`."),
    KnockOut => operator("knock_out", &[("guard", of(Kind::Guard))], None, SPIES,
        "Walks up to the guard by the shortest way, and knocks it out. Fails if the guard is \
         `alert`, or the spy is not `behind` it on arrival."),
});

impl Operator {
    pub fn walks(self) -> bool {
        matches!(self, Self::MoveTo | Self::SneakTo | Self::RunTo | Self::Cross | Self::KnockOut)
    }
}

impl Kind {
    pub const fn id(self) -> TypeId {
        TypeId(self as u32)
    }

    /// The index is a zone's, an item's, a guard's or a spy's, as the kind has it.
    pub const fn object(self, index: u32) -> ObjectId {
        ObjectId::new(self.id(), index)
    }

    pub fn is_a(self, other: Kind) -> bool {
        self == other || other == Kind::Thing || TYPES[self as usize].parent == Some(other.id())
    }
}

const fn of(kind: Kind) -> Type {
    Type::Object(kind.id())
}

const fn kind(name: Text, parent: Kind, doc: Text) -> TypeSpec {
    TypeSpec { name, doc, parent: Some(parent.id()), steady: true }
}

/// The type of the object that would have this name, if any level could have one.
fn type_of(name: &str) -> Option<TypeId> {
    let is_number = |it: &str| {
        it.starts_with(|digit| digit != '0') && it.bytes().all(|byte| byte.is_ascii_digit())
    };
    let (stem, number) = match name.rsplit_once('_') {
        Some((stem, number)) if is_number(number) => (stem, Some(number)),
        _ => (name, None),
    };
    let kind = match (stem.as_bytes(), number) {
        (b"exit", _) => Kind::Exit,
        (b"spy", _) => Kind::Spy,
        ([noun @ .., b'A'..=b'Z'], _) if noun == b"door_" => Kind::Door,
        ([noun @ .., b'a'..=b'z'], _) if noun == b"button_" => Kind::Button,
        (b"guard", Some(digit)) if digit.len() == 1 => Kind::Guard,
        (b"room", Some(_)) => Kind::Room,
        (b"doorway", Some(_)) => Kind::Doorway,
        (b"cover", Some(_)) => Kind::Cover,
        (b"medkit", Some(_)) => Kind::Medkit,
        (b"camera", Some(_)) => Kind::Camera,
        _ => return None,
    };
    Some(kind.id())
}
