//! Checks a plan against the definition of a solution, with none of the solver's code.

mod execution;
mod listing;
mod matching;
mod tree;
mod world;

use skulk_diagnostic::{Diagnostic, Span};

use self::execution::Execution;
use self::listing::{Line, Listing, fault};
use self::matching::Matcher;
use self::world::{OPEN, World};
use crate::model::{Method, Schema};
use crate::names::Names;
use crate::read::quoted;
use crate::{Cost, Problem, count};

/// The work that may go on other matchings, once the first has failed.
const MOST_REMATCHING: usize = 10_000_000;

type Checked<T> = Result<T, Box<Diagnostic>>;

#[derive(Debug)]
pub struct Valid {
    pub actions: usize,
    pub methods: usize,
    /// If the domain has costs.
    pub cost: Option<Cost>,
    /// The first name that is not spelt as it was declared, which stricter verifiers reject.
    pub warning: Option<Diagnostic>,
}

/// Checks the actions, then the decomposition, then the goal. A fault's place is in `plan`.
pub fn verify(problem: &Problem, plan: &str) -> Result<Valid, Box<Diagnostic>> {
    let mut listing = listing::read(plan)?;
    unwrap_top(problem, &mut listing);
    check(problem, &listing).map_err(|fault| listing::suspect_cut(fault, listing.unterminated))
}

fn check(problem: &Problem, listing: &Listing) -> Checked<Valid> {
    let mut warning = None;
    let entries = listing.lines.values().map(|line| resolve(problem, line, &mut warning));
    let entries: Vec<Entry> = entries.collect::<Checked<_>>()?;
    let actions = Vec::from_iter((0..entries.len()).filter(|at| entries[*at].method.is_none()));
    let check = Check { problem, listing, entries: &entries, actions: &actions };
    let world = check.steps()?;
    check.decomposition()?;
    let (goal, span) =
        (&problem.goal, actions.last().map_or(listing.root_span, |at| listing.lines[*at].span));
    require(&world, goal, &vec![OPEN; goal.variables.len()], span, || {
        "the plan ends with the goal unmet".into()
    })?;
    let (methods, cost) = (entries.len() - actions.len(), problem.total_cost(world.cost));
    Ok(Valid { actions: actions.len(), methods, cost, warning })
}

/// Some planners put the initial tasks under one of their own, `__top`.
fn unwrap_top(problem: &Problem, listing: &mut Listing) {
    if let [only] = listing.root[..]
        && problem.domain.tasks.find("__top").is_none()
        && listing.lines.get(&only).is_some_and(|it| it.words == ["__top"] && it.method.is_some())
        && let Some(top) = listing.lines.shift_remove(&only)
    {
        (listing.root, listing.root_span) = (top.children, top.span);
    }
}

/// A line with its names looked up.
struct Entry {
    task: u32,
    args: Vec<u32>,
    method: Option<u32>,
}

fn find<T>(
    names: &Names<T>,
    name: &str,
    what: &str,
    span: Span,
    warning: &mut Option<Diagnostic>,
) -> Checked<u32> {
    let id = names.find(name).ok_or_else(|| {
        let mut fault = fault(span, format!("there is no {what} called {}", quoted(name)));
        fault.help = names.nearest(name).map(|meant| format!("did you mean `{meant}`?"));
        fault
    })?;
    if names.name(id) != name && warning.is_none() {
        let message = format!("`{name}` was declared as `{}`", names.name(id));
        let help = "the competition's verifier compares letter case too";
        *warning = Some(Diagnostic::warning(span, message).help(help));
    }
    Ok(id)
}

fn resolve(problem: &Problem, line: &Line, warning: &mut Option<Diagnostic>) -> Checked<Entry> {
    let (domain, span, name) = (&problem.domain, line.span, line.words[0]);
    let what = if line.method.is_some() { "task" } else { "action" };
    let id = find(&domain.tasks, name, what, span, warning)?;
    let task = &domain.tasks[id];
    let method = match (line.method, task.is_action) {
        (None, true) => None,
        (Some(_), true) => {
            return Err(fault(span, format!("`{name}` is an action, so it has no method")));
        }
        (None, false) => {
            return Err(fault(span, format!("`{name}` is a task, so it needs `-> METHOD`")));
        }
        (Some(method), false) => Some(
            task.methods
                [find(&task.methods, method, &format!("method of `{name}`"), span, warning)?],
        ),
    };
    let (given, wanted) = (&line.words[1..], task.schema.parameters());
    if given.len() != wanted.len() {
        let takes = count(wanted.len(), "argument");
        return Err(fault(span, format!("`{name}` takes {takes}, not {}", given.len())));
    }
    let mut args = Vec::new();
    for (word, parameter) in given.iter().zip(wanted) {
        let object = find(&problem.objects, word, "object", span, warning)?;
        if !problem.is_a(object, &parameter.kind) {
            let (variable, kind) = (&parameter.name, domain.kind_text(&parameter.kind));
            let message =
                format!("`{word}` has the wrong type: `{name}` takes `{variable} - {kind}`");
            return Err(fault(span, message));
        }
        args.push(object);
    }
    Ok(Entry { task: id, args, method })
}

