//! The level painter: what a stroke does to a source.

use proptest::prelude::*;
use skulk_editor::{Painter, Stroke};
use skulk_examples::EXAMPLES;
use skulk_run::{Program, Run, Severity, check};

const HEAD: &str = "world infiltration // é\naction rest { do wait(1) }\nagent spy = htn rest\n";
const HALL: &[&str] = &["#####", "#@.>#", "#####"];

fn file(rows: &[&str]) -> String {
    let rows: String = rows.iter().map(|row| format!("    {row}\n")).collect();
    format!("{HEAD}level \"\"\"\n{rows}  \"\"\" // after\n")
}

fn stroke(brush: &str, path: &[[i32; 2]]) -> Stroke {
    Stroke { brush: brush.into(), variant: 0, path: path.to_vec(), boxed: false }
}

fn try_paint(source: &str, stroke: &Stroke) -> Result<String, String> {
    Ok(Painter::open(source, 1)?.paint(stroke)?.source)
}

fn paint(source: &str, brush: &str, path: &[[i32; 2]]) -> String {
    try_paint(source, &stroke(brush, path)).unwrap()
}

fn flaws(source: &str) -> Vec<(String, Option<[i32; 2]>)> {
    let flaws = Painter::open(source, 1).unwrap().sketch().flaws;
    flaws.into_iter().map(|flaw| (flaw.message, flaw.tile)).collect()
}

#[test]
fn a_stroke_changes_its_tiles_and_nothing_else() {
    assert_eq!(paint(&file(HALL), "Cover", &[[2, 1]]), file(&["#####", "#@%>#", "#####"]));
    let door = Stroke { variant: 2, ..stroke("Door", &[[2, 1]]) };
    assert_eq!(try_paint(&file(HALL), &door).unwrap(), file(&["#####", "#@C>#", "#####"]));
}

#[test]
fn a_stroke_fills_the_tiles_between_its_points() -> Result<(), String> {
    let (source, seed) = (&file(&["######", "#@...#", "#....#", "#...>#", "######"]), 1);
    let path = vec![[3, 1], [3, 3]];
    let stroke = Stroke { brush: "Wall".into(), variant: 0, path, boxed: false };
    let source = Painter::open(source, seed)?.paint(&stroke)?.source;
    assert_eq!(source, file(&["######", "#@.#.#", "#..#.#", "#..#>#", "######"]));
    Ok(())
}

#[test]
fn tabs_and_line_ends_are_kept() {
    let odd = |rows: &[&str]| file(rows).replace("    ", "\t").replace('\n', "\r\n");
    assert_eq!(paint(&odd(HALL), "Wall", &[[0, 3]]), odd(&["#####", "#@.>#", "#####", "#"]));
}

#[test]
fn floor_past_the_edge_grows_the_level_with_walls_around_it() {
    let source = file(HALL);
    let painted =
        Painter::open(&source, 1).unwrap().paint(&stroke("Floor", &[[0, 1], [-1, 1], [-1, -1]]));
    let painted = painted.unwrap();
    assert_eq!(painted.corner, [-2, -2]);
    assert_eq!(painted.source, file(&["###", "#.#", "#.#####", "#..@.>#", "#######"]));
}

#[test]
fn rubbing_out_an_edge_moves_the_corner_and_not_the_indentation() {
    let source = file(HALL);
    let painted =
        Painter::open(&source, 1).unwrap().paint(&stroke("Outside", &[[0, 0], [0, 2]])).unwrap();
    assert_eq!((painted.source, painted.corner), (file(&["####", "@.>#", "####"]), [1, 0]));
}

#[test]
fn a_quick_slanting_stroke_of_floor_can_be_walked() {
    let source = paint(&file(&["@###", "####", "####", "####"]), "Floor", &[[1, 0], [3, 3]]);
    assert_eq!(flaws(&paint(&source, "Exit", &[[3, 4]])), []);
}

#[test]
fn a_room_keeps_the_doors_on_its_edge_and_the_things_inside() {
    let source = paint(&file(&["###", "#@+ *", "#>#"]), "Room", &[[2, 0], [6, 3]]);
    assert_eq!(source, file(&["#######", "#@+.*.#", "#>#...#", "  #####"]));
}

