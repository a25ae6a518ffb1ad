//! Many animals, on several maps, feeding one policy.

use std::collections::BTreeMap;

use skulk_learn::{Ppo, Rollout, StepId};
use skulk_model::{AgentId, StableHasher, Tuning};

use super::paddock::Grounds;
use super::recent::RecentLives;
use super::{Assessment, Policy};
use crate::run::Sequel;
use crate::{Program, Run};

/// Maps are added until there are about this many animals. More would delay the news of a death.
const PUPILS: usize = 40;
/// An observation larger than this saturates the network's units.
const LARGEST_INPUT: f32 = 10.0;

/// Trains one learner of a program. The same seed gives the same policy on one machine.
pub struct Trainer {
    grounds: Grounds,
    tuning: Tuning,
    ppo: Ppo,
    rollout: Rollout,
    paddocks: Vec<Paddock>,
    /// Whose turn it is.
    turn: usize,
    /// Stands for the seed and all the maps so far.
    last_map: u64,
    lives: RecentLives,
}

struct Paddock {
    run: Run,
    /// Each animal's step that awaits its reward.
    open: BTreeMap<AgentId, StepId>,
}

crate::data! {
    /// A point of the learning curves.
    #[serde(rename_all = "camelCase")]
    pub struct Progress {
        /// Decisions learnt from, in all.
        pub steps: u64,
        /// Of about the last 100 lives, once a map's first animals have all ended theirs: the mean
        /// of their total rewards.
        pub reward: Option<f64>,
        /// And of their seconds.
        pub lifetime: Option<f64>,
        /// Of a decision, in nats: 2.2 at random, and 0 if it is always the same.
        pub entropy: f64,
        pub value_loss: f64,
        /// Something about the learner that holds it back.
        pub advice: Option<String>,
    }
}

impl Trainer {
    /// Starts from nothing, for a role or else the first learner. Any other runs on its policy.
    pub fn new(program: &Program, role: Option<&str>, seed: u64) -> Result<Self, String> {
        let grounds = Grounds::new(program, role)?;
        let fit = program.mind(grounds.role).fit().ok_or("it is no learner")?;
        Self::on(grounds, skulk_learn::Policy::untrained(fit, seed))
    }

    /// Goes on from a policy, with the rewards and settings that the program has now.
    pub fn resume(program: &Program, policy: &Policy) -> Result<Self, String> {
        program.with_policy(policy)?;
        Self::on(Grounds::new(program, Some(&policy.0.fit.role))?, (*policy.0).clone())
    }

    fn on(grounds: Grounds, mut policy: skulk_learn::Policy) -> Result<Self, String> {
        let mind = grounds.program.mind(grounds.role);
        let learner = mind.learner().ok_or("it is no learner")?;
        policy.schooling.learner = mind.learner_name().into();
        policy.schooling.rewards = learner.rewards.iter().map(|it| it.text.clone()).collect();
        let (tuning, last_map) =
            (learner.tuning, StableHasher::of(&(policy.schooling.seed, policy.schooling.steps)));
        let (ppo, (rollout, paddocks, lives)) = (Ppo::new(policy, tuning), Default::default());
        let mut trainer =
            Self { grounds, tuning, ppo, rollout, paddocks, turn: 0, last_map, lives };
        trainer.hand_out();
        for _ in 0..PUPILS.div_ceil(trainer.grounds.pupils) {
            let paddock = trainer.new_paddock();
            trainer.paddocks.push(paddock);
        }
        Ok(trainer)
    }

    pub fn steps(&self) -> u64 {
        self.ppo.policy().schooling.steps
    }

    pub fn policy(&self) -> Policy {
        Policy::new(self.ppo.checkpoint().finished())
    }

    /// The policy with the optimiser's state, so that [`Trainer::resume`] loses nothing.
    pub fn checkpoint(&self) -> Policy {
        Policy::new(self.ppo.checkpoint())
    }

