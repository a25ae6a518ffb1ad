use super::formulas::Scope;
use super::network::{ORDERING, SUBTASKS};
use super::tree::Node;
use super::{Log, Parsed, Section, costs, declarations, error, fields, refusal};
use crate::Domain;
use crate::model::{Method, Schema, Task, Type};
use crate::names::Names;

const SECTIONS: &[&str] = &[
    ":requirements",
    ":types",
    ":constants",
    ":predicates",
    ":functions",
    ":task",
    ":method",
    ":action",
];

/// Sections may come in any order. Each stage runs only if those before it had no error, so that
/// one mistake gives one message.
pub(super) fn read(name: Node, sections: &[Section], log: &mut Log) -> Domain {
    let mut domain = Domain { name: name.text().into(), ..Domain::default() };
    log.refuse_others(sections, SECTIONS);
    domain.types.declare("object", Type::default());
    log.each(sections, ":types", |it, _| declarations::types(&mut domain.types, it.items.clone()));
    if !log.errors.is_empty() {
        return domain;
    }
    declarations::close_types(&mut domain.types);

    let mut constants = Names::default();
    log.each(sections, ":constants", |section, log| {
        declarations::objects(&domain, &mut constants, section.items.clone(), log)
    });
    domain.constants = constants;
    log.each(sections, ":predicates", |section, _| {
        section.items.clone().try_for_each(|node| predicate(&mut domain, node))
    });
    log.each(sections, ":functions", |it, _| costs::functions(&mut domain, it.items.clone()));
    if !log.errors.is_empty() {
        return domain;
    }

    log.each(sections, ":task", |section, log| task(&mut domain, section, log));
    log.each(sections, ":action", |section, log| task(&mut domain, section, log));
    if !log.errors.is_empty() {
        return domain;
    }

    log.each(sections, ":method", |section, log| method(&mut domain, section, log));
    for (id, task) in (0..).zip(domain.tasks.values()) {
        if log.errors.is_empty() && !task.is_action && task.methods.len() == 0 {
            log.warn(task.schema.span, || {
                let message = format!("`{}` has no method", domain.tasks.name(id));
                (message, "no plan can use it until a `(:method …)` names it as its `:task`".into())
            });
        }
    }
    domain
}

fn twice(name: Node, what: &str) -> Parsed<()> {
    let message = format!("there is already {what} called {}", name.quoted());
    Err(error(name.span(), message, "rename one of them: names are not case-sensitive"))
}

fn predicate(domain: &mut Domain, node: Node) -> Parsed<()> {
    let mut items = node.list("(at ?who - person ?where - room)")?;
    let name = items.expect("a predicate's name", "(at ?who ?where)")?;
    let parameters = declarations::variables(domain, items)?.into_iter().map(|it| it.1).collect();
    match domain.predicates.declare(name.name("a predicate's name")?, parameters) {
        (_, true) => Ok(()),
        _ => twice(name, "a predicate"),
    }
}

fn task(domain: &mut Domain, section: &Section, log: &mut Log) -> Parsed<()> {
    let (mut items, is_action) = (section.items.clone(), section.keyword.is(":action"));
    let name = items.expect("a name", "open-door")?;
    name.name("a name")?;
    let [parameters, precondition, effect] =
        fields(items, [&[":parameters"], &[":precondition"], &[":effect"]])?;
    let mut scope = Scope::new(domain, &domain.constants, log);
    scope.parameters(parameters)?;
    scope.require(precondition)?;
    let effects = effect.map_or(Ok(Vec::new()), |field| scope.effects(field.1))?;
    let (mut schema, has_costs) =
        (Schema { effects, span: section.span, ..scope.schema }, scope.has_costs);
    if is_action {
        schema.conditions.extend(costs::values_needed(&schema.effects));
        domain.has_costs |= has_costs;
    } else {
        // The competition's parser reads these too, and then drops them.
        let has_conditions = !std::mem::take(&mut schema.conditions).is_empty();
        let has_effects = !std::mem::take(&mut schema.effects).is_empty();
        let fields = [
            (precondition.filter(|_| has_conditions), "to have it tested, put it on each method"),
            (effect.filter(|_| has_effects), "only the actions that carry it out change the state"),
        ];
        for ((keyword, _), help) in fields.into_iter().filter_map(|it| Some((it.0?, it.1))) {
            log.warn(keyword.span(), || {
                let (keyword, name) = (keyword.quoted(), name.quoted());
                let message = format!("the {keyword} of the compound task {name} is ignored");
                (message, format!("the competition's parser ignores it too: {help}"))
            });
        }
    }
    match domain.tasks.declare(name.text(), Task { schema, is_action, methods: Names::default() }) {
        (_, true) => Ok(()),
        _ => twice(name, "a task or an action"),
    }
}

fn method(domain: &mut Domain, section: &Section, log: &mut Log) -> Parsed<()> {
    let mut items = section.items.clone();
    let name = items.expect("a name", "by-the-door")?;
    name.name("a name")?;
    let [parameters, head, precondition, constraints, effect, subtasks, ordering] = fields(
        items,
        [
            &[":parameters"],
            &[":task"],
            &[":precondition"],
            &[":constraints"],
            &[":effect"],
            SUBTASKS,
            ORDERING,
        ],
    )?;
    let mut scope = Scope::new(domain, &domain.constants, log);
    scope.parameters(parameters)?;
    let Some((_, head)) = head else {
        let message = format!("{} does not say which task it is for", name.quoted());
        return Err(error(name.span(), message, "add `:task (NAME …)`"));
    };
    let head = scope.call(head)?;
    if domain.tasks[head.task].is_action {
        let message = format!("`{}` is an action", domain.tasks.name(head.task));
        return Err(error(head.span, message, "only a `(:task …)` has methods"));
    }
    if let Some((keyword, effect)) = effect
        && !scope.effects(effect)?.is_empty()
    {
        return Err(refusal(keyword.span(), "effects on a method"));
    }
    scope.require(precondition)?;
    scope.require(constraints)?;
    scope.network(subtasks, ordering)?;
    let schema = Schema { span: section.span, ..scope.schema };
    if !domain.tasks[head.task].methods.declare(name.text(), domain.methods.len() as u32).1 {
        return twice(name, "a method");
    }
    domain.methods.push(Method { name: name.text().into(), head, schema });
    Ok(())
}
