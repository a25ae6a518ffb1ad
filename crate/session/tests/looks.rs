//! What the canvas shows of a file's own world, and what the text view tells of it.

use skulk_scene::{Backdrop, Colour, Finish, Form, Shape, Shapes, Xy};
use skulk_session::Session;

const FOREST: &str = r#"
type Tree
type Spot = hut | gate
type Tool = axe
shared fact felled(Tree) = false
shared fact open = false
fact tired = false
level """
  #########
  #a.T.G.T#
  #b.H.####
  #########
"""
legend { "a" = ann  "b" = bob  "T" = Tree  "H" = hut  "G" = gate }
look ann = if tired then "🥱" else "👩🏽‍🌾"
look t: Tree = if felled(t) then "🪵" else "🌲"
look tree_2 = "🌴"
look gate = if open then "" else "🚧"
solid gate = not open
agent ann = htn work
agent bob = htn stroll
sequence work { claim(tree_1) { claim(axe) { go(tree_1)  chop } }  go(tree_2) }
action go(t: Tree) { do walk(t) }
operator walk(t: Tree) { do move_to(t) }
action chop { do wait(1)  set felled(tree_1) = true  set open = true  set tired = true }
action stroll { do move_to(hut) }
"#;

fn open(source: &str) -> Session {
    let mut session = Session::new(1);
    let problems = session.load(source);
    assert!(session.view().is_some(), "{problems:?}");
    session
}

fn after(source: &str, ticks: u32) -> Session {
    let mut session = open(source);
    session.advance(ticks);
    session
}

fn drawn<T>(session: &Session, pick: impl Fn(Shape) -> Option<T>) -> Vec<T> {
    Shapes::read(&session.scene(None).unwrap().shapes).filter_map(pick).collect()
}

fn placed_texts(session: &Session) -> Vec<(String, Xy)> {
    drawn(session, |shape| match shape.form {
        Form::Text { text, centre, .. } => Some((text.to_string(), centre)),
        _ => None,
    })
}

fn texts(session: &Session) -> Vec<String> {
    placed_texts(session).into_iter().map(|it| it.0).collect()
}

fn tags(session: &Session) -> Vec<String> {
    drawn(session, |shape| match shape.form {
        Form::Tag { text, .. } => Some(text.to_string()),
        _ => None,
    })
}

#[test]
fn looks_follow_the_facts_and_agents_are_above_things() {
    assert_eq!(texts(&open(FOREST)), ["🌲", "🌴", "H", "hut", "🚧", "B", "👩🏽‍🌾"]);
    assert_eq!(texts(&after(FOREST, 50)), ["🪵", "🌴", "H", "hut", "B", "🥱"]);
}