    /// How the policy does now, over about so many lives on maps that it never trains on. Nothing,
    /// once `goes_on` is false.
    pub fn assess(
        &self,
        lives: usize,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Option<Assessment>, String> {
        super::assessment::assess(&self.grounds, lives, goes_on)
    }

    /// Gathers a buffer of decisions, or `most` if that is fewer, and learns from them. After a
    /// failure the policy is as it was before.
    pub fn train(&mut self, most: u64) -> Result<Progress, String> {
        let most = usize::try_from(most).unwrap_or(usize::MAX).max(1);
        let mut largest = (LARGEST_INPUT, None);
        while self.rollout.paid() < self.tuning.buffer.min(most) {
            self.turn = (self.turn + 1) % self.paddocks.len();
            self.gather(&mut largest)?;
        }
        let lesson = self.ppo.learn(&self.rollout, most);
        self.rollout.keep(self.paddocks.iter_mut().flat_map(|paddock| paddock.open.values_mut()));
        let lesson = lesson.ok_or(
            "a weight of the network overflowed: lower `rate`, or make the observations smaller",
        )?;
        self.hand_out();
        let means = self.lives.means();
        Ok(Progress {
            steps: self.steps(),
            reward: means.map(|it| it[1]),
            lifetime: means.map(|it| it[0]),
            entropy: lesson.entropy.into(),
            value_loss: lesson.value_loss.into(),
            advice: largest.1.and_then(|input| self.advice(input)),
        })
    }

    /// Runs one paddock until each of its animals has decided again.
    fn gather(&mut self, largest: &mut (f32, Option<usize>)) -> Result<(), String> {
        let Paddock { run, open } = &mut self.paddocks[self.turn];
        self.grounds.run(run, run.tick + self.tuning.period)?;
        // A life that began in a map's second half might not end on it. Counting only those that
        // did would favour the short.
        let (lifespan, width) = (self.grounds.lifespan, self.ppo.policy().fit.inputs);
        let is_over = run.tick >= 2 * lifespan;
        if is_over {
            run.cut_lives_short();
        }
        let eldest_born = run.eldest_born(self.grounds.role).unwrap_or(u32::MAX);
        let diary = run.diary();
        for (entry, seen) in diary.entries.iter().zip(diary.observations.chunks(width)) {
            let next = match entry.sequel {
                Sequel::Decided(choice, log_chance) => {
                    Some(self.rollout.push(seen, choice, log_chance))
                }
                Sequel::CutShort => Some(self.rollout.push(seen, [0; 2], 0.0)),
                Sequel::Failed => None,
            };
            if let Some(step) = open.remove(&entry.agent) {
                self.rollout.pay(step, entry.reward, next);
            }
            if let (Sequel::Decided(..), Some(next)) = (entry.sequel, next) {
                open.insert(entry.agent, next);
            }
        }
        if let Some((at, value)) =
            diary.observations.iter().enumerate().find(|it| it.1.abs() > largest.0)
        {
            *largest = (value.abs(), Some(at % width));
        }
        diary.lives.retain(|life| life.born < lifespan);
        self.lives.take_from(&mut diary.lives, eldest_born);
        diary.clear();
        if is_over {
            self.paddocks[self.turn] = self.new_paddock();
        }
        Ok(())
    }

    /// Its seed is past any that a run can be given on the page or in the arena.
    fn new_paddock(&mut self) -> Paddock {
        self.last_map = StableHasher::of(&self.last_map);
        Paddock { run: self.grounds.open(self.last_map | 1 << 63), open: BTreeMap::new() }
    }

    /// Puts every animal of the role on the latest policy.
    fn hand_out(&mut self) {
        self.grounds.program =
            self.grounds.program.holding([&Policy::new(self.ppo.policy().clone())]);
        for paddock in &mut self.paddocks {
            paddock.run.program = self.grounds.program.clone();
        }
    }

    fn advice(&self, input: usize) -> Option<String> {
        let learner = self.grounds.program.mind(self.grounds.role).learner()?;
        let all = learner.observations.iter();
        let text =
            &all.flat_map(|it| std::iter::repeat_n(it, learner.size_of(it))).nth(input)?.text;
        Some(format!(
            "`{text}` goes past {LARGEST_INPUT}, and a network learns best from numbers between -1 and 1: divide it"
        ))
    }
}
