//! Help in a file that describes a world of its own.

use super::*;

const WOOD: &str = r#"type Tree
type Building = hut
shared fact felled(Tree) = false
sense fact hunger = 0
level """
  #wT.TH#
"""
legend { "w" = cutter  "T" = Tree  "H" = hut }
// Enough for winter.
outcome stocked when felled(tree_2)
metric wood = count(t: Tree, felled(t))
operator cook: number { gives 3 }
action rest {}
agent cutter = htn rest
"#;
const REST: &str = r#"look cutter = "C"
look t: Tree = if felled(t) then "_" else "T"
solid tree_1 = hunger > 1
every 2 seconds for t: Tree when felled(t) { set not felled(t) }
whenever distance(cutter, tree_9) < 1 { set hunger += 1 }
operator eat(at: place) { do move_to(at, 2)  fails when hunger < 1  set hunger = 0 }
operator nap { takes 2 }
agent tree_7 = htn rest
test "it" { expect stocked and wood > 1 for cutter }
"#;

fn option(text: &str, label: &str) -> Option<Completion> {
    let (source, at) = split(&format!("{WOOD}{text}"));
    skulk_editor::complete(&source, at).options.into_iter().find(|it| it.label == label)
}

#[test]
fn completion_offers_what_fits_each_place() {
    for (text, offered, withheld) in [
        ("$", "legend look solid every whenever outcome metric", "takes"),
        ("legend { \"x\" = $ }", "Tree hut cutter", "Building tree_1 hunger rest"),
        ("look $", "Tree Building hut cutter", "hunger number"),
        ("solid $ = true", "Tree hut", "hunger"),
        ("look t: $", "Tree", "number"),
        ("look t: Tree = $", "t felled if", "rest"),
        ("solid hut = hunger > 1 $", "and or", "when"),
        ("every 2 $", "seconds ticks", "for"),
        ("every 2 seconds $", "for when", "while by set"),
        ("every 2 seconds for t: Tree $ {}", "when", "for by"),
        ("every 2 seconds for t: Tree when felled($", "t tree_1", "rest"),
        ("whenever $", "hunger sees cutter tree_2", "rest"),
        ("whenever hunger > 1 $", "and for when", "while"),
        ("whenever true { $ }", "set", "when do"),
        ("whenever true { set $ }", "hunger felled", "position"),
        ("outcome won $", "when", "and"),
        ("outcome won when hunger > 1 $", "and or", "when"),
        ("operator o {\n  $\n}", "takes do fails gives set", "when predict"),
        ("operator o { takes 1 $ }", "fails gives set", "cost"),
        ("operator o { fails $ }", "when", "set"),
        ("operator o(n: number) { takes $ }", "n hunger", "rest"),
        ("operator o { do $ }", "move_to wait", "cook"),
        ("operator o { set $ }", "hunger", "position"),
        ("action a { do $ }", "move_to flee_from wander put cook", "distance"),
        ("action a { when $ }", "position distance reachable route sees place_of tile", "stocked"),
        ("action a(p: $", "place Tree", "hut"),
        ("rules { $ }", "speed sight", "map_known"),
        ("test \"t\" { expect $ }", "stocked wood tree_1", "escaped"),
    ] {
        offered.split(' ').for_each(|word| assert!(option(text, word).is_some(), "{text}: {word}"));
        withheld
            .split(' ')
            .for_each(|word| assert!(option(text, word).is_none(), "{text}: {word}"));
    }
}

#[test]
fn completion_shows_optional_parameters_and_writes_the_others() {
    for (label, detail, params) in [
        ("move_to", "(to: place[, speed: number])", &["to"][..]),
        ("wander", "([speed: number])", &[]),
    ] {
        let found = option("action a { do $ }", label).unwrap();
        assert_eq!(
            (found.detail.as_str(), found.params.unwrap()),
            (detail, params.iter().map(|it| it.to_string()).collect())
        );
    }
    assert_eq!(option("action a { when $ }", "cutter").unwrap().detail, ": place");
}

#[test]
fn hover_says_what_a_word_means_here() {
    for (text, signature, doc) in [
        ("ev$ery 1 tick {}", "every TIME { set … }", "A law"),
        ("lookahead l { score 0  ev$ery 1 }", "every SECONDS", "lookahead"),
        ("operator o { se$t hunger = 0 }", "set EFFECT, …", "No plan foresees"),
        (
            "define d = dist$ance(hut)",
            "sense distance(to: place[, from: place]): number",
            "straight",
        ),
        ("define d = tree$_2", "tree_2: Tree", "`tile(4, 0)`"),
        ("define d = cut$ter", "agent cutter = htn rest", ""),
        ("define d$ = cutter", "define d: place = cutter", ""),
        (
            "test \"t\" { expect stoc$ked }",
            "outcome stocked when felled(tree_2)",
            "Enough for winter.",
        ),
    ] {
        let (source, at) = split(&format!("{WOOD}{text}"));
        let meaning = skulk_editor::hover(&source, at).unwrap().meaning;
        assert!(meaning.signature == signature && meaning.doc.contains(doc), "{meaning:?}");
    }
}

