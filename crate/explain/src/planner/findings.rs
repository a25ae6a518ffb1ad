//! Picks the likeliest answers to "why?", so that nobody has to search the picture for them.

use std::collections::BTreeMap;

use skulk_brains::Verdict;
use skulk_model::{Order, Step, Task};

use super::alternatives::{Alternative, Margin, TrialResult};
use super::tree::Place;
use super::verdicts::NodeDescriber;
use crate::explanation::MOST_FINDINGS;
use crate::{Finding, Node, Status};

impl NodeDescriber<'_> {
    /// Adds what each alternative would do now to its node. Returns those that would work and have
    /// priority, but do not interrupt.
    pub fn weigh(
        &self,
        alternatives: &[Alternative],
        is_later: bool,
        shield: Option<&str>,
        nodes: &mut [Node],
    ) -> Vec<Finding> {
        let places: BTreeMap<_, _> = self
            .tree
            .places
            .iter()
            .enumerate()
            .filter_map(|(id, p)| Some(((p.parent?, p.step_of?.1), id)))
            .collect();
        let mut findings = Vec::new();
        for alternative in alternatives {
            let visit = self.record.frames.get(alternative.selector.0 as usize).copied().flatten();
            let selector = visit.and_then(|visit| self.tree.place_of.get(&visit));
            let Some(&id) =
                selector.and_then(|selector| places.get(&(*selector, alternative.child)))
            else {
                continue;
            };
            let (place, node) = (&self.tree.places[id], &mut nodes[id]);
            let taken = self.chosen_sibling(place).map_or("", |taken| &taken.label);
            match &alternative.result {
                TrialResult::Plan(steps) => {
                    let (label, line) = (&node.label, node.line);
                    let obstacle = self.why_waiting(alternative, place, taken, shield);
                    if node.status == Status::Untried && !alternative.earlier {
                        node.why.remove(0);
                    }
                    node.status = Status::Possible;
                    node.why.push(format!("It would give a plan now ({steps}), but {obstacle}."));
                    // It is normal for a later child to wait, so that is not reported.
                    if alternative.earlier
                        && alternative.order == Order::Written
                        && self.is_guarded(place)
                        && !self.is_plain_way(place)
                    {
                        let text =
                            format!("`{label}` on line {line} would work now, but {obstacle}.");
                        findings.push(Finding { text, node: id as u32 });
                    }
                }
                TrialResult::NoPlan(Some(end)) if is_later || node.status == Status::Untried => {
                    if node.status == Status::Untried && alternative.earlier {
                        node.status = if end.is_met { Status::Met } else { Status::Rejected };
                        node.note = Some(end.reason.gist());
                        node.why.remove(0);
                    }
                    let (tick, now) = (self.subject.tick, end.reason.full(self.origins));
                    node.why.push(
                        match node.why.first().is_some_and(|then| then.ends_with(&now)) {
                            true => format!("That is still true on tick {tick}."),
                            false => format!("If tried now, on tick {tick}, it has no plan: {now}"),
                        },
                    );
                }
                _ => {}
            }
        }
        findings
    }

    /// The clause that says why a child with a plan does not take over.
    fn why_waiting(
        &self,
        alternative: &Alternative,
        place: &Place,
        taken: &str,
        shield: Option<&str>,
    ) -> String {
        let (words, number) = (super::wording(self.subject), |it| self.subject.number(it));
        let by_score = alternative.order == Order::Utility;
        match (&alternative.margin, shield) {
            _ if self.dead_end(place).is_some_and(|end| end.is_timed_out) => {
                "it has run out of time, so another way was taken, and only news interrupts that"
                    .into()
            }
            (_, Some(shield)) if by_score || alternative.earlier => shield.into(),
            (Some(margin), _) if margin.is_cleared() => words.why_waiting(taken, true),
            (Some(Margin { size, scores: Some([own, running]) }), _) if own > running => format!(
                "it now scores {} against {} for `{taken}`, and must lead by more than the margin of {}",
                number(*own),
                number(*running),
                number(*size)
            ),
            (Some(Margin { size, scores: None }), _) => {
                format!("it must outscore `{taken}` by more than the margin of {}", number(*size))
            }
            _ if by_score => format!("it does not outscore `{taken}`"),
            _ => words.why_waiting(taken, alternative.earlier),
        }
    }

    /// Whether a child is a bare call of something that the plan does anyway.
    fn is_plain_way(&self, place: &Place) -> bool {
        let step = self.owner(place).map(|(compound, index, _)| &compound.steps[index as usize]);
        matches!(step, Some(Step::Call(call))
            if self.record.visits.iter().any(|visit| visit.chosen && visit.task == Some(call.task)))
    }

    /// Whether a child has a condition at its own head, or at the head of what it calls.
    fn is_guarded(&self, place: &Place) -> bool {
        let domain = &*self.subject.mind.domain;
        let written = self
            .owner(place)
            .and_then(|(compound, index, _)| compound.steps[index as usize].task());
        let first_step = |task: &Task| match *task {
            Task::Compound(id) => domain[id].steps.first()?.task(),
            Task::Action(_) => None,
        };
        std::iter::successors(written, first_step).take(4).any(|task| match task {
            Task::Action(id) => domain[id].when.is_some() || domain[id].holds.is_some(),
            Task::Compound(id) => {
                domain[id].guard.when.is_some()
                    || domain[id].guard.holds.is_some()
                    || !domain[id].bound().is_empty()
            }
        })
    }

    /// The dead ends worth showing: the one that made the search fail, and those that the plan's
    /// own steps caused.
    pub fn dead_end_findings(&self, nodes: &[Node]) -> Vec<Finding> {
        let sank = self
            .record
            .blame
            .filter(|_| self.verdict == Verdict::NoPlan && self.record.explorations.is_empty())
            .map(|id| &self.record.dead_ends[id]);
        let given_up = self.tree.places.iter().zip(nodes).filter(|(_, node)| {
            node.status == Status::Abandoned
                && node.parent.is_none_or(|p| nodes[p as usize].status == Status::Chosen)
        });
        let self_made = given_up
            .filter_map(|(place, _)| self.dead_end(place))
            .filter(|end| end.reason.blames_a_step());
        let mut findings: Vec<Finding> = Vec::new();
        for end in sank.into_iter().chain(self_made) {
            let Some(id) = self.place_of(end) else { continue };
            let text = format!(
                "`{}` on line {} is a dead end: {}",
                end.label,
                nodes[id].line,
                end.reason.full(self.origins)
            );
            if findings.len() < MOST_FINDINGS && findings.iter().all(|known| known.text != text) {
                findings.push(Finding { text, node: id as u32 });
            }
        }
        findings
    }
}
