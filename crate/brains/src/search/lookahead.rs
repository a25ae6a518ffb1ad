//! Every sequence of steps up to a depth, and the one that ends on the highest score.

use rustc_hash::FxHashMap;
use skulk_model::{Args, Compound, Expr, Kind, PlanningState};

use super::repertoire::{Uses, step_cost};
use super::{Move, Search};
use crate::guard::rising;
use crate::trace::AnyObserver;
use crate::{Act, FrameId, Note, Observer, Plan};

/// The depth-first search of a lookahead. Its storage is reused.
#[derive(Debug, Default)]
pub(super) struct Explorer {
    /// The steps that lead to the planning state.
    path: Vec<Act>,
    best: Vec<Act>,
    /// The score of `best`.
    score: f64,
    cost: f64,
    /// By a state's hash: the depth that was left, and the cost, when it was last explored.
    seen: FxHashMap<u64, (u32, f64)>,
    explored: u32,
}

struct Problem<'a> {
    brain: &'a Compound,
    score: &'a Expr,
    env: Args,
    plan: &'a Plan,
}

impl Search {
    /// Whether the plan that a lookahead has just found ends higher than `score`.
    pub(crate) fn outscores(&self, score: f64) -> bool {
        rising(-self.explorer.score, -score).is_lt()
    }

    /// The highest score that is within a lookahead's depth, once `taken` steps of it have led to
    /// the planning state.
    pub(crate) fn best_score_after(
        &mut self,
        plan: &Plan,
        taken: u32,
        planning: &mut PlanningState,
    ) -> f64 {
        let brain = &planning.domain()[plan[FrameId(0)].compound];
        let (Kind::Lookahead { depth, .. }, Some(score)) = (brain.kind, &brain.argument) else {
            return f64::NAN;
        };
        let problem = Problem { brain, score, env: plan.variables(FrameId(0)).into(), plan };
        self.explorer.clear();
        self.explorer.explore(
            0,
            depth - taken,
            0.0,
            &problem,
            planning,
            &mut AnyObserver::default(),
        );
        self.explorer.score
    }

    /// Adds the best steps for the lookahead that has just been opened, which may be none.
    #[inline(never)]
    pub(super) fn look_ahead(
        &mut self,
        frame: FrameId,
        depth: u32,
        planning: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let brain = &planning.domain()[self.plan[frame].compound];
        let Some(score) = &brain.argument else { return Move::Backtrack };
        let problem =
            Problem { brain, score, env: self.plan.variables(frame).into(), plan: &self.plan };
        self.explorer.clear();
        self.explorer.explore(0, depth, 0.0, &problem, planning, observer);
        if !planning.budget.is_spent() {
            for index in 0..self.explorer.best.len() {
                self.add_found(frame, &self.explorer.best[index].clone(), planning, observer);
            }
        }
        self.close(frame)
    }
}

impl Explorer {
    fn clear(&mut self) {
        // Clearing a table takes time in proportion to the most that it ever held.
        if self.seen.capacity() > 4096 {
            self.seen = Default::default();
        }
        self.seen.clear();
        self.best.clear();
        (self.score, self.cost, self.explored) = (f64::NAN, 0.0, 0);
    }

    /// Scores the planning state, and all within `depth` steps of it. The language keeps that
    /// small enough for the call stack.
    fn explore(
        &mut self,
        parent: u32,
        depth: u32,
        cost: f64,
        problem: &Problem,
        planning: &mut PlanningState,
        observer: &mut AnyObserver,
    ) {
        let seen = self.seen.entry(planning.state_hash()).or_insert((0, f64::NAN));
        if seen.0 >= depth && seen.1 <= cost {
            if let Some(act) = self.path.last() {
                let note = Note::Reached { from: parent, act, cost, left: None };
                observer.note(note, problem.plan, planning);
            }
            return;
        }
        *seen = (depth, cost);
        let (state, value) = (self.explored, planning.eval(problem.score, &problem.env).number());
        self.explored += 1;
        let from = self.path.last().map(|act| (parent, act));
        observer.note(Note::Explored { from, cost, value }, problem.plan, planning);
        let rank = rising(-value, -self.score).then(rising(cost, self.cost));
        if rank.then(self.path.len().cmp(&self.best.len())).is_lt() || state == 0 {
            (self.score, self.cost) = (value, cost);
            self.best.clone_from(&self.path);
        }
        if depth == 0 || !planning.allows(&problem.brain.guard.holds, &problem.env) {
            return;
        }

        let here = planning.mark();
        for usable in problem.brain.repertoire.iter() {
            planning.budget.work(1);
            let mut uses = Uses::of(usable, planning);
            while let Some(act) = uses.next(&problem.env, planning) {
                match step_cost(&act, planning) {
                    Some(more) => {
                        planning.run(&planning.code[act.action].call.effects, &act.args);
                        self.path.push(act);
                        self.explore(state, depth - 1, cost + more, problem, planning, observer);
                        self.path.pop();
                        planning.undo_to(here);
                    }
                    None => observer.note(
                        Note::Barred { from: state, act: &act },
                        problem.plan,
                        planning,
                    ),
                }
            }
        }
    }
}
