use skulk_grading::testing::{Suite, TestResult};
use skulk_run::{Program, Run};

use crate::{in_shop, with_spy};

pub fn result(source: &str) -> TestResult {
    Suite::compile(source).unwrap_or_else(|problems| panic!("{source}\n{problems:#?}")).run(0)
}

/// Each test's lines, with its message if it fails.
pub fn assert_messages(wrap: fn(&str) -> String, cases: &[(&str, &str)]) {
    for (lines, message) in cases {
        let result = result(&wrap(lines));
        assert_eq!(
            (result.passed, result.message.as_str()),
            (message.is_empty(), *message),
            "{lines}"
        );
    }
}

#[test]
fn plans_are_compared_with_patterns() {
    let walks = "but the plan is `[walk(park), walk(shop)]`";
    assert_messages(
        in_shop,
        &[
            ("plan travel(shop) == [walk(park), walk(shop)]", ""),
            ("plan == [walk, walk(_),]  plan != none  plan travel(home) == []", ""),
            ("plan == [walk(park), ..]  plan == [.., walk(shop)]  plan != [.., taxi, ..]", ""),
            ("given raining, cash -= 17  plan == none", ""),
            ("given not near(home, park)  plan == [taxi(shop)]  given cash = 0  plan == none", ""),
            ("plan == [walk]", &format!("expected the plan `[walk]`, {walks}")),
            ("plan == [walk(shop), ..]", &format!("expected the plan `[walk(shop), ..]`, {walks}")),
            ("plan == [.., pause]", &format!("expected the plan `[.., pause]`, {walks}")),
            ("plan != [..]", &format!("expected a plan other than `[..]`, {walks}")),
            ("plan == none", &format!("expected no plan, {walks}")),
            (
                "given raining, cash = 0  plan != [walk]",
                "expected a plan other than `[walk]`, but there is no plan",
            ),
        ],
    );
}

#[test]
fn a_pause_may_be_asked_for_and_an_endless_search_fails_every_form() {
    let source = |line| {
        format!(
            "action a {{}} sequence s {{ a pause a }} sequence deep(n: number) {{ deep(n + 1) }}
             test \"it\" {{ {line} }}"
        )
    };
    assert!(result(&source("plan s == [a, pause]  plan s == [a]")).passed);
    for line in ["plan deep(0) == none", "plan deep(0) != none", "plan deep(0) != [a]"] {
        assert!(
            result(&source(line)).message.contains("no answer after 1,000,000 steps"),
            "{line}"
        );
    }
}

#[test]
fn runs_are_judged_by_facts_counts_and_history() {
    assert_messages(
        in_shop,
        &[
            ("expect at == shop and timeout and seconds == 300 and timeout == true", ""),
            (
                "run for 90 ticks  expect done(walk) == 2 and done(walk(park)) == 1 and not done(taxi)",
                "",
            ),
            (
                "given raining after 10 ticks  run for 5 seconds  expect aborted(walk) and started(taxi)",
                "",
            ),
            (
                "run for 2 minutes  expect at == park and not timeout after 1 second  expect ticks == 3600",
                "",
            ),
            (
                "run for 3 seconds  expect forall(p: Place, ever(at == p)) and always(cash == 20)",
                "",
            ),
            (
                "run for 1 tick  expect at == home  given at = park  run for 1 tick  expect at == park",
                "",
            ),
            (
                "run for 40 ticks  expect cash > 0 and at == shop",
                "expected `at == shop`, but `at` is park (seed 1, time up on tick 40)",
            ),
            (
                "expect done(taxi) after 5 ticks",
                "expected `done(taxi)`, but it is 0 (seed 1, tick 5)",
            ),
            (
                "expect always(at != park)",
                "expected `always(at != park)`, but `at` is park (seed 1, tick 30)",
            ),
            (
                "expect not ever(at == shop)",
                "expected `not ever(at == shop)`, but `at` is shop (seed 1, tick 60)",
            ),
            (
                "run for 3 seconds  expect forall(p: Place, done(walk(p)))",
                "expected `done(walk(p))`, but it is 0 and `p` is home (seed 1, time up on tick 90)",
            ),
        ],
    );
}

#[test]
fn a_level_s_objects_and_senses_can_be_named() {
    assert_messages(
        with_spy,
        &[
            ("plan == none  plan unlock(door_A) == [press(button_a)]", ""),
            (
                "given open(door_A)  plan == [go(exit)]  expect escaped and done(go(exit)) and distance > 5",
                "",
            ),
            (
                "given position = tile(7, 1), health = 3  plan == [go]  expect escaped and health == 3",
                "",
            ),
            ("given health = 0 after 3 ticks  expect dead and ticks == 3", ""),
            (
                "level \"\"\"\n####\n#@>#\n####\n\"\"\"  rules { spy_speed = 0.1 }  expect escaped and seconds > 5",
                "",
            ),
            (
                "run for 1 second  expect escaped",
                "expected `escaped`, but it is false (seed 1, time up on tick 30)",
            ),
            ("expect door_Z == none and door_A != none", ""),
            (
                "given hidden  expect escaped",
                "cannot give `hidden`: the world works out `hidden` for itself, and will not take this value",
            ),
        ],
    );
}

