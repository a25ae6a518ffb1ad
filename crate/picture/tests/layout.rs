//! Where figures go: in trees and in state diagrams.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skulk_picture::{Figure, Frame, Layout, Medium, Placed, Shape, lay_out, lay_out_machine};

const ROOM: (f64, f64) = (900.0, 290.0);

fn figure(parent: Option<u32>, kind: &str, label: &str, caption: &str) -> Figure {
    let (kind, label, caption) = (kind.into(), label.into(), caption.into());
    Figure { parent, kind, label, caption, ..Figure::default() }
}

fn goto(from: u32, to: u32, guard: &str) -> Figure {
    Figure { target: Some(to), ..figure(Some(from), "goto", "goto", guard) }
}

fn alone(kind: &str, label: &str, caption: &str, medium: Medium) -> Placed {
    lay_out(&[figure(None, kind, label, caption)], medium).boxes.remove(0)
}

fn bounds(&Placed { x, y, width, height, .. }: &Placed) -> Frame {
    Frame { x, y, width, height }
}

fn overlap(a: Frame, b: Frame) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

fn holds(a: Frame, b: Frame) -> bool {
    a.x <= b.x && a.y <= b.y && b.x + b.width <= a.x + a.width && b.y + b.height <= a.y + a.height
}

fn assert_apart_and_inside(layout: &Layout) {
    let all = Frame { x: 0, y: 0, width: layout.width, height: layout.height };
    let boxes = Vec::from_iter(layout.boxes.iter().map(bounds).filter(|it| it.width > 0));
    for (index, &one) in boxes.iter().enumerate() {
        assert!(holds(all, one), "{one:?} is outside {all:?}");
        assert_eq!(boxes[..index].iter().find(|other| overlap(one, **other)), None, "{one:?}");
    }
}

/// Each figure's parent, from how many levels it climbs from the figure before it.
fn parents(climbs: impl IntoIterator<Item = usize>) -> Vec<u32> {
    let mut path = vec![0];
    let place = |(index, climb): (u32, usize)| {
        path.truncate(path.len().saturating_sub(climb).max(1));
        path.push(index);
        path[path.len() - 2]
    };
    (1..).zip(climbs).map(place).collect()
}

#[test]
fn a_parent_is_centred_over_its_children() {
    let leaf = |label| figure(Some(0), "action", label, "");
    let layout = lay_out(&[figure(None, "selector", "go", ""), leaf("a"), leaf("b")], Medium::Page);
    let places = Vec::from_iter(layout.boxes.iter().map(|it| (it.x, it.y, it.width, it.height)));
    assert_eq!(places, [(33, 0, 56, 24), (0, 58, 56, 24), (66, 58, 56, 24)]);
    assert_eq!((layout.width, layout.height), (122, 82));
    assert_eq!(layout.boxes[1].edge, "M61 24V43H34Q28 43 28 49V58");
    assert_eq!(lay_out(&[], Medium::Page), Layout::default());
}

#[test]
fn each_kind_has_its_shape_and_sign() {
    for (kinds, shape, sign) in [
        (&["selector", "utility selector", "task", "utility goals"][..], Shape::Selector, "?"),
        (&["sequence", "reactive sequence", "method", "steps"], Shape::Sequence, "→"),
        (&["parallel", "parallel any", "race"], Shape::Parallel, "⇉"),
        (&["inverter", "timeout", "claim", "finally"], Shape::Decorator, ""),
        (&["action"], Shape::Action, ""),
        (&["condition"], Shape::Condition, ""),
        (&["using", "group", "pause"], Shape::Group, ""),
    ] {
        for placed in kinds.iter().map(|kind| alone(kind, "x", "", Medium::Page)) {
            assert_eq!((placed.shape, placed.sign), (shape, sign), "{kinds:?}");
        }
    }
}

#[test]
fn the_page_cuts_what_a_file_wraps() {
    let label = "open_the_door_to_the_cellar(very, quietly)";
    let caption = "when exists(g: Guard, alert(g)) and distance(g) < 12 and not hidden and patient";
    let page = alone("action", label, caption, Medium::Page);
    assert_eq!(page.label, "open_the_door_to_the_ce…");
    assert_eq!(page.lines, ["when exists(g: Guard,", "alert(g)) and", "distance(g) < 12 and no…"]);
    assert_eq!(page.height, 24 + 3 * 13 + 4);
    let file = alone("action", label, caption, Medium::File);
    assert_eq!(file.label + &file.overflow.concat(), label);
    assert_eq!(file.lines.join(" "), caption);
}