#[test]
fn every_word_has_a_colour_and_a_hover() {
    let spy = format!("{SPY}look spy = \"S\"  look exit = \"E\"  look Guard = \"G\"");
    let sandbox = "action a {}  agent npc = htn a  look npc = \"N\"".to_string();
    for source in [format!("{WOOD}{REST}"), spy, sandbox] {
        let mut rest = source.as_bytes().to_vec();
        for triple in highlight(&source).chunks(3) {
            rest[triple[0] as usize..triple[1] as usize].fill(b' ');
            let class = skulk_lang::HIGHLIGHTS[triple[2] as usize];
            let is_word = !["comment", "number", "text", "level"].contains(&class);
            let word = &source[triple[0] as usize..triple[1] as usize];
            assert!(!is_word || skulk_editor::hover(&source, triple[0]).is_some(), "{word}");
        }
        assert!(!rest.iter().any(u8::is_ascii_alphabetic), "{}", String::from_utf8_lossy(&rest));
    }
}

#[test]
fn a_definition_is_the_agents_line_the_type_or_the_outcome() {
    let source = format!("{WOOD}{REST}");
    let end_of = |text: &str| (source.find(text).unwrap() + text.len()) as u32;
    for (used, declared) in [
        ("\"w\" = cutter", "agent cutter"),
        ("look cutter", "agent cutter"),
        ("\"H\" = hut", "Building = hut"),
        ("solid tree_1", "type Tree"),
        ("expect stocked", "outcome stocked"),
        ("and wood", "metric wood"),
        ("move_to(at", "eat(at"),
        ("if felled(t", "look t"),
        ("not felled(t", "for t"),
    ] {
        let found = skulk_editor::definition(&source, end_of(used));
        assert_eq!(found.map(|it| it.to), Some(end_of(declared)), "{used}");
    }
}

#[test]
fn rename_reaches_the_legend_looks_tests_and_the_levels_objects() {
    let own_level = "test \"u\" { level \"\"\"\n#wTTT#\n\"\"\"  expect felled(tree_3) }";
    let source = format!("{WOOD}{REST}{own_level}");
    let rename = |at: &str, name| {
        let changes = skulk_editor::rename(&source, source.find(at).unwrap() as u32, name);
        changes.map(|changes| apply(&source, &changes))
    };
    for (old, new) in [("cutter", "ana"), ("hut", "shed"), ("stocked", "won"), ("wood", "pile")] {
        assert_eq!(rename(old, new), Ok(source.replace(old, new)));
    }
    let wanted = source.replace("Tree", "OldOak").replace("tree_", "old_oak_");
    assert_eq!(rename("Tree", "OldOak"), Ok(wanted));
    let refusal = "`tree_2` is named after its type, so rename `Tree`.";
    assert_eq!(rename("tree_2", "oak"), Err(refusal.into()));
    assert!(rename("wood", "hunger").unwrap_err().contains("would change its meaning"));
}

#[test]
fn a_quick_fix_completes_the_legend() {
    let file = |tiles: &str, rest: &str| {
        format!("action a {{}}\nagent npc = htn a\nlevel \"\"\"\n#{tiles}#\n\"\"\"\n{rest}")
    };
    for (source, title, part) in [
        (file("n", ""), "Add `\"n\" = npc` to the legend", "\"\"\"\nlegend { \"n\" = npc }\n"),
        (
            file("TT", "type Tree\nlegend {}"),
            "Add `\"T\" = Tree` to the legend",
            "{ \"T\" = Tree }",
        ),
        (
            file("n\\", "legend { \"n\" = npc } // all"),
            "Add `\"\\\\\" = Thing` to the legend, and declare `type Thing`",
            "npc  \"\\\\\" = Thing } // all\ntype Thing",
        ),
        (
            file("nh", "type B = hut\nlegend {\n  \"n\" = npc // me\n}"),
            "Add `\"h\" = hut` to the legend",
            "// me\n  \"h\" = hut\n}",
        ),
        (file("T", "legend { \"T\" = Tree }"), "Declare `type Tree`", "type Tree\n\nlegend"),
        (file("h", "legend { \"h\" = hut }"), "Declare `type Thing = hut`", ""),
        (file("h", "type B = mill\nlegend { \"h\" = hut }"), "Add `hut` to `B`", "mill | hut"),
        (file("c", "legend { \"c\" = cat }"), "Add `agent cat = htn a`", ""),
        (file(".", "action b { do move_to(goal) }"), "Declare `fact goal: place = none`", ""),
        (file(".", "action b { when boss == npc }"), "Declare `fact boss: place = none`", ""),
        (file(".", "sequence s { greet(npc) }"), "Declare `action greet(place: place) {}`", ""),
        (file(".", "action b { do wave(me) }"), "Declare `operator wave(me: place)`", ""),
        (
            format!("{WOOD}whenever felled(t) {{ set hunger = 0 }}"),
            "Bind it with `for t: Tree`",
            "whenever felled(t) for t: Tree {",
        ),
    ] {
        let fixes = skulk_editor::quick_fixes(&source);
        let fix = fixes.iter().find(|fix| fix.title == title);
        let fix = fix.unwrap_or_else(|| panic!("{title}: {fixes:?}"));
        assert!(apply(&source, std::slice::from_ref(&fix.change)).contains(part), "{fix:?}");
        for fix in fixes.iter().filter(|it| it.title == title || !source.contains("type Tree")) {
            let mended = apply(&source, std::slice::from_ref(&fix.change));
            assert_eq!(check(&mended), [], "{mended}");
        }
    }
}

