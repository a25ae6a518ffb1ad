use super::*;

fn orchard(rows: &str) -> String {
    let rest = r#"legend { "a" = ana  "T" = AppleTree  "⛰️" = hill  "s" = Sheep }
        type AppleTree  type Sheep  type Land = hill | cloud
        agent ana = htn idle  agent each Sheep = htn idle"#;
    format!("{}{rest} {IDLE}", level(rows))
}

#[test]
fn a_legend_places_agents_objects_and_one_of_a_type_on_each_tile() {
    let run = start(&orchard("#.T⛰️#/#Tas#/#..s#"));
    let places = ["ana", "apple_tree_1", "apple_tree_2", "hill", "sheep_2", "cloud"];
    assert_eq!(
        places.map(|it| value(&run, "ana", &format!("place_of({it})"))),
        ["(2.5, 1.5)", "(2.5, 0.5)", "(1.5, 1.5)", "(3.5, 0.5)", "(3.5, 2.5)", "none"]
    );
    assert_eq!(value(&run, "sheep_1", "distance(ana)"), "1");
    assert_eq!(value(&run, "ana", "distance(cloud)"), "infinity");
}

#[test]
fn an_object_that_the_level_lacks_is_none_with_a_warning() {
    let program = compile(&format!(
        "{} relation near(AppleTree) = (apple_tree_2)  metric gone = apple_tree_2 == none",
        orchard("aT⛰")
    ));
    assert_eq!(program.warnings()[0].message, "the level has no `apple_tree_2`, so this is `none`");
    assert_eq!(Run::new(&program, 1).readings(), [1.0]);
    assert_eq!(Run::new(&program.with_level("aTT").unwrap(), 1).readings(), [0.0]);
}

#[test]
fn a_level_as_people_save_it_gives_the_same_run() {
    let clean = orchard("#.T⛰️#/#Tas#");
    let odd = [
        clean.replace('\n', "\r\n"),
        clean.replace("\n#", "\n\t#"),
        clean.replace("#\n", "#  \n"),
        clean.replacen('\u{fe0f}', "", 1),
        format!("\u{feff}{clean}"),
    ];
    for source in odd {
        assert_eq!(after(&source, 3).checksum(), after(&clean, 3).checksum(), "{source:?}");
    }
}

#[test]
fn another_level_makes_other_objects_and_agents() {
    let program = compile(&format!("{} metric trees = count(t: AppleTree, true)", orchard("aTs")));
    let run = Run::new(&program.with_level("TTT\nsas").unwrap(), 1);
    assert_eq!((run.metric("trees"), run.agents.len()), (Some(3.0), 3));
    assert_eq!(position(&run, "sheep_2"), Some((2.5, 1.5)));
    let refusal = &program.with_level("a.\n.Q").unwrap_err()[0];
    assert_eq!((refusal.line, refusal.column, &*refusal.message), (2, 2, "unknown tile `Q`"));
}

#[test]
fn a_name_of_the_files_own_goes_before_a_placed_one() {
    let run = start(&format!("{} fact ana = 7  fact apple_tree_1 = 8", orchard("aTs")));
    assert_eq!(value(&run, "ana", "ana + apple_tree_1"), "15");
    assert_eq!(position(&run, "ana"), Some((0.5, 0.5)));
}

#[test]
fn the_new_words_are_still_names() {
    for word in [
        "legend", "look", "solid", "every", "whenever", "outcome", "metric", "takes", "fails",
        "gives", "place", "speed",
    ] {
        let source = format!(
            "type {word} = x\nfact {word} = true\naction {word} {{ when\n{word}\nset\n{word} = false }}\naction b {{}}
             sequence s {{\n{word} b when true\n}}\nagent npc = htn s"
        );
        assert_eq!(plan(&source), format!("{word}; b"));
    }
}

