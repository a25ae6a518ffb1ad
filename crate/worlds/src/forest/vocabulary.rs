//! The names that the forest adds to the language.

use skulk_model::Type::{self, Bool, Number, Place, Point};
use skulk_model::{
    Anatomy, MetricSpec, OperatorSpec, RoleId, RoleSpec, SenseId, SenseSpec, TypeId, TypeSpec,
    Vocabulary,
};

use super::rules::RULES;
use super::species::Species;
use crate::declare::{ALL, fact, function, impersonal, operator, relation, steady, table};

pub(crate) static VOCABULARY: Vocabulary = Vocabulary {
    name: "forest",
    doc: "Rabbits eat carrots and flee, and foxes eat rabbits. Both drink, mate and die.",
    types: TYPES,
    senses: SENSES,
    operators: OPERATORS,
    roles: &[
        RoleSpec {
            name: "rabbit",
            doc: "Every rabbit.",
            stock: Some(include_str!("rabbit.skulk")),
        },
        RoleSpec { name: "fox", doc: "Every fox.", stock: Some(include_str!("fox.skulk")) },
    ],
    rules: RULES,
    generator: &[],
    metrics: &[
        figure("rabbits", "How many rabbits are alive."),
        figure("foxes", "How many foxes are alive."),
        figure("births", "How many animals have been born, or brought in as replacements."),
        figure("starved", "How many have died of hunger."),
        figure("parched", "How many have died of thirst."),
        figure("unhappy", "How many have died of unhappiness."),
        figure("eaten", "How many rabbits have been eaten."),
        figure("old_age", "How many have died of old age."),
        figure("lifetime", "The mean age at death, in seconds. It is 0 until one has died."),
        figure("reward", "The total reward of all learners."),
    ],
    outcomes: &[
        MetricSpec { name: "extinct", yes_or_no: true, doc: "A species has died out." },
        MetricSpec {
            name: "overrun",
            yes_or_no: true,
            doc: "There are more animals than the limit of 100,000.",
        },
    ],
    level_names: None,
    anatomy: Some(&Anatomy {
        sights: SIGHTS,
        branches: [["back", "still", "forward"], ["left", "straight", "right"]],
        first_sense: SenseId(Sense::Velocity as u32),
    }),
};

table!(Sight, SIGHTS: (&str, &str) {
    Carrot => ("carrot", "A ripe carrot."),
    Water => ("water", "The middle of a pond."),
    Obstacle => ("obstacle", "A tree, a rock or the edge of the forest, along the middle of the ray."),
    Rabbit => ("rabbit", "Another rabbit."),
    Fox => ("fox", "Another fox."),
});

const RABBITS: &[RoleId] = &[RoleId(0)];

table!(Kind, TYPES: TypeSpec {
    Thing => TypeSpec { name: "Thing", doc: "Any object of this world.", parent: None, steady: false },
    Animal => kind("Animal", Kind::Thing, "Another animal that is in sight."),
    Rabbit => kind("Rabbit", Kind::Animal, "Another rabbit that is in sight."),
    Fox => kind("Fox", Kind::Animal, "Another fox that is in sight."),
    Carrot => kind("Carrot", Kind::Thing, "A ripe carrot that is in sight. Once eaten it is gone, until it grows back."),
    Pond => kind("Pond", Kind::Thing, "Water that is in sight, or that the animal remembers."),
});

const TILES: &[(&str, Type)] = &[("tiles", Number)];