#[test]
fn a_given_for_another_agent_changes_only_that_one() {
    let source = "fact n = 0  action a { when n > 0 }  agent one = htn a  agent two = htn a
        test \"it\" {
          given n += 1 for two
          plan == none  plan for two == [a]
          given n += 1
          run for 2 ticks  expect n == 1  expect n == 2 and done(a) == 2 for two
        }";
    assert_eq!(result(source).message, "");
}

const COIN: &str = "fact heads = 0  action head { set heads += 1 }  action tail {}
    random selector toss { head tail }  agent npc = htn toss";

#[test]
fn summaries_agree_with_the_runs_themselves() {
    let program = Program::compile(COIN).unwrap();
    let heads = |seed| {
        let mut run = Run::new(&program, seed);
        run.record_events();
        run.run_until(9);
        let is_head = |event: &skulk_run::Event| {
            event.event == "success" && event.step.as_deref() == Some("head")
        };
        run.take_events().into_iter().filter(is_head).count()
    };
    let all: Vec<(usize, u64)> = (1..=15).chain([42]).map(|seed| (heads(seed), seed)).collect();
    let (least, total) = (all.iter().min().unwrap(), all.iter().map(|run| run.0).sum::<usize>());
    let most = all.iter().min_by_key(|run| std::cmp::Reverse(run.0)).unwrap();
    let many = all.iter().filter(|run| run.0 > 4).count();
    let with = |condition: String| {
        result(&format!(
            "{COIN} test \"it\" {{ run seeds 1..15, 42 for 9 ticks  expect {condition} }}"
        ))
    };
    let truth = format!(
        "mean(heads) == {total} / 16 and min(heads) == {} and max(done(head)) == {} and rate(heads > 4) == {many} / 16",
        least.0, most.0
    );
    assert_eq!(with(truth).message, "");
    let seed =
        |condition: &str| with(condition.into()).failure.unwrap().replay.unwrap().seed.unwrap();
    let seeds =
        ["mean(heads) > 9", "9 < mean(heads)", "mean(heads) < 0", "1 - mean(heads) > 1"].map(seed);
    assert_eq!(seeds.map(u64::from), [least.1, least.1, most.1, most.1]);
}

#[test]
fn one_nan_among_the_runs_spoils_the_summary_and_is_the_worst() {
    let with = |seeds: &str, condition: &str| {
        result(&format!(
            "{COIN} test \"it\" {{ run seeds {seeds} for 1 tick  expect {condition} }}"
        ))
    };
    let tails = (1..9).find(|seed| with(&seed.to_string(), "heads == 0").passed).unwrap();
    let heads = (1..9).find(|seed| with(&seed.to_string(), "heads == 1").passed).unwrap();
    for (condition, value) in [
        ("min(heads / heads) >= 1", "NaN"),
        ("max(heads / heads) <= 1", "NaN"),
        ("mean(heads / heads) < 9", "NaN"),
        ("min(heads) <= max(heads / heads)", "NaN"),
        ("min(-1 / heads) > -9", "-infinity"),
    ] {
        let said = with(&format!("{heads}, {tails}, {heads}"), condition).message;
        assert!(
            said.ends_with(&format!("is {value} over 3 runs (worst on seed {tails})")),
            "{said}"
        );
    }
}

#[test]
fn a_number_has_the_digits_that_make_the_reason_true() {
    for (value, condition, shown) in [
        ("1 / 3", "cash >= 1", "0.3333 "),
        ("0.9999991234", "cash >= 1", "0.999999 "),
        ("0.9999991234", "always(cash >= 1)", "0.999999 "),
        ("0.9999991234", "mean(cash) >= 1", "0.999999 "),
        ("0.1 + 0.2", "cash == 0.3", "0.30000000000000004 "),
        ("1 / 3", "cash * 3 != 1", "0.3333333333333333 "),
        ("2.00001234", "raining or 4 - cash >= cash", "2.00001 "),
    ] {
        let said = result(&in_shop(&format!("given cash = {value}  expect {condition}"))).message;
        assert!(said.contains(&format!("` is {shown}")), "{said}");
    }
}

