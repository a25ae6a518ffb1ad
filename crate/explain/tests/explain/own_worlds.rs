//! Laws, the bodies of operators, and what is in the way on a map.

use super::{case, explain, node, says, session};

const BRAINS: [&str; 3] = [
    "selector life { dine when hunger > 25  idle }  agent npc = htn life",
    "selector life { dine when hunger > 25  idle }  agent npc = tree life",
    "machine life { state resting { idle  goto eating when hunger > 25 }
       state eating { dine  goto resting when hunger < 5 } }  agent npc = fsm life",
];

fn diner(sharing: &str, brain: &str) -> String {
    format!(
        "{sharing} fact hunger = 0
        every 1 second {{ set hunger += 10 }}
        operator cook {{ takes 0.5  set hunger = 0 }}
        action dine {{ do cook }}  action idle {{ do wait(100) }}
        {brain}"
    )
}

/// All that is said about the nodes.
fn told(source: &str, sets: &[(u32, &str)], tick: u32) -> Vec<String> {
    explain(source, sets, tick).nodes.into_iter().flat_map(|it| it.why).collect()
}

/// Why a branch with this condition has no plan.
fn why_not(level: &str, rest: &str, condition: &str) -> Vec<String> {
    let source = format!(
        r#"type Thing = gold | gem  type Rock  level """
        {level}
        """ legend {{ "t" = thief  "$" = gold  "R" = Rock }}  {rest}
        action take {{}}  action idle {{ do wait(9) }}
        selector raid {{ take when {condition}  idle }}  agent thief = htn raid"#
    );
    node(&explain(&source, &[], 1), "take").why.clone()
}

#[test]
fn a_value_is_traced_to_a_law_a_body_or_a_person() {
    for sharing in ["sense", "shared"] {
        for brain in BRAINS {
            let source = diner(sharing, brain);
            for tick in [60, 70] {
                says(
                    &told(&source, &[], tick),
                    "got this value on tick 60, when the law on line 2 applied.",
                );
            }
            says(
                &told(&source, &[], 110),
                "got this value on tick 105, when the operator `cook` ended its own step `dine`.",
            );
            says(&told(&source, &[(65, "hunger=1")], 70), "on tick 65, when you changed it.");
        }
    }
}

#[test]
fn news_names_the_law_that_made_it() {
    for sharing in ["sense", "shared"] {
        let dropped = explain(&diner(sharing, BRAINS[0]), &[], 91).dropped;
        says(&dropped, "`hunger` changed on tick 90, when the law on line 2 applied.");
    }
}

#[test]
fn a_law_is_found_where_an_edit_has_moved_it() {
    let source = diner("sense", BRAINS[0]);
    for (edited, how) in [
        (format!("\n\n{source}"), "on tick 60, when the law on line 4 applied."),
        (source.replace("+= 10", "+= 1"), "on tick 60, by a law that has been edited since."),
    ] {
        let mut session = session(&source, &[], 70);
        session.edit(&edited);
        says(&node(&session.explain(true).unwrap(), "dine").why, how);
    }
}

#[test]
fn a_law_on_the_first_tick_is_not_the_start() {
    let source = diner("sense", BRAINS[0]) + "\nwhenever now < 9 { set hunger = 3 }";
    says(&told(&source, &[], 5), "got this value on tick 0, when the law on line 6 applied.");
}

#[test]
fn the_solid_thing_in_the_way_is_named_with_its_reason() {
    for brain in ["htn", "tree"] {
        let why = told(&case("tests/gate").replace("htn", brain), &[], 1);
        says(&why, "`gate` is solid, and in the way. `gate` is solid while `not raised`.");
        says(&why, "`raised` is false");
    }
}

#[test]
fn each_thing_that_can_be_in_the_way_is_told_apart() {
    let (rocks, reach) = ("solid Rock = true", "reachable(position, gold)");
    let around = "t.RRR.$\n        ..#R#..\n        ...R...";
    for (level, condition, why) in [
        ("t.R.R.$", reach, "`rock_1` and `rock_2` are solid, and in the way."),
        (around, reach, "`rock_5` is solid, and in the way."),
        ("tR.#.$", reach, "A wall is in the way."),
        ("t.R..$", "route(position, gold) < 9", "`rock_1` is solid, and in the way."),
        ("t.R..$", "reachable(position, gem)", "`gem` is off the map."),
        ("$R.R.t", "sees(gold)", "`rock_2` and `rock_1` are solid, and in the way."),
        ("tR#..$", "sees(gold)", "A wall is in the way."),
        ("t.........$R", "sees(gold)", "It is 10 tiles away, and `sight` is 8."),
    ] {
        says(&why_not(level, rocks, condition), why);
    }
}