table!(Sense, SENSES: SenseSpec {
    Me => steady(fact("me", of(Kind::Animal), ALL, "The animal itself.")),
    Position => fact("position", Point, ALL, "Where the animal is."),
    Hunger => steady(fact("hunger", Number, ALL, "From 100, which is full, to 0, at which it starves.")),
    Thirst => steady(fact("thirst", Number, ALL, "From 100, which is best, to 0, at which it dies.")),
    Happiness => steady(fact("happiness", Number, ALL, "From 100, which is best, to 0, at which it dies.")),
    Age => steady(fact("age", Number, ALL, "In whole seconds.")),
    Ready => steady(fact("ready", Bool, ALL, "It can mate: it is adult, happy, and has rested since it last did.")),
    Food => fact("food", of(Kind::Thing), ALL,
        "The nearest carrot in sight, or for a fox the nearest rabbit. Else `none`."),
    Water => steady(fact("water", of(Kind::Pond), ALL,
        "The nearest pond in sight, or else the last that it saw. The newborn know their mother's.")),
    Partner => fact("partner", of(Kind::Animal), ALL,
        "The nearest of its own kind in sight that is `ready`, or `none`."),
    Willing => SenseSpec { steady: false, ..relation("willing", &[("animal", of(Kind::Animal))], ALL,
        "It is of the same kind, in sight, and `ready`.") },
    Threat => function("threat", TILES, of(Kind::Fox), &[], ALL,
        "The nearest other fox in sight within this distance, or `none`."),
    Kin => function("kin", TILES, Number, &[], ALL,
        "How many others of its own kind it sees within this distance."),
    Distance => function("distance", &[("to", Place)], Number, &[], ALL,
        "Tiles from the animal, in a straight line. Infinite for `none`, or an animal out of sight."),
    Tile => impersonal(steady(function("tile", &[("x", Number), ("y", Number)], Point, &[], ALL,
        "The middle of the tile in this column and row, counted from 0."))),
    Velocity => fact("velocity", Number, ALL, "For learners: how fast it really moves forwards, where 1 is its full speed."),
    Rest => fact("rest", Number, ALL, "For learners: seconds until it can mate again."),
    HungerBefore => fact("hunger_before", Number, ALL, "For learners: its `hunger` when it last decided."),
    ThirstBefore => fact("thirst_before", Number, ALL, "For learners: its `thirst` when it last decided."),
    Ate => fact("ate", Bool, ALL, "For learners: it has eaten since it last decided."),
    Drank => fact("drank", Bool, ALL, "For learners: it has drunk since it last decided."),
    Mated => fact("mated", Bool, ALL, "For learners: it has mated since it last decided."),
    Bumped => fact("bumped", Bool, ALL, "For learners: it has walked into an obstacle or the edge since it last decided."),
    Caught => fact("caught", Bool, ALL, "For learners: a fox has eaten it."),
    Died => fact("died", Bool, ALL, "For learners: it has died, other than of old age."),
});

table!(Operator, OPERATORS: OperatorSpec {
    MoveTo => operator("move_to", &[("to", Place)], None, ALL,
        "Goes there, avoiding obstacles, or follows an animal. Fails if the target is gone, out of sight, or blocked."),
    Flee => operator("flee", &[("from", Place)], None, ALL, "Runs a few tiles away from it. Fails for `none`."),
    Wander => operator("wander", &[], None, ALL, "Walks to somewhere near, which makes it happier."),
    Explore => operator("explore", &[], None, ALL, "Walks to somewhere further away. This does not make it happier."),
    Backflip => operator("backflip", &[], None, RABBITS, "Turns a somersault, which makes it happier."),
    Eat => operator("eat", &[("food", of(Kind::Thing))], None, ALL,
        "A rabbit eats a carrot, and a fox a rabbit. Fails if it is not beside it, or is not hungry."),
    Drink => operator("drink", &[("pond", of(Kind::Pond))], None, ALL,
        "Fails if it is not beside it, or is not thirsty."),
    Mate => operator("mate", &[("partner", of(Kind::Animal))], None, ALL,
        "The young are born at once, and both must rest. Fails unless both are `ready`, and side by side."),
});

impl Kind {
    pub const fn id(self) -> TypeId {
        TypeId(self as u32)
    }

    pub fn is_a(self, other: Kind) -> bool {
        self == other || other == Kind::Thing || TYPES[self as usize].parent == Some(other.id())
    }
}

const fn of(kind: Kind) -> Type {
    Type::Object(kind.id())
}

const fn kind(name: &'static str, parent: Kind, doc: &'static str) -> TypeSpec {
    TypeSpec { name, doc, parent: Some(parent.id()), steady: false }
}

const fn figure(name: &'static str, doc: &'static str) -> MetricSpec {
    MetricSpec { name, yes_or_no: false, doc }
}

impl Species {
    pub fn kind(self) -> Kind {
        [Kind::Rabbit, Kind::Fox][self as usize]
    }
}
