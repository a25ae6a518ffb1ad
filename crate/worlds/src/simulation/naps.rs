//! The two loops in which a quiet crowd spends its time. Each world gets its own copy of them, through
//! [`Simulation`], so that its senses and operators are inlined.

use skulk_model::{AgentId, Code, Lull, RoleId, Status};

use super::Simulation;

/// An agent's lull, with all else that a quiet tick needs of it.
#[derive(Clone)]
pub struct Nap {
    pub lull: Lull,
    pub mind: RoleId,
    pub is_lead: bool,
}

/// Some agents whose ids follow each other.
pub struct Naps<'a> {
    pub first: u32,
    pub naps: &'a mut [Option<Nap>],
}

impl<'a> Naps<'a> {
    #[inline(always)]
    fn with_ids(self) -> impl Iterator<Item = (AgentId, &'a mut Option<Nap>)> {
        let first = self.first;
        self.naps.iter_mut().enumerate().map(move |(it, nap)| (AgentId(first + it as u32), nap))
    }

    #[inline(always)]
    pub(crate) fn sleep(
        self,
        world: &(impl Simulation + ?Sized),
        (tick, codes): (u32, &[&Code]),
        awake: &mut Vec<AgentId>,
    ) -> u64 {
        let mut leads = 0;
        for (id, nap) in self.with_ids().filter(|it| world.thinks(it.0)) {
            if let Some(Nap { lull, mind, is_lead }) = nap
                && lull.lasts(tick, codes[mind.0 as usize], world, id)
            {
                leads += u64::from(*is_lead);
            } else {
                awake.push(id);
            }
        }
        leads
    }

    #[inline(always)]
    pub(crate) fn coast(
        self,
        world: &mut (impl Simulation + ?Sized),
    ) -> Option<(AgentId, Option<Status>)> {
        for (id, nap) in self.with_ids() {
            let Some(Nap { lull, .. }) = nap.as_mut().filter(|_| world.thinks(id)) else {
                return Some((id, None));
            };
            match lull.coast(|_| world.run(id)) {
                Status::Running => {}
                ended => return Some((id, Some(ended))),
            }
        }
        None
    }
}
