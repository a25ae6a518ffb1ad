//! Definitions and the expressions that work out values.

use crate::{explain, node, says};

const VILLAGE: &str = "type Good = wood | plank  type Villager = ana | bo | cy
    fact stock(Good) = 0 with wood = 12  fact energy = 100  fact calm = true
    fact hunger(Villager) = 0 with bo = 3, cy = 4
    define LOW = 20  define tired = energy < LOW  define weary = tired or not calm
    define lack(g: Good) = max(0, 6 - stock(g))  define short(g: Good) = lack(g) > 0
    define hungry(v: Villager) = hunger(v) > 0  define eaters = count(v: Villager, hungry(v))
    define above(a: number, b: number) = a > b  define never = false  define spent = tired
    sense function far(g: Good): number = stock(g) * 2  sense function seen(g: Good): bool
    action go {}  action idle { do wait(9) }";

/// Why `go` is rejected under a condition, which must be the same for a planner and a tree.
fn why_not(condition: &str) -> String {
    let [planner, tree] = ["htn", "tree"].map(|brain| {
        let source = format!(
            "{VILLAGE}\nselector root {{ go when {condition}  idle }}  agent ana = {brain} root"
        );
        let why = node(&explain(&source, &[], 0), "go").why[0].clone();
        why.split_once("because ").unwrap().1.to_string()
    });
    assert_eq!(planner, tree);
    planner.replace(" has had this value from the start.", "…")
}

#[test]
fn the_note_under_a_node_names_only_the_definition() {
    let source =
        format!("{VILLAGE}\nselector root {{ go when spent  idle }}  agent ana = htn root");
    let note = node(&explain(&source, &[], 0), "go").note.clone();
    assert_eq!(note.unwrap(), "`spent` is false, as `LOW` is 20 and `energy` is 100");
}

#[test]
fn a_definition_is_named_and_then_the_part_that_decided() {
    for (condition, why) in [
        (
            "tired",
            "`tired` is false (in it, `energy < LOW` is false), as `LOW` is 20 and `energy` is 100. `energy`…",
        ),
        (
            "not (not weary)",
            "`weary` is false (in it, `tired` is false (in it, `energy < LOW` is false) and `calm` is true), as `LOW` is 20 and `energy` is 100. `energy`… `calm`…",
        ),
        (
            "spent",
            "`spent` is false (in it, `tired` is false (in it, `energy < LOW` is false)), as `LOW` is 20 and `energy` is 100. `energy`…",
        ),
        ("never", "`never` is false."),
        (
            "short(wood)",
            "`short(wood)` is false (in it, `lack(g) > 0` is false), as `lack(wood)` is 0 and `stock(wood)` is 12. `lack(g)` is defined as `max(0, 6 - stock(g))`. `stock(wood)`…",
        ),
        (
            "lack(wood) > lack(plank)",
            "`lack(wood) > lack(plank)` is false, as `lack(wood)` is 0, `lack(plank)` is 6, `stock(wood)` is 12 and `stock(plank)` is 0. `lack(g)` is defined as `max(0, 6 - stock(g))`. `stock(wood)`… `stock(plank)`…",
        ),
        (
            "above(stock(wood), energy)",
            "`above(12, 100)` is false (in it, `a > b` is false), as `stock(wood)` is 12 and `energy` is 100. `stock(wood)`… `energy`…",
        ),
    ] {
        assert_eq!(why_not(condition), why);
    }
}

