//! Whether news interrupts: the children that come before the running one, and what each would do.

use skulk_model::{Budget, Call, Domain, Draft, Order, Random, Reads};

use crate::activity::Prediction;
use crate::guard::rising;
use crate::{Cursor, FrameId, Observer, Perception, Plan, Unobserved, Verdict, Workspace};

/// The rivals of the current step. They remember their answers, so a quiet tick asks nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Rivals {
    /// The frames around the step, outermost first.
    chain: Vec<FrameId>,
    /// Outermost first, and then in written order.
    list: Vec<Rival>,
    /// What each one's answer read. Those past the end of the list are only storage.
    reads: Vec<Reads>,
}

#[derive(Clone, Debug)]
struct Rival {
    /// Of its selector.
    depth: u32,
    child: u32,
    /// If it gave a plan, how that ranks among its siblings': lower goes first.
    rank: Option<f64>,
}

/// All that a rival is judged on.
pub(super) struct Contest<'a> {
    pub plan: &'a Plan,
    pub root: &'a Call,
    pub random: &'a Random,
    pub perception: &'a Perception<'a>,
    pub expected: [&'a [Prediction]; 2],
    pub budget: Budget,
}

impl Rivals {
    pub fn clear(&mut self) {
        self.chain.clear();
        self.list.clear();
    }

    /// Moves to a step of the same plan, keeping the rivals of the frames that are still open.
    pub fn follow(&mut self, plan: &Plan, step: Cursor, domain: &Domain) {
        let is_new = |frame: &FrameId| self.chain.get(plan[*frame].depth as usize) != Some(frame);
        let entered = plan.around(step).take_while(is_new).count();
        let kept = step.frame.map_or(0, |frame| plan[frame].depth + 1) - entered as u32;
        self.chain.truncate(kept as usize);
        self.list.truncate(self.list.partition_point(|rival| rival.depth < kept));
        self.chain.extend(plan.around(step).take(entered));
        self.chain[kept as usize..].reverse();
        let answered = self.list.len();
        for &id in &self.chain[kept as usize..] {
            let (frame, compound) = (plan[id], &domain[plan[id].compound]);
            let children = match (compound.kind.picks_one(), compound.order) {
                (true, Order::Written) => frame.taken,
                (true, Order::Utility) => compound.steps.len() as u32,
                _ => 0,
            };
            let others = (0..children).filter(|child| *child != frame.taken);
            self.list.extend(others.map(|child| Rival { depth: frame.depth, child, rank: None }));
        }
        self.reads.resize_with(self.reads.len().max(self.list.len()), Reads::default);
        self.reads[answered..self.list.len()].iter_mut().for_each(Reads::forget);
    }

    /// Looks for the first rival that this tick's news has given a plan. `None` if there was no
    /// need to search. After [`Verdict::Found`], the workspace's search holds the plan.
    pub fn challenge(
        &mut self,
        contest: &mut Contest,
        work: &mut Workspace,
        observer: &mut impl Observer,
    ) -> Option<Verdict> {
        let (now, domain) = (contest.perception.now, contest.perception.now.domain);
        let mut inherited = false;
        let mut winner: Option<(u32, u32, f64)> = None;
        for (rival, reads) in self.list.iter_mut().zip(&mut self.reads) {
            let (depth, child) = (rival.depth, rival.child);
            let by_score = || {
                domain[contest.plan[self.chain[depth as usize]].compound].order == Order::Utility
            };
            // Under `utility` a later sibling may still rank higher.
            if winner.is_some_and(|winner| winner.0 != depth || !by_score()) {
                break;
            }
            let stale = !reads.hold(&now);
            // An input can undo the agent's own effect: that is news, though nothing reads differently.
            if !stale && (rival.rank.is_none() || contest.perception.overwritten.is_empty()) {
                continue;
            }
            if !std::mem::replace(&mut inherited, true) {
                work.search.inherit(contest.plan, &self.chain, domain);
            }
            if stale {
                let mut draft = Draft::new(now, &mut work.buffers, contest.budget);
                work.search.begin_rival(depth, child, domain, contest.random);
                let verdict = work.search.run(contest.root, &mut draft, &mut Unobserved);
                rival.rank = (verdict == Verdict::Found).then(|| work.search.rival_rank());
                draft.record(reads);
                contest.budget = draft.budget;
            }
            if let Some(rank) = rival.rank {
                let expected = contest.expected.into_iter().flatten();
                let mut draft =
                    contest.perception.without_news(expected, &mut work.buffers, contest.budget);
                work.search.begin_rival(depth, child, domain, contest.random);
                let verdict = work.search.run(contest.root, &mut draft, &mut Unobserved);
                contest.budget = draft.budget;
                if verdict == Verdict::NoPlan
                    && winner.is_none_or(|best| rising(rank, best.2).is_lt())
                {
                    winner = Some((depth, child, rank));
                }
            }
            if contest.budget.is_spent() {
                return Some(Verdict::Unfinished);
            }
        }
        match winner {
            Some((depth, child, _)) => Some(self.replan(depth, child, contest, work, observer)),
            None => inherited.then_some(Verdict::NoPlan),
        }
    }

    /// Searches the winner once more, in full view, and on a chain that no other rival has marked.
    fn replan(
        &self,
        depth: u32,
        child: u32,
        contest: &Contest,
        work: &mut Workspace,
        observer: &mut impl Observer,
    ) -> Verdict {
        let now = contest.perception.now;
        let mut draft = Draft::new(now, &mut work.buffers, Budget::default());
        let chain = &self.chain[..self.chain.len().min(depth as usize + 2)];
        work.search.inherit(contest.plan, chain, now.domain);
        work.search.begin_rival(depth, child, now.domain, contest.random);
        work.search.run(contest.root, &mut draft, observer)
    }
}
