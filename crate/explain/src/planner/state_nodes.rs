//! Describes the nodes of a state-space search (GOAP or lookahead), in the wording of its kind of
//! brain.

use skulk_brains::Verdict;
use skulk_model::{Compound, Task};

use super::exploration::Exploration;
use super::tree::{Branch, Place};
use super::verdicts::NodeDescriber;
use super::wording;
use super::wording::{MOST_NAMED, StateSearch, some_of};
use crate::reason::Reason;
use crate::{Finding, Node, Status};

impl NodeDescriber<'_> {
    /// Sets the status of a state's node, or adds a summary of the search to its compound task's
    /// node.
    pub(super) fn describe_state(&self, place: &Place, node: &mut Node) {
        let Some(words) = wording(self.subject).state_search() else { return };
        match place.branch {
            None => self.sum_up_search(words, place, node),
            Some(Branch::AllBarred) => {
                node.status = Status::Rejected;
                node.why = vec!["None of these can be done at this point.".into()];
            }
            Some(Branch::Barred { search, state, index }) => {
                let reason = &self.record.explorations[search].states[state].barred[index].1;
                let full = |reason: &Reason| reason.full(self.origins);
                node.status = Status::Rejected;
                node.why = reason
                    .iter()
                    .map(|it| format!("It cannot be done here: {}", full(it)))
                    .collect();
                node.note = reason.as_ref().map(|reason| reason.gist());
            }
            Some(Branch::State { search, state, peak }) => {
                let exploration = &self.record.explorations[search];
                let (status, detail, why) = words.verdict(self.subject, exploration, state, peak);
                (node.status, node.detail, node.why) = (status, detail, vec![why]);
            }
        }
    }

    fn compound_of(&self, exploration: &Exploration) -> &Compound {
        &self.subject.mind.domain[exploration.compound]
    }

    fn exploration_at<'a>(&'a self, place: &'a Place) -> Option<&'a Exploration> {
        let search = self.visits(place).find_map(|visit| visit.exploration)?;
        Some(&self.record.explorations[search])
    }

    fn sum_up_search(&self, words: &dyn StateSearch, place: &Place, node: &mut Node) {
        let Some(Task::Compound(id)) = place.task else { return };
        let (domain, compound) = (&*self.subject.mind.domain, &self.subject.mind.domain[id]);
        let Some(aim) = words.aim(self.subject, compound).filter(|_| words.fills(compound.kind))
        else {
            return;
        };
        node.detail = Some(aim);
        let Some(exploration) = self.exploration_at(place) else { return };
        let mut obstacles = words.obstacles(self.subject, exploration, self.origins);
        obstacles.truncate(MOST_NAMED);
        node.why.extend(words.remarks(self.subject, exploration, obstacles));
        let repertoire = &compound.outer.map_or(compound, |goals| &domain[goals]).repertoire;
        let is_left_out = |action: &&skulk_model::Action| {
            repertoire.iter().all(|usable| domain[usable.action].name != action.name)
        };
        let names = some_of(domain.actions.iter().filter(is_left_out).map(|action| &action.name));
        node.why.extend(names.map(|it| format!("It may not use {it}: see its `using`.")));
    }

    /// The searches that found no step to take.
    pub(super) fn search_findings(&self, nodes: &[Node]) -> Vec<Finding> {
        let Some(words) = wording(self.subject).state_search() else { return Vec::new() };
        let mut findings = Vec::new();
        for (id, (place, node)) in self.tree.places.iter().zip(nodes).enumerate() {
            let Some(exploration) = self.exploration_at(place).filter(|it| it.way.len() == 1)
            else {
                continue;
            };
            if self.verdict == Verdict::Unfinished {
                continue;
            }
            let lead = words.no_step_found(self.compound_of(exploration), &node.label, node.line);
            let obstacles = words.obstacles(self.subject, exploration, self.origins);
            let text = [lead].into_iter().chain(obstacles.into_iter().take(2));
            findings.push(Finding { text: text.collect::<Vec<_>>().join(" "), node: id as u32 });
        }
        findings
    }
}
