//! The size of a brain: how much a designer had to write.

use std::collections::BTreeSet;

use skulk_model::{Kind, Part, RoleId, Step, Task};
use skulk_run::Program;

/// The nodes that the lead agents' roots can reach: each compound once, and each call in one.
/// A state, a `goto` and a goal are one each, and so is each action that a search may pick,
/// each observation and each reward.
/// Opponents and unused tasks do not count, and a root that is an action is one node.
///
/// ```
/// let source = "action wave {}  action bow {}  sequence unused { bow }
///     sequence greet { wave  selector { bow  greet } }  agent npc = htn greet";
/// assert_eq!(skulk_arena::size(&skulk_run::Program::compile(source).unwrap()), 5);
/// ```
pub fn size(program: &Program) -> u32 {
    // The leads are all the file's own, and so share one domain.
    let (mut seen, mut nodes) = (BTreeSet::new(), 0);
    let roles = (0..).map(RoleId).zip(&*program.minds).filter(|it| it.1.body.is_none());
    let leads = roles.map(|it| it.0).filter(|role| program.is_lead(*role));
    for mind in leads.flat_map(|role| program.minds_of_role(role)) {
        let mut open = vec![mind.root.task];
        while let Some(task) = open.pop() {
            if !seen.insert(task) {
                continue;
            }
            let Task::Compound(id) = task else {
                nodes += 1;
                continue;
            };
            let compound = &mind.domain[id];
            let calls = compound.steps.iter().filter(|step| matches!(step, Step::Call(_)));
            // The node around a state's steps is implicit, and a `goto` and its call count as one.
            let own = !matches!(compound.kind, Kind::Part(Part::During) | Kind::Goto(_));
            nodes += usize::from(own) + calls.count() + compound.repertoire.len();
            nodes +=
                compound.learner.as_ref().map_or(0, |it| it.observations.len() + it.rewards.len());
            open.extend(compound.steps.iter().filter_map(Step::compound).map(Task::Compound));
        }
    }
    nodes as u32
}