#[test]
fn each_mistake_is_named_with_its_place() {
    let with = |rest: &str| format!("{}\n{rest}", orchard("aTs"));
    let cases = [
        (
            orchard("a.X"),
            "2:3 unknown tile `X`: `#` is a wall and `.` is floor. Any other tile must be in the legend",
        ),
        (orchard("a./.a"), "3:2 `ana` is placed twice: It is already on tile(0, 0)"),
        (orchard("a\t."), "2:2 a tab is not a tile"),
        (orchard(""), "1:10 this level has no tiles"),
        (orchard(&".".repeat(1025)), "2:1025 this level is too wide"),
        (
            orchard(&format!("{}/", "T".repeat(1000)).repeat(101)),
            "102:1 this level has too many things",
        ),
        (with(r#"legend { "T" = hill }"#), "7:10 the tile `T` is declared twice"),
        (with(r#"legend { "." = hill }"#), "7:10 `#` is always a wall"),
        (with(r#"legend { "ab" = hill }"#), "7:10 a tile is one character"),
        (
            with(r#"legend { "h" = hil }"#),
            "7:16 there is no agent, object or type called `hil` to place: did you mean `hill`?",
        ),
        (with(r#"legend { "h" = Land }"#), "7:16 `Land` lists its objects"),
        (with("type Rock"), "7:6 `Rock` has no objects"),
        (with("type Pet = sheep_4"), "7:12 `sheep_4` is the name that the level gives"),
        (with("look hill = 3"), "7:13 `3` is a number, but a text is needed"),
        (with(r#"look Sheep = "a"  look s: Sheep = "b""#), "7:24 this `look` is declared twice"),
        (
            with("solid hill = sees(ana)"),
            "7:14 `reachable`, `route` and `sees` depend on what is solid",
        ),
        (with("every 0 seconds {}"), "7:1 this is less than a tick"),
        (with("every 1 second { set position = none }"), "7:22 the world works out `position`"),
        (with("every 1 second { do wait(1) }"), "7:18 expected `set`, found `do`"),
        (
            with("fact a(Sheep) = 0  fact b(Land) = 0\nmetric m = a(me) + b(me)"),
            "8:1 this uses `me` as a Sheep and as a Land",
        ),
        (with("metric seconds = 1"), "7:8 a run already reports `seconds`"),
        (with("metric m = hill"), "7:12 `hill` is a Land, but a metric is a number or a condition"),
        (with("outcome won = true"), "7:13 expected `when` and a condition"),
        (
            with("fact p: point = none  action a { set p = hill }"),
            "7:42 `hill` is a Land, but a point is needed here: write `place_of(hill)`",
        ),
        (
            with("agent Sheep = htn idle"),
            "7:7 `Sheep` is a type, and not one agent: write `agent each Sheep`",
        ),
        (
            with("outcome late when seconds > 30"),
            "7:19 there is no fact, relation or object called `seconds`: outside a test, the seconds that have run are `now`",
        ),
        (
            with("outcome busy when queue > 3  metric queue = 1"),
            "7:19 there is no fact, relation or object called `queue`: `queue` is a metric",
        ),
        (with("outcome o when true for s: Sheep"), "7:21 an outcome or a metric takes no `for`"),
        (
            with("after 5 seconds { set x = 1 }"),
            "7:1 a law starts with `whenever` or `every`: for one moment",
        ),
        (
            with("when true { set x = 1 }"),
            "7:1 a law starts with `whenever` or `every`: write it like",
        ),
        (
            with(r#"look hil = "a""#),
            "7:6 `hil` is not an agent, an object or a type: did you mean `hill`?",
        ),
        (
            with("metric m = position == hill"),
            "7:12 this compares a point with a Land: to ask whether something is there",
        ),
        (r#"type T = a  legend { "a" = a }"#.into(), "1:13 this legend has no level"),
        ("type T = a  solid a = true".into(), "1:13 `solid` needs a map"),
        ("level generated(rooms: 3)".into(), "1:1 the sandbox generates no level"),
        (r#"world forest  look fox = "x""#.into(), "1:15 the forest world has no `look`"),
    ];
    for (source, wanted) in cases {
        let found = error(&source);
        assert!(found.starts_with(wanted), "{found}");
    }
}

#[test]
fn one_slip_gets_one_error() {
    let slips = [
        (orchard("aT") + "\nlook hill = 🧊\nfact x = 1", "put it in quotes"),
        (orchard("aTF") + "\nlegend { F = cloud }", "write it like `\"T\" = Tree`"),
        (
            orchard("aT") + "\noutcome won = true  test \"t\" { expect won }",
            "write it like `outcome won when",
        ),
    ];
    for (source, help) in slips {
        let errors = Vec::from_iter(
            skulk_run::check(&source).into_iter().filter(|it| it.severity == Severity::Error),
        );
        assert!(
            errors.len() == 1 && errors[0].help.as_ref().unwrap().starts_with(help),
            "{errors:?}"
        );
    }
}

#[test]
fn a_thing_with_no_tile_and_a_fact_that_should_be_shared_get_a_warning() {
    let warnings = |rows: &str, rest: &str| {
        Vec::from_iter(
            compile(&format!("{}\n{rest}", orchard(rows)))
                .warnings()
                .iter()
                .map(|it| it.message.clone()),
        )
    };
    assert_eq!(warnings("as", ""), ["the level has no tile for `hill`, so it is off the map"]);
    assert_eq!(warnings("as", "action heap { do put(hill, me) }"), [""; 0]);
    let own = r#"fact bare(AppleTree) = false  look t: AppleTree = if bare(t) then "a" else "b"
fact shorn(Sheep) = false  action shear { set shorn(me) }"#;
    assert_eq!(
        warnings("as⛰", own),
        [
            "each agent has its own `bare`, so this look depends on which is selected",
            "each agent has its own `shorn`, so no other will see this change"
        ]
    );
    assert_eq!(warnings("as⛰", &own.replace("fact", "shared fact")), [""; 0]);
    assert_eq!(
        warnings("a⛰", r#"fact bare = false  look hill = if bare then "a" else "b""#),
        [""; 0]
    );
}
