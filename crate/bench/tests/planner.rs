//! What the planner's speed rests on, as far as it can be counted.

use skulk_bench::agent::Agent;
use skulk_bench::planner::{CASES, Skulk};
use skulk_brains::Event;

#[test]
fn the_plain_functions_give_the_planners_plans() {
    for case in CASES {
        assert_eq!(Skulk::new(&case).plans(), (case.plain)().plans(), "{}", case.name);
    }
}

/// Its first three facts come from outside, as news.
const BUSY: &str = "
    type Room = hall | vault | yard
    fact alarm = false  fact tired = false  fact jammed = false
    fact at: Room = hall  fact calm = 0
    sense fact seen = false
    relation door(Room, Room) = (hall, vault), (vault, yard), (yard, hall), (hall, yard)
    relation between(Room, Room, Room) = (hall, vault, yard), (vault, yard, hall)
    relation checked(Room)
    action go(to: Room) { when door(at, to) and not jammed  do wait(0.1)  set at = to }
    action check(a: Room, b: Room, c: Room) { set checked(b), not checked(a)  predict seen }
    action trip { do fail  failed calm = 0 }
    action sit { while tired  do wait(1)  set calm += 1 }
    selector duty {
      sequence for to: Room when alarm and door(at, to) by calm { go(to)  pause  look }
      sequence when tired and not alarm { sit  sit }
      utility selector { look score 2  trip when jammed score 3 }
    }
    random selector look while not jammed {
      sequence for a: Room, b: Room when between(a, at, b) { check(a, at, b)  go(b) }
      go(to) for to: Room when exists(r: Room, door(to, r))
    }
    agent npc = htn duty";

#[test]
fn a_steady_replan_allocates_nothing() {
    let cases = CASES.iter().map(|case| (case.source, case.flags));
    for (source, flags) in cases.chain([(BUSY, 3)]) {
        // Without this a domain that has done its work would never plan again.
        let is_one_off = source != BUSY;
        let (mut agent, mut ticks) = (Agent::new(source), 0..);
        let mut plans_in = |count: usize| {
            let mut plans = 0;
            for tick in ticks.by_ref().take(count) {
                if is_one_off && tick % 5 == 0 {
                    agent.reset_facts();
                }
                agent.announce_flags(flags, tick / 5 * 3);
                agent.tick(tick);
                plans += agent.events.drain(..).filter(|it| matches!(it, Event::Plan(_))).count();
            }
            plans
        };
        plans_in(640);
        let mut plans = 0;
        let allocations = allocation_counter::measure(|| plans = plans_in(1_280)).count_total;
        assert!(plans >= 40, "only {plans} plans in {source}");
        assert_eq!(allocations, 0, "in {source}");
    }
}