#[test]
fn an_agent_s_look_reads_its_own_facts_and_a_thing_s_the_selected_agent_s() {
    let source = format!(r#"{FOREST} look hut = if tired then "🛏" else "🛖""#);
    let mut session = after(&source, 50);
    assert_eq!(texts(&session), ["🪵", "🌴", "🛏", "B", "🥱"]);
    session.select_named("bob");
    assert_eq!(texts(&session), ["🪵", "🌴", "🛖", "🥱", "B"]);
}

#[test]
fn tags_tell_steps_and_unplaced_claims_with_the_selected_agent_first() {
    let mut session = after(FOREST, 2);
    assert_eq!(tags(&session), ["go(tree_1) · holds axe", "bob · stroll"]);
    session.select_named("bob");
    assert_eq!(tags(&session), ["bob · stroll", "go(tree_1) · holds axe"]);
}

#[test]
fn a_plan_is_numbered_past_a_gate_that_it_has_yet_to_open() {
    let numbers = drawn(&open(FOREST), |shape| match shape.form {
        Form::Glyph { symbol, centre, .. } => Some((symbol, centre[0].round())),
        _ => None,
    });
    assert_eq!(numbers, [('1', 4.0), ('3', 8.0)]);
}

#[test]
fn solids_claims_and_other_routes_are_marked() {
    let marks = |session: &Session| {
        drawn(session, |Shape { form, paint }| match (form, paint.finish) {
            (Form::Block { min, .. }, Finish::Outline(_)) => Some(("solid", min[0].floor())),
            (Form::Bar { from, .. }, Finish::Outline(_)) => Some(("claim", from[0].round())),
            (Form::Line { from, .. }, _) if paint.colour == Colour::HUES[1] => {
                Some(("bob's goal", from[0].floor()))
            }
            _ => None,
        })
    };
    assert_eq!(marks(&after(FOREST, 2)), [("solid", 5.0), ("claim", 3.0), ("bob's goal", 3.0)]);
    assert_eq!(marks(&after(FOREST, 50)), []);
}

#[test]
fn one_who_works_at_a_thing_stands_beside_it() {
    let x_of_ann = |ticks| placed_texts(&after(FOREST, ticks)).pop().unwrap().1[0];
    assert!((x_of_ann(14) - (1.5 + 14.0 * 4.0 / 30.0)).abs() < 1e-3);
    assert_eq!(x_of_ann(25), 3.5 - 0.42);
}

#[test]
fn the_text_view_tells_the_same() {
    assert_eq!(
        after(FOREST, 2).view().unwrap().description,
        [
            "A map of 9 by 4 tiles.",
            "ann (👩🏽‍🌾) is at tile(1, 1), doing go(tree_1), and holds tree_1, axe.",
            "bob is at tile(1, 2), doing stroll.",
            "Tree, 2 on the map: tree_1 (🌲) at tile(3, 1), tree_2 (🌴) at tile(7, 1).",
            "Spot, 2 on the map: hut at tile(3, 2), gate (🚧) at tile(5, 1) (solid).",
        ]
    );
}

#[test]
fn a_comparison_keeps_the_looks() {
    let mut session = open(&FOREST.replace("go(tree_1)  chop", "go(tree_1)  chop  chop"));
    assert!(session.compare(FOREST).unwrap().parts);
    assert!(texts(&session).contains(&"🌴".into()));
}

#[test]
fn a_crowd_is_all_drawn_but_only_its_nearest_are_tagged_and_told() {
    let row = format!("{}\n", "V.".repeat(50));
    let source = format!(
        "type Villager\nlevel \"\"\"\n{}\"\"\"\nlegend {{ \"V\" = Villager }}\nlook Villager = \"🙂\"
        agent each Villager = htn stroll\naction stroll {{ do wait(9) }}",
        row.repeat(20)
    );
    let session = open(&source);
    assert_eq!((texts(&session).len(), tags(&session).len()), (1_000, 200));
    let told = session.view().unwrap().description;
    assert_eq!((told.len(), told[25].as_str()), (26, "Agents further away: 976."));
}

#[test]
fn a_token_with_no_map_wears_its_look_in_place_of_its_robot() {
    let source = r#"agent ann = htn rest  agent bob = htn rest  action rest { do wait(1) }"#;
    let robots = |session: &Session| {
        let backdrop = session.scene(None).unwrap().backdrop.unwrap();
        Backdrop::read(&backdrop).shapes.filter(|it| matches!(it.form, Form::Glyph { .. })).count()
    };
    let (plain, dressed) = (open(source), open(&format!("{source}  look bob = \"שומר\\n\"")));
    assert_eq!((robots(&plain), robots(&dressed)), (2, 1));
    assert_ne!(plain.scene(None).unwrap().backdrop_key, dressed.scene(None).unwrap().backdrop_key);
    assert_eq!(placed_texts(&dressed), [("שומר ".into(), [7.0, 3.5])]);
    let told = dressed.view().unwrap().description;
    assert_eq!(told, ["The sandbox has no map. Its agents: ann, bob (שומר )."]);
}

#[test]
fn infiltration_dresses_roles_types_named_objects_and_the_legend_s_things() {
    let source = r#"
world infiltration
agent spy = htn rest
action rest { do wait(1) }
type Loot = gem
legend { "$" = gem }
level """
  ##########
  #@.$.*..>#
  ###+######
  #1...2...#
  ##########
"""
look spy = if health > 0 then "🥷" else "💀"
look g: Guard = "💂"
look guard_2 = "🐕"
look exit = "🚁"
look Medkit = ""
look gem = "💎"
"#;
    let session = open(source);
    let expected = [("🚁", 8.5), ("💎", 3.5), ("💂", 1.5), ("🐕", 5.5), ("🥷", 1.5)];
    let found = placed_texts(&session);
    assert_eq!(Vec::from_iter(found.iter().map(|(text, at)| (text.as_str(), at[0]))), expected);
    let backdrop = session.scene(None).unwrap().backdrop.unwrap();
    assert!(Backdrop::read(&backdrop).shapes.all(|it| it.paint.colour != Colour::Heart));
    assert!(session.view().unwrap().description[1].starts_with("spy (🥷) is in"));
}

#[test]
fn every_animal_of_a_crowd_has_a_figure() {
    let mut session = Session::new(1);
    session.load("world forest  action stroll { do wander() }  agent rabbit = tree stroll  agent fox = tree stroll
        rules { rabbits = 25000 foxes = 5000 }");
    session.advance(2);
    let (shapes, mut figures, mut animals) =
        (session.scene(None).unwrap().shapes, 0, std::collections::BTreeSet::new());
    for shape in Shapes::read(&shapes) {
        match shape.form {
            Form::Stamp(figure) => figures += u32::from(Shapes::read(figure).count() > 0),
            Form::Stamped { stamp, id, .. } if stamp < figures => animals.extend(id),
            Form::Mover { id, .. } => animals.extend(id),
            _ => {}
        }
    }
    assert_eq!(animals.len(), 30_000);
    assert!((8..200).contains(&figures), "{figures} figures");
}
