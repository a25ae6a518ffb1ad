//! The world on its own, driven through its operators with no brain.

use skulk_model::{
    AgentId, Assumption, Happening, OperatorId, Point, SenseId, Senses, Setup, StableHasher,
    Status, Value, World,
};

use super::generator::generate;
use super::level::{Level, Tile};
use super::rules::{Blueprint, RULES};
use super::state::Infiltration;
use super::text;
use super::vocabulary::{Kind, Operator, SENSES, Sense};
use crate::grid::Cell;
use crate::{Intent, Poke, Simulation};

const SPY: AgentId = AgentId(0);
const GUARD: AgentId = AgentId(1);
const DONE: Status = Status::Success(Value::None);

/// Rows are split at `|`.
fn world(rows: &str) -> Infiltration {
    let rules = RULES.iter().map(|rule| rule.default).collect();
    let level = skulk_model::Level::Drawn(rows.replace('|', "\n"));
    Infiltration::new(&Setup { level, rules, seed: 1 })
}

fn tile(x: i32, y: i32) -> Value {
    Cell::new(x, y).centre().into()
}

fn problems(level: &str) -> Vec<(String, &str)> {
    text::check(level, &[]).into_iter().map(|it| (it.message, &level[it.span.range()])).collect()
}

impl Infiltration {
    fn known(&self, kind: Kind) -> Vec<String> {
        let mut objects = Vec::new();
        self.objects(SPY, kind.id(), &mut objects);
        objects.into_iter().map(|object| self.name(object)).collect()
    }

    fn named(&self, name: &str) -> Value {
        let mut objects = Vec::new();
        self.objects(SPY, Kind::Thing.id(), &mut objects);
        objects.into_iter().find(|object| self.name(*object) == name).expect(name).into()
    }

    fn ask(&self, agent: AgentId, sense: Sense, args: &[Value]) -> Value {
        self.sense(agent, SenseId(sense as u32), args, &[])
    }

    fn pass(&mut self, ticks: u32) -> Vec<&'static str> {
        let mut happenings: Vec<Happening> = Vec::new();
        (0..ticks).for_each(|_| self.advance(&mut happenings));
        happenings.into_iter().map(|happening| happening.name).collect()
    }

    fn act(&mut self, agent: AgentId, operator: Operator, target: Value) -> Status {
        self.start(agent, OperatorId(operator as u32), &[target]);
        for _ in 0..3000 {
            let status = self.run(agent);
            self.pass(1);
            assert!(!self.is_blocked(self.figure(agent).cell()));
            if status != Status::Running {
                return status;
            }
        }
        Status::Running
    }

    fn go(&mut self, operator: Operator, name: &str) -> Status {
        self.act(SPY, operator, self.named(name))
    }
}

#[test]
fn line_ends_and_indentation_do_not_change_a_level() {
    let plain = skulk_model::rows::grid(" ###\n#@.>\n\n##");
    for same in ["\n   ###\r\n  #@.>  \r\n\r\n  ##\r\n ", "\u{feff}\t ###\r\t#@.>\r\t\r\t##\r"] {
        assert_eq!(skulk_model::rows::grid(same), plain);
        assert_eq!(problems(same), []);
    }
}

#[test]
fn each_problem_of_a_level_points_at_its_place() {
    assert_eq!(problems("\r\n  @é>"), [("unknown tile `é`".into(), "é")]);
    assert_eq!(problems("  .>"), [("this level has no spy".into(), ".>")]);
    assert_eq!(problems("@."), [("this level has no exit".into(), "@.")]);
    assert_eq!(problems("").len(), 2);
    assert_eq!(problems("@>\n\t#")[0].1, "\t");
    assert_eq!(problems("@>AA"), [("door `A` has no button".into(), "A")]);
    assert_eq!(problems("\r  ##\r  @Aa>"), [("this spy has no way out".into(), "@")]);
    assert_eq!(problems("@bA>Ba@"), []);
}

#[test]
fn a_level_may_reach_the_limit_but_not_pass_it() {
    assert_eq!(problems(&format!("@>{}", ".".repeat(1022))), []);
    assert!(problems(&format!("@>{}", ".".repeat(1023)))[0].0.contains("too wide"));
    assert_eq!(problems(&format!("@>{}", "\n.".repeat(1023))), []);
    assert!(problems(&format!("@>{}", "\n.".repeat(1024)))[0].0.contains("too tall"));
    assert!(problems(&format!("{}>\n", "@".repeat(1000)).repeat(101))[0].0.contains("100,000"));
}

