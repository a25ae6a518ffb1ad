//! The level painter, on a file that has a legend.

use proptest::prelude::*;
use skulk_editor::{Painter, Stroke, rules, with_rule};
use skulk_run::{Severity, check};
use skulk_scene::{Form, Shapes};
use skulk_session::Session;

const HEAD: &str = r#"type Tree
type Wall
type Building = hut
shared fact felled(Tree) = false
look ana = "🧔"
look Wall = ""
look t: Tree = if felled(t) then "🪵" else "🌲"
action chop(t: Tree) { do move_to(t)  set felled(t) }
sequence work for t: Tree when not felled(t) by distance(t) { chop(t) }
agent ana = htn work
"#;
const LEGEND: &str = "legend { \"a\" = ana  \"T\" = Tree  \"🛖\" = hut  \"W\" = Wall }\n";
const YARD: &[&str] = &["#######", "#a.T#🛖#", "#....T#", "#######"];

fn file(rows: &[&str]) -> String {
    let rows: String = rows.iter().map(|row| format!("  {row}\n")).collect();
    format!("{HEAD}level \"\"\"\n{rows}\"\"\"\n{LEGEND}")
}

fn open(source: &str) -> Painter<'_> {
    Painter::open(source, 1).unwrap()
}

fn stroke(brush: &str, path: &[[i32; 2]]) -> Stroke {
    Stroke { brush: brush.into(), variant: 0, path: path.to_vec(), boxed: false }
}

fn paint(source: &str, brush: &str, path: &[[i32; 2]]) -> String {
    open(source).paint(&stroke(brush, path)).unwrap().source
}

fn messages(source: &str) -> Vec<String> {
    open(source).sketch().flaws.into_iter().map(|flaw| flaw.message).collect()
}

fn texts(source: &str) -> Vec<String> {
    let text = |shape: skulk_scene::Shape| match shape.form {
        Form::Text { text, .. } => Some(text.to_string()),
        _ => None,
    };
    Shapes::read(&open(source).scene(None).shapes).filter_map(text).collect()
}

#[test]
fn the_palette_is_the_legend_with_its_looks_even_for_what_is_not_placed() {
    let palette = open(&file(&["..."])).palette();
    let listed: Vec<_> =
        palette.iter().map(|it| (it.id.as_str(), it.name.as_str(), it.look.as_deref())).collect();
    let own = ["Wall", "Floor", "Room", "Move", "Outside"].map(|name| (name, name, None));
    let legend = [
        ("a", "ana", Some("🧔")),
        ("T", "Tree", Some("🌲")),
        ("🛖", "hut", None),
        ("W", "Wall", None),
    ];
    assert_eq!(listed, [&own[..], &legend].concat());
    assert_eq!(open(&file(YARD)).tile([5, 1]), "hut");
}

#[test]
fn the_brush_of_a_single_thing_moves_it() {
    let source = paint(&paint(&file(YARD), "a", &[[1, 2], [2, 2]]), "🛖", &[[1, 1]]);
    assert_eq!(source, file(&["#######", "#🛖.T#.#", "#.a..T#", "#######"]));
}

#[test]
fn it_also_mends_a_thing_that_is_placed_twice() {
    let source = file(&["a.a🛖"]);
    assert_eq!(messages(&source), ["`ana` is placed twice"]);
    assert_eq!(open(&source).sketch().marks, [[2, 0]]);
    assert_eq!(paint(&source, "a", &[[1, 0]]), file(&[".a.🛖"]));
}

#[test]
fn a_type_is_strewn_on_bare_floor_and_a_click_puts_one_anywhere() {
    let all = Stroke { boxed: true, ..stroke("W", &[[0, 0], [6, 3]]) };
    let source = open(&file(YARD)).paint(&all).unwrap().source;
    assert_eq!(source, file(&["#######", "#aWT#🛖#", "#WWWWT#", "#######"]));
    let source = paint(&file(YARD), "T", &[[4, 1]]);
    assert_eq!(source, file(&["#######", "#a.TT🛖#", "#....T#", "#######"]));
}

#[test]
fn new_floor_gets_walls_only_on_a_map_that_has_them_all_around() {
    assert_eq!(paint(&file(&["a.", ".."]), "Floor", &[[2, 0]]), file(&["a..", ".."]));
    let source = paint(&file(&["###", "#a#", "###"]), "Floor", &[[2, 1]]);
    assert_eq!(source, file(&["####", "#a.#", "####"]));
}

#[test]
fn every_unknown_tile_is_marked_and_the_rest_keeps_its_looks() {
    let source = file(&["a?T", "🛖.?"]);
    assert_eq!(messages(&source), ["unknown tile `?`"]);
    assert_eq!(open(&source).sketch().marks, [[1, 0], [2, 1]]);
    assert_eq!(texts(&source), ["🌲", "H", "hut", "🧔"]);
    let mended = paint(&paint(&source, "Floor", &[[1, 0]]), "T", &[[2, 1]]);
    assert_eq!((check(&mended), open(&mended).sketch().marks), (vec![], vec![]));
}

#[test]
fn what_a_look_hides_is_shown_to_the_painter() {
    assert!(texts(&file(&["aW"])).contains(&"wall_1".to_string()));
}

#[test]
fn painting_over_someone_is_pointed_out() {
    assert_eq!(messages(&paint(&file(YARD), "Wall", &[[1, 1]])), ["`ana` is not on the map"]);
}

