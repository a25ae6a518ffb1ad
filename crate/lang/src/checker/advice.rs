//! Help for an unknown name. It waits until all else is checked, to fit every use of the name.

use skulk_diagnostic::Span;
use skulk_model::{IS_FULL, MAP, Operator, SenseId, Type, TypeId, Vocabulary};

use super::Checker;
use super::names::{list, world_line};
use crate::Symbol;
use crate::layout::PLAIN_AGENT;
use crate::semantics::declaring::{fact_line, some_type};
use crate::semantics::typing::signature;
use crate::semantics::usage::Usage;
use crate::syntax::{Kind, Parts};
use crate::unit::{Mistake, Namespace};

impl Checker<'_> {
    pub(super) fn advise(&mut self) {
        let (mut helps, mut moves) = (Vec::new(), Vec::new());
        let home = self.world_of_agents();
        for (index, problem) in self.unit.diagnostics.iter().enumerate() {
            let Some(usage) = self.usage_at(problem.span) else { continue };
            let meant = problem.fix.as_ref().map(|fix| fix.text.as_str());
            if let Some(world) = home.filter(|world| has(world, &usage)).map(|world| world.name) {
                moves.push((problem.span, Mistake::OfWorld(world)));
                let help = format!("the {world} world has one: to use that, write `world {world}`");
                helps.push((index, help));
            } else if IS_FULL && self.needs_a_map(&usage) {
                helps.push((index, self.about_map(&usage)));
            } else if !meant.is_some_and(|meant| usage.could_be(meant)) {
                helps.push((index, self.advice(&usage) + &self.alternatives(&usage, meant)));
            }
        }
        self.unit.mistakes.splice(..0, moves);
        for (index, help) in helps {
            let problem = &mut self.unit.diagnostics[index];
            (problem.help, problem.fix) = (Some(help), None);
        }
    }

    fn usage_at(&self, place: Span) -> Option<Usage<'_>> {
        self.unit.mistakes.iter().find_map(|mistake| match *mistake {
            (span, Mistake::Unknown(space)) if span == place => {
                Usage::at(self.source, &self.unit, span, space)
            }
            _ => None,
        })
    }

    /// Another world whose roles the agents are named for.
    fn world_of_agents(&self) -> Option<&'static Vocabulary> {
        let file = self.unit.tree.as_ref().filter(|_| self.errors > 0)?;
        let names: Vec<_> = file.all(Kind::Agent).filter_map(|agent| agent.name()).collect();
        let is_home = |world: &&Vocabulary| {
            names.iter().all(|name| world.roles.iter().any(|role| role.name == name.0))
        };
        self.other_worlds.iter().copied().find(is_home).filter(|_| !names.is_empty())
    }

    /// Whether a level would give this sandbox the name.
    fn needs_a_map(&self, usage: &Usage) -> bool {
        let world = self.unit.domain.vocabulary;
        world.roles.is_empty()
            && !world.is_map()
            && has(&MAP, usage)
            && !usage.is_literal()
            && (usage.space == Namespace::Operators || !usage.is_written())
    }

    fn about_map(&self, usage: &Usage) -> String {
        let other = self.other_worlds.iter().find(|world| has(world, usage));
        let or = other.map(|world| format!(", or write {}", world_line(world))).unwrap_or_default();
        let (name, advice) = (&usage.name, self.advice(usage));
        format!("`{name}` comes with a map: draw a `level`{or}. Without one, {advice}")
    }

    /// Extra sentences about what else the name may have meant.
    fn alternatives(&self, usage: &Usage, unfit: Option<&str>) -> String {
        let is_named = |name: &&str| {
            let symbol = self.find(usage.space, name);
            matches!(
                symbol,
                Some(
                    Symbol::Fact(_)
                        | Symbol::Relation(_)
                        | Symbol::Sense(_)
                        | Symbol::Definition(_)
                )
            )
        };
        let alike = unfit.filter(is_named);
        let alike =
            alike.map(|name| format!(". `{name}` has a similar spelling, but does not fit here"));
        let is_sandbox = self.unit.domain.vocabulary.roles.is_empty();
        let world = self.other_worlds.iter().find(|world| is_sandbox && has(world, usage));
        let world = world.map(|world| format!(". There is also one in {}", world_line(world)));
        alike.into_iter().chain(world).collect()
    }

    fn advice(&self, usage: &Usage) -> String {
        let line = usage.declarations().into_iter().next().map(|it| it.1);
        match usage.space {
            Namespace::Types => self.about_type(usage, line),
            Namespace::Tasks => self.about_task(usage, line),
            Namespace::Operators => self.about_operator(usage, line),
            Namespace::Values if usage.is_literal() => self.about_literal(usage),
            Namespace::Values => self.about_value(usage, line),
        }
    }

    fn about_type(&self, usage: &Usage, line: Option<String>) -> String {
        let domain = &self.unit.domain;
        match usage.given_type() {
            Some(ty) => format!("write `{}`, the type of what it starts as", domain.type_name(ty)),
            None => {
                let known = self.unit.names[Namespace::Types as usize].keys().map(String::as_str);
                let (line, known) = (line.unwrap_or_default(), list(known));
                format!("declare it, as in `{line}`, or use one of {known}")
            }
        }
    }

    fn about_task(&self, usage: &Usage, line: Option<String>) -> String {
        let name = &usage.name;
        let is_learner = usage.node.parent().is_some_and(|it| it.keyword("ppo").is_some());
        let is_condition = |symbol| signature(&self.unit, symbol).result == Type::Bool;
        if self.find(Namespace::Operators, name).is_some() {
            let line = line.filter(|_| usage.wraps_an_operator());
            let line = line.unwrap_or(format!("action my_step {{ do {name}(…) }}"));
            return format!("`{name}` is an operator, which an action carries out: `{line}`");
        }
        let declare = match line {
            Some(line) => format!("declare it, as in `{line}`"),
            None if is_learner => format!("declare it, as in `learner {name} {{ … }}`"),
            None => {
                format!("declare it with a parameter for each argument: `action {name}(…) {{}}`")
            }
        };
        match self.find(Namespace::Values, name).filter(|symbol| is_condition(*symbol)) {
            Some(_) => {
                let condition = self.quote(usage.node.span());
                format!("{condition} is a condition: put it after `when` in a guard, or {declare}")
            }
            None => declare,
        }
    }

    fn about_operator(&self, usage: &Usage, line: Option<String>) -> String {
        let world = self.unit.domain.vocabulary;
        let is_usable = |symbol| match symbol {
            Symbol::Operator(Operator::World(id)) => {
                usage.is_for(world.operators[id.0 as usize].roles)
            }
            _ => true,
        };
        let known = self.unit.names[Namespace::Operators as usize].iter();
        let known = list(known.filter(|it| is_usable(it.1.symbol)).map(|it| it.0.as_str()));
        let own = line.map(|line| format!(". If your own game supplies it, declare `{line}`"));
        format!("the operators are {known}{}", own.unwrap_or_default())
    }

    /// For a fact's start, a relation's tuples and a setting.
    fn about_literal(&self, usage: &Usage) -> String {
        let (name, parent) = (&usage.name, usage.node.parent());
        let fact = parent.filter(|parent| matches!(parent.kind(), Kind::Fact | Kind::Entry));
        match usage.wanted() {
            _ if self.find(Namespace::Values, name).is_some() => {
                format!("write a plain value, since `{name}` can change")
            }
            Type::Object(kind) if !self.unit.domain.is_world_type(kind) => self.add_object(kind),
            Type::Object(_) | Type::Point if fact.is_some() => {
                "start it as `none`, and let an action give it one of the world's".into()
            }
            Type::Object(_) => "the world's objects cannot be listed: `set` it in an action".into(),
            Type::Bool => "write `true` or `false`".into(),
            Type::Text => "put it in quotes".into(),
            Type::Number if fact.is_some() => "write a number".into(),
            _ if usage.node.ancestors().any(|node| node.kind() == Kind::Setting) => {
                "write a number, `true` or `false`".into()
            }
            _ => match fact.map(|fact| fact.part(Kind::TypeName)) {
                Some(None) => format!("put it in quotes, or {}", self.new_object(name)),
                _ => "declare its type, with this among the objects".into(),
            },
        }
    }

    fn about_value(&self, usage: &Usage, line: Option<String>) -> String {
        let (name, domain) = (&usage.name, &self.unit.domain);
        if let Some(kind) = usage.variable_type() {
            let bind = self.bind(usage, kind);
            return match line {
                None => format!(
                    "the world's objects have no names here: {bind}. That tries each one that the \
                     agent knows so far"
                ),
                Some(line) if domain.is_world_type(kind) => format!("{bind}, or declare `{line}`"),
                Some(_) => {
                    let (ty, add) = (&domain[kind], self.add_object(kind));
                    let start = ty.objects.first().map_or("none", String::as_str);
                    format!(
                        "if it is something that changes, declare `fact {name}: {} = {start}`. \
                         Otherwise {add}, or {bind}",
                        ty.name
                    )
                }
            };
        }
        let is_placed = domain.vocabulary.is_map() && usage.wanted() == Type::Place;
        let declare = match line {
            Some(line) if is_placed && !usage.has_args() && !usage.is_written() => {
                let object = self.new_object(name);
                return format!(
                    "for a thing on the map, {object}, and give it a tile in the `legend`. For a place that changes, declare `{line}`"
                );
            }
            Some(line) => format!("declare it, as in `{line}`"),
            None if usage.has_args() => self.about_call(usage),
            None if usage.wanted() == Type::None => {
                format!(
                    "declare it with its type, as in `{}`",
                    fact_line(name, some_type(domain), domain)
                )
            }
            None => format!("{}, or as a `fact` with its starting value", self.new_object(name)),
        };
        // A fact that nothing writes never changes, so the author more likely wants a sense.
        let senses = (0..).map(SenseId).zip(domain.vocabulary.senses);
        let senses = senses.filter(|(id, _)| {
            !usage.is_written()
                && !domain.vocabulary.is_level_name(*id)
                && usage.wanted() != Type::Unknown
                && usage.suits(Symbol::Sense(*id))
        });
        let call = |name, args: &[_]| format!("{name}{}", if args.is_empty() { "" } else { "(…)" });
        let senses: Vec<String> = senses.map(|(_, spec)| call(spec.name, spec.params)).collect();
        if senses.is_empty() {
            return declare;
        }
        let senses = list(senses.iter().map(String::as_str));
        format!(
            "the senses that fit here are {senses}. For one of your own, which the world will not change, {declare}"
        )
    }

    /// For a call that no declaration can be written for.
    fn about_call(&self, usage: &Usage) -> String {
        match usage.typed_args() {
            None if usage.accepts(Type::Bool) => {
                format!("declare it with a type for each argument: `relation {}(…)`", usage.name)
            }
            _ => format!(
                "declare it as `fact {0}(Type) = …`, with a value for each object, or as `define {0}(…) = …`",
                usage.name
            ),
        }
    }

    fn add_object(&self, kind: TypeId) -> String {
        let ty = &self.unit.domain[kind];
        let objects = list(ty.objects.iter().map(String::as_str));
        if ty.of_level {
            let first = crate::layout::stem(&ty.name);
            return format!("name one of the level's, such as `{first}_1`");
        } else if ty.name == PLAIN_AGENT {
            return format!("name one of the agents {objects}");
        }
        format!("add it to the type `{}`, which has {objects}", ty.name)
    }

    fn new_object(&self, name: &str) -> String {
        match self
            .unit
            .domain
            .types
            .iter()
            .find(|ty| !ty.of_world && !ty.of_level && ty.name != PLAIN_AGENT)
        {
            Some(ty) => format!("add it to a type such as `{}`", ty.name),
            None => format!("declare it as an object, as in `type Item = {name}`"),
        }
    }

    /// Advice on how to bind the name as a variable here.
    fn bind(&self, usage: &Usage, kind: TypeId) -> String {
        let name = &usage.name;
        let param = format!("{name}: {}", self.unit.domain[kind].name);
        let action = usage
            .node
            .ancestors()
            .find(|it| matches!(it.kind(), Kind::Action | Kind::Definition | Kind::Operator));
        let Some((action, (step, _))) = action.and_then(|it| Some((it.clone(), it.name()?))) else {
            return match usage.binder() {
                Some(_) => format!("bind it with `for {param}` in the guard"),
                None => format!(
                    "bind it with `for {param}` in a `sequence`, or in `exists({param}, …)`"
                ),
            };
        };
        // A search binds an action's parameters by itself.
        let mut usable = self.unit.domain.compounds.iter().flat_map(|it| it.repertoire.iter());
        if action.kind() != Kind::Action
            || usable.any(|it| self.unit.domain[it.action].name == step)
        {
            return format!("give `{step}` the parameter `{param}`");
        }
        let has_others = action.part(Kind::Params).is_some_and(|it| it.first_child().is_some());
        let others = if has_others { "…, " } else { "" };
        format!(
            "give `{step}` the parameter `{param}`, and call it in a `sequence` as \
             `{step}({others}{name}) for {param}`"
        )
    }
}

fn has(world: &Vocabulary, usage: &Usage) -> bool {
    let name = usage.name.as_str();
    match usage.space {
        Namespace::Types => world.types.iter().any(|spec| spec.name == name),
        Namespace::Values => world.senses.iter().any(|spec| spec.name == name),
        Namespace::Operators => world.operators.iter().any(|spec| spec.name == name),
        Namespace::Tasks => false,
    }
}