#[test]
fn generated_levels_are_valid_and_have_the_rooms_and_guards_asked_for() {
    for rooms in (1..=30).chain([97, 400]) {
        for (seed, guards) in (0..).zip([0, 3, 9, 9]) {
            let rows = generate(Blueprint { rooms, guards }, seed);
            let drawn: Vec<String> = rows.iter().map(String::from_iter).collect();
            assert_eq!(problems(&drawn.join("\n")), [], "{rooms} rooms, seed {seed}");
            let level = Level::new(&rows);
            assert_eq!(level.zones.iter().filter(|zone| zone.is_room()).count(), rooms as usize);
            assert_eq!(level.routes.len(), guards as usize);
        }
    }
}

#[test]
fn most_generated_levels_have_loops_dead_ends_and_chained_buttons() {
    let (mut loops, mut dead_ends, mut chains) = (0, 0, 0);
    for seed in 0..100 {
        let level = Level::new(&generate(Blueprint { rooms: 8, guards: 3 }, seed));
        let start = level.zone_at(level.spies[0]);
        loops += u32::from(level.zones.len() > 8 + 7);
        dead_ends += u32::from((0..).zip(&level.zones).any(|(index, zone)| {
            zone.neighbours.len() == 1 && Some(index) != start && !level.exits.contains(&index)
        }));
        let rules = vec![Value::Bool(true)];
        let world = Infiltration::new(&Setup {
            level: skulk_model::Level::Generated(Vec::new()),
            rules,
            seed,
        });
        let mut buttons = level.items.iter().filter(|item| matches!(item.tile, Tile::Button(_)));
        chains += u32::from(buttons.any(|button| {
            let args = [world.named("spy"), world.named(&button.name)];
            !world.ask(SPY, Sense::Reachable, &args).is_true()
        }));
    }
    assert!(loops > 90 && dead_ends > 60 && chains > 60, "{loops} {dead_ends} {chains}");
}

#[test]
fn a_spy_learns_a_room_by_entering_it() {
    let mut world = world("@%+*A>");
    assert_eq!(world.known(Kind::Thing), ["room_1", "doorway_1", "cover_1", "spy"]);
    assert!(matches!(world.act(SPY, Operator::ClosestMedkit, Value::None), Status::Failure(_)));
    world.go(Operator::MoveTo, "doorway_1");
    assert_eq!(world.known(Kind::Room), ["room_1"]);
    world.go(Operator::Cross, "doorway_1");
    assert_eq!(world.known(Kind::Access), ["doorway_1", "door_A"]);
    assert_eq!(world.known(Kind::Medkit), ["medkit_1"]);
    assert!(matches!(world.go(Operator::Cross, "door_A"), Status::Failure(_)));
}

#[test]
fn a_walk_takes_no_short_cut_through_an_unknown_room() {
    let mut world = world("@+.+.|.###.|..+..|>");
    world.go(Operator::Cross, "doorway_3");
    let (from, to) = (tile(0, 0), tile(4, 0));
    assert_eq!(world.ask(SPY, Sense::Route, &[from, to]), Value::Number(8.0));
}

#[test]
fn a_walk_to_an_unseen_tile_finds_its_way_by_trial() {
    let mut world = world("#######|#@+.#>#|#.###.#|#.+...#|#######");
    assert!(matches!(world.act(SPY, Operator::MoveTo, tile(4, 1)), Status::Failure(_)));
    assert_eq!(world.act(SPY, Operator::MoveTo, tile(5, 1)), DONE);
    assert_eq!(world.outcome(), Some("escaped"));
}

#[test]
fn a_button_opens_every_door_of_its_letter() {
    let mut world = world("A@aAB>|.#####|A");
    assert_eq!(world.go(Operator::MoveTo, "button_a"), DONE);
    let shut = world.shut.iter().map(|door| world.level.zone(door).name.as_str());
    assert_eq!(shut.collect::<Vec<_>>(), ["door_B"]);
}

