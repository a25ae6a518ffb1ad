//! `given` lines. Each change is an input like a person's, so that a link can replay it.

use skulk_lang::testing::{Given, Line};
use skulk_model::{AgentId, Effect, ExprKind, Target};
use skulk_run::{Input, InputKind, Run};

use super::trial::{Fault, Trial, subject};

/// What a test has done to a run.
#[derive(Default)]
pub(super) struct Changes {
    pub inputs: Vec<Input>,
    /// The senses that the planning agent is told, as `name=value`.
    pub told: Vec<String>,
    /// Whether one of those is more than the world can make true.
    pub is_imagined: bool,
}

impl Trial<'_> {
    /// `planner` is the agent that a `plan` line is for. Without one, it is for a run.
    pub fn give(
        &mut self,
        run: &mut Run,
        line: &Line<Given>,
        planner: Option<AgentId>,
        changes: &mut Changes,
    ) -> Result<(), Fault> {
        for effect in &line.says.effects {
            let is_sense = matches!(effect.target, Target::Sense(..));
            for id in receivers(run, line, effect, planner)? {
                // Finding an agent by its name takes time too.
                self.spend(run.agents.len() as u64, line.span)?;
                let mut writes = Vec::new();
                self.with_state(run, id, line.span, |state| {
                    state.apply_and_list([effect].into_iter(), &[], &mut writes)
                })?;
                let refused = |why: &str| {
                    Fault::new(
                        line.span,
                        format!("cannot give `{}`: {why}", self.quote(effect.span)),
                    )
                };
                if writes.is_empty() && effect.over.is_empty() {
                    return Err(refused(match effect.target {
                        Target::Entry(..) => "a fact has no value for `none`",
                        _ => "a tuple cannot hold `none`",
                    }));
                }
                for (slot, value) in writes {
                    let naming = self.naming(run);
                    let text = format!(
                        "{}.{}={}",
                        run.name_of(id),
                        naming.slot(&slot),
                        naming.value(value)
                    );
                    let is_told = is_sense && planner == Some(id);
                    changes.told.extend(is_told.then(|| text.clone()));
                    match run.set(&text) {
                        Ok(()) => changes
                            .inputs
                            .push(Input { tick: run.tick(), kind: InputKind::Set(text) }),
                        Err(_) if is_told => changes.is_imagined = true,
                        Err(why) => return Err(refused(&why)),
                    }
                }
            }
        }
        Ok(())
    }
}

fn receivers(
    run: &Run,
    line: &Line<Given>,
    effect: &Effect,
    planner: Option<AgentId>,
) -> Result<Vec<AgentId>, Fault> {
    let receives = |id: &AgentId| match effect.target {
        Target::Sense(..) => run.is_lead(*id) && run.world.is_active(*id),
        _ => run.mind_of(*id).stock.is_none(),
    };
    // There is one copy of what is shared, but `me` picks a part of it for each agent.
    let is_shared = run.program.domain.is_shared_target(&effect.target);
    let has_me = effect.target.args().iter().any(|arg| arg.has(|it| matches!(it, ExprKind::Me)));
    let agents = run.agent_ids().filter(receives);
    Ok(match planner {
        _ if line.agent.is_some() => Vec::from_iter(subject(run, line)?),
        _ if is_shared && has_me => agents.collect(),
        Some(planner) => vec![planner],
        None => agents.take(if is_shared { 1 } else { usize::MAX }).collect(),
    })
}
