//! Carries out a decomposition in the order of the plan's actions.
//!
//! As in the competition, a method's precondition is like an action with no effect that comes before
//! all its subtasks. Passing it early never does harm, so each is passed as soon as it can be.

use skulk_diagnostic::Diagnostic;
use smallvec::SmallVec;

use super::listing::fault;
use super::matching::Matching;
use super::world::World;
use super::{Check, Checked, within_limit};
use crate::Map;
use crate::model::Fact;

#[derive(Clone, Default)]
struct Progress {
    parent: usize,
    /// The siblings that come directly after it.
    later: SmallVec<[usize; 1]>,
    /// The siblings before it, and its own subtasks, that are not done.
    waiting: usize,
    left: usize,
    stage: Stage,
    /// The actions that had been done when it became ready.
    since: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Blocked,
    Ready,
    Begun,
    Done,
}

pub(super) struct Execution<'a> {
    check: &'a Check<'a>,
    matching: &'a dyn Fn(usize) -> &'a Matching,
    world: World<'a>,
    lines: Vec<Progress>,
    steps: usize,
    /// The ready methods to test in this state.
    due: Vec<usize>,
    /// The others, by the fact that must change first, if one must.
    parked: Map<Option<Fact>, Vec<usize>>,
}

impl<'a> Execution<'a> {
    pub fn run(check: &'a Check<'a>, matching: &'a dyn Fn(usize) -> &'a Matching) -> Checked<()> {
        let (root, world) = (check.root(), World::new(check.problem));
        let lines = vec![Progress::default(); root + 1];
        let mut this = Self {
            check,
            matching,
            world,
            lines,
            steps: 0,
            due: vec![root],
            parked: Map::default(),
        };
        this.settle()?;
        if this.lines[root].stage == Stage::Blocked {
            return Err(this.unmet(root));
        }
        for (number, &at) in (1..).zip(check.actions) {
            if this.lines[at].stage != Stage::Ready {
                return Err(this.too_early(number, at));
            }
            let (schema, mut values) = check.action(at);
            let changed = this.world.apply(schema, &mut values);
            within_limit(&this.world, check.span(at))?;
            for fact in changed.into_iter().map(Some).chain([None]) {
                this.due.extend(this.parked.swap_remove(&fact).unwrap_or_default());
            }
            this.steps = number;
            this.finish(at);
            this.settle()?;
        }
        match this.lines[root].stage {
            Stage::Done => Ok(()),
            _ => Err(this.unmet(this.first_undone(root))),
        }
    }

    /// Begins every method that can begin in this state.
    fn settle(&mut self) -> Checked<()> {
        while let Some(at) = self.due.pop() {
            let (schema, matching) = (self.check.schema(at), (self.matching)(at));
            let holds =
                matching.bindings.iter().any(|it| self.world.objection(schema, it).is_none());
            let blocker = match &matching.bindings[..] {
                [values] if !holds => self.world.blocker(schema, values),
                _ => None,
            };
            within_limit(&self.world, self.check.span(at))?;
            if !holds {
                self.parked.entry(blocker).or_default().push(at);
                continue;
            }
            let children = &matching.children;
            (self.lines[at].stage, self.lines[at].left) = (Stage::Begun, children.len());
            for (position, &child) in children.iter().enumerate() {
                schema.before(position).for_each(|it| self.lines[children[it]].later.push(child));
                self.lines[child].parent = at;
                self.lines[child].waiting = schema.before(position).count() + 1;
                self.release(child);
            }
            if children.is_empty() {
                self.finish(at);
            }
        }
        Ok(())
    }

    fn release(&mut self, at: usize) {
        self.lines[at].waiting -= 1;
        if self.lines[at].waiting == 0 {
            (self.lines[at].stage, self.lines[at].since) = (Stage::Ready, self.steps);
            self.due.extend((!self.check.is_action(at)).then_some(at));
        }
    }

    fn finish(&mut self, mut at: usize) {
        loop {
            self.lines[at].stage = Stage::Done;
            std::mem::take(&mut self.lines[at].later).into_iter().for_each(|it| self.release(it));
            if at == self.check.root() {
                return;
            }
            at = self.lines[at].parent;
            self.lines[at].left -= 1;
            if self.lines[at].left > 0 {
                return;
            }
        }
    }

    /// A ready line that this one is waiting for, or else itself.
    fn first_undone(&self, mut at: usize) -> usize {
        while self.lines[at].stage == Stage::Begun {
            let mut children = (self.matching)(at).children.iter();
            let Some(child) = children.find(|it| self.lines[**it].stage != Stage::Done) else {
                break;
            };
            at = *child;
        }
        at
    }

    fn unmet(&self, at: usize) -> Box<Diagnostic> {
        let (check, values) = (self.check, &(self.matching)(at).bindings[0]);
        let objection = self.world.objection(check.schema(at), values).unwrap_or_default();
        let mut fault = fault(
            check.span(at),
            format!("{} fails its precondition: {objection}", check.owner(at)),
        );
        let point =
            |steps| if steps == 0 { "the start".into() } else { format!("after step {steps}") };
        let (first, last) = (self.lines[at].since, self.steps);
        fault.help = (first < last).then(|| {
            format!("it must hold at some point from {} to {}", point(first), point(last))
        });
        fault
    }

    fn too_early(&self, number: usize, action: usize) -> Box<Diagnostic> {
        let check = self.check;
        let mut parents = vec![check.root(); check.root()];
        for at in (0..check.root()).filter(|at| !check.is_action(*at)) {
            (self.matching)(at).children.iter().for_each(|child| parents[*child] = at);
        }
        let mut at = action;
        while self.lines[parents[at]].stage != Stage::Begun {
            at = parents[at];
        }
        let (parent, siblings) = (parents[at], &(self.matching)(parents[at]).children);
        let mut position = siblings.iter().position(|it| *it == at).unwrap_or_default();
        let is_undone = |it: &usize| self.lines[siblings[*it]].stage != Stage::Done;
        while let Some(earlier) = check.schema(parent).before(position).find(is_undone) {
            position = earlier;
        }
        let blocker = self.first_undone(siblings[position]);
        if !check.is_action(blocker) {
            return self.unmet(blocker);
        }
        let (found, wanted) = (check.call(action), check.call(blocker));
        let (owner, id) = (check.owner(parent), check.listing.lines.keys()[blocker]);
        let reason = match (siblings[position], at) == (blocker, action) {
            true => format!("{wanted} (id {id}) before it"),
            false => {
                let (earlier, later) = (check.call(siblings[position]), check.call(at));
                format!("{earlier} before {later}, and {wanted} (id {id}) is not done yet")
            }
        };
        let message = format!("step {number}, {found}, is out of order: {owner} puts {reason}");
        fault(check.span(action), message)
    }
}
