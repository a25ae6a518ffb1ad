use skulk_diagnostic::Diagnostic;
use skulk_hddl::{highlight, read_domain, read_problem};

use crate::{POST, ROUND, edit, solve};

/// Each diagnostic as `what it points at: message: help`.
pub fn said(domain: &str, problem: &str) -> Vec<String> {
    let first = read_domain(domain);
    let second = read_problem(problem, first.value.as_ref());
    let word = |text: &str, it: &Diagnostic| {
        format!("{}: {}: {}", &text[it.span.range()], it.message, it.help.as_ref().unwrap())
    };
    let in_domain = first.diagnostics.iter().map(|it| word(domain, it));
    in_domain.chain(second.diagnostics.iter().map(|it| word(problem, it))).collect()
}

#[test]
fn every_spelling_of_a_network_means_the_same() {
    let written = ":ordered-subtasks (and (reach ?via) (Drive ?via ?to))";
    for spelling in [
        ":ordered-tasks (and (a (reach ?via)) (b (drive ?VIA ?to)))",
        ":ordered-subtasks ((reach ?via) (Drive ?via ?to)) :ordering () :constraints (and)",
        ":subtasks (and (b (Drive ?via ?to)) (a (reach ?via))) :ordering (< a b)",
        ":ordering (and (A < b)) :tasks (and (b (Drive ?via ?to)) (a (reach ?via)))",
        ":TASKS (AND (b (Drive?via?to)) ; (a comment\r(a (reach ?via))) :order ((> b a))",
    ] {
        assert_eq!(solve(&edit(POST, written, spelling), ROUND), solve(POST, ROUND), "{spelling}");
    }
}

#[test]
fn case_and_line_ends_do_not_matter_and_names_print_as_declared() {
    let domain =
        format!("\u{feff}{}", POST.to_uppercase().replace('\n', " ; ünï\r\n").replace("- ", "-"));
    let steps = solve(&domain, ROUND).unwrap();
    assert_eq!(steps, ["LIFT(box, Ash)", "DRIVE(Ash, elm)", "DRIVE(elm, oak)", "DROP(box, oak)"]);
}

#[test]
fn a_slip_in_a_domain_gets_one_message_with_its_place_and_a_hint() {
    for (old, new, expected) in [
        (
            "(road ?a ?b))",
            "(raod ?a ?b))",
            "raod: there is no predicate called `raod`: did you mean `road`?",
        ),
        (
            "(road ?a ?b))",
            "(road ?a))",
            "road: `road` takes 2 arguments, not 1: it is `(road ?a - town ?b - town)`",
        ),
        (
            "(road ?a ?b))",
            "(road ?a b))",
            "b: there is no object called `b`: a variable begins with `?`",
        ),
        (
            "(road ?a ?b))",
            "(road ?a ?where))",
            "?where: `?where` is not declared here: add it to `:parameters`",
        ),
        (
            "(?to - town))",
            "(?to - twon))",
            "twon: there is no type called `twon`: did you mean `town`?",
        ),
        ("(?via ?to -", "(?to ?TO -", "?TO: `?TO` is declared twice"),
        (
            ":precondition (at ?to))",
            ":precondition (at ?to)",
            "(:method: this `(` is never closed: a `)` is missing before `(:method`",
        ),
        (
            "(rested))\n  (:action",
            "(rested)))\n  (:action",
            "): this `)` ends the definition, but more follows",
        ),
        (
            ":precondition (at ?to)",
            ":preconditon (at ?to)",
            ":preconditon: `:preconditon` does not belong here: did you mean `:precondition`?",
        ),
        (
            ":precondition (at ?to)",
            ":precondition (at ?to) (rested)",
            "(rested): expected a keyword, not a list: join",
        ),
        (":task (send ?p ?to)", ":task (drop ?p ?to)", "(drop ?p ?to): `drop` is an action"),
        (
            "(:action drop",
            "(:action LIFT",
            "LIFT: there is already a task or an action called `LIFT`",
        ),
        ("(holds ?p)))", "(holds ?t)))", "?t: `?t` has type `town`, but `holds` takes `parcel`"),
        (
            "(domain post)",
            "(domian post)",
            "domian: expected a domain, but this says `domian`: did you mean `domain`?",
        ),
        (
            ":task (reach ?to)",
            ":task (reach ?to) :task (reach ?via)",
            ":task: `:task` repeats an earlier `:task`: a method is for one task",
        ),
        (
            ":task (reach ?to)",
            ":parameters (?x) :task (reach ?to)",
            ":parameters: `:parameters` repeats an earlier `:parameters`: put all",
        ),
        (
            ":precondition (at ?to)",
            ":precondition (and (exists (?near) (at ?near)) (at ?nearb))",
            "?nearb: `?nearb` is not declared here: add it",
        ),
        ("(at ?b))", "(or (at ?b)))", "or: `or` cannot stand here"),
    ] {
        let said = said(&edit(POST, old, new), ROUND);
        assert!(said.len() == 1 && said[0].starts_with(expected), "{new}: {said:?}");
    }
}

