//! The examples, built in. This crate lives beside them because a package holds only the files in
//! its own folder.

/// A source that comes with Skulk.
#[derive(Clone, Copy)]
pub struct Example {
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub source: &'static str,
}

pub struct HddlExample {
    pub domain: &'static str,
    pub problem: &'static str,
}

macro_rules! example {
    ($name:literal, $title:literal, $summary:literal) => {
        Example {
            name: $name,
            title: $title,
            summary: $summary,
            source: include_str!(concat!("../", $name, ".skulk")),
        }
    };
}

/// A spy for any level, which `skulk new` prints unless it is given a name.
pub const CAREFUL_SPY: Example =
    example!("infiltration", "Infiltration", "A careful spy crosses a guarded building.");

/// The gallery. The playground opens on the first.
pub const EXAMPLES: &[Example] = &[
    example!("first-spy", "First spy", "Start here: move one branch, and the spy gets out."),
    CAREFUL_SPY,
    example!("heist", "Heist", "With the map known, the whole plan comes before the first step."),
    example!("stealth", "Stealth", "A stone draws the guard away, and the spy creeps up behind."),
    example!("thesis", "Thesis", "Heal, else hide, else pick a way on: the classic network."),
    example!("reckless", "Reckless", "The same search for the exit, blind to guards."),
    example!(
        "spy-tree",
        "Spy: behaviour tree",
        "The careful spy as a tree that reacts on the tick."
    ),
    example!("spy-fsm", "Spy: state machine", "The careful spy as nested states and transitions."),
    example!("spy-goap", "Spy: GOAP", "Goals and priced actions. A search puts them in order."),
    example!("spy-scripted", "Spy: scripted", "A tree made for one level, and lost on any other."),
    example!(
        "forest",
        "Forest",
        "Rabbits and foxes with behaviour trees, in a balance that lasts."
    ),
    example!("forest-htn", "Forest: HTN", "Animals that plan a whole outing."),
    example!(
        "forest-lookahead",
        "Forest: lookahead",
        "Animals that take whatever leaves them best off."
    ),
    example!("forest-cycles", "Forest: cycles", "Predator and prey, rising and falling in turn."),
    example!(
        "learn-survive",
        "Learn: survive",
        "Rabbits that are paid for staying fed and watered."
    ),
    example!(
        "learn-shaped",
        "Learn: shaped rewards",
        "A reward for every little thing, and what comes of it."
    ),
    example!("learn-breed", "Learn: breed", "Paid for staying well, and for having mated."),
    example!("learn-breed-only", "Learn: breed only", "Paid for nothing but having mated."),
    example!("learn-fox", "Learn: fox", "A fox that learns to hunt rabbits with behaviour trees."),
    example!("troll", "Troll", "It patrols its bridges, tires, and uproots a trunk to fight with."),
    example!("village", "Village", "Four villagers fell, saw and build from a shared store."),
    example!("ghosts", "Ghosts", "Four state machines hunt you through a maze."),
    example!("squad", "Squad", "Soldiers share what they see, claim cover, and flank."),
    example!("forager", "Forager: lookahead", "Tries every few steps ahead, and takes the best."),
    example!("sandbox", "Sandbox", "No map: facts, actions and a trip to the shop."),
    example!("exercise", "Exercise", "A teacher's file: tests, a starter and a hidden solution."),
];

/// Small files to start one's own from.
pub const STARTERS: &[Example] = &[
    Example {
        name: "world",
        title: "New world",
        summary: "To start from: a small map with a cat and a mouse.",
        source: include_str!("../starters/world.skulk"),
    },
    Example {
        name: "blank",
        title: "New file",
        summary: "To start from: one agent and one action, with no map.",
        source: include_str!("../starters/blank.skulk"),
    },
];

pub const HEIST: HddlExample = HddlExample {
    domain: include_str!("../hddl/heist-domain.hddl"),
    problem: include_str!("../hddl/heist-problem.hddl"),
};

/// The example's two files, as `skulk new` lists them.
pub const HDDL_FILES: &[Example] = &[
    Example {
        name: "heist-domain",
        title: "Heist: HDDL domain",
        summary: "In HDDL: three ways to steal something.",
        source: HEIST.domain,
    },
    Example {
        name: "heist-problem",
        title: "Heist: HDDL problem",
        summary: "In HDDL: a problem for heist-domain.",
        source: HEIST.problem,
    },
];

macro_rules! policies {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../policies/", $name, ".safetensors")))),*]
    };
}

/// Trained policies, by name. Files name them, so none may be removed or change what it fits.
pub const POLICIES: &[(&str, &[u8])] =
    &policies!["learn-shaped", "learn-survive", "learn-breed", "learn-breed-only", "learn-fox"];
