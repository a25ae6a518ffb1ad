//! Questions that a debugger may put to a tree or a machine. None of them changes it.

use skulk_model::{Call, CompoundId, Cooldowns, Kind, PlanningState, Random, Rare, Step, Value};

use super::{ActivePath, Effort, Reactive, Survey, Turn};
use crate::{Cursor, FrameId, Note, Observer, Plan, Start};

impl Reactive {
    /// A new brain that has decided once, in the given state.
    pub fn after_first_tick(
        root: &Call,
        random: &Random,
        planning: &mut PlanningState,
        observer: &mut dyn Observer,
    ) -> Self {
        let mut brain = Self::new(random.clone(), Rare::new());
        let effort = &mut Effort::once(planning.budget);
        brain.verdict = Some(brain.think(root, None, effort, planning, observer).0);
        brain
    }

    pub fn survey(&self) -> Survey {
        let mut survey = Survey::default();
        self.path.show(&mut survey.plan);
        self.path.survey(0, &mut survey);
        survey
    }

    /// The first tick on which a `cooldown` may run again, if that is after `tick`.
    pub fn cooling_until(&self, node: CompoundId, env: &[Value], tick: u32) -> Option<u32> {
        self.cooldowns.until(Cooldowns::key(node, env), tick)
    }

    /// Tells the observer what would happen if a step of an open node, by its written index, were
    /// entered on this tick. With no node it is the root. A `goto` is only asked.
    pub fn rehearse(
        &self,
        root: &Call,
        tick: u32,
        (plan, node, index): (&Plan, Option<FrameId>, u32),
        planning: &mut PlanningState,
        observer: &mut dyn Observer,
    ) {
        let (mut path, mut top) = (ActivePath::default(), None);
        let around: Vec<FrameId> = plan.around(Cursor { frame: node, position: 0 }).collect();
        for (depth, id) in (0..).zip(around.into_iter().rev()) {
            let at = Cursor { frame: top, position: plan.index_of(plan[id].at) };
            path.push_base(at, plan[id].compound, plan.variables(id));
            top = Some(FrameId(depth));
        }
        let (mut random, mut cooldowns) = (self.random.clone(), self.cooldowns.clone());
        let (at, halted) = (Cursor { frame: top, position: index }, &mut Rare::new());
        let effort = &mut Effort::once(planning.budget);
        let turn = &mut Turn::new(
            (root, tick),
            (planning, effort),
            observer,
            &mut random,
            &mut cooldowns,
            halted,
        );
        turn.note(Note::Began(Start::Instead(at)), path.stack());
        let written = path.stack().written(at, turn.domain).and_then(Step::compound);
        match written.filter(|id| matches!(turn.domain[*id].kind, Kind::Goto(_))).zip(top) {
            Some((goto, state)) => {
                let passed = path.bindings(at, goto, path.stack().variables(state), turn);
                if let Some(first) = passed.first() {
                    turn.note(Note::Transition { at, env: &first.env }, path.stack());
                }
            }
            None => path.start(at, turn),
        }
    }
}