#[test]
fn wide_characters_take_two_cells_and_accents_none() {
    let width = |label: &str| alone("action", &label.repeat(5), "", Medium::Page).width;
    assert_eq!([width("門"), width("🦊"), width("e\u{301}é")], [width("ab"); 3]);
}

#[test]
fn a_very_deep_or_wide_tree_is_laid_out() {
    let tree = |parent: fn(u32) -> u32| {
        let node = |index: u32| figure(index.checked_sub(1).map(parent), "action", "a", "");
        let layout = lay_out(&Vec::from_iter((0..=50_000).map(node)), Medium::Page);
        (layout.width, layout.height)
    };
    assert_eq!(tree(|before| before), (56, 50_000 * 58 + 24));
    assert_eq!(tree(|_| 0), (50_000 * 66 - 10, 82));
}

#[test]
fn a_machine_turns_to_fit_its_room() {
    let state = |name| figure(Some(0), "state", name, "");
    let figures = [
        figure(None, "machine", "m", ""),
        state("a"),
        goto(1, 3, "when tired"),
        state("b"),
        goto(3, 1, ""),
    ];
    let [across, down] = [(900.0, 100.0), (160.0, 900.0)]
        .map(|room| lay_out_machine(&figures, room, Medium::Page).unwrap().boxes);
    assert!(across[1].x + across[1].width < across[2].x && across[2].x < across[3].x);
    assert!(down[1].y + down[1].height < down[2].y && down[2].y < down[3].y);
    assert_eq!((down[0].width, &down[2].lines[..]), (0, &["when tired".to_string()][..]));
    assert_eq!((down[4].width, down[4].height), (20, 20));
    assert_eq!((down[1].edge.is_empty(), down[3].edge.is_empty()), (false, true));
}

#[test]
fn a_machine_of_more_than_forty_states_is_no_diagram() {
    let has_layout = |states| {
        let mut figures = vec![figure(Some(0), "state", "s", ""); states];
        figures.insert(0, figure(None, "machine", "m", ""));
        lay_out_machine(&figures, ROOM, Medium::Page).is_some()
    };
    assert_eq!([0, 1, 40, 41].map(has_layout), [false, true, true, false]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_tree_is_tidy(nodes in prop::collection::vec((0..4usize, 0..30usize, 0..30usize), 0..60)) {
        let mut figures = vec![figure(None, "selector", "root", "")];
        for (parent, (_, label, words)) in parents(nodes.iter().map(|it| it.0)).into_iter().zip(nodes) {
            figures.push(figure(Some(parent), "sequence", &"x".repeat(label), &"ab ".repeat(words)));
        }
        let layout = lay_out(&figures, Medium::Page);
        assert_apart_and_inside(&layout);
        let middle = |it: &Placed| it.x + it.width / 2;
        for (index, parent) in (0..).zip(&layout.boxes) {
            let under = figures.iter().zip(&layout.boxes).filter(|it| it.0.parent == Some(index));
            let children = Vec::from_iter(under.map(|it| it.1));
            let (Some(first), Some(last)) = (children.first(), children.last()) else { continue };
            prop_assert!((middle(first) + middle(last) - 2 * middle(parent)).abs() <= 1);
            prop_assert!(first.y >= parent.y + parent.height + 34);
            for pair in children.windows(2) {
                prop_assert!(pair[0].x + pair[0].width + 10 <= pair[1].x && pair[0].y == pair[1].y);
            }
        }
    }

    #[test]
    fn any_machine_is_legible_and_repeats(
        climbs in prop::collection::vec(0..3usize, 1..8),
        gotos in prop::collection::vec((0..99u32, 0..99u32, 0..5usize), 0..12),
        room in prop::sample::select(vec![(9000.0, 100.0), (100.0, 9000.0)]),
    ) {
        let states = climbs.len() as u32;
        let mut figures = vec![figure(None, "machine", "m", "")];
        figures.extend(parents(climbs).into_iter().map(|it| figure(Some(it), "state", "s", "")));
        for (from, to, words) in gotos {
            figures.push(goto(from % (states + 1), 1 + to % states, &"when ".repeat(words)));
        }
        let layout = lay_out_machine(&figures, room, Medium::Page).unwrap();
        assert_apart_and_inside(&layout);
        for (figure, placed) in figures.iter().zip(&layout.boxes) {
            let frame = figure.parent.and_then(|parent| layout.boxes[parent as usize].frame);
            match figure.kind.as_str() {
                "goto" => prop_assert!(!placed.edge.is_empty()),
                _ => prop_assert!(frame.is_none_or(|frame| holds(frame, bounds(placed)))),
            }
        }
        prop_assert_eq!(lay_out_machine(&figures, room, Medium::Page), Some(layout));
    }
}
