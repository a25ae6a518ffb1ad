use skulk_run::InputKind;

use super::*;

fn wood(rows: &str) -> String {
    let rest = r#"legend { "a" = a  "T" = Tree  "s" = Sheep }  type Tree  type Sheep
        shared fact felled(Tree) = false  shared fact rung = 0  fact wool = 0
        whenever felled(t) for t: Tree { set rung += 1 }
        agent a = htn work  agent each Sheep = htn idle
        sequence work for t: Tree when not felled(t) by distance(t) { go(t)  chop(t) }
        action go(t: Tree) { do move_to(t) }  action chop(t: Tree) { set felled(t) = true }"#;
    format!("{}{rest} {IDLE}", level(rows))
}

fn edit(run: &mut Run, source: &str) {
    run.apply(&InputKind::Edit(source.into())).unwrap();
}

#[test]
fn a_thing_keeps_its_facts_by_its_tile_and_a_walk_goes_on() {
    let mut run = after(&wood("....aT........T"), 30);
    let at = position(&run, "a");
    edit(&mut run, &wood("T...aT........T"));
    assert_eq!(position(&run, "a"), at);
    assert_eq!(
        [1, 2, 3].map(|n| value(&run, "a", &format!("felled(tree_{n})"))),
        ["false", "true", "false"]
    );
    run.record_events();
    run.run_until(60);
    assert_eq!(Vec::from_iter(run.take_events().iter().map(|it| it.event)), ["plan"]);
    assert_eq!((&*value(&run, "a", "rung"), &*value(&run, "a", "position.x > 11")), ("1", "true"));
}

#[test]
fn everything_moves_along_when_the_level_grows_at_the_top_left() {
    let mut run = after(&wood("aT........T"), 30);
    let (x, y) = position(&run, "a").unwrap();
    edit(&mut run, &wood("############/#aT........T"));
    assert_eq!(position(&run, "a"), Some((x + 1.0, y + 1.0)));
    assert_eq!(value(&run, "a", "felled(tree_1) and not felled(tree_2)"), "true");
}

#[test]
fn an_agent_goes_to_its_tile_if_that_has_moved_or_a_wall_is_on_it() {
    for (rows, wanted) in [(".a........T", 1.5), ("a...#.....T", 0.5)] {
        let mut run = after(&wood("a.........T"), 30);
        edit(&mut run, &wood(rows));
        assert_eq!(position(&run, "a"), Some((wanted, 0.5)), "{rows}");
    }
}

#[test]
fn an_agent_of_the_level_follows_its_tile() {
    let mut run = start(&wood("as.s"));
    run.set("sheep_1.wool=1").unwrap();
    run.set("sheep_2.wool=2").unwrap();
    run.run_until(2);
    edit(&mut run, &wood("a..s"));
    assert_eq!((run.agents.len(), &*value(&run, "sheep_1", "wool")), (2, "2"));
}

#[test]
fn a_thing_that_a_person_has_moved_stays_moved() {
    let mut run = start(&wood("a...T"));
    run.apply(&InputKind::Move { agent: "tree_1".into(), x: 2.2, y: 0.9 }).unwrap();
    edit(&mut run, &(wood("a...T") + " type First = one"));
    assert_eq!(value(&run, "a", "place_of(tree_1)"), "(2.5, 0.5)");
}

#[test]
fn a_running_body_is_aborted_only_if_it_has_changed() {
    let source = |takes: u32| {
        format!("operator op {{ takes {takes} }}  action act {{ do op }}  agent npc = htn act")
    };
    for (edited, is_aborted) in
        [(format!("operator other {}", source(5)), false), (source(6), true)]
    {
        let mut run = after(&source(5), 10);
        run.record_events();
        edit(&mut run, &edited);
        run.run_until(12);
        assert_eq!(run.take_events().iter().any(|it| it.event == "abort"), is_aborted);
    }
}
