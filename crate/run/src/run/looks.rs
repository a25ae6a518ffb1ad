//! What the file's `look`s are at present.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skulk_model::{
    AgentId, Budget, ExprKind, Gather, Look, ObjectId, PlanningBuffers, Subject, TypeId, Value,
};
use skulk_worlds::Looks;

use super::Run;

impl Run {
    /// An agent's look reads its own state, and any other thing's reads the viewer's. Once they
    /// have spent their budget, the rest have none.
    pub fn looks(&self, viewer: Option<AgentId>) -> Looks {
        let (domain, mut looks) = (&*self.program.domain, Looks::default());
        if !domain.uses().scenario || domain.scenario.looks.is_empty() {
            return looks;
        }
        let mut wardrobe = Wardrobe::new(self, viewer);
        let own = self.world.presentation().own_objects();
        let mut selves = Vec::from_iter(self.agents.iter().map(|it| it.memory.me.object()));
        for &(object, agent) in &own {
            agent.into_iter().for_each(|agent| selves[agent.0 as usize] = Some(object));
        }
        for (agent, &me) in self.agent_ids().zip(&selves) {
            let names = [self.name_of(agent), &self.mind_of(agent).role];
            looks.agents.extend(wardrobe.text(me, &names, Some(agent)).map(|text| (agent, text)));
        }
        let selves: BTreeSet<ObjectId> = selves.into_iter().flatten().gather();
        for (kind, declared) in (0..).map(TypeId).zip(&domain.types) {
            let objects = (0..declared.objects.len() as u32).map(|it| ObjectId::new(kind, it));
            for thing in objects.filter(|object| !selves.contains(object)) {
                looks.things.extend(wardrobe.text(Some(thing), &[], None).map(|it| (thing, it)));
            }
        }
        for (thing, _) in own.into_iter().filter(|it| it.1.is_none()) {
            let text = wardrobe.text(Some(thing), &[&self.world.name(thing)], None);
            looks.things.extend(text.map(|text| (thing, text)));
        }
        looks
    }
}

struct Wardrobe<'a> {
    run: &'a Run,
    viewer: Option<AgentId>,
    /// Each with the first agent whose state it can read, once that has been looked for.
    by_subject: BTreeMap<&'a Subject, (&'a Look, Option<Option<AgentId>>)>,
    buffers: PlanningBuffers,
    budget: Budget,
}

impl<'a> Wardrobe<'a> {
    fn new(run: &'a Run, viewer: Option<AgentId>) -> Self {
        let looks = run.program.domain.scenario.looks.iter();
        let by_subject = looks.map(|look| (&look.subject, (look, None))).gather();
        let (buffers, budget) = (PlanningBuffers::default(), run.scenario_budget());
        Self { run, viewer, by_subject, buffers, budget }
    }

    /// By the most particular look that there is: for the object, a name, or a type.
    fn text(
        &mut self,
        object: Option<ObjectId>,
        names: &[&str],
        wearer: Option<AgentId>,
    ) -> Option<Arc<str>> {
        let (run, domain) = (self.run, &*self.run.program.domain);
        let kinds = std::iter::successors(object.map(|it| it.kind), |kind| domain[*kind].parent);
        let subject = (object.map(Subject::Object).into_iter())
            .chain(names.iter().map(|name| Subject::Named((*name).into())))
            .chain(kinds.map(Subject::Each))
            .find(|subject| self.by_subject.contains_key(subject))?;
        let (look, stand_in) = self.by_subject.get_mut(&subject)?;
        let value = match look.text.kind {
            ExprKind::Constant(value) => value,
            _ if self.budget.is_spent() => return None,
            _ => {
                let can_read = |id: &AgentId| {
                    look.audience.includes(run.agent(*id).memory.me, run.agent(*id).role)
                };
                let who = wearer
                    .filter(can_read)
                    .or(self.viewer.filter(can_read))
                    .or_else(|| *stand_in.get_or_insert_with(|| run.agent_ids().find(can_read)));
                if who.is_none() && look.audience.is_personal {
                    return None;
                }
                let who = who.filter(|_| look.audience.is_personal);
                let means = (&mut self.buffers, &mut self.budget);
                let value = run.evaluate(who, means, |it| it.eval(&look.text, &[object.into()]));
                if self.budget.is_spent() { Value::None } else { value }
            }
        };
        let Value::Text(id) = value else { return None };
        domain.texts.get(&id).or(run.texts.get(&id)).cloned()
    }
}