fn require(
    world: &World,
    schema: &Schema,
    values: &[u32],
    span: Span,
    lead: impl FnOnce() -> String,
) -> Checked<()> {
    let objection = world.objection(schema, values);
    within_limit(world, span)?;
    objection.map_or(Ok(()), |objection| Err(fault(span, format!("{}: {objection}", lead()))))
}

fn within_limit(world: &World, span: Span) -> Checked<()> {
    match world.gave_up() {
        true => {
            Err(fault(span, "this cannot be checked: the limit is 100,000,000 bindings a line"))
        }
        false => Ok(()),
    }
}

struct Check<'a> {
    problem: &'a Problem,
    listing: &'a Listing<'a>,
    /// One for each line.
    entries: &'a [Entry],
    /// The lines that are actions.
    actions: &'a [usize],
}

impl<'a> Check<'a> {
    /// The `root` line is numbered after the others.
    fn root(&self) -> usize {
        self.entries.len()
    }

    fn is_action(&self, at: usize) -> bool {
        self.entries.get(at).is_some_and(|entry| entry.method.is_none())
    }

    fn method(&self, at: usize) -> Option<&'a Method> {
        Some(&self.problem.domain.methods[self.entries.get(at)?.method? as usize])
    }

    /// Of a line that is no action.
    fn schema(&self, at: usize) -> &'a Schema {
        self.method(at).map_or(&self.problem.root, |method| &method.schema)
    }

    fn ids(&self, at: usize) -> &'a [u64] {
        self.listing.lines.get_index(at).map_or(&self.listing.root, |line| &line.1.children)
    }

    fn span(&self, at: usize) -> Span {
        self.listing.lines.get_index(at).map_or(self.listing.root_span, |line| line.1.span)
    }

    fn owner(&self, at: usize) -> String {
        match self.method(at) {
            Some(method) => format!("method `{}` of {}", method.name, self.call(at)),
            None => "the initial network".into(),
        }
    }

    fn call(&self, at: usize) -> String {
        quoted(&self.listing.lines[at].words.join(" "))
    }

    fn action(&self, at: usize) -> (&'a Schema, Vec<u32>) {
        let schema = &self.problem.domain.tasks[self.entries[at].task].schema;
        let mut values = self.entries[at].args.clone();
        values.resize(schema.variables.len(), OPEN);
        (schema, values)
    }

    /// The actions alone, in the order of their lines.
    fn steps(&self) -> Checked<World<'a>> {
        let mut world = World::new(self.problem);
        for (number, at) in (1..).zip(self.actions) {
            let ((schema, mut values), span) = (self.action(*at), self.listing.lines[*at].span);
            let lead = || format!("step {number}, {}, fails its precondition", self.call(*at));
            require(&world, schema, &values, span, lead)?;
            world.apply(schema, &mut values);
            within_limit(&world, span)?;
        }
        Ok(world)
    }

    /// It is enough that one way of matching children to subtasks works.
    fn decomposition(&self) -> Checked<()> {
        let intervals = self.intervals();
        let mut matchings = self.tree(&intervals)?;
        let Err(first) = Execution::run(self, &|at| &matchings[at][0]) else { return Ok(()) };

        let (mut tries, mut is_complete, mut has_others) = (MOST_REMATCHING, true, false);
        for at in (0..=self.root()).filter(|at| !self.is_action(*at)) {
            if self.schema(at).order.is_some() {
                let mut matcher = Matcher::new(self, at, self.head_values(at)?, Some(&intervals));
                let (found, is_all) = matcher.distinct(tries);
                (tries, is_complete) = (tries.saturating_sub(matcher.tries), is_complete && is_all);
                if found.iter().map(|it| it.bindings.len()).sum::<usize>() > 1 {
                    (matchings[at], has_others) = (found, true);
                }
            }
        }
        let mut choices = vec![0; matchings.len()];
        let mut runs = MOST_REMATCHING / (matchings.len() + self.problem.facts.len() + 20) / 10 + 1;
        while has_others && runs > 0 {
            if Execution::run(self, &|at| &matchings[at][choices[at]]).is_ok() {
                return Ok(());
            }
            has_others = choices.iter_mut().zip(&matchings).any(|(choice, all)| {
                *choice = (*choice + 1) % all.len().max(1);
                *choice > 0
            });
            runs -= 1;
        }
        Err(match is_complete && !has_others {
            true => first,
            false => {
                first.help("there are too many ways to match the subtasks to try them all").into()
            }
        })
    }
}