#[test]
fn quotes_cannot_end_the_level() {
    let source = file(&["a..."]).replace("\"T\"", "\"\\\"\"");
    let refusal = open(&source).paint(&stroke("\"", &[[1, 0], [3, 0]])).unwrap_err();
    assert_eq!(refusal, "three quotes in a row would end the level's text");
}

#[test]
fn a_legend_with_no_level_gets_one_from_the_first_stroke() {
    let source = paint(&format!("{HEAD}{LEGEND}"), "Room", &[[0, 0], [3, 2]]);
    assert!(source.ends_with("level \"\"\"\n  ####\n  #..#\n  ####\n\"\"\"\n"), "{source}");
}

#[test]
fn a_file_with_any_word_missing_is_still_drawn() {
    let extras = "define near(t: Tree) = distance(t) < 2 and sees(t)\nfact tired(Tree) = 0\n\
        look hut = if near(tree_1) and tired(tree_2) > 1 then \"x\" else \"y\"\n\
        look tree_2 = if distance(tree_1, hut) > 1 and reachable(hut, tile(1, 1)) then \"p\" else \"q\"\n\
        solid t: Tree = not felled(t)\n";
    let source = file(YARD) + extras;
    let is_edge = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
    let (mut start, mut drawn) = (0, 0);
    for piece in source.split_inclusive(is_edge) {
        let word = piece.trim_end_matches(is_edge).len();
        for cut in [start..start + word, start + word..start + piece.len()] {
            let broken = [&source[..cut.start], &source[cut.end..]].concat();
            if let Ok(painter) = Painter::open(&broken, 1) {
                painter.sketch();
                drawn += usize::from(
                    painter.palette().len() > 4 && painter.scene(None).backdrop.is_some(),
                );
            }
        }
        start += piece.len();
    }
    assert!(drawn > 400, "{drawn}");
}

#[test]
fn in_infiltration_the_legend_joins_the_brushes_and_takes_its_letter() {
    let source = "world infiltration\ntype Crate\nlook Crate = \"📦\"\naction rest { do wait(1) }\n\
        agent spy = htn rest\nlegend { \"C\" = Crate }\nlevel \"\"\"\n  @..>\n\"\"\"\n";
    let palette = open(source).palette();
    let doors = &palette.iter().find(|brush| brush.id == "Door").unwrap().symbols;
    assert_eq!((doors.len(), doors[2]), (25, 'D'));
    let last = palette.last().unwrap();
    assert_eq!((last.name.as_str(), last.look.as_deref()), ("Crate", Some("📦")));
    let painted = paint(source, "C", &[[1, 0], [2, 0]]);
    assert_eq!(painted, source.replace("@..>", "@CC>"));
    assert_eq!((messages(&painted), texts(&painted)), (vec![], vec!["📦".to_string(); 2]));
}

#[test]
fn a_run_goes_on_through_strokes_that_grow_the_map_on_both_sides() {
    let mut source = file(&["##########", "#a.T....T#", "##########"]);
    let mut session = Session::new(1);
    session.load(&source);
    session.advance(30);
    let [x, y] = session.landmark(0).unwrap();
    assert!(x > 4.0, "it has felled the first tree");
    for path in [[[9, 1], [10, 1]], [[0, 1], [-1, 1]]] {
        source = paint(&source, "Floor", &path);
        assert!(session.edit(&source).iter().all(|it| it.severity == skulk_run::Severity::Warning));
    }
    source = paint(&source, "T", &[[1, 1]]);
    session.edit(&source);
    let view = session.view().unwrap();
    assert_eq!((view.tick, session.landmark(0)), (30, Some([x + 2.0, y])));
    assert_eq!(view.plan.steps[0].text, "chop(tree_3)", "tree_2 is now the felled one");
}

#[test]
fn the_rules_of_a_map_are_written_under_its_legend() {
    let source = format!("{}// the end\n", file(YARD));
    let listed = |source: &str| Vec::from_iter(rules(source).iter().map(|it| (it.name, it.value)));
    assert_eq!(listed(&source), [("speed", 4.0), ("sight", 8.0)]);
    let source = with_rule(&with_rule(&source, "speed", 6.0).unwrap(), "sight", 2.5).unwrap();
    assert!(source.ends_with("Wall }\nrules {\n  speed = 6\n  sight = 2.5\n}\n// the end\n"));
    assert_eq!(listed(&source), [("speed", 6.0), ("sight", 2.5)]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn no_strokes_give_a_map_an_error(
        strokes in prop::collection::vec(
            (any::<prop::sample::Index>(), prop::collection::vec([-2..8, -2..5], 1..4), any::<bool>()),
            1..10,
        )
    ) {
        let (mut source, mut session) = (file(YARD), Session::new(1));
        for (brush, path, boxed) in strokes {
            let brush = brush.get(&open(&source).palette()).id.clone();
            let Ok(painted) = open(&source).paint(&Stroke { boxed, ..stroke(&brush, &path) }) else {
                prop_assert_eq!(brush, "Move");
                continue;
            };
            source = painted.source;
            let errors = session.edit(&source).into_iter().filter(|it| it.severity == Severity::Error);
            prop_assert!(errors.into_iter().all(|it| it.message == "this level has no tiles"));
            session.advance(7);
            open(&source).scene(None);
        }
    }
}