#[test]
fn reachable_follows_the_buttons_and_doors_of_the_plan() {
    let world = world("@aA>");
    let (button, door) = (world.named("button_a"), world.named("door_A"));
    let reaches = |sense: Sense, object: Value| {
        let tuple = object.object().into_iter().collect();
        let assumed = [Assumption { sense: SenseId(sense as u32), tuple, value: true.into() }];
        world.sense(SPY, SenseId(Sense::Reachable as u32), &[button, door], &assumed).is_true()
    };
    assert!(reaches(Sense::Pressed, button) && reaches(Sense::Open, door));
    assert!(!world.ask(SPY, Sense::Reachable, &[button, door]).is_true());
}

#[test]
fn the_ways_of_a_plan_join_up_and_pass_the_doors_it_opens() {
    let world = world("a@A>");
    let intent = |operator: Operator, name| Intent {
        surroundings: None,
        number: 1,
        current: false,
        operator: OperatorId(operator as u32),
        args: vec![world.named(name)],
    };
    let plan = [intent(Operator::SneakTo, "button_a"), intent(Operator::Cross, "door_A")];
    let columns = |way: &Vec<Point>| way.iter().map(|point| point.x as i32).collect::<Vec<_>>();
    let ways: Vec<_> = world.ways(SPY, &plan).iter().map(columns).collect();
    assert_eq!(ways, [vec![1, 0], vec![0, 1, 2, 3]]);
}

#[test]
fn nothing_passes_between_diagonal_walls() {
    let mut world = world("@#|#>");
    assert!(matches!(world.act(SPY, Operator::MoveTo, tile(1, 1)), Status::Failure(_)));
    world.poke(Poke::Steer { agent: SPY, x: 1, y: 1 });
    world.pass(30);
    assert_eq!(world.figure(SPY).cell(), Cell::new(0, 0));
}

#[test]
fn a_spy_walks_six_tiles_a_second_and_may_pass_over_an_exit() {
    let mut world = world("@..>........a");
    assert_eq!(world.go(Operator::MoveTo, "button_a"), DONE);
    assert!((60..=61).contains(&world.tick), "{}", world.tick);
    assert_eq!((world.outcome(), world.metrics()[3]), (None, 12.0));
}

#[test]
fn a_guard_notices_only_within_its_range_and_cone_and_past_no_wall_or_cover() {
    let notices = |x, y| {
        let mut world = world("...........>|..1.1.%.....|............|.....#.....@|............");
        world.poke(Poke::Move { agent: SPY, to: Cell::new(x, y).centre() });
        world.pass(30).contains(&"detected")
    };
    assert!(notices(10, 1) && notices(4, 2));
    assert!(!notices(11, 1) && !notices(3, 3) && !notices(0, 1));
    assert!(!notices(6, 1) && !notices(6, 4));
}

#[test]
fn three_hits_kill_and_a_medkit_works_once() {
    let mut world = world("1.1.@*>");
    let (spy, medkit) = (world.named("spy"), world.named("medkit_1"));
    assert!(matches!(world.act(GUARD, Operator::Shoot, spy), Status::Failure(_)));
    world.pass(30);
    world.act(GUARD, Operator::Shoot, spy);
    assert_eq!(world.ask(SPY, Sense::Health, &[]), Value::Number(6.5));
    assert_eq!(world.act(SPY, Operator::MoveTo, medkit), DONE);
    assert_eq!(world.known(Kind::Medkit), [""; 0]);
    for outcome in [None, None, Some("dead")] {
        world.act(GUARD, Operator::Shoot, spy);
        assert_eq!(world.outcome(), outcome);
    }
}

#[test]
fn a_camera_calls_the_guards_to_where_it_sees_the_spy() {
    let mut world = world("!..@.>#1");
    assert!(world.pass(180).contains(&"detected"));
    assert_eq!(world.ask(GUARD, Sense::Lead, &[]), tile(3, 0));
}

#[test]
fn a_spy_knows_a_guard_only_where_it_last_saw_it_and_then_forgets() {
    let mut world = world("@.1#.|>####");
    let guard = world.named("guard_1");
    world.poke(Poke::Move { agent: GUARD, to: Cell::new(4, 0).centre() });
    world.pass(5);
    assert_eq!(world.ask(SPY, Sense::Distance, &[guard]), Value::Number(2.0));
    world.pass(600);
    assert_eq!(world.ask(SPY, Sense::Distance, &[guard]), Value::Number(f64::INFINITY));
}

