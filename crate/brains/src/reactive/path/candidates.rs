//! The ways in which a node can be opened: each binding of a `for`, each child of a `utility`.

use serde::{Deserialize, Serialize};
use skulk_model::{Args, CompoundId, Order, Rare, Task, Value};

use super::ActivePath;
use crate::guard::{Bindings, draw_ranks, refusal, rising};
use crate::reactive::Turn;
use crate::{Cause, Cursor, FrameId, Note};

/// A compound, with all of its variables bound, whose guard has passed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Candidate {
    pub at: Cursor,
    pub compound: CompoundId,
    pub env: Args,
    /// The tick on which the guard passed.
    pub asked: u32,
    /// Lower goes first.
    pub key: f64,
}

skulk_model::checked!(Candidate, |it, domain| it.env.len() == domain[it.compound].variables.len());

impl ActivePath {
    /// The task that is written at a place, and the variables that it is given. A `pause` has none.
    #[inline]
    pub(super) fn reach(&self, at: Cursor, turn: &mut Turn) -> Option<(Task, Args)> {
        let outer = at.frame.map_or(&[][..], |frame| self.stack.variables(frame));
        let site = at.frame.and_then(|frame| {
            turn.planning.code[self.stack[frame].compound]
                .sites
                .get(self.stack.index_of(at) as usize)
        });
        Some(match site {
            None => (turn.root.task, turn.planning.eval_all(&turn.root.args, outer)),
            Some(site) if site.is_nested => (site.task?, Args::from_slice(outer)),
            Some(site) => (site.task?, turn.planning.values(&site.args, outer)),
        })
    }

    /// Asks a compound's `when` and `while`.
    #[inline]
    pub fn passes(&self, at: Cursor, id: CompoundId, env: &[Value], turn: &mut Turn) -> bool {
        let cause = refusal(Task::Compound(id), false, env, turn.planning);
        cause.map(|cause| self.reject(at, Task::Compound(id), env, cause, turn)).is_none()
    }

    #[inline]
    pub(super) fn reject(
        &self,
        at: Cursor,
        task: Task,
        env: &[Value],
        cause: Cause,
        turn: &mut Turn,
    ) {
        turn.note(Note::Rejected { at, task, env, cause }, &self.stack);
    }

    /// Every binding that passes, by rising `by`.
    pub fn bindings(
        &self,
        at: Cursor,
        id: CompoundId,
        given: &[Value],
        turn: &mut Turn,
    ) -> Rare<Candidate> {
        let (compound, mut found) = (&turn.domain[id], Rare::new());
        let mut bindings = Bindings::new(compound.bound(), &compound.guard.when, turn.planning);
        if bindings.is_empty() {
            self.reject(at, Task::Compound(id), given, Cause::NoObjects, turn);
        }
        let mut env = Args::from_slice(given);
        env.resize(compound.variables.len(), Value::None);
        while bindings.bind_next(&mut env, turn.planning) {
            turn.planning.budget.work(4 * env.len());
            if self.passes(at, id, &env, turn) {
                let (env, asked) = (env.clone(), turn.tick);
                found.push(Candidate { at, compound: id, env, asked, key: 0.0 });
            }
        }
        if compound.guard.by.is_some() {
            self.rank(&mut found, false, turn);
        }
        found
    }

    /// Every binding that passes, of each of a utility selector's children but `except`, by
    /// falling score. A weighted selector's are in a random order.
    pub(super) fn scored(
        &self,
        selector: FrameId,
        except: Option<u32>,
        turn: &mut Turn,
    ) -> Rare<Candidate> {
        let compound = &turn.domain[self.stack[selector].compound];
        let children = 0..compound.steps.len() as u32;
        let mut found = Rare::new();
        for at in children.filter(|child| Some(*child) != except).map(|c| Cursor::new(selector, c))
        {
            let bindings = turn.ask_guard(at, &self.stack, |turn| {
                let Some((Task::Compound(child), given)) = self.reach(at, turn) else {
                    return Rare::new();
                };
                let mut bindings = self.bindings(at, child, &given, turn);
                self.rank(&mut bindings, true, turn);
                if compound.order == Order::Weighted {
                    turn.change();
                    let random = turn.trial.is_none().then_some(&mut *turn.random);
                    draw_ranks(
                        &turn.domain[child],
                        bindings.iter_mut().map(|it| &mut it.key),
                        random,
                    );
                    bindings.retain(|binding| !binding.key.is_nan());
                }
                bindings
            });
            match bindings {
                Some(bindings) => found.extend(bindings),
                None => self.reject_unasked(at, turn),
            }
        }
        found.sort_by(|a, b| rising(a.key, b.key));
        found
    }

    pub(super) fn rank(&self, candidates: &mut [Candidate], is_score: bool, turn: &mut Turn) {
        for Candidate { at, compound, env, key: rank, .. } in candidates.iter_mut() {
            let code = &turn.planning.code[*compound];
            let expr = if is_score { &code.score } else { &code.by };
            let Some(expr) = expr.as_ref().filter(|_| !turn.planning.budget.is_spent()) else {
                continue;
            };
            let (task, key) = (Task::Compound(*compound), turn.planning.value(expr, env).number());
            *rank = if is_score { -key } else { key };
            turn.note(Note::Ranked { at: *at, task, env, key, is_score }, &self.stack);
        }
        candidates.sort_by(|a, b| rising(a.key, b.key));
    }
}
