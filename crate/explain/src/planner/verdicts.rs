//! Says why each node was chosen, rejected or not tried.

use skulk_brains::{Start, Verdict};
use skulk_diagnostic::Lines;
use skulk_model::{Compound, Order, Task};
use skulk_run::digits::apart;
use skulk_run::words::join;

use super::record::{DeadEnd, Record, Visit};
use super::tree::{Place, Tree};
use super::wording;
use crate::origins::Origins;
use crate::subject::Subject;
use crate::{Node, Predicted, Status};

const MOST_PREDICTED: usize = 24;

pub(super) struct NodeDescriber<'a> {
    pub subject: Subject<'a>,
    pub record: &'a Record,
    pub tree: &'a Tree,
    pub verdict: Verdict,
    pub origins: &'a Origins,
    /// The number of the current step, from 1.
    pub current: Option<u32>,
    /// Whether places in the source are places in the editor.
    pub in_editor: bool,
}

impl NodeDescriber<'_> {
    pub fn nodes(&self) -> Vec<Node> {
        let lines = Lines::new(&self.subject.mind.source);
        let mut nodes: Vec<Node> =
            self.tree.places.iter().map(|place| self.node(place, &lines)).collect();
        let mut running =
            nodes.iter().position(|node| node.step.is_some() && node.step == self.current);
        let current = running;
        while let Some(id) = running {
            // In a search's tree, the steps that are done stand around the current one.
            nodes[id].running = running == current || nodes[id].step.is_none();
            running = nodes[id].parent.map(|parent| parent as usize);
        }
        self.predict(&mut nodes);
        nodes
    }

    pub fn visits<'a>(&'a self, place: &'a Place) -> impl DoubleEndedIterator<Item = &'a Visit> {
        place.visits.iter().map(|id| &self.record.visits[*id])
    }

    /// The dead end that a place is blamed on. For a `for`, that of the binding which got furthest.
    pub fn dead_end(&self, place: &Place) -> Option<&DeadEnd> {
        let visit = self.visits(place).next()?;
        let bindings = visit
            .children
            .iter()
            .filter(|id| place.kind == "for" && self.tree.place_of.contains_key(id));
        let blames = bindings.filter_map(|id| self.record.visits[*id].blame).chain(visit.blame);
        blames
            .map(|id| &self.record.dead_ends[id])
            .min_by_key(|dead_end| std::cmp::Reverse(dead_end.progress))
    }

    pub fn place_of(&self, dead_end: &DeadEnd) -> Option<usize> {
        self.tree.place_of.get(&dead_end.visit).copied()
    }

    fn node(&self, place: &Place, lines: &Lines) -> Node {
        let chosen = self.visits(place).any(|visit| visit.chosen);
        let dead_end = self.dead_end(place).filter(|_| !chosen);
        let cause = dead_end.and_then(|dead_end| self.place_of(dead_end));
        let own = |cause: usize| {
            let at = &self.tree.places[cause];
            at.key == place.key
                || (place.kind == "for"
                    && at.parent.is_some_and(|p| self.tree.places[p].key == place.key))
        };
        let (status, mut why) = match dead_end {
            _ if place.branch.is_some() => (Status::Untried, Vec::new()),
            _ if chosen => (Status::Chosen, self.why_chosen(place)),
            Some(end) if end.is_met && cause.is_some_and(own) => (
                Status::Met,
                vec![format!("It needs no plan, as {}", end.reason.full(self.origins))],
            ),
            Some(end) if cause.is_some_and(own) => {
                let lead = match self.visits(place).next().filter(|_| place.kind == "for") {
                    Some(group) if !group.children.is_empty() => {
                        format!("No binding works. For `{}`,", end.label)
                    }
                    _ => "It is rejected because".into(),
                };
                (Status::Rejected, vec![format!("{lead} {}", end.reason.full(self.origins))])
            }
            Some(end) => (
                Status::Abandoned,
                vec![format!(
                    "It leads to a dead end at `{}`: {}",
                    end.label,
                    end.reason.full(self.origins)
                )],
            ),
            None if self.is_behind(place) => (
                Status::Earlier,
                vec!["It was part of an earlier plan, which this search continues.".into()],
            ),
            None => (Status::Untried, vec![self.why_untried(place)]),
        };
        why.extend(self.ranks(place));
        let (start, end) = (lines.position(place.span.start), lines.position(place.span.end));
        let mut node = Node {
            key: place.key,
            parent: place.parent.map(|parent| parent as u32),
            label: place.label.clone(),
            kind: place.kind,
            status,
            step: self.visits(place).find_map(|visit| visit.step),
            running: false,
            from: self.in_editor.then_some(start.utf16),
            to: self.in_editor.then_some(end.utf16),
            line: start.line,
            definition: place
                .task
                .filter(|_| self.in_editor)
                .map(|task| lines.utf16(self.subject.mind.domain.definition(task))),
            why,
            note: dead_end.filter(|_| status == Status::Rejected).map(|end| end.reason.gist()),
            cause: cause.filter(|_| status == Status::Abandoned).map(|cause| cause as u32),
            state: Vec::new(),
            detail: None,
            target: None,
        };
        self.describe_state(place, &mut node);
        node
    }

    fn siblings<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a Place> {
        self.tree
            .places
            .iter()
            .filter(move |other| other.parent == place.parent && other.key != place.key)
    }

    pub fn chosen_sibling<'a>(&'a self, place: &'a Place) -> Option<&'a Place> {
        self.siblings(place).find(|other| self.visits(other).any(|visit| visit.chosen))
    }

    pub fn owner(&self, place: &Place) -> Option<(&Compound, u32, &Place)> {
        let (compound, index) = place.step_of?;
        Some((&self.subject.mind.domain[compound], index, &self.tree.places[place.parent?]))
    }

    fn why_chosen(&self, place: &Place) -> Vec<String> {
        let inherited = self.visits(place).any(|visit| visit.inherited);
        let own_words = self.owner(place).and_then(|(compound, index, parent)| {
            let is_inherited = self.visits(parent).any(|visit| visit.inherited);
            wording(self.subject).why_chosen(
                self.record.start(),
                compound.order,
                index,
                is_inherited,
            )
        });
        let choice = match self.owner(place) {
            _ if place.parent.is_none() => "The agent plans from here.".into(),
            _ if inherited => {
                "An earlier search chose it, and this one continues inside it.".into()
            }
            None => "It is the first binding, in the `for`'s order, that leads to a complete plan."
                .into(),
            Some((compound, index, parent)) => match (compound.kind, compound.order) {
                (kind, _) if kind.is_sequence() => format!(
                    "It is a step of `{}`, and a sequence takes all of its steps.",
                    parent.label
                ),
                _ if own_words.is_some() => own_words.unwrap_or_default().into(),
                (_, Order::Utility) => {
                    "It has the highest score of the children that lead to a complete plan.".into()
                }
                (_, Order::Weighted) => {
                    "It is the first child, in an order drawn by weight, that leads to a complete plan.".into()
                }
                (_, Order::Random) => {
                    "It is the first child, in the random order, that leads to a complete plan."
                        .into()
                }
                _ if self.visits(parent).any(|visit| visit.inherited) => {
                    match self.record.start() {
                        Some(Start::Reached { .. }) => format!(
                            "`{}` chose again when the plan reached it. This child now had a plan, and comes before the one that was chosen.",
                            parent.label
                        ),
                        _ => {
                            "It now has a plan, and comes before the child that was running.".into()
                        }
                    }
                }
                _ if index == 0 => format!(
                    "It is the first child of `{}`, and it leads to a complete plan.",
                    parent.label
                ),
                _ => {
                    let earlier = self
                        .siblings(place)
                        .take((index as usize).min(4))
                        .map(|other| format!("`{}`", other.label));
                    let more = (index > 4).then(|| format!("{} more", index - 4));
                    format!(
                        "It is the first child of `{}` that leads to a complete plan: {} gave none.",
                        parent.label,
                        join(earlier.chain(more).collect())
                    )
                }
            },
        };
        let passed = self.visits(place).flat_map(|visit| &visit.passed);
        let mut why = vec![choice];
        why.extend(
            passed.map(|reason| format!("Its guard passes because {}", reason.full(self.origins))),
        );
        if let Some(Task::Action(id)) = place.task {
            let action = &self.subject.mind.domain[id];
            let needs = [&action.when, &action.holds].into_iter().flatten();
            why.extend(needs.map(|need| {
                format!("`{}` holds when the plan reaches it.", self.subject.quote(need.span))
            }));
        }
        why
    }

    fn why_untried(&self, place: &Place) -> String {
        let parent = place.parent.map(|parent| &self.tree.places[parent]);
        let was_entered = |place: &Place| {
            self.visits(place)
                .next_back()
                .is_some_and(|v| v.entered.is_some() || v.chosen || v.inherited)
        };
        let is_inherited = |place: &Place| self.visits(place).any(|visit| visit.inherited);
        match (self.owner(place), self.chosen_sibling(place)) {
            _ if self.visits(place).any(|visit| visit.inherited) => match self.record.start() {
                Some(Start::Reached { .. }) => {
                    "It had been chosen, until its selector chose again.".into()
                }
                _ => "It was running until another child took over.".into(),
            },
            _ if was_entered(place) && self.record.is_cut() => {
                "The search was still inside it when the record ends.".into()
            }
            (Some((_, _, parent)), _) if !was_entered(parent) => {
                format!("The search never went into `{}`.", parent.label)
            }
            (Some(_), Some(taken)) if matches!(self.record.start(), Some(Start::Again(_))) => {
                format!(
                    "This search was for `{}` alone, which had been taken earlier.",
                    taken.label
                )
            }
            (Some((compound, index, parent)), Some(taken)) if compound.kind.picks_one() => {
                match compound.order {
                    Order::Utility => {
                        format!("`{}` scores at least as high, and gave a plan.", taken.label)
                    }
                    Order::Random | Order::Weighted => {
                        format!(
                            "`{}` came before it in the random order, and gave a plan.",
                            taken.label
                        )
                    }
                    _ if is_inherited(parent) && taken.step_of.is_some_and(|of| of.1 > index) => {
                        "This search began at a later step, so it was not tried again.".into()
                    }
                    _ => wording(self.subject).why_not_tried(&taken.label),
                }
            }
            (None, Some(taken)) => format!("`{}` comes before it and gave a plan.", taken.label),
            _ if self.record.is_cut() => {
                "It was not reached in the part of the search that is shown.".into()
            }
            _ if parent.is_some_and(|parent| self.visits(parent).any(|visit| visit.chosen)) => {
                "It comes after a `pause`, so it will be planned later.".into()
            }
            _ => "The search never got this far: a step before it failed.".into(),
        }
    }

    /// Whether a step of an inherited sequence stands before the place where the search began.
    fn is_behind(&self, place: &Place) -> bool {
        let Some((compound, index, parent)) = self.owner(place) else { return false };
        let first_met = || self.siblings(place).find(|other| !other.visits.is_empty());
        compound.kind.is_sequence()
            && compound.order == Order::Written
            && place.visits.is_empty()
            && self.visits(parent).any(|visit| visit.inherited)
            && first_met().and_then(|other| other.step_of).is_none_or(|of| of.1 > index)
    }

    /// Whether its `score` is a weight in a `random selector`.
    fn is_weighted(&self, place: &Place) -> bool {
        let group = place.parent.map(|parent| &self.tree.places[parent]);
        let owner = self.owner(place).or_else(|| self.owner(group?));
        owner.is_some_and(|owner| owner.0.order == Order::Weighted)
    }

    fn ranks(&self, place: &Place) -> Vec<String> {
        let keys = self.record.visits.iter().flat_map(|visit| [visit.score, visit.by]).flatten();
        let number = |key| self.subject.naming.exact(apart(key, keys.clone()));
        let word = if self.is_weighted(place) { "weight" } else { "score" };
        let mut lines = Vec::new();
        for visit in self.visits(place) {
            lines.extend(visit.score.map(|score| format!("Its {word} is {}.", number(score))));
            lines.extend(
                visit
                    .by
                    .map(|by| format!("Its `by` is {}, and the lowest goes first.", number(by))),
            );
            if visit.hidden_bindings > 0 {
                lines.push(
                    "Only its first bindings, and those that were entered, are shown.".into(),
                );
            }
        }
        lines
    }

    /// Gives each step the changes that the plan has made up to that point.
    fn predict(&self, nodes: &mut [Node]) {
        let mut steps: Vec<(u32, usize)> =
            nodes.iter().enumerate().filter_map(|(id, node)| Some((node.step?, id))).collect();
        skulk_model::sort_by_number(&mut steps, |step| step.0.into());
        let mut state: Vec<Predicted> = Vec::new();
        for (_, id) in steps {
            state.iter_mut().for_each(|old| old.fresh = false);
            for (name, value) in
                self.visits(&self.tree.places[id]).flat_map(|visit| &visit.changes).rev()
            {
                state.retain(|old| old.name != *name);
                state
                    .insert(0, Predicted { name: name.clone(), value: value.clone(), fresh: true });
            }
            state.truncate(MOST_PREDICTED);
            nodes[id].state = state.clone();
        }
    }
}
