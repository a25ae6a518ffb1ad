use skulk_hddl::verify;

use crate::{POST, ROUND, edit, read};

const PLAN: &str = "A planner's chatter.
==>
0 lift box Ash
1 Drive Ash elm
2 Drive elm oak
3 drop box oak
root 4
4 send box oak -> carry 5 0 6 3
5 reach Ash -> there
6 reach oak -> by-way-of 7 2
7 reach elm -> by-way-of 8 1
8 reach Ash -> there
<==
More chatter.";

/// The line at fault, and what is wrong with it.
pub fn fault(domain: &str, problem: &str, plan: &str) -> String {
    let fault = verify(&read(domain, problem), plan).unwrap_err();
    format!("{}: {}", &plan[fault.span.range()], fault.message)
}

#[test]
fn a_plan_is_valid_however_it_is_laid_out() {
    let problem = read(POST, ROUND);
    let wrapped = edit(PLAN, "root 4", "root 99\n99 __top -> __top_method 4");
    let spaced = PLAN.replace(' ', " \t").replace('\n', " \r\n\r\n");
    for plan in [PLAN, &wrapped, &spaced, &edit(PLAN, "lift box Ash", "(lift box Ash)")] {
        let valid = verify(&problem, plan).unwrap();
        assert_eq!((valid.actions, valid.methods, valid.warning), (4, 5, None));
    }
    let warning = verify(&problem, &PLAN.to_lowercase()).unwrap().warning.unwrap();
    assert_eq!(warning.message, "`ash` was declared as `Ash`");
}

#[test]
fn a_plan_with_no_closing_line_is_valid_if_it_is_whole() {
    let (problem, whole) = (read(POST, ROUND), PLAN.find("\n<==").unwrap());
    for plan in (whole..=PLAN.len()).map(|end| &PLAN[..end]).chain([&*edit(PLAN, "<==\n", "")]) {
        assert_eq!(verify(&problem, plan).unwrap().actions, 4, "{plan}");
    }
    for end in PLAN.find("\n0 ").unwrap()..whole {
        let said = format!("{:?}", verify(&problem, &PLAN[..end]).unwrap_err());
        assert!(said.contains("cut short"), "{}: {said}", &PLAN[..end]);
    }
    let wrong = verify(&problem, &edit(&PLAN[..whole], "lift box", "lift bag")).unwrap_err();
    assert!(wrong.message.contains("fails its precondition") && wrong.help.is_none());
}

#[test]
fn each_way_of_spoiling_a_plan_is_named() {
    for (old, new, expected) in [
        (
            "1 Drive Ash elm\n2 Drive elm oak",
            "2 Drive elm oak\n1 Drive Ash elm",
            "2 Drive elm oak: step 2, `Drive elm oak`, fails its precondition: `(at elm)` is false",
        ),
        (
            "3 drop box oak\n",
            "",
            "method `carry` of `send box oak` is missing `drop box oak`: no line has the id 3",
        ),
        (
            "root",
            "9 lift box oak\nroot",
            "9 lift box oak: `lift box oak` is not part of the decomposition",
        ),
        (
            "lift box Ash",
            "lift bag Ash",
            "3 drop box oak: step 4, `drop box oak`, fails its precondition: `(holds box)` is false",
        ),
        ("lift box Ash", "lift elm Ash", "`elm` has the wrong type: `lift` takes `?p - parcel`"),
        ("lift box Ash", "lift box", "`lift` takes 2 arguments, not 1"),
        ("lift box Ash", "lift box yew", "there is no object called `yew`"),
        (
            "7 reach elm",
            "7 reach Ash",
            "needs `Drive Ash oak` as subtask 2, but id 2 is `Drive elm oak`",
        ),
        (
            "4 send box",
            "4 send bag",
            "root 4: the initial network needs `send box oak` as subtask 1",
        ),
        (
            "Ash -> there",
            "Ash -> dream",
            "method `dream` of `reach Ash` fails its precondition: `(rested)` is false",
        ),
        ("Ash -> there", "Ash -> carry", "there is no method of `reach` called `carry`"),
        ("Ash -> there", "Ash -> by-way-of", "has 2 subtasks, but this line lists 0"),
        ("Ash -> there", "Ash", "`reach` is a task, so it needs `-> METHOD`"),
        ("by-way-of 8 1", "by-way-of 5 1", "lists the id 5, which is used already"),
        ("by-way-of 8 1", "by-way-of 7 1", "lists the id 7, which is used already"),
        ("carry 5 0", "carry 0 5", "needs `reach ?from` as subtask 1, but id 0 is `lift box Ash`"),
        ("<==", "9 reach Ash -> there\n<==", "`reach Ash` is not part of the decomposition"),
        ("2 Drive", "1 Drive", "an earlier line has the id 1 too"),
        ("2 Drive", "-2 Drive", "`-2` is not an id"),
        ("root 4\n", "", "no `root` line"),
        (PLAN, "", "the file holds no plan: it is empty"),
    ] {
        let fault = fault(POST, ROUND, &edit(PLAN, old, new));
        assert!(fault.contains(expected), "{new}: {fault}");
    }
}

#[test]
fn actions_that_work_in_either_order_must_still_follow_the_decomposition() {
    let problem = edit(ROUND, "(send box oak)", "(and (lift box Ash) (lift bag Ash))");
    let fault = fault(POST, &problem, "==>\n1 lift bag Ash\n0 lift box Ash\nroot 0 1\n<==");
    assert!(fault.contains("step 1, `lift bag Ash`, is out of order"), "{fault}");
}

#[test]
fn an_unmet_goal_is_named() {
    let problem = edit(ROUND, "(lies box oak)", "(forall (?p - parcel) (lies ?p oak))");
    assert!(fault(POST, &problem, PLAN).ends_with("the goal unmet: `(lies bag oak)` is false"));
}

#[test]
fn a_methods_own_parameters_are_searched_for_in_the_state_where_it_begins() {
    let with = |condition| {
        let own =
            format!(":parameters (?via ?to ?t - town ?p - parcel) :precondition {condition} :task");
        edit(POST, ":parameters (?via ?to - town) :task", &own)
    };
    assert!(
        verify(&read(&with("(and (lies ?p ?t) (at ?t) (not (holds ?p)))"), ROUND), PLAN).is_ok()
    );
    let fault = fault(&with("(and (holds ?p) (lies ?p ?t))"), ROUND, PLAN);
    assert!(fault.ends_with("nothing makes `(lies box ?t)` true"), "{fault}");
}