#[test]
fn a_slip_in_a_problem_does_too() {
    for (old, new, expected) in [
        ("(at Ash)", "(at birch)", "birch: there is no object called `birch`: declare it"),
        (
            "(at Ash)",
            "(at Ash) (not (at ash))",
            "(not (at ash)): this fact is also said to be true",
        ),
        ("(at Ash)", "(at ?t)", "?t: `?t` is not declared here: write an object"),
        ("(:domain post)", "(:domain mail)", "mail: the domain is `post`, not `mail`"),
        ("(:htn :ordered-subtasks (send box oak))", "", "round: this problem has no tasks to do"),
        ("(lies box oak)", "(lies box oak) (at oak)", "(at oak): this is one part too many"),
        ("(problem round)", "(domain round)", "domain: expected a problem, but this says `domain`"),
        (ROUND, " ; nothing", ": expected `(define`"),
    ] {
        let said = said(POST, &edit(ROUND, old, new));
        assert!(said.len() == 1 && said[0].starts_with(expected), "{new}: {said:?}");
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let network = ":ordered-subtasks (and (reach ?via) (Drive ?via ?to))";
    for (old, new, name) in [
        (
            network,
            ":ordered-tasks (and (a (reach ?to)) (b (reach ?to))) :ordering (< b a)",
            "goes in a circle",
        ),
        (network, ":constraints (< a b)", "put it under `:ordering`"),
        (network, ":effect (rested)", "effects on a method"),
        ("(at ?b))", "(increase (fuel) 1))", "numeric fluents"),
        ("(at ?b))", "(decrease (total-cost) 1))", "numeric fluents"),
        ("(at ?b))", "(increase (total-cost) (* 2 3)))", "arithmetic"),
        ("(road ?a ?b))", "(= (fuel) 1))", "numeric fluents"),
        ("(:action drop", "(:durative-action drop", "durative actions"),
        ("(:types", "(:derived (rested) ()) (:types", "derived predicates"),
    ] {
        let domain = edit(POST, old, new);
        assert!(read_domain(&domain).value.is_none(), "{new}");
        assert!(said(&domain, ROUND)[0].contains(name), "{:?}", said(&domain, ROUND));
    }
}

#[test]
fn a_compound_tasks_precondition_and_effect_are_ignored_with_a_warning() {
    let domain =
        edit(POST, "(?to - town))", "(?to - town) :precondition (rested) :effect (rested))");
    let said = said(&domain, ROUND);
    assert_eq!(said.len(), 2);
    assert!(
        said[0].starts_with(
            ":precondition: the `:precondition` of the compound task `reach` is ignored"
        )
    );
    assert!(said[1].starts_with(":effect: the `:effect` of the compound task `reach` is ignored"));
    assert_eq!(solve(&domain, ROUND), solve(POST, ROUND));
    assert_eq!(solve(&domain, &edit(ROUND, "(lies box oak)", "(rested)")), None);
}

#[test]
fn limits_hold_and_messages_are_few() {
    assert!(said(&"(".repeat(100_000), ROUND)[0].contains("the limit is 128 levels"));
    assert_eq!(said(POST, &edit(ROUND, "(at Ash)", &"(at nowhere)".repeat(1_000))).len(), 20);
    let deep = format!("{}(at ?to){}", "(not ".repeat(124), ")".repeat(124));
    assert_eq!(solve(&edit(POST, "(at ?to)", &deep), ROUND), solve(POST, ROUND));
}

#[test]
fn words_are_coloured_by_their_place() {
    let text = "(:method m :task (go ?a - room) :tasks (t1 (walk hall)) :precondition (not (in ?a ; é\n(:action walk";
    let classes =
        highlight(text).into_iter().map(|(span, class)| format!("{}={class}", &text[span.range()]));
    let classes = Vec::from_iter(classes.filter(|it| !it.starts_with(':')));
    let expected = "m=label go=task ?a=variable room=type t1=label walk=action hall=object not=keyword in=fact ?a=variable ; é=comment walk=action";
    assert_eq!(classes.join(" "), expected);
}
