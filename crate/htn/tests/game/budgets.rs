use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use skulk_htn::{Brains, Budget, EventKind, Status};

use crate::{Game, compile, crowd};

/// One agent decides on each tick, however little it has to think about.
const TIGHT: Budget = Budget::steps(0);

const SENTRY: &str = "
    sense fact alarm = false
    sense fact clear = true
    fact rounds = 0
    operator stroll  operator cross  operator fight
    action walk { do stroll  set rounds += 1 }
    action pass { when clear  do cross }
    action attack { do fight }
    selector root { attack when alarm  sequence { walk pass } }
    agent npc = htn root";

fn run(brains: &mut Brains, game: &mut Game, ticks: usize) -> Vec<String> {
    (0..ticks).for_each(|_| drop(brains.tick(TIGHT, game)));
    std::mem::take(&mut game.log)
}

#[test]
fn a_crowd_decides_in_turn_within_its_steps_while_all_operators_tick() {
    let (mut brains, mut game) = crowd(SENTRY, 2_000);
    let first = brains.tick(Budget::steps(500), &mut game);
    assert!((500..520).contains(&first.search_steps), "{first:?}");
    assert_eq!(first.waiting, 2_000 - game.log.len());
    for _ in 0..40 {
        game.ticks = 0;
        assert!(brains.tick(Budget::steps(500), &mut game).search_steps < 520);
        assert_eq!(game.ticks, game.log.len());
    }
    assert_eq!(game.log, Vec::from_iter((0..2_000).map(|id| format!("{id} start stroll()"))));
}

#[test]
fn nobody_starves_while_agents_come_and_go() {
    let (mut brains, mut game) = crowd(SENTRY, 10);
    run(&mut brains, &mut game, 10);
    brains.set(0, "alarm", true).unwrap();
    brains.set(9, "alarm", true).unwrap();
    for newcomer in 10..20 {
        (0..3).for_each(|n| brains.spawn(3 * newcomer + n, "npc").unwrap());
        brains.remove(3 * newcomer, &mut game).unwrap();
        brains.tick(TIGHT, &mut game);
    }
    assert_eq!(game.log.iter().filter(|line| line.ends_with("start fight()")).count(), 2);
}

#[test]
fn news_that_comes_while_an_agent_waits_still_interrupts() {
    for brain in ["htn", "tree"] {
        let (mut brains, mut game) = crowd(&SENTRY.replace("htn", brain), 5);
        run(&mut brains, &mut game, 5);
        brains.set(4, "alarm", true).unwrap();
        assert_eq!(run(&mut brains, &mut game, 4), crate::NOTHING);
        assert_eq!(run(&mut brains, &mut game, 1), ["4 abort stroll()", "4 start fight()"]);
    }
}

#[test]
fn a_waiting_agent_ends_its_step_but_starts_none_that_news_has_ruled_out() {
    for brain in ["htn", "tree"] {
        let (mut brains, mut game) = crowd(&SENTRY.replace("htn", brain), 3);
        run(&mut brains, &mut game, 6);
        brains.set(2, "clear", false).unwrap();
        game.endings.push(("stroll", Status::Success));
        let mut log = run(&mut brains, &mut game, 1);
        assert_eq!(brains.get(2, "rounds"), Ok(1.into()));
        log.extend(run(&mut brains, &mut game, 9));
        log.retain(|line| line.ends_with("cross()"));
        assert_eq!(log, ["1 start cross()", "0 start cross()"], "{brain}");
    }
}

#[test]
fn operators_go_on_through_a_reload_until_their_agents_turn() {
    for brain in ["htn", "tree"] {
        let source = SENTRY.replace("htn", brain);
        let (mut brains, mut game) = crowd(&source, 5);
        game.step(&mut brains);
        brains.reload(&compile(&source), &mut game).unwrap();
        assert_eq!(run(&mut brains, &mut game, 10), crate::NOTHING);
        assert_eq!(game.ticks, 5 * 11);
    }
}

#[test]
fn a_lookahead_looks_though_its_turns_miss_its_beat() {
    let (mut brains, mut game) = crowd(
        "sense fact price = 0  fact gold = 0  operator dig  operator sell
         action a { do dig set gold += 1 }  action b { do sell set gold += price }
         lookahead greed { depth 1  every 0.1  score gold }  agent npc = lookahead greed",
        3,
    );
    game.step(&mut brains);
    brains.set(0, "price", 9).unwrap();
    assert_eq!(run(&mut brains, &mut game, 4), ["0 abort dig()", "0 start sell()"]);
}

#[test]
fn a_time_budget_stops_when_its_clock_says() {
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_millis(READINGS.fetch_add(1, Ordering::Relaxed));
    let (mut brains, mut game) = crowd(SENTRY, 100);
    let budget = Budget::time_by(Duration::from_millis(10), clock);
    assert_eq!(brains.tick(budget, &mut game).waiting, 90);
    assert_eq!(brains.tick(Budget::time(Duration::MAX), &mut game).waiting, 0);
}

#[test]
fn a_search_limit_bounds_one_decision() {
    let (mut brains, mut game) = crowd(
        "fact n = 0  action up { set n += 1 }  sequence climb { up climb }  agent npc = htn climb",
        1,
    );
    brains.set_search_limit(1_000);
    brains.record_events(true);
    assert_eq!(brains.tick(Budget::UNLIMITED, &mut game).search_steps, 1_000);
    assert_eq!(brains.take_events()[0].kind, EventKind::Unfinished);
}