#[test]
fn a_box_is_filled_and_a_stamp_is_put_once() {
    let boxed = Stroke { boxed: true, ..stroke("Cover", &[[1, 0], [0, 0], [2, 1]]) };
    let source = file(&["@...", "...>"]);
    assert_eq!(try_paint(&source, &boxed).unwrap(), file(&["@%%.", ".%%>"]));
    assert_eq!(paint(&source, "Medkit", &[[1, 0], [3, 0]]), file(&["@..*", "...>"]));
}

#[test]
fn moving_the_only_spy_leaves_one_and_never_covers_the_exit() {
    assert_eq!(paint(&file(HALL), "Move", &[[1, 1], [2, 1]]), file(&["#####", "#.@>#", "#####"]));
    let refused = |path| try_paint(&file(HALL), &stroke("Move", path)).unwrap_err();
    assert_eq!(refused(&[[1, 1], [3, 1]]), "that tile is taken");
    assert!(refused(&[[0, 0], [2, 1]]).starts_with("there is nothing to move"));
}

#[test]
fn a_level_with_errors_is_still_drawn_and_can_be_mended() {
    let source = paint(&file(HALL), "Floor", &[[1, 1]]);
    assert_eq!(flaws(&source), [("this level has no spy".into(), None)]);
    assert!(Painter::open(&source, 1).unwrap().scene(None).backdrop.unwrap().len() > 2);
    assert_eq!(paint(&source, "Spy", &[[1, 1]]), file(HALL));

    let source = file(&["é@☃>"]);
    assert_eq!(flaws(&source)[1], ("unknown tile `☃`".into(), Some([2, 0])));
    assert_eq!(paint(&source, "Floor", &[[2, 0]]), file(&["é@.>"]));
}

#[test]
fn a_level_can_be_rubbed_out_whole_and_begun_again() {
    let all = Stroke { boxed: true, ..stroke("Outside", &[[-1, -1], [9, 9]]) };
    let empty = try_paint(&file(HALL), &all).unwrap();
    assert_eq!(Painter::open(&empty, 1).unwrap().scene(None).backdrop.unwrap()[..2], [0.0, 0.0]);
    let room = paint(&empty, "Room", &[[3, 3], [6, 5]]);
    assert_eq!(check(&paint(&paint(&room, "Spy", &[[1, 1]]), "Exit", &[[2, 1]])), []);
}

#[test]
fn a_level_of_cameras_with_nobody_in_it_is_drawn() {
    let source = file(&[&"!".repeat(150)]);
    assert!(!Painter::open(&source, 1).unwrap().scene(None).shapes.is_empty());
}

#[test]
fn walling_the_spy_in_is_pointed_out_on_its_tile() {
    let source = paint(&file(HALL), "Wall", &[[2, 1]]);
    assert_eq!(flaws(&source), [("this spy has no way out".into(), Some([1, 1]))]);
}

#[test]
fn an_error_elsewhere_does_not_stop_the_painter() {
    let broken = |rows| file(rows).replace("wait(1)", "wiat(1 +)");
    assert_eq!(paint(&broken(HALL), "Cover", &[[2, 1]]), broken(&["#####", "#@%>#", "#####"]));
}

#[test]
fn a_level_on_one_line_gets_lines_of_its_own() {
    let source = paint(&format!("{HEAD}level \"\"\"@.>\"\"\"\n"), "Wall", &[[0, 1]]);
    assert_eq!(source, format!("{HEAD}level \"\"\"\n  @.>\n  #\n\"\"\"\n"));
}

#[test]
fn a_generated_level_is_written_out_as_the_run_has_it() {
    let lines =
        ["", "level generated\n", "level generated(rooms: (3), // few)\n guards: 1) // end\n"];
    for (line, seed) in lines.into_iter().zip(3..) {
        let source = format!("{HEAD}{line}fact level = 1");
        let painter = Painter::open(&source, seed).unwrap();
        assert!(painter.sketch().generated);
        let drawn = painter.paint(&stroke("Wall", &[[0, 900]])).unwrap().source;
        assert!(drawn.starts_with(HEAD) && drawn.contains("\nfact level = 1"));
        assert_eq!(drawn.matches("//").count(), source.matches("//").count());

        let painter = Painter::open(&drawn, seed).unwrap();
        assert!(!painter.sketch().generated);
        let drawn = painter.paint(&stroke("Outside", &[[0, 900]])).unwrap().source;
        let description = |source: &str| {
            let mut session = skulk_session::Session::new(seed);
            assert_eq!(session.load(source), []);
            session.view().unwrap().description
        };
        assert_eq!(description(&drawn), description(&source));
    }
}

