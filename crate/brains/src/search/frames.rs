//! Opening and closing compounds.

use std::hash::Hasher;

use skulk_model::{IS_FULL, Kind, Order, PlanningState, StableHasher};

use super::{CLOSING_WORK, Entry, Move, Search};
use crate::trace::AnyObserver;
use crate::{Cause, Cursor, Frame, FrameId, Note, Observer, Verdict};

impl Search {
    #[inline(never)]
    pub(super) fn open(
        &mut self,
        entry: Entry,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let compound = &state.code[entry.compound];
        let Some(pc) = compound.body.filter(|_| compound.is_plain && self.is_unhindered(observer))
        else {
            return self.open_any(entry, state, observer);
        };
        let id = FrameId(self.plan.frames.len() as u32);
        if compound.may_recur
            && let Some(earlier) = self.open_call(entry, state)
        {
            return self.reject(entry, Cause::Cycle(earlier), state, observer);
        }
        self.push_frame(entry, (None, None), compound.may_recur, state, observer);
        self.execute(id, pc, state)
    }

    /// Records that a call is open. If it is already, and was entered in the same state, gives that frame.
    #[inline]
    pub(super) fn open_call(&mut self, entry: Entry, state: &mut PlanningState) -> Option<FrameId> {
        let args = &self.plan.values[entry.env.range()][..state.domain()[entry.compound].given];
        let call = state.plan_hash().then(&entry.compound);
        let key = args.iter().fold(call, StableHasher::then).finish();
        self.open_calls.open(key, FrameId(self.plan.frames.len() as u32))
    }

    #[inline(always)]
    pub(super) fn push_frame(
        &mut self,
        Entry { at, compound, env }: Entry,
        (order, watched): (Option<u32>, Option<FrameId>),
        is_open_call: bool,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) {
        let (id, gauge) = (FrameId(self.plan.frames.len() as u32), state.budget.gauge());
        let parent = at.frame.map(|parent| &self.plan[parent]);
        self.plan.frames.push(Frame {
            order,
            watched: watched.or(parent.and_then(|parent| parent.watched)),
            is_open_call,
            opened_at: gauge,
            taken_at: gauge,
            ..Frame::new(compound, at, parent.map_or(0, |parent| parent.depth + 1), env)
        });
        self.here = Some(id);
        observer.note(Note::Opened(id), &self.plan, state);
    }

    /// Opens a compound of any kind.
    #[inline(never)]
    fn open_any(
        &mut self,
        entry: Entry,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let compound = &state.domain()[entry.compound];
        let (id, children) = (FrameId(self.plan.frames.len() as u32), compound.steps.len() as u32);
        if compound.kind.picks_one() && children == 0 {
            return self.reject(entry, Cause::NoChildren, state, observer);
        }
        if IS_FULL
            && compound.kind == Kind::Goal
            && let Some(want) = self.met_want(entry, state)
        {
            return self.reject(entry, Cause::Met(want), state, observer);
        }
        if IS_FULL
            && compound.is_scope
            && let Some(cause) = self.scope_obstacle(entry, state)
        {
            return self.reject(entry, cause, state, observer);
        }
        if compound.may_recur
            && let Some(earlier) = self.open_call(entry, state)
        {
            return self.reject(entry, Cause::Cycle(earlier), state, observer);
        }

        let order = (compound.order == Order::Random).then(|| {
            state.budget.work(8 * children as usize);
            self.plan.push_order(children, &mut self.random)
        });
        self.push_frame(
            entry,
            (order, compound.is_watched().then_some(id)),
            compound.may_recur,
            state,
            observer,
        );

        match (compound.kind, compound.order) {
            (_, Order::Utility | Order::Weighted) => self.rank_children(id, state, observer),
            (Kind::Selector | Kind::Goals, _) => self.choose(id, 0, state, observer),
            (Kind::Goal, _) if IS_FULL => self.plan_goal(id, state, observer),
            (Kind::Lookahead { depth, .. }, _) if IS_FULL => {
                self.look_ahead(id, depth, state, observer)
            }
            _ if children == 0 => self.close(id),
            _ => self.go_to(id, 0, &state.code[entry.compound].sites, state, observer),
        }
    }

    /// Goes on to the next step of the nearest sequence that has one, closing all on the way.
    #[inline(never)]
    pub(super) fn leave(
        &mut self,
        mut at: Cursor,
        state: &mut PlanningState,
        observer: &AnyObserver,
    ) -> Move {
        while let Some(id) = at.frame {
            let frame = &self.plan[id];
            let compound = &state.code[frame.compound];
            if compound.is_sequence && at.position as usize + 1 < compound.sites.len() {
                return self.go_to(id, at.position + 1, &compound.sites, state, observer);
            }
            at = frame.at;
            if frame.is_open_call {
                self.open_calls.close(id);
            }
            if IS_FULL
                && !compound.is_plain
                && state.domain()[frame.compound].is_scope
                && self.leave_scope(id, state)
            {
                return Move::Done(Verdict::Found);
            }
            state.budget.work(CLOSING_WORK);
            if state.budget.is_spent() {
                return Move::Leave(at);
            }
        }
        Move::Done(Verdict::Found)
    }

    #[inline(always)]
    pub(super) fn close(&mut self, frame: FrameId) -> Move {
        if self.plan[frame].is_open_call {
            self.open_calls.close(frame);
        }
        Move::Leave(self.plan[frame].at)
    }
}
