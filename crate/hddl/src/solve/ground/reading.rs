//! Turns a progression search's steps into a decomposition.

use super::model::Model;
use super::networks::{DONE, Front, Networks};
use crate::solve::NONE;
use crate::solve::plan::Event;
use crate::solve::rules::{Rules, unify, values_of};
use crate::solve::sorts::Sorts;

/// Takes the same steps again, in a network whose tasks are numbered by their places.
pub(super) fn events(
    steps: impl Iterator<Item = (u32, u32)>,
    model: &Model,
    rules: &Rules,
) -> Vec<Event> {
    let (mut networks, mut front) = (Networks::new(), Front::default());
    let (mut network, mut places, mut events) =
        (networks.before(0, DONE), vec![(NONE, 0)], Vec::new());
    for (index, operator) in steps {
        networks.front(network, rules, &mut front);
        let (parent, position) = places[front.ready[index as usize].0 as usize];
        let (rule, first) = (model.operators[operator as usize].rule, places.len() as u32);
        places
            .extend((0..model.subtasks(operator).len() as u32).map(|it| (events.len() as u32, it)));
        let subtasks = Vec::from_iter(first..places.len() as u32);
        network = networks.replace(&front, index as usize, rule, &subtasks, rules);
        events.push(Event::new(rules, rule, model.values(operator), parent, position));
    }
    bind(&mut events, rules, model.sorts.clone());
    events
}

/// An open variable takes its value from the subtask that bound it, or else any.
fn bind(events: &mut [Event], rules: &Rules, mut sorts: Sorts) {
    let call = |events: &[Event], at: usize| {
        let parent = events[at].parent as usize;
        (parent, &rules.rule(events[parent].rule).subtasks[events[at].position as usize].args)
    };
    for at in (1..events.len()).rev() {
        let ((parent, terms), args) = (call(events, at), events[at].args(rules));
        unify(&mut sorts, terms, &args, &mut events[parent].values);
    }
    sorts.close(&mut events[0].values);
    for at in 1..events.len() {
        let (parent, terms) = call(events, at);
        let (args, event) = (values_of(terms, &events[parent].values), &mut events[at]);
        unify(&mut sorts, &rules.rule(event.rule).head, &args, &mut event.values);
        sorts.close(&mut event.values);
    }
}
