//! Where a search begins: at the root, or inside the frames of an earlier plan.

use skulk_model::{Domain, Order, Random};

use super::choices::Lengths;
use super::{Entry, Move, Search};
use crate::{Cursor, Frame, FrameId, Plan, Start};

impl Search {
    /// Gets ready to plan the root call.
    #[inline]
    pub fn begin(&mut self, random: &Random) {
        (self.inherited, self.start) = (Lengths::default(), Start::Root);
        self.start_with(Move::Plan(Cursor::ROOT), None, random);
    }

    /// Gets ready to plan what follows a `pause`.
    pub(crate) fn begin_after(
        &mut self,
        plan: &Plan,
        pause: Cursor,
        domain: &Domain,
        random: &Random,
    ) {
        let pause = self.inherit_place(plan, pause, domain);
        self.start = Start::After(pause);
        self.start_with(Move::Leave(pause), pause.frame, random);
    }

    /// Gets ready to ask what another child of a plan's selector would give, whatever its rank.
    pub fn begin_instead(&mut self, plan: &Plan, child: Cursor, domain: &Domain, random: &Random) {
        let child = self.inherit_place(plan, child, domain);
        self.start = Start::Instead(child);
        self.start_with(Move::Plan(child), child.frame, random);
    }

    /// Gets ready to plan one of a plan's frames again, with its variables and without its guard.
    pub(crate) fn begin_again(
        &mut self,
        plan: &Plan,
        frame: FrameId,
        domain: &Domain,
        random: &Random,
    ) {
        let at = self.inherit_place(plan, plan[frame].at, domain);
        let env = self.plan.push_values(plan.variables(frame));
        (self.inherited, self.start) = (self.lengths(), Start::Again(at));
        self.start_with(
            Move::Open(Entry { at, compound: plan[frame].compound, env }),
            at.frame,
            random,
        );
    }

    /// Gets ready to plan another child of the inherited selector at `depth`, and all that
    /// follows. Under `utility`, the running child must have been inherited too.
    pub(crate) fn begin_rival(
        &mut self,
        (depth, child): (u32, u32),
        is_running: bool,
        domain: &Domain,
        random: &Random,
    ) {
        let at = Cursor::new(FrameId(depth), child);
        let first = match domain[self.plan[FrameId(depth)].compound].order {
            Order::Utility => Move::Outrank { at, holder: FrameId(depth + 1), is_running },
            _ => Move::Plan(at),
        };
        self.start = Start::Instead(at);
        self.start_with(first, at.frame, random);
        self.plan.frames[depth as usize].taken = child;
    }

    /// Sets the reason that the observer is given for this search.
    pub(crate) fn label(&mut self, start: Start) {
        self.start = start;
    }

    /// Inherits the frames around a place, and gives that place among them.
    fn inherit_place(&mut self, plan: &Plan, at: Cursor, domain: &Domain) -> Cursor {
        self.inherit_around(plan, at.frame, usize::MAX, domain);
        Cursor { frame: at.frame.map(|frame| FrameId(plan[frame].depth)), ..at }
    }

    /// Copies a frame and those around it, up to so many in all. Each one's id becomes its depth
    /// among them.
    pub(crate) fn inherit_around(
        &mut self,
        from: &Plan,
        innermost: Option<FrameId>,
        most: usize,
        domain: &Domain,
    ) {
        self.truncate(Lengths::default());
        self.around.clear();
        self.around.extend(from.around(Cursor { frame: innermost, position: 0 }).take(most));
        let left_out = self.around.last().map_or(0, |outermost| from[*outermost].depth);
        let copied = |frame: Option<FrameId>| from[frame?].depth.checked_sub(left_out).map(FrameId);
        for id in self.around.iter().rev() {
            let (frame, start) = (from[*id], self.plan.values.len());
            self.plan.values.extend(from.variables(*id));
            let count = domain[frame.compound].steps.len();
            let order = frame.order.map(|order| self.plan.copy_order(from, order, count));
            self.plan.frames.push(Frame {
                at: Cursor { frame: copied(frame.at.frame), ..frame.at },
                depth: frame.depth - left_out,
                env: self.plan.env_from(start),
                order,
                watched: copied(frame.watched),
                // Cycles are cut within one search only.
                is_open_call: false,
                // The plan may have been folded since.
                resume: None,
                ..frame
            });
        }
        self.inherited = self.lengths();
    }

    #[inline]
    fn start_with(&mut self, first: Move, origin: Option<FrameId>, random: &Random) {
        (self.plan.origin, self.plan.first_heeded, self.last_scope) = (origin, 0, None);
        self.restart(first, random);
    }

    #[inline]
    pub(super) fn restart(&mut self, first: Move, random: &Random) {
        self.truncate(self.inherited);
        self.choices.clear();
        (self.plan.pause, self.all_goals_met, self.here) = (None, None, None);
        self.random = random.clone();
        self.next = first;
    }
}