#[test]
fn a_tile_whose_entry_is_wrong_has_one_error() {
    let problems = check(&WOOD.replace("\"H\" = hut", "\"H\" = shed"));
    assert_eq!(Vec::from_iter(problems.iter().map(|it| it.line)), [8]);
}

#[test]
fn no_advice_has_the_type_that_no_file_can_write() {
    let start = "level \"\"\"\n#.#\n\"\"\"\naction a {}\nagent npc = htn a\n";
    for text in [
        "fact x = none",
        "fact x = other",
        "fact x: Who = npc",
        "action b(x: npc) {}",
        "action b { when x == none }",
        "action b { when likes(npc) }",
        "action b { set x = me }",
        "define d = x",
    ] {
        let source = format!("{start}{text}");
        let said = format!("{:?}{:?}", check(&source), skulk_editor::quick_fixes(&source));
        assert!(said.contains("help: Some") && !said.contains("plain agent"), "{said}");
    }
}

#[test]
fn a_name_of_the_map_in_a_file_with_no_level_says_to_draw_one() {
    for text in ["do move_to(home)", "when distance(home) < 1"] {
        let help = check(&format!("{PRELUDE}action a {{ {text} }}"))[0].help.clone().unwrap();
        assert!(
            help.contains("comes with a map: draw a `level`, or write `world infiltration`"),
            "{help}"
        );
    }
}

#[test]
fn a_way_that_depends_on_an_awaited_result_is_stale() {
    let source = |question: &str| {
        format!(
            "{WOOD}fact dice = 0\nsolid hut = dice > 3\naction throw {{ do dice = roll(1, 6) }}
            sequence s {{ throw  rest when {question} }}"
        )
    };
    let problems = check(&source("reachable(me, tree_1)"));
    assert!(problems.len() == 1 && problems[0].message.contains("the old `dice`"), "{problems:?}");
    assert_eq!(check(&source("distance(tree_1) < 2")), []);
}

#[test]
fn the_formatter_lays_out_each_item() {
    let whole = format!("{WOOD}{}", REST.replace("  set hunger = 0 }", " }"));
    assert_eq!(skulk_editor::formatting(&whole), Ok(Vec::new()));
    let tiles = |range: std::ops::Range<u8>| {
        Vec::from_iter(range.map(|n| format!("\"{n}\" = Tree"))).join("  ")
    };
    for (written, wanted) in [
        ("look  t:Tree=\"T\" solid hut=true".into(), "look t: Tree = \"T\"\nsolid hut = true".into()),
        (
            "metric m=1 whenever hunger>1{set hunger=0} every 1 tick{\nset hunger+=1}".into(),
            "metric m = 1\nwhenever hunger > 1 { set hunger = 0 }\nevery 1 tick {\n  set hunger += 1\n}".into(),
        ),
        (
            "look hut =\nif hunger>1 then \"a\"\nelse \"b\"\noutcome o\nwhen false".into(),
            "look hut =\n  if hunger > 1 then \"a\"\n  else \"b\"\noutcome o\n  when false".into(),
        ),
        (
            "operator o:number{takes 1\nfails  when false gives 2}".into(),
            "operator o: number {\n  takes 1\n  fails when false\n  gives 2\n}".into(),
        ),
        (
            format!("legend{{{}\n{}}}", tiles(0..8), tiles(8..10)),
            format!("legend {{\n  {}\n  {}\n  {}\n}}", tiles(0..6), tiles(6..8), tiles(8..10)),
        ),
    ] {
        let (written, wanted): (String, String) = (written, wanted);
        let wanted = format!("{WOOD}{wanted}\n");
        assert_eq!(skulk_editor::format(&format!("{WOOD}{written}")).as_ref(), Ok(&wanted));
        assert_eq!(skulk_editor::formatting(&wanted), Ok(Vec::new()));
    }
}

#[test]
fn the_rules_form_tunes_a_map() {
    let edited = skulk_editor::with_rule(WOOD, "speed", 2.0).unwrap();
    let rules = skulk_editor::rules(&edited).into_iter().map(|rule| (rule.name, rule.value));
    assert_eq!(Vec::from_iter(rules), [("speed", 2.0), ("sight", 8.0)]);
}

#[test]
fn no_cut_of_a_world_makes_the_help_panic() {
    help_at_cuts(&format!("{WOOD}{REST}"), 3);
}
