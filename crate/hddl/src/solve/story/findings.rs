//! The few sentences that most likely answer "why?".

use super::record::DeadEnd;
use super::{Fate, MoveKind, StoryBuilder};
use crate::solve::rules::{Values, values_of};
use crate::solve::states::START;
use crate::solve::{Ending, NONE, Plan};
use crate::{Set, count};

const MOST_FINDINGS: usize = 8;
const MOST_LOOKED_AT: usize = 200;

/// What the beats show.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// The plain search.
    Record,
    /// A better plan than this one, which the plain search found.
    Shortened(&'a Plan),
    /// A plan where the plain search proved that the written order has none.
    Reordered,
    Other,
}

impl StoryBuilder<'_> {
    pub(super) fn summary(
        &self,
        ending: Option<&Ending>,
        source: Source,
        is_best: bool,
    ) -> Vec<String> {
        let moves = |kind| self.moves.iter().filter(|it| it.kind == kind).count();
        let mut lines = vec![match ending {
            Some(Ending::Found(plan)) => {
                let best = match (is_best, self.rules.problem.has_metric) {
                    (false, _) => "",
                    (true, false) => " No plan is shorter.",
                    (true, true) => " No plan is cheaper.",
                };
                format!("Found a plan of {}.{best}", plan.measure())
            }
            Some(Ending::NoPlan) => {
                "There is no plan: every decomposition has been ruled out.".into()
            }
            Some(Ending::Unfinished(limit)) => format!("The search is unfinished: {limit}."),
            None => "The search is unfinished, so there may still be a plan.".into(),
        }];
        lines.push(match (source, self.is_cut) {
            (Source::Record, false) => {
                let (rejections, backtracks) = (
                    count(moves(MoveKind::Reject), "rejection"),
                    count(moves(MoveKind::Backtrack), "backtrack"),
                );
                format!(
                    "Methods were tried in their written order, with {rejections} and {backtracks}."
                )
            }
            (Source::Record, true) => {
                "Only the start of the search is shown, with methods in their written order.".into()
            }
            (source, is_cut) => {
                let lead = match source {
                    Source::Shortened(first) => {
                        format!("The written order of methods first gave {}.", first.measure())
                    }
                    Source::Reordered => "No plan keeps to the written order of subtasks.".into(),
                    _ => "The search was too long to show.".into(),
                };
                let top = if is_cut { "the top of " } else { "" };
                format!("{lead} This is {top}the plan's decomposition, without the dead ends.")
            }
        });
        if self.rules.is_partial && matches!(ending, Some(Ending::NoPlan)) {
            lines.push("The dead ends shown are those of the subtasks' written order. No other order or interleaving works either.".into());
        }
        lines
    }

    pub(super) fn findings(
        &self,
        ending: Option<&Ending>,
        cause: Option<String>,
        dead_ends: &[DeadEnd],
        furthest: u32,
    ) -> Vec<(String, u32)> {
        let mut findings = Vec::new();
        if let Some(Ending::Found(_)) = ending {
            for fate in [Fate::Abandoned, Fate::Rejected] {
                findings.extend(self.beside_the_plan(fate));
            }
        } else {
            findings.extend(self.hopeless().into_iter().chain(cause).map(|text| (text, 0)));
            let root = self.rules.root;
            if self.is_cut
                && !self.rules.is_partial
                && (furthest as usize) < self.schema(root).subtasks.len()
            {
                let (task, number) = (self.call_beat(root, furthest, &[]).label, furthest + 1);
                let goal = if self.schema(self.rules.goal).conditions.is_empty() {
                    ""
                } else {
                    " with the goal still in reach"
                };
                findings.push((
                    format!("No branch finished initial task {number}, `{task}`{goal}."),
                    0,
                ));
            }
            let mut order = Vec::from_iter(dead_ends);
            order.sort_by(|a, b| a.rank.cmp(&b.rank));
            findings.extend(order.into_iter().rev().map(|it| (self.blame(it), it.beat)));
        }
        let mut said = Set::default();
        findings.into_iter().filter(|it| said.insert(it.0.clone())).take(MOST_FINDINGS).collect()
    }

    /// The methods with this fate, of tasks that are in the plan.
    fn beside_the_plan(&self, fate: Fate) -> impl Iterator<Item = (String, u32)> {
        (0..)
            .zip(&self.beats)
            .filter(move |it| it.1.fate == fate && it.1.role == "method")
            .filter_map(|(id, beat)| {
                let task = Some(&self.beats[beat.parent? as usize])
                    .filter(|it| it.fate == Fate::Chosen)?;
                let failure = self.failures.get(&id)?;
                Some((format!("For `{}`, {} {failure}", task.label, self.named(id)), id))
            })
    }

    fn blame(&self, dead_end: &DeadEnd) -> String {
        let beat = &self.beats[dead_end.beat as usize];
        let around = &self.beats[beat.parent.unwrap_or_default() as usize].label;
        let lead = match beat.role {
            "goal" => "The tasks can all be done, but that misses the goal".into(),
            "method" => format!("For `{around}`, the method `{}` was rejected", beat.label),
            "network" => "The initial tasks could not begin".into(),
            _ => format!("In `{around}`, `{}` was rejected", beat.label),
        };
        let name = |predicate| self.rules.problem.domain.predicates.name(predicate);
        let fixed = dead_end
            .fixed
            .map(|it| format!(" No action changes `{}`, so only `:init` decides it.", name(it)));
        format!(
            "{}{lead}, as {}.{}",
            if self.rules.is_partial { "With subtasks in their written order: " } else { "" },
            beat.objection.as_deref().unwrap_or_default(),
            fixed.unwrap_or_default()
        )
    }

    /// What rules out every plan, whatever the search does.
    fn hopeless(&self) -> Option<String> {
        let (rules, root) = (self.rules, self.rules.rule(self.rules.root));
        if let Some(call) = root.subtasks.iter().find(|call| rules.task(call.task).size == NONE) {
            let mut stuck = Set::from_iter([call.task]);
            for index in 0..MOST_LOOKED_AT {
                let own = stuck.get_index(index).map_or(&[][..], |task| &rules.task(*task).rules);
                let calls = own.iter().flat_map(|rule| &rules.rule(*rule).subtasks);
                stuck.extend(calls.map(|it| it.task).filter(|it| rules.task(*it).size == NONE));
            }
            let task = *stuck.last()?;
            let (name, own) = (rules.problem.domain.tasks.name(task), &rules.task(task).rules);
            return Some(match own.iter().all(|rule| rules.rule(*rule).size == NONE) {
                _ if own.is_empty() => format!("`{name}` has no method."),
                true => format!(
                    "`{name}` can never be done, as no objects have the types that it needs."
                ),
                false => format!(
                    "`{name}` can never end, as each method that fits leads back to it: add one that stops."
                ),
            });
        }
        let goal = self.search.view(rules.goal, START, rules, self.known);
        let tests = goal.rule.tests[..goal.rule.written].iter().filter(|_| rules.is_analysed);
        let unmet =
            tests.filter(|test| test.atom().is_some() && !goal.passes(test, &mut Values::new()));
        unmet.take(MOST_LOOKED_AT).find_map(|test| {
            let (atom, sorts) = (test.atom()?, &self.known.sorts);
            let may_change = root.subtasks.iter().any(|call| {
                let args = values_of(&call.args, &root.sorts);
                rules.task(call.task).changes.iter().any(|(changed, adds)| {
                    let fits = |(a, b): (u32, u32)| sorts.admits(a, b);
                    (changed.predicate, *adds) == (atom.predicate, test.wanted)
                        && values_of(&changed.args, &args).into_iter().zip(values_of(&atom.args, &[])).all(fits)
                })
            });
            let (code, wanted) = (self.wording(rules.goal, &[]).condition(&test.condition), test.wanted);
            (!may_change).then(|| format!("The goal needs `{code}` to be {wanted}, and no action under the initial tasks makes it so."))
        })
    }
}
