//! `plan` lines.

use skulk_lang::testing::{Line, Pattern, Plan};
use skulk_model::AgentId;
use skulk_run::{Mind, PlanReport, PlanRequest, PlanResult, Program, Run};

use super::givens::Changes;
use super::steps::plan_matches;
use super::trial::{Fault, ReplayPoint, Trial, subject};

/// How many steps of a plan a message lists.
const MOST_STEPS_SHOWN: usize = 12;

impl Trial<'_> {
    pub fn check_plan(&mut self, line: &Line<Plan>) -> Result<(), Fault> {
        let test = self.test;
        let seed = test.runs.first().map_or(1, |runs| *runs.seeds[0].start());
        let run = Run::new(&self.program, seed.into());
        let agent = subject(&run, line)?;
        let (mut run, id) = match &line.says.task {
            Some(task) => {
                let (domain, source) =
                    ((*self.program.domain).clone(), self.program.source.clone());
                run.with_root(agent, domain, task.clone(), source)
            }
            None => (run, agent.unwrap_or(AgentId(0))),
        };
        let mut changes = Changes::default();
        let above = test.givens.iter().take_while(|given| given.span.start < line.span.start);
        for given in above.filter(|given| given.says.after.is_none_or(|tick| tick == 0)) {
            self.give(&mut run, given, Some(id), &mut changes)?;
        }

        let request =
            PlanRequest { set: changes.told, seed: seed.into(), ..PlanRequest::default() };
        let report = Program::plan_in(run.clone(), id, &request, Run::search);
        let report = report.map_err(|why| Fault::new(line.span, why))?;
        if self.holds(&run, id, &line.says, &report)? {
            return Ok(());
        }
        let fault = Fault::new(line.span, self.plan_message(&line.says, &report, run.mind_of(id)));
        if changes.is_imagined {
            return Err(fault);
        }
        let Mind { role, body, brain_kind, source, root, .. } = run.mind_of(id);
        let role = body.as_ref().unwrap_or(role);
        let brain =
            || format!("agent {role} = {} {}", brain_kind.word(), &source[root.span.range()]);
        let task = line.says.task.is_some().then(|| (role.clone(), brain()));
        Err(fault.replayed_at(ReplayPoint { task, ..ReplayPoint::of(&run, id, &changes.inputs) }))
    }

    fn holds(
        &mut self,
        run: &Run,
        id: AgentId,
        plan: &Plan,
        report: &PlanReport,
    ) -> Result<bool, Fault> {
        let patterns = match (report.result, &plan.patterns) {
            (PlanResult::Found, Some(patterns)) => patterns,
            (PlanResult::Found, None) => return Ok(!plan.equal),
            (PlanResult::NoPlan, None) => return Ok(plan.equal),
            _ => return Ok(false),
        };
        let (mut matchers, mut ends_well) = (Vec::new(), true);
        for pattern in patterns {
            match pattern {
                Pattern::Step(step) => matchers.push(Some(self.matcher(run, id, step)?)),
                Pattern::AnySteps => matchers.push(None),
                Pattern::Pause => ends_well = report.paused,
            }
        }
        // What stands between two `..` is tried at every step.
        let parts: Vec<usize> = matchers.split(Option::is_none).map(<[_]>::len).collect();
        let longest = parts.iter().take(parts.len() - 1).skip(1).max().unwrap_or(&0);
        self.spend(*longest as u64 * report.steps.len() as u64, plan.wanted)?;
        Ok((ends_well && plan_matches(&matchers, &report.steps)) == plan.equal)
    }

    fn plan_message(&self, plan: &Plan, report: &PlanReport, mind: &Mind) -> String {
        let list = self.quote(plan.wanted);
        let wanted = match (plan.equal, plan.patterns.is_some()) {
            (true, true) => format!("the plan `{list}`"),
            (false, true) => format!("a plan other than `{list}`"),
            (true, false) => "no plan".into(),
            (false, false) => "a plan".into(),
        };
        let mut shown: Vec<&str> =
            report.steps.iter().take(MOST_STEPS_SHOWN).map(String::as_str).collect();
        let more = format!("… {} more", report.steps.len() - shown.len());
        shown.extend((report.steps.len() > shown.len()).then_some(more.as_str()));
        shown.extend(report.paused.then_some("pause"));
        let found = match report.result {
            PlanResult::Found => format!("the plan is `[{}]`", shown.join(", ")),
            PlanResult::NoPlan => "there is no plan".into(),
            PlanResult::Unfinished => {
                let advice = skulk_brains::unfinished_advice(mind.root.task, &mind.domain);
                format!("the search had no answer after 1,000,000 steps: {advice}")
            }
        };
        format!("expected {wanted}, but {found}")
    }
}
