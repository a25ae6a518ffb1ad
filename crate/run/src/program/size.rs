//! The size of a brain: how much a designer had to write.

use std::collections::{BTreeMap, BTreeSet};

use skulk_model::{Compound, CompoundId, Domain, Kind, Part, RoleId, Step, Task};

use super::{Mind, Program};

impl Program {
    /// The [nodes](Mind::nodes) of all its lead agents. Opponents do not count.
    ///
    /// ```
    /// let source = "action wave {}  action bow {}  sequence unused { bow }
    ///     sequence greet { wave  selector { bow  greet } }  agent npc = htn greet";
    /// assert_eq!(skulk_run::Program::compile(source).unwrap().nodes(), 5);
    /// ```
    pub fn nodes(&self) -> u32 {
        let roles = (0..).map(RoleId).zip(&*self.minds).filter(|it| it.1.body.is_none());
        let leads = roles.map(|it| it.0).filter(|role| self.is_lead(*role));
        // The leads are all the file's own, and so share one domain.
        nodes(&self.domain, leads.flat_map(|role| self.minds_of_role(role)).map(|it| it.root.task))
    }
}

impl Mind {
    /// The nodes that its root can reach: each compound once, and each call in one. A state, a
    /// `goto` and a goal are one each, and so is each action that a search may pick, each
    /// observation and each reward. A root that is an action is one node.
    pub fn nodes(&self) -> u32 {
        nodes(&self.domain, [self.root.task])
    }

    /// The levels of its network, with every call unfolded but those of a task inside itself.
    pub fn depth(&self) -> u32 {
        let (domain, Task::Compound(root)) = (&*self.domain, self.root.task) else { return 1 };
        // A task that is still open has a depth of 1. Calls may chain too far for recursion.
        let mut depths = BTreeMap::from([(root, 1)]);
        let mut open = vec![(root, inside(&domain[root]))];
        while let Some((id, children)) = open.last_mut() {
            if let Some(child) = children.find(|child| !depths.contains_key(child)) {
                depths.insert(child, 1);
                open.push((child, inside(&domain[child])));
                continue;
            }
            let compound = &domain[*id];
            let has_leaves = !compound.steps.is_empty() || !compound.repertoire.is_empty();
            let below = inside(compound).map(|child| depths[&child]).max();
            let below = below.unwrap_or(has_leaves.into());
            depths.insert(*id, below + u32::from(is_a_level(compound, domain)));
            open.pop();
        }
        depths[&root]
    }
}

fn nodes(domain: &Domain, roots: impl IntoIterator<Item = Task>) -> u32 {
    let (mut open, mut seen, mut nodes) = (Vec::from_iter(roots), BTreeSet::new(), 0);
    while let Some(task) = open.pop() {
        if !seen.insert(task) {
            continue;
        }
        let Task::Compound(id) = task else {
            nodes += 1;
            continue;
        };
        let compound = &domain[id];
        let calls = compound.steps.iter().filter(|step| matches!(step, Step::Call(_)));
        nodes += usize::from(is_a_node(compound)) + calls.count() + compound.repertoire.len();
        nodes += compound.learner.as_ref().map_or(0, |it| it.observations.len() + it.rewards.len());
        open.extend(compound.steps.iter().filter_map(Step::compound).map(Task::Compound));
    }
    nodes as u32
}

/// The node around a state's steps is implicit, and a `goto` and its call count as one.
fn is_a_node(compound: &Compound) -> bool {
    !matches!(compound.kind, Kind::Part(Part::During) | Kind::Goto(_))
}

/// A call with a guard is a sequence around that call, but is drawn as one node.
fn is_a_level(compound: &Compound, domain: &Domain) -> bool {
    let is_its_call = |step: &Step| domain.span_of(step).start == compound.span.start;
    is_a_node(compound) && !matches!(&compound.steps[..], [step] if is_its_call(step))
}

fn inside(compound: &Compound) -> impl Iterator<Item = CompoundId> {
    let leads_elsewhere = matches!(compound.kind, Kind::Goto(_));
    compound.steps.iter().filter_map(Step::compound).filter(move |_| !leads_elsewhere)
}
