//! Puts a goal's search and a lookahead into words: what each way costs or scores, and what bars
//! the others.

use skulk_brains::{Act, Verdict};
use skulk_model::{ActionId, Compound, Kind, Relevance, Task, Value};

use super::branches::Branch;
use super::exploration::Exploration;
use super::reason::Reason;
use super::summary::grouped;
use super::tree::Place;
use super::verdicts::Judge;
use super::{Finding, Node, Status, join};

/// How many actions a sentence names.
const MOST_NAMED: usize = 6;

impl Judge<'_> {
    /// Gives a node of an exploration its verdict, and adds to a goal's or a lookahead's own.
    pub(super) fn price(&self, place: &Place, node: &mut Node) {
        match place.branch {
            None => self.sum_up_search(place, node),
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
                node.note = reason.as_ref().map(|reason| reason.brief());
            }
            Some(Branch::State { search, state, peak }) => {
                let exploration = &self.record.explorations[search];
                let (status, detail, why) = match self.compound_of(exploration).kind {
                    Kind::Goal => self.by_cost(exploration, state),
                    _ => self.by_score(exploration, state, peak),
                };
                (node.status, node.detail, node.why) = (status, detail, vec![why]);
            }
        }
    }

    fn compound_of(&self, exploration: &Exploration) -> &Compound {
        &self.subject.mind.domain[exploration.compound]
    }

    fn number(&self, number: f64) -> String {
        self.subject.naming.brief(Value::Number(number))
    }

    fn by_cost(&self, exploration: &Exploration, id: usize) -> (Status, Option<String>, String) {
        let state = &exploration.states[id];
        let before = state.from.as_ref().map_or(0.0, |from| exploration.states[from.0].cost);
        let (own, cost) = (self.number(state.cost - before), self.number(state.cost));
        let price = match before == 0.0 {
            true => format!("It costs {own}"),
            false => format!("It costs {own}, which makes {cost} so far"),
        };
        let end =
            exploration.way.last().filter(|end| **end > 0).map(|end| exploration.states[*end].cost);
        let plan = end.filter(|cost| !cost.is_nan()).map(|cost| self.number(cost));
        let against =
            plan.as_ref().map_or(String::new(), |plan| format!(" The plan costs {plan}."));
        let (status, detail, why) = match state.value {
            _ if state.cost.is_nan() => {
                return (Status::Chosen, None, "It is a step of a cheapest plan.".into());
            }
            _ if exploration.way.contains(&id) => (
                Status::Chosen,
                format!("cost {cost}"),
                format!("It is a step of a cheapest plan. {price}.{against}"),
            ),
            None => (
                Status::Untried,
                "nothing new".into(),
                format!("{price}. Another way reaches the same state for no more."),
            ),
            Some(f64::INFINITY) => (
                Status::Abandoned,
                format!("cost {cost}"),
                format!("{price}. After it, no steps can lead to the `want`."),
            ),
            Some(left) => {
                let (total, left) = (self.number(state.cost + left), self.number(left));
                let detail = if total == cost {
                    format!("cost {cost}")
                } else {
                    format!("cost {cost} + {left} or more")
                };
                let least =
                    format!("{price}, and a plan through it would cost at least {total}.{against}");
                match (state.is_explored, plan) {
                    (true, Some(_)) => (
                        Status::Explored,
                        detail,
                        format!("{least} The search went on from here, and found nothing cheaper."),
                    ),
                    (true, None) => (
                        Status::Explored,
                        detail,
                        format!(
                            "{price}. The search went on from here, and did not reach the `want`."
                        ),
                    ),
                    (false, _) if exploration.impasse.is_some() => (
                        Status::Untried,
                        format!("cost {cost}"),
                        format!("{price}. The search stopped here, as the `want` is out of reach."),
                    ),
                    (false, _) => (
                        Status::Untried,
                        detail,
                        format!("{least} So the search never went on from here."),
                    ),
                }
            }
        };
        (status, Some(detail), why)
    }

    fn by_score(
        &self,
        exploration: &Exploration,
        id: usize,
        peak: usize,
    ) -> (Status, Option<String>, String) {
        let score_of = |id: usize| exploration.states[id].value.filter(|score| !score.is_nan());
        let end = exploration.way[exploration.way.len() - 1];
        let against = score_of(end)
            .map_or(String::new(), |it| format!(" The plan ends on {}.", self.number(it)));
        let is_planned = exploration.way.contains(&id);
        let Some(score) = score_of(id).map(|score| self.number(score)) else {
            return match exploration.states[id].value {
                _ if is_planned => {
                    (Status::Chosen, None, "It is a step of the best sequence.".into())
                }
                Some(_) => (
                    Status::Explored,
                    None,
                    "After it the score is not a number, which ranks last.".into(),
                ),
                None => (
                    Status::Untried,
                    Some("nothing new".into()),
                    "It leads to a state that the search had tried already.".into(),
                ),
            };
        };
        if is_planned {
            let why = format!(
                "It is a step of the best sequence. After it the score is {score}.{against}"
            );
            return (Status::Chosen, Some(format!("score {score}")), why);
        }
        let best = score_of(peak).map_or(score.clone(), |best| self.number(best));
        let (detail, later) = match peak == id {
            true => (format!("score {score}"), String::new()),
            false => (
                format!("score {score}, at best {best}"),
                format!(", and the best new state that follows scores {best}"),
            ),
        };
        let tie = match score_of(peak) == score_of(end) {
            true => " A tie goes to the lower cost, then to fewer steps, and then to the first.",
            false => "",
        };
        (
            Status::Explored,
            Some(detail),
            format!("After it the score is {score}{later}.{against}{tie}"),
        )
    }

    fn exploration_at<'a>(&'a self, place: &'a Place) -> Option<&'a Exploration> {
        let search = self.visits(place).find_map(|visit| visit.exploration)?;
        Some(&self.record.explorations[search])
    }

    fn sum_up_search(&self, place: &Place, node: &mut Node) {
        let Some(Task::Compound(id)) = place.task else { return };
        let (domain, compound) = (&*self.subject.mind.domain, &self.subject.mind.domain[id]);
        let aim = compound.argument.as_ref().map(|aim| self.subject.quote(aim.span));
        node.detail = match compound.kind {
            Kind::Goal if compound.name.is_some() => aim.map(|want| format!("want {want}")),
            Kind::Lookahead { depth, .. } => {
                aim.map(|score| format!("score {score}, depth {depth}"))
            }
            _ => return,
        };
        let Some(exploration) = self.exploration_at(place) else { return };
        if compound.kind == Kind::Goal && exploration.explored > 0 {
            node.why.push(format!("Its search explored {}.", states(exploration.explored)));
        }
        if exploration.is_counted {
            node.why.push(
                "It counted how often each action must repeat, and tried steps that do not bear \
                on each other in one order only."
                    .into(),
            );
        }
        node.why.extend(self.obstacles(exploration).into_iter().take(MOST_NAMED));
        if let Some(goals) = compound.outer.filter(|_| compound.kind == Kind::Goal) {
            let relevant = &Relevance::of(id, domain).actions;
            let unused = domain[goals].repertoire.iter().enumerate();
            let unused = unused.filter(|(index, _)| relevant.iter().all(|it| it.usable != *index));
            let names = some_of(unused.map(|(_, usable)| &domain[usable.action].name));
            node.why.extend(names.map(|it| {
                format!("It leaves out {it}, whose effects cannot matter to this `want`.")
            }));
        }
        let repertoire = &compound.outer.map_or(compound, |goals| &domain[goals]).repertoire;
        let is_left_out = |action: &&skulk_model::Action| {
            repertoire.iter().all(|usable| domain[usable.action].name != action.name)
        };
        let names = some_of(domain.actions.iter().filter(is_left_out).map(|action| &action.name));
        node.why.extend(names.map(|it| format!("It may not use {it}: see its `using`.")));
    }

    /// A sentence for each action that could not be done in any state, or else for a `want` that
    /// nothing can bring about.
    fn obstacles(&self, exploration: &Exploration) -> Vec<String> {
        let (domain, goal) = (&*self.subject.mind.domain, self.compound_of(exploration));
        if let Some((cause, reason)) = &exploration.impasse {
            let reason =
                reason.iter().map(|it| format!(" As things stand, {}", it.full(self.origins)));
            return vec![[cause.clone()].into_iter().chain(reason).collect()];
        }
        if let (Kind::Goal, 0, Some(want)) = (goal.kind, exploration.explored, &goal.argument) {
            let costs = &Relevance::of(exploration.compound, domain).least_costs;
            let fixed = want.conjuncts().iter().zip(costs).filter(|(_, cost)| cost.is_infinite());
            let parts = join(
                fixed.map(|(part, _)| format!("`{}`", self.subject.quote(part.span))).collect(),
            );
            return vec![format!(
                "No action that it may use has a `set` or a `predict` that changes {parts}."
            )];
        }
        let describe = |(act, reason, _): &(Act, Reason, usize)| {
            let (name, step) =
                (&domain[act.action].name, self.subject.naming.step(act.action, &act.args));
            let which = if act.args.is_empty() {
                "Where it comes nearest,".into()
            } else {
                format!("Where `{step}` comes nearest,")
            };
            format!("`{name}` was never possible. {which} {}", reason.full(self.origins))
        };
        let Some(goals) = goal.outer.filter(|_| goal.kind == Kind::Goal) else {
            return exploration.obstacles.values().flatten().map(describe).collect();
        };
        let mut relevant: Vec<_> =
            Relevance::of(exploration.compound, domain).actions.iter().collect();
        skulk_model::sort_by_number(&mut relevant, |action| action.nearness as i64);
        let mut actions: Vec<_> =
            relevant.iter().map(|it| domain[goals].repertoire[it.usable].action).collect();
        actions.dedup();
        let tell = |id: &ActionId| match exploration.obstacles.get(id) {
            Some(obstacle) => obstacle.as_ref().map(describe),
            None => {
                let types = domain[*id]
                    .params
                    .iter()
                    .map(|param| format!("`{}`", domain.type_name(param.ty)));
                let types = Some(join(types.collect()))
                    .filter(|_| !domain[*id].params.is_empty() && goal.guard.holds.is_none())?;
                Some(format!(
                    "`{}` was never tried, for lack of a known {types}.",
                    domain[*id].name
                ))
            }
        };
        actions.iter().filter_map(tell).collect()
    }

    /// The goals that are wanted and out of reach, and a lookahead that sees nothing to gain.
    pub(super) fn search_findings(&self, nodes: &[Node]) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (id, (place, node)) in self.tree.places.iter().zip(nodes).enumerate() {
            let Some(exploration) = self.exploration_at(place).filter(|it| it.way.len() == 1)
            else {
                continue;
            };
            let (name, line) = (&node.label, node.line);
            let lead = match self.compound_of(exploration).kind {
                _ if self.verdict == Verdict::Unfinished => continue,
                Kind::Lookahead { depth, .. } => {
                    let steps = if depth == 1 {
                        "No step".into()
                    } else {
                        format!("No sequence of up to {depth} steps")
                    };
                    format!("{steps} raises the score. If the reward takes longer, raise `depth`.")
                }
                _ => format!("The goal `{name}` on line {line} is out of reach."),
            };
            let text = [lead].into_iter().chain(self.obstacles(exploration).into_iter().take(2));
            findings.push(Finding { text: text.collect::<Vec<_>>().join(" "), node: id as u32 });
        }
        findings
    }
}

pub(super) fn states(count: u32) -> String {
    if count == 1 { "1 state".into() } else { format!("{} states", grouped(count)) }
}

fn some_of<'a>(names: impl Iterator<Item = &'a String>) -> Option<String> {
    let mut names: Vec<String> = names.map(|name| format!("`{name}`")).collect();
    names.dedup();
    if names.len() > MOST_NAMED {
        let more = format!("{} more", names.len() - MOST_NAMED);
        names.splice(MOST_NAMED.., [more]);
    }
    Some(join(names)).filter(|text| !text.is_empty())
}
