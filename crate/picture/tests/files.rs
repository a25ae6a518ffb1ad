//! What a saved picture holds. `www/e2e/graph.spec.ts` gives the files to the programs that read them.

use skulk_lang::network::Network;
use skulk_picture::{Figure, Format, figures_of, is_diagram, picture_file};
use skulk_run::Program;

fn figures(source: &str) -> Vec<Figure> {
    let program = Program::compile(source).unwrap();
    let mind = &program.minds[0];
    let network = Network::of(source, &mind.domain);
    figures_of(&network, network.task(mind.root.task, &mind.domain).unwrap())
}

/// Each figure as `parent kind label | caption`.
fn rows(source: &str) -> Vec<String> {
    let row = |it: Figure| {
        let parent = it.parent.map_or("-".into(), |parent| parent.to_string());
        let target = it.target.map(|target| format!(" to {target}")).unwrap_or_default();
        let folded = if it.is_folded { " folded" } else { "" };
        format!("{parent} {} {}{target}{folded} | {}", it.kind, it.label, it.caption)
    };
    figures(source).into_iter().map(row).collect()
}

#[test]
fn a_task_is_drawn_where_it_is_first_called() {
    let source = r#"agent a = htn top
        fact n = 0
        selector top { go when n > 1  go  say("a when b") }
        sequence go while n < 9 { say("hi")  top }
        action say(words: text) { when words != "\" when " cost 2 }
        sequence unused { top }"#;
    let expected = [
        "- selector top | ",
        "0 sequence go | when n > 1\nwhile n < 9",
        "1 action say(\"hi\") | when words != \"\\\" when \"\ncost 2",
        "1 selector top folded | (drawn elsewhere)",
        "0 sequence go folded | (drawn elsewhere)",
        "0 action say(\"a when b\") | when words != \"\\\" when \"\ncost 2",
    ];
    assert_eq!(rows(source), expected);
    assert_eq!(rows(&source.replace('\n', "\r\n\t")), expected);
}

#[test]
fn goals_come_with_the_actions_that_they_may_use() {
    let source = "agent a = goap live  fact fed = false
        goals live { goal full want fed }
        action eat { set fed }";
    let expected =
        ["- goals live | ", "0 goal full | want fed", "0 using actions | ", "2 action eat | "];
    assert_eq!(rows(source), expected);
}

#[test]
fn a_machine_has_its_steps_as_captions() {
    let source = "agent a = fsm m  fact hurt = false
        machine m {
          goto rest(3) when hurt
          state work { enter { nap } selector { condition hurt  nap } goto work on failure }
          state rest(n: number) { nap }
        }
        action nap { do wait(1) }";
    let expected = [
        "- machine m | ",
        "0 goto goto rest(3) to 4 | goto rest(3)\nwhen hurt",
        "0 state work | enter { nap }\nselector { condition hurt; nap }",
        "2 goto goto work to 2 | on failure",
        "0 state rest(n) | nap",
    ];
    assert_eq!(rows(source), expected);
}

#[test]
fn a_large_machine_is_a_tree_with_its_steps() {
    let machine = |count: usize| {
        let state = |it| format!("state s{it} {{ nap goto s{} }}\n", (it + 1) % count);
        let states = String::from_iter((0..count).map(state));
        figures(&format!("agent a = fsm m machine m {{ {states} }} action nap {{ do wait(1) }}"))
    };
    assert_eq!((is_diagram(&machine(40)), machine(40).len()), (true, 1 + 40 * 2));
    assert_eq!((is_diagram(&machine(41)), machine(41).len()), (false, 1 + 41 * 3));
}

#[test]
fn a_picture_grows_only_as_its_source_does() {
    let size = |count: usize| {
        let task = |it| format!("sequence t{it} {{ t{0} t{0} act }}\n", it + 1);
        let tasks = String::from_iter((0..count).map(task));
        let guard = "when true ".repeat(count);
        let source = format!(
            "agent a = htn t0 {tasks} sequence t{count} {{ act }} action act {{ {guard} }}"
        );
        picture_file("", &figures(&source), Format::Svg).len()
    };
    let (small, large) = (size(500), size(2000));
    assert!(large < 5 * small, "{small} bytes became {large}");
}

#[test]
fn any_text_stays_text() {
    let label = "<i>\"&\\N\0`#59;".to_string();
    let figures = [Figure { kind: "action".into(), label, step: Some(12), ..Figure::default() }];
    for (format, parts) in [
        (Format::Svg, ["<title>a&quot;\\ b<", r">&lt;i&gt;&quot;&amp;\N␀`#59;<", ">12</text>"]),
        (Format::Dot, [r#""a\"\\ b""#, r"<&lt;i&gt;&quot;&amp;\\N␀`#59;>", "<b>12</b>"]),
        (Format::Mermaid, ["a#34;#92; b\n", "#60;i#62;#34;#38;#92;N␀#96;#35;59#59;<", "(12) "]),
    ] {
        let file = picture_file("a\"\\\nb", &figures, format);
        parts.iter().for_each(|part| assert!(file.contains(part), "no {part} in {file}"));
    }
}

#[test]
fn a_chart_past_the_limits_of_mermaid_says_what_to_raise() {
    let has_advice = |edges: usize| {
        let leaf = Figure { parent: Some(0), kind: "action".into(), ..Figure::default() };
        picture_file("", &vec![leaf; edges + 1], Format::Mermaid).contains("maxEdges")
    };
    assert_eq!([500, 501].map(has_advice), [false, true]);
}