#[test]
fn a_stroke_that_changes_no_tile_leaves_a_level_generated() {
    assert_eq!(paint(HEAD, "Outside", &[[-3, -3]]), HEAD);
}

#[test]
fn what_cannot_be_painted_is_refused_with_a_reason() {
    let wall = stroke("Wall", &[[-5, 0]]);
    let refusal = |source: &str, stroke: &Stroke| try_paint(source, stroke).unwrap_err();
    assert!(refusal("fact a = 1", &wall).contains("no map to paint"));
    for level in
        ["level \"\"\"\n@>", "level generated(rooms: ", "level", "level generated(room: 1)"]
    {
        assert!(refusal(&format!("{HEAD}{level}"), &wall).contains("error"), "{level}");
    }
    for far in [[1024, 0], [0, -1022], [i32::MAX, i32::MIN]] {
        assert!(refusal(&file(HALL), &stroke("Wall", &[far])).contains("1,024"));
    }
    assert!(refusal(&file(HALL), &stroke("Lava", &[[0, 0]])).contains("no brush"));
}

#[test]
fn every_example_with_a_map_can_be_painted_and_still_runs() {
    let painted: Vec<_> =
        EXAMPLES.iter().filter(|example| Painter::suits(example.source)).collect();
    assert!(!painted.is_empty());
    for example in painted {
        let source = paint(example.source, "Room", &[[-4, -4], [-1, -1]]);
        let mut run = Run::new(&Program::compile(&source).unwrap(), 1);
        run.run_until(5);
        assert_eq!(run.tick(), 5);
    }
}

fn strokes() -> impl Strategy<Value = Vec<(prop::sample::Index, Vec<[i32; 2]>, bool)>> {
    let path = prop::collection::vec([-3..9, -3..7], 1..4);
    prop::collection::vec((any::<prop::sample::Index>(), path, any::<bool>()), 1..12)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn no_strokes_strand_the_painter_or_touch_the_rest_of_the_source(strokes in strokes()) {
        let mut source = file(HALL);
        for (brush, path, boxed) in strokes {
            let before = Painter::open(&source, 1).unwrap();
            let brush = brush.get(&before.palette()).clone();
            let Ok(painted) = before.paint(&Stroke { boxed, ..stroke(&brush.id, &path) }) else {
                prop_assert_eq!(brush.name, "Move");
                continue;
            };
            let after = Painter::open(&painted.source, 1).unwrap();
            after.scene(None);
            let [x, y] = path[path.len() - 1];
            let tile = after.tile([x - painted.corner[0], y - painted.corner[1]]);
            prop_assert!(brush.symbols.is_empty() || tile.starts_with(&brush.name), "{}", tile);
            prop_assert!(painted.source.starts_with(HEAD) && painted.source.ends_with("\"\"\" // after\n"));
            let errors = check(&painted.source).iter().filter(|p| p.severity == Severity::Error).count();
            prop_assert_eq!(errors, after.sketch().flaws.iter().filter(|f| f.severity == Severity::Error).count());
            source = painted.source.clone();
        }
    }
}

#[test]
fn an_earlier_level_comes_back_and_later_edits_stay() {
    let generated = format!("{HEAD}level generated(rooms: 2) // mine\n");
    for before in [file(HALL), generated, HEAD.into()] {
        let after = paint(&before, "Cover", &[[2, 1], [-1, 1]]);
        let edited = |source: &str| source.replace("wait(1)", "wait(25)");
        for (from, to) in [(&after, &before), (&before, &after)] {
            let text = Painter::open(to, 1).unwrap().level_text();
            assert_eq!(Painter::open(&edited(from), 1).unwrap().with_level_text(text), edited(to));
        }
    }
}
