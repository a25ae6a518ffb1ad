//! Files that describe a world of their own, whose place the game takes.

use skulk_htn::{Brains, Budget, Call, ErrorKind, Operators, Question, Status, Value};

use crate::{Game, NOTHING, compile, crowd};

const WOODCUTTER: &str = include_str!("../../../run/tests/cases/tests/woodcutter.skulk");
const YARD: &str = r#"type Tree
type Thing = gate
level """
  #nT.GT#
"""
legend { "n" = npc  "T" = Tree  "G" = gate }
"#;

/// A game with its things along one line, and not where the file's level has them.
#[derive(Default)]
struct Lane {
    game: Game,
    at: f64,
    questions: Vec<String>,
}

impl Lane {
    fn arriving() -> Self {
        let game = Game { endings: vec![("move_to", Status::Success)], ..Game::default() };
        Self { game, ..Self::default() }
    }

    fn place(value: &Value) -> Option<f64> {
        let things = ["hut", "tree_3", "tree_2", "tree_1"];
        let named = || Some(things.iter().position(|it| Some(*it) == value.as_str())? as f64);
        let of_entity = value.as_entity().map(|id| id as f64);
        value.as_point().map(|point| point[0].into()).or(of_entity).or_else(named)
    }

    fn run(&mut self, brains: &mut Brains, ticks: u32) -> Vec<String> {
        (0..ticks).for_each(|_| assert_eq!(brains.tick(Budget::UNLIMITED, self).errors, []));
        std::mem::take(&mut self.game.log)
    }
}

impl Operators for Lane {
    fn start(&mut self, call: &Call) {
        self.game.start(call);
    }

    fn tick(&mut self, call: &Call) -> Status {
        self.game.tick(call)
    }

    fn abort(&mut self, call: &Call) {
        self.game.abort(call);
    }

    fn answer(&mut self, question: &Question) -> Option<Value> {
        let args: Vec<String> = question.args().iter().map(Value::to_string).collect();
        self.questions.push(format!("{}({})", question.function(), args.join(", ")));
        let to = Self::place(question.arg(0))?;
        match question.function() {
            "distance" => Some((to - Self::place(question.arg(1)).unwrap_or(self.at)).abs().into()),
            "place_of" => Some([to as f32, 0.0].into()),
            _ => None,
        }
    }
}

#[test]
fn the_woodcutter_works_in_a_game_where_no_tree_grows_back() {
    let domain = compile(WOODCUTTER);
    assert!(domain.operators().eq(["move_to"]) && domain.functions().eq(["distance"]));
    let (mut brains, mut lane) = (Brains::new(&domain), Lane::arriving());
    brains.spawn(7, "woodcutter").unwrap();
    let walks = ["tree_3", "hut", "tree_2", "hut", "tree_1", "hut"];
    assert_eq!(lane.run(&mut brains, 60 * 30), walks.map(|to| format!("7 start move_to({to})")));
    assert_eq!(brains.get_shared("logs"), Ok(3.into()));
}

#[test]
fn a_sense_type_has_the_games_entities_and_not_the_levels() {
    let mut brains = Brains::new(&compile(&WOODCUTTER.replace("type Tree", "sense type Tree")));
    let mut lane = Lane::arriving();
    brains.spawn(7, "woodcutter").unwrap();
    assert_eq!(lane.run(&mut brains, 5), NOTHING);
    brains.set_entities(7, "Tree", [40, 20]).unwrap();
    assert_eq!(lane.run(&mut brains, 1), ["7 start move_to(#20)"]);
}

#[test]
fn no_law_outcome_solid_or_body_runs() {
    let (mut brains, mut game) = crowd(
        &format!(
            "{YARD}sense fact hunger = 5  fact eaten = 0
            solid gate = sees_nothing  sense function sees_nothing: bool
            whenever true {{ set hunger = 9 }}  every 1 tick {{ set hunger += 1 }}
            outcome over when true  metric far = route(gate, tree_1)
            operator cook: number {{ do wander  fails when true  gives 3  set hunger = 0 }}
            action dine {{ when not reachable(me, gate)  do eaten = cook }}
            agent npc = htn dine"
        ),
        1,
    );
    assert!(brains.domain().operators().eq(["cook"]));
    assert!(brains.domain().functions().eq(["sees_nothing", "reachable"]));
    game.endings.push(("cook", Status::SuccessWith(8.into())));
    (0..3).for_each(|_| assert_eq!(game.step(&mut brains), ["0 start cook()"]));
    assert_eq!([brains.get(0, "hunger"), brains.get(0, "eaten")], [Ok(5.into()), Ok(8.into())]);
    let mut lane = Lane::default();
    lane.run(&mut brains, 1);
    assert_eq!(lane.questions, ["reachable(npc, gate)"]);
}