#[test]
fn a_door_shut_by_hand_stops_a_walk_and_its_button_works_again() {
    let mut world = world("@aA...>");
    let door = Poke::Toggle { at: Cell::new(2, 0).centre() };
    world.go(Operator::MoveTo, "button_a");
    world.go(Operator::MoveTo, "door_A");
    assert!(!world.poke(door), "it would shut on the spy");
    world.act(SPY, Operator::MoveTo, tile(0, 0));
    world.start(SPY, OperatorId(Operator::Cross as u32), &[world.named("door_A")]);
    world.run(SPY);
    assert!(world.poke(door));
    assert!(matches!(world.run(SPY), Status::Failure(_)));
    world.go(Operator::MoveTo, "button_a");
    assert_eq!(world.go(Operator::Cross, "door_A"), DONE);
}

#[test]
fn a_steered_spy_presses_buttons_and_escapes() {
    let mut world = world("@aA>");
    world.poke(Poke::Steer { agent: SPY, x: 1, y: -1 });
    assert_eq!(world.pass(30), ["pressed", "escaped"]);
}

#[test]
fn health_can_be_forced_and_shows_in_the_checksum_of_that_copy_alone() {
    let checksum = |world: &dyn Simulation| {
        let mut hasher = StableHasher::default();
        world.hash_state(&mut hasher);
        std::hash::Hasher::finish(&hasher)
    };
    let mut world = world("@>");
    let (copy, before) = (world.duplicate(), checksum(&world));
    assert!(world.force(SPY, SenseId(Sense::Health as u32), &[], Value::Number(2.0)));
    assert!(!world.force(SPY, SenseId(Sense::Hidden as u32), &[], true.into()));
    assert_eq!(world.ask(SPY, Sense::Health, &[]), Value::Number(2.0));
    assert!(checksum(&world) != before && checksum(&*copy) == before);
}

#[test]
fn every_sense_and_operator_takes_absurd_arguments() {
    let far = Point { x: f32::MAX, y: f32::NAN };
    let absurd =
        [Value::None, f64::NAN.into(), 1e300.into(), far.into(), Kind::Door.object(99).into()];
    for (agent, value) in [SPY, GUARD].into_iter().flat_map(|agent| absurd.map(|v| (agent, v))) {
        let mut world = world("@aA>|1!%*");
        for sense in 0..SENSES.len() as u32 {
            world.sense(agent, SenseId(sense), &[value, value], &[]);
            world.force(agent, SenseId(sense), &[value], Value::None);
        }
        assert!(!world.poke(Poke::Move { agent, to: far }));
        for operator in (0..).map_while(Operator::from_index).filter(|it| it.walks()) {
            assert!(matches!(world.act(agent, operator, value), Status::Failure(_)));
        }
    }
}

#[test]
fn steady_senses_change_only_with_the_revision() {
    let mut world = world("@.a+..1.|..*#....|#A##...>|.@.#....");
    world.spies[0].health = 5.0;
    let guard = world.agent_of_guard(0);
    let answers = |world: &Infiltration| {
        let mut things = Vec::new();
        let mut answers = Vec::new();
        world.objects(guard, Kind::Thing.id(), &mut things);
        world.objects(SPY, Kind::Thing.id(), &mut things);
        for (sense, _) in (0..).zip(SENSES).filter(|(_, spec)| spec.steady) {
            for (a, b) in things.iter().flat_map(|a| things.iter().map(move |b| (*a, *b))) {
                answers.push(world.sense(SPY, SenseId(sense), &[a.into(), b.into()], &[]));
            }
        }
        (things, answers)
    };
    world.start(guard, OperatorId(Operator::MoveTo as u32), &[tile(0, 1)]);
    for goal in [tile(2, 1), tile(2, 0), tile(7, 3), tile(0, 3)] {
        world.start(SPY, OperatorId(Operator::MoveTo as u32), &[goal]);
        while world.figure(SPY).operation.is_some() {
            let (revision, before) = (world.revision, answers(&world));
            world.run(SPY);
            world.run(guard);
            world.pass(1);
            assert!(world.revision != revision || answers(&world) == before, "{}", world.tick);
        }
    }
}
