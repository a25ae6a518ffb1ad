//! Where a search begins: at the root, or inside the frames of an earlier plan.

use skulk_model::{Domain, Order, Random};

use super::choices::Extent;
use super::{Move, Search};
use crate::{Cursor, Frame, FrameId, Plan};

impl Search {
    /// Gets ready to plan the root call.
    pub fn begin(&mut self, random: &Random) {
        self.inherited = Extent::default();
        self.restart(Move::Enter(Cursor::ROOT), random);
    }

    /// Gets ready to plan what follows a `pause`.
    pub(in crate::planner) fn begin_after(
        &mut self,
        plan: &Plan,
        pause: Cursor,
        domain: &Domain,
        random: &Random,
    ) {
        let pause = self.inherit_around(plan, pause, domain);
        self.restart(Move::Leave(pause), random);
    }

    /// Gets ready to ask what another child of a plan's selector would give, whatever its rank.
    pub fn begin_instead(&mut self, plan: &Plan, child: Cursor, domain: &Domain, random: &Random) {
        let child = self.inherit_around(plan, child, domain);
        self.restart(Move::Enter(child), random);
    }

    /// Inherits the frames around a place, and gives that place among them.
    fn inherit_around(&mut self, plan: &Plan, at: Cursor, domain: &Domain) -> Cursor {
        let mut around = std::mem::take(&mut self.around);
        around.clear();
        around.extend(plan.around(at));
        around.reverse();
        self.inherit(plan, &around, domain);
        self.around = around;
        Cursor { frame: at.frame.map(|frame| FrameId(plan[frame].depth)), ..at }
    }

    /// Gets ready to plan another child of the inherited selector at `depth`, and all that
    /// follows. Under `utility`, the running child must have been inherited too.
    pub(in crate::planner) fn begin_rival(
        &mut self,
        depth: u32,
        child: u32,
        domain: &Domain,
        random: &Random,
    ) {
        let at = Cursor::new(FrameId(depth), child);
        let first = match domain[self.plan[FrameId(depth)].compound].order {
            Order::Utility => Move::Outrank { at, holder: FrameId(depth + 1) },
            _ => Move::Enter(at),
        };
        self.restart(first, random);
        self.plan.frames[depth as usize].taken = child;
    }

    /// Copies a chain of frames, outermost first. Each one's id becomes its depth.
    pub(in crate::planner) fn inherit(&mut self, from: &Plan, chain: &[FrameId], domain: &Domain) {
        self.truncate(Extent::default());
        let copied = |frame: Option<FrameId>| frame.map(|frame| FrameId(from[frame].depth));
        for id in chain {
            let (frame, start) = (from[*id], self.plan.values.len());
            self.plan.values.extend(from.variables(*id));
            let order = frame.order.map(|order| {
                let (start, count) = (self.plan.orders.len(), domain[frame.compound].steps.len());
                self.plan.orders.extend(&from.orders[order as usize..][..count]);
                start as u32
            });
            self.plan.frames.push(Frame {
                at: Cursor { frame: copied(frame.at.frame), ..frame.at },
                env: self.plan.env_from(start),
                order,
                watched: copied(frame.watched),
                // Cycles are cut within one search only.
                call_key: None,
                ..frame
            });
        }
        self.inherited = self.extent();
    }

    fn restart(&mut self, first: Move, random: &Random) {
        self.truncate(self.inherited);
        self.choices.clear();
        (self.plan.pause, self.content) = (None, None);
        self.random = random.clone();
        self.next = first;
    }
}