#[test]
fn a_new_position_or_answer_is_news_and_aborts_a_walk() {
    let source = format!(
        "{YARD}action stroll {{ do wander(2) }}  action flee {{ do flee_from(tree_1) }}
        action rest {{ do put(me, none) }}
        selector live {{ rest when position.x > 5  flee when distance(tree_1) < 2  stroll }}
        agent npc = htn live"
    );
    let ((mut brains, _), mut lane) = (crowd(&source, 1), Lane::default());
    assert_eq!(brains.get(0, "position"), Ok(Value::None));
    assert_eq!(lane.run(&mut brains, 3), ["0 start wander(2)"]);
    lane.at = 2.0;
    assert_eq!(lane.run(&mut brains, 3), ["0 abort wander(2)", "0 start flee_from(tree_1)"]);
    brains.set(0, brains.key("position").unwrap(), [6.0, 0.0]).unwrap();
    assert_eq!(lane.run(&mut brains, 3), ["0 abort flee_from(tree_1)", "0 start put(npc, none)"]);
    brains.remove(0, &mut lane).unwrap();
    assert_eq!(lane.game.log, ["0 abort put(npc, none)"]);
}

#[test]
fn after_a_predicted_position_the_game_is_asked_from_there() {
    let source = format!(
        "{YARD}action go(t: Tree) {{ do move_to(t)  predict position = place_of(t) }}
        action sit {{ when distance(tree_2) == 1 and not sees(gate, me) }}
        sequence live {{ go(tree_1)  sit }}  agent npc = htn live"
    );
    let ((mut brains, _), mut lane) = (crowd(&source, 1), Lane::default());
    assert_eq!(lane.run(&mut brains, 1), ["0 start move_to(tree_1)"]);
    let asked = ["place_of(tree_1)", "distance(tree_2, (3, 0))", "sees(gate, (3, 0))"];
    assert_eq!(lane.questions[..3], asked);
}

#[test]
fn an_answer_that_is_missing_or_of_the_wrong_type_is_the_default() {
    struct Muddled;
    impl Operators for Muddled {
        fn tick(&mut self, _: &Call) -> Status {
            Status::Running
        }

        fn answer(&mut self, question: &Question) -> Option<Value> {
            (question.function() == "route").then(|| "far".into())
        }
    }
    let source = format!(
        "{YARD}agent npc = htn a
        action a {{ when route(me, gate) == 0 and not sees(gate) and tile(1, 0) == none  do wander }}"
    );
    let (mut brains, _) = crowd(&source, 1);
    let errors = brains.tick(Budget::UNLIMITED, &mut Muddled).errors;
    let wanted = "agent 0 got a bad answer: `route` needs a value of type `number`, not `\"far\"`";
    assert_eq!(errors.iter().map(|it| it.to_string()).collect::<Vec<_>>(), [wanted]);
    assert_eq!(brains.plan(0).unwrap().steps.len(), 1);
}

#[test]
fn a_place_is_a_point_an_object_an_entity_or_none() {
    let source = format!("{YARD}fact goal: place = none  action a {{}}  agent npc = htn a\n");
    let (mut brains, _) = crowd(&format!("{source}sense type Foe = dummy"), 1);
    let named = |name: &str| Value::Object(name.into());
    for place in [[1.0, 2.0].into(), named("tree_2"), named("npc"), Value::None, Value::Entity(4)] {
        brains.set(0, "goal", place.clone()).unwrap();
        assert_eq!(brains.get(0, "goal"), Ok(place));
    }
    brains.forget([4]);
    assert_eq!(brains.get(0, "goal"), Ok(Value::None));

    let (mut unsure, _) = crowd(&format!("{source}sense type A = x  sense type B = y"), 1);
    for (result, kind, part) in [
        (brains.set(0, "goal", "tree_3"), ErrorKind::Name, "no object called `tree_3`"),
        (brains.set(0, "goal", true), ErrorKind::Type, "type `place`, not `true`"),
        (unsure.set(0, "goal", Value::Entity(4)), ErrorKind::Type, "several `sense type`s"),
        (
            brains.set(0, "position", "gate"),
            ErrorKind::Type,
            "`position` needs a value of type `point`",
        ),
        (brains.set(1, "position", [0.0, 0.0]), ErrorKind::Agent, "id 1"),
        (brains.set_shared("position", [0.0, 0.0]), ErrorKind::Name, "not `shared`"),
        (brains.entries(0, "position").map(drop), ErrorKind::Type, "no entries"),
    ] {
        let error = result.unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(part), "{error}");
    }
}

#[test]
fn a_reload_keeps_a_walk_and_knows_the_levels_objects_by_name() {
    let source = format!(
        "{YARD}fact marked(Tree) = false  action go {{ do move_to(gate) }}  agent npc = htn go"
    );
    let (mut brains, mut game) = crowd(&source, 1);
    brains.set_entry(0, "marked", &["tree_2".into()], true).unwrap();
    assert_eq!(game.step(&mut brains), ["0 start move_to(gate)"]);
    brains.reload(&compile(&source.replace("nT.GT", "nTTGT")), &mut game).unwrap();
    assert_eq!((game.step(&mut brains), game.ticks), (Vec::new(), 2));
    assert_eq!(brains.get_entry(0, "marked", &["tree_2".into()]), Ok(true.into()));
    assert_eq!(brains.get_entry(0, "marked", &["tree_3".into()]), Ok(false.into()));
}
