use std::sync::Arc;

use super::formulas::Scope;
use super::network::{ORDERING, SUBTASKS};
use super::tree::Node;
use super::{Log, Parsed, Section, costs, declarations, error, fields};
use crate::model::{Atom, Fact, Schema, Term};
use crate::names::fold;
use crate::{Cost, Domain, Map, Problem, Set};

const SECTIONS: &[&str] =
    &[":domain", ":requirements", ":objects", ":htn", ":init", ":goal", ":metric"];

pub(super) fn read(
    domain: &Arc<Domain>,
    name: Node,
    sections: &[Section],
    log: &mut Log,
) -> Problem {
    let mut problem = Problem {
        domain: domain.clone(),
        objects: domain.constants.clone(),
        facts: Vec::new(),
        amounts: Map::default(),
        start_cost: Cost::default(),
        has_metric: false,
        root: Schema::default(),
        goal: Schema::default(),
    };
    log.refuse_others(sections, SECTIONS);
    log.each(sections, ":domain", |section, log| {
        let [named] = section.items.clone().exactly("(:domain NAME)")?;
        if fold(named.name("a name")?) != fold(&domain.name) {
            log.warn(named.span(), || {
                let message = format!("the domain is `{}`, not {}", domain.name, named.quoted());
                (message, "check that the two files belong together".into())
            });
        }
        Ok(())
    });
    log.each(sections, ":objects", |section, log| {
        declarations::objects(domain, &mut problem.objects, section.items.clone(), log)
    });
    for keyword in [":htn", ":goal", ":metric"] {
        if let Some(second) = sections.iter().filter(|it| it.keyword.is(keyword)).nth(1) {
            let message = format!("there is already a `{keyword}`");
            log.keep::<()>(Err(error(second.keyword.span(), message, "join the two")));
        }
    }
    if !log.errors.is_empty() {
        return problem;
    }

    if !sections.iter().any(|section| section.keyword.is(":htn")) {
        let help =
            "add `(:htn :ordered-subtasks (and (TASK …)))`: a goal alone is classical planning";
        log.keep::<()>(Err(error(name.span(), "this problem has no tasks to do", help)));
    }
    log.each(sections, ":htn", |section, log| {
        let [parameters, constraints, subtasks, ordering] = fields(
            section.items.clone(),
            [&[":parameters"], &[":constraints"], SUBTASKS, ORDERING],
        )?;
        let mut scope = Scope::new(domain, &problem.objects, log);
        scope.parameters(parameters)?;
        scope.require(constraints)?;
        scope.network(subtasks, ordering)?;
        problem.root = Schema { span: section.span, ..scope.schema };
        Ok(())
    });
    log.each(sections, ":init", |section, log| facts(&mut problem, section, log));
    log.each(sections, ":goal", |section, log| {
        let mut scope = Scope::new(domain, &problem.objects, log);
        if section.items.clone().next().is_some() {
            let [goal] = section.items.clone().exactly("(:goal CONDITION)")?;
            scope.require(Some((section.keyword, goal)))?;
        }
        problem.goal = Schema { span: section.span, ..scope.schema };
        Ok(())
    });
    log.each(sections, ":metric", |section, _| {
        problem.has_metric = costs::metric(domain, section.items.clone())?;
        Ok(())
    });
    if let Some(init) = sections.iter().find(|section| section.keyword.is(":init"))
        && log.errors.is_empty()
        && let Some(message) = costs::forgotten(&problem)
    {
        log.warn(init.keyword.span(), || {
            (message, "give it one, as in `(= (fare ash elm) 2)`".into())
        });
    }
    if domain.has_costs && !sections.iter().any(|section| section.keyword.is(":metric")) {
        log.warn(name.span(), || {
            let message = "with no `:metric`, plans are compared by length and not by cost";
            (message.into(), "add `(:metric minimize (total-cost))`".into())
        });
    }
    problem
}

fn facts(problem: &mut Problem, section: &Section, log: &mut Log) -> Parsed<()> {
    let mut scope = Scope::new(&problem.domain, &problem.objects, log);
    // With no variable in scope, every term is an object.
    let ground = |atom: Atom| -> Fact {
        let ids = atom.args.iter().map(|(Term::Object(id) | Term::Variable(id))| *id);
        (atom.predicate, ids.collect())
    };
    let (mut lists, mut denied) = (vec![section.items.clone()], Vec::new());
    while let Some(items) = lists.last_mut().filter(|_| !scope.log.is_full()) {
        let Some(node) = items.next() else {
            lists.pop();
            continue;
        };
        let mut inside = node.items();
        match inside.next() {
            None if node.is_list() => {}
            Some(head) if head.is("and") => lists.push(inside),
            Some(head) if head.is("not") => {
                denied.push((ground(scope.atom(inside.exactly::<1>("(not FACT)")?[0])?), node))
            }
            Some(head) if head.is("=") => {
                let assignment = scope.assignment(inside);
                match scope.log.keep(assignment) {
                    Some((Some(atom), value)) => {
                        let fact = ground(atom);
                        problem.facts.push(fact.clone());
                        if problem.amounts.insert(fact, value).is_some_and(|old| old != value) {
                            let message = "this already has another value";
                            return Err(error(node.span(), message, "remove one of the two"));
                        }
                    }
                    Some((None, value)) => problem.start_cost = value,
                    None => {}
                }
            }
            _ => {
                let atom = scope.atom(node);
                problem.facts.extend(scope.log.keep(atom).map(ground));
            }
        }
    }
    if denied.is_empty() {
        return Ok(());
    }
    let stated: Set<_> = problem.facts.iter().collect();
    denied.iter().find(|it| stated.contains(&it.0)).map_or(Ok(()), |(_, node)| {
        Err(error(node.span(), "this fact is also said to be true", "remove one of the two"))
    })
}