#[test]
fn each_kind_of_expression_gives_the_values_that_mattered() {
    for (condition, why) in [
        (
            "if calm then energy < 5 else true",
            "`calm` is true and `energy < 5` is false, as `energy` is 100. `calm`… `energy`…",
        ),
        (
            "(if calm then 1 else energy) > 5",
            "`(if calm then 1 else energy) > 5` is false, as `calm` is true. `calm`…",
        ),
        ("energy % 2 == 1", "`energy % 2 == 1` is false, as `energy` is 100. `energy`…"),
        ("now > 1", "`now > 1` is false, as `now` is 0."),
        ("me == bo", "`me == bo` is false, as `me` is ana."),
        (
            "hungry(me)",
            "`hungry(ana)` is false (in it, `hunger(v) > 0` is false), as `hunger(ana)` is 0. `hunger(ana)`…",
        ),
        (
            "eaters == 0",
            "`eaters == 0` is false, as `eaters` is 2 and `count(v: Villager, hungry(v))` is 2. `eaters` is defined as `count(v: Villager, hungry(v))`. `count(v: Villager, hungry(v))` counts `bo` and `cy`.",
        ),
        (
            "sum(v: Villager, hunger(v)) < 7",
            "`sum(v: Villager, hunger(v)) < 7` is false, as `sum(v: Villager, hunger(v))` is 7. `sum(v: Villager, hunger(v))` adds 3 for `bo` and 4 for `cy`.",
        ),
        (
            "forall(g: Good, lack(g) == 0)",
            "`forall(g: Good, lack(g) == 0)` is false, because of `plank`, as `lack(plank)` is 6 and `stock(plank)` is 0. `lack(g)` is defined as `max(0, 6 - stock(g))`. `stock(plank)`…",
        ),
        (
            "far(wood) < 3",
            "`far(wood) < 3` is false, as `far(wood)` is 24 and `stock(wood)` is 12. No game answers `far(g)` here, so `stock(g) * 2` stands in. It reads the real state, not the planned one. `stock(wood)`…",
        ),
        (
            "seen(wood)",
            "`seen(wood)` is false. No game answers `seen(g)` here, and it has no expression to stand in.",
        ),
    ] {
        assert_eq!(why_not(condition), why);
    }
}

#[test]
fn a_count_of_many_objects_is_exact() {
    let objects = Vec::from_iter((0..5_000).map(|index| format!("o{index}"))).join(" | ");
    let source = format!(
        "type T = {objects}  fact n(T) = 1  action go {{ when count(t: T, n(t) > 0) < 3 }}  agent a = htn go"
    );
    let why = &explain(&source, &[], 0).findings[0].text;
    assert!(why.contains("is 5000.") && why.ends_with("`o3` and more."), "{why}");
}

#[test]
fn a_goal_that_is_out_of_reach_looks_inside_its_definition() {
    let source = format!("{VILLAGE}\ngoals root {{ goal rest want tired }}  agent ana = goap root");
    let text = explain(&source, &[], 0).to_string();
    assert!(text.contains("that changes `tired` (which is `energy < LOW`)."), "{text}");
}

#[test]
fn a_value_is_traced_to_a_forall_a_roll_or_a_finally() {
    let parts = "type T = a | b  fact n(T) = 0  fact die = 0  fact busy = true
        action fill { set forall(t: T, n(t) = 2) }  action throw { do die = roll(3, 3) }
        action work {}  action look {}  action idle { do wait(9) }";
    for (steps, need, planned, real) in [
        (
            "fill",
            "n(b) == 0",
            "The earlier step `fill` makes `n(b)` 2.",
            "`n(b)` got this value on tick 1, when `fill` succeeded.",
        ),
        (
            "sequence { work  finally { set not busy } }",
            "busy",
            "A `finally` earlier in the plan makes `busy` false.",
            "`busy` got this value on tick 1, when a `finally` applied.",
        ),
    ] {
        let brain = |kind| {
            format!("{parts} action go {{ when {need} }}
                sequence root {{ {steps}  look  selector {{ go  idle }} }}  agent npc = {kind} root")
        };
        says(&node(&explain(&brain("htn"), &[], 0), "go").why, planned);
        says(&node(&explain(&brain("tree"), &[], 4), "go").why, real);
    }
    let rolled = format!(
        "{parts} sequence root {{ throw  selector {{ look when die == 6  idle }} }}  agent npc = tree root"
    );
    says(
        &node(&explain(&rolled, &[], 3), "look").why,
        "`die` is 3. `die` got this value on tick 1, when `throw` succeeded.",
    );
}