#[test]
fn among_many_tests_a_link_holds_only_its_own_and_still_replays() {
    let test = |n| format!("test \"é{n}\" {{\n  run for 9 ticks\n  expect n == -{n}\n}}\n");
    let source = format!(
        "fact n = 1\n{}\n// A secret.\nhidden test \"last\" {{ plan count == none }}\n
        action count {{ do wait(0.1)  set n += 1 }}
        sequence all {{ count  pause  count }}  agent npc = htn all",
        (0..30).map(test).collect::<String>()
    );
    let suite = Suite::compile(&source).unwrap();
    let failure = suite.run(7).failure.unwrap();
    let units: Vec<u16> = source.encode_utf16().collect();
    let line = String::from_utf16(&units[failure.from as usize..failure.to as usize]).unwrap();
    assert_eq!((failure.line, line.as_str()), (32, "expect n == -7"));
    let link = failure.replay.unwrap();
    assert!(link.source.ends_with(&test(7)) && link.source.matches("test").count() == 1);
    assert!(!link.source.contains("secret"));

    let in_editor = |index| suite.run_in_editor(index).failure.unwrap().replay.unwrap();
    assert_eq!(in_editor(7).journal().source, source);
    for link in [link, in_editor(7), in_editor(30)] {
        let (moment, journal) = (link.moment.clone().unwrap(), link.journal());
        let mut run = Run::new(&Program::compile(&journal.source).unwrap(), 1);
        run.run_until(moment.tick);
        assert_eq!(Some(run.report().checksum), moment.checksum);
    }
}

#[test]
fn a_failure_replays_to_its_checksum() {
    let sources = [
        in_shop(
            "given cash = 99  given raining after 10 ticks  run seed 7  expect always(cash > 90)  hint \"Rain.\"",
        ),
        in_shop("given at = park  plan travel(park) == none"),
        with_spy(
            "level generated(rooms: 2, guards: 1)  rules { aim_time = 0 }  given health = 1  run seeds 3..9 for 4 seconds  expect ticks == 0",
        ),
    ];
    for (source, (seed, tick)) in sources.iter().zip([(7, Some(11)), (1, Some(0)), (3, None)]) {
        let link = result(source).failure.unwrap().replay.unwrap();
        let (moment, journal) = (link.moment.clone().unwrap(), link.journal());
        assert_eq!(
            (&link.source, journal.seed, moment.tick),
            (source, seed, tick.unwrap_or(moment.tick))
        );
        let mut run = Run::new(&Program::compile(&journal.source).unwrap(), seed.into());
        while run.tick() < moment.tick {
            moment.replay_tick(&mut run);
            run.run_until(run.tick() + 1);
        }
        assert_eq!(Some(run.report().checksum), moment.checksum);
        assert!(!moment.inputs.is_empty());
    }
    let start =
        |index: usize| result(&sources[index]).failure.unwrap().replay.unwrap().journal().source;
    assert_eq!(start(0), sources[0]);
    assert!(start(1).contains("agent npc = htn travel(park)"));
    assert!(!start(2).contains("#a.@.A...>#"));
    assert_eq!(result(&sources[0]).hint.as_deref(), Some("Rain."));
}

#[test]
fn endless_work_is_stopped_wherever_it_hides() {
    let heavy = "forall(a: T, forall(b: T, forall(c: T, forall(d: T, forall(e: T, true)))))";
    let objects: Vec<String> = (0..14).map(|number| format!("o{number}")).collect();
    for clause in [format!("when {heavy} set n += 1"), format!("do fail() failed x = {heavy}")] {
        let source = format!(
            "type T = {}  fact n = 0  fact x = true  action a {{ {clause} }}  agent npc = htn a
             test \"it\" {{ expect n < 0 }}",
            objects.join(" | ")
        );
        assert!(result(&source).message.contains("100,000,000 search steps"), "{clause}");
    }
}

#[test]
fn the_words_of_tests_are_still_free_as_names() {
    let source = "fact run = 0  fact done = 1  fact hidden = true  action plan { set run += 1 }
        action test {}  action editable {}  agent given = htn plan
        test \"it\" { given done = 2, run = 5  plan plan == [plan]  run for 1 tick  expect run == 6 and done == 2 and hidden }";
    assert_eq!(result(source).message, "");
}

#[test]
fn the_tests_in_the_manual_pass() {
    let page = include_str!("../../../../docs/testing.md");
    let blocks: Vec<&str> =
        page.split("```skulk\n").skip(1).flat_map(|it| it.split("```").next()).collect();
    assert!(blocks.len() >= 2);
    for suite in blocks.into_iter().map(|block| Suite::compile(block).unwrap()) {
        (0..suite.tests().len()).for_each(|index| assert_eq!(suite.run(index).message, ""));
    }
}

#[test]
fn a_forest_of_stock_brains_can_be_tested() {
    let source = "world forest  rules { rabbits = 3  foxes = 0 }  fact own = 1
        test \"it\" { plan != none  run for 1 second  expect rabbits == 3 and hunger > 0 }";
    assert_eq!(result(source).message, "");
}

#[test]
fn under_a_parallel_two_bodies_that_walk_take_turns() {
    let source = r#"type End = west | east
        level """
          #w..n..e#
        """
        legend { "w" = west  "n" = npc  "e" = east }
        operator walk(to: End) { do move_to(to) }
        action go(to: End) { do walk(to) }
        parallel both { go(west)  go(east) }
        agent npc = tree both
        test "it" { run for 70 ticks  expect done(go(west)) and done(go(east)) and not failed(go) }"#;
    assert_eq!(result(source).message, "");
}
