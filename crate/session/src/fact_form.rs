//! The form in which a person changes one of an agent's facts.

use skulk_model::{
    AgentId, FactId, IS_FULL, ObjectId, RelationId, SenseId, SenseKind, Slot, Tuple, Type, Value,
};
use skulk_run::{Assignment, InputKind, Run};

use crate::view::things;

/// The most objects that a choice offers, and the most tuples that a form lists.
const MOST_LISTED: usize = 500;
/// The most tuples of a world's relation that are asked about.
const MOST_QUESTIONS: usize = 4_096;

skulk_run::data! {
    /// How a fact can be changed.
    pub struct FactForm {
        pub control: Control,
        /// As it would be typed: a number in full, a text without quotes.
        pub value: String,
        /// One for a choice or a place, and one for each place of a relation.
        pub parameters: Vec<Parameter>,
        /// The tuples that a relation holds.
        pub tuples: Vec<Vec<String>>,
        /// For a fact with arguments, the objects to choose among, unless they were given.
        pub arguments: Vec<Parameter>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Control {
        Switch,
        Number,
        Text,
        Point,
        /// A point, or the name of a thing.
        Place,
        Choice,
        Relation,
    }

    pub struct Parameter {
        /// The name of its type.
        pub kind: String,
        pub options: Vec<String>,
    }
}

/// A fact, a relation or a sense of one agent.
pub(crate) struct Subject<'a> {
    run: &'a Run,
    agent: AgentId,
    store: Store,
    params: Vec<Type>,
    result: Type,
}

#[derive(Clone, Copy)]
enum Store {
    Fact(FactId),
    Relation(RelationId),
    Sense(SenseId),
}

impl<'a> Subject<'a> {
    pub fn named(run: &'a Run, agent: AgentId, name: &str) -> Option<Self> {
        let domain = run.situation(agent).domain;
        let (store, params, result) = if let Some(at) =
            domain.facts.iter().position(|f| f.name == name)
        {
            (Store::Fact(FactId(at as u32)), domain.facts[at].params.clone(), domain.facts[at].ty)
        } else if let Some(at) = domain.relations.iter().position(|r| r.name == name) {
            (
                Store::Relation(RelationId(at as u32)),
                domain.relations[at].params.to_vec(),
                Type::Bool,
            )
        } else {
            let (at, spec) = (0..).zip(domain.vocabulary.senses).find(|it| it.1.name == name)?;
            (
                Store::Sense(SenseId(at)),
                spec.params.iter().map(|param| param.1).collect(),
                if Assignment::puts(domain, SenseId(at)) { Type::Place } else { spec.result },
            )
        };
        Some(Subject { run, agent, store, params, result })
    }

    /// The input that changes it, or with `args` one of its tuples or entries. A text is taken as it is.
    pub fn input(&self, name: &str, args: &[String], value: &str) -> InputKind {
        let value = match self.result {
            Type::Text => {
                let escaped = value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
                format!("\"{escaped}\"")
            }
            _ => value.into(),
        };
        let args = if args.is_empty() { String::new() } else { format!("({})", args.join(", ")) };
        let agent = self.run.name_of(self.agent);
        InputKind::Set(format!("{agent}.{name}{args}={value}"))
    }

    /// With `args`, the form of one entry. `None` if they do not name one.
    pub fn form(&self, args: &[String]) -> Option<FactForm> {
        let naming = self.run.naming(self.agent);
        let parameter = |ty: Type, values: Vec<Value>| Parameter {
            kind: naming.domain.type_name(ty).into(),
            options: values.into_iter().take(MOST_LISTED).map(|it| naming.value(it)).collect(),
        };
        let values = |ty| self.objects(ty).into_iter().map(Value::Object);
        let places =
            || self.params.iter().map(|ty| parameter(*ty, values(*ty).collect())).collect();
        if !self.params.is_empty() && !matches!(self.store, Store::Fact(_)) && !self.is_place() {
            let names = |tuple: Tuple| tuple.iter().map(|object| naming.object(*object)).collect();
            let held = self.tuples().into_iter().filter(|tuple| self.read(tuple).is_true());
            return Some(FactForm {
                control: Control::Relation,
                value: String::new(),
                parameters: places(),
                tuples: held.take(MOST_LISTED).map(names).collect(),
                arguments: Vec::new(),
            });
        }
        let object = |(arg, ty): (&String, &Type)| {
            self.objects(*ty).into_iter().find(|object| naming.object(*object) == *arg)
        };
        if !args.is_empty() && args.len() != self.params.len() {
            return None;
        }
        let now = self.read(&args.iter().zip(&self.params).map(object).collect::<Option<_>>()?);
        let arguments = if args.is_empty() { places() } else { Vec::new() };
        let (mut value, mut parameters) = (naming.value(now), Vec::new());
        let control = match self.result {
            Type::Bool => Control::Switch,
            Type::Number => Control::Number,
            Type::Text => {
                value = skulk_lang::unquote(&value).unwrap_or(value);
                Control::Text
            }
            Type::Object(_) => {
                let mut options: Vec<Value> = values(self.result).take(MOST_LISTED - 2).collect();
                options.push(Value::None);
                options.retain(|option| self.takes([(Tuple::new(), *option)]));
                if !options.contains(&now) {
                    options.insert(0, now);
                }
                parameters.push(parameter(self.result, options));
                Control::Choice
            }
            _ if self.is_place() => {
                let options = values(Type::Place).take(MOST_LISTED - 1).chain([Value::None]);
                parameters.push(parameter(Type::Place, options.collect()));
                Control::Place
            }
            _ => Control::Point,
        };
        Some(FactForm { control, value, parameters, tuples: Vec::new(), arguments })
    }

    /// Whether the world would accept any value for it. The only way to find out is to try.
    pub fn can_be_set(&self) -> bool {
        let domain = self.run.situation(self.agent).domain;
        match self.store {
            _ if self.is_place() => true,
            Store::Sense(id) if matches!(domain[id].kind, SenseKind::Function { .. }) => false,
            Store::Sense(_) if self.params.is_empty() => {
                self.takes([(Tuple::new(), self.read(&Tuple::new()))])
            }
            Store::Sense(_) => self.takes(self.tuples().into_iter().map(|it| (it, true.into()))),
            Store::Fact(_) | Store::Relation(_) => true,
        }
    }

    fn is_place(&self) -> bool {
        IS_FULL && self.result == Type::Place
    }

    /// Tries values on a copy of the world, until one is taken.
    fn takes(&self, tries: impl IntoIterator<Item = (Tuple, Value)>) -> bool {
        let Store::Sense(sense) = self.store else { return true };
        let mut world = self.run.world.clone();
        tries.into_iter().any(|(tuple, value)| {
            let args: Vec<Value> = tuple.iter().map(|object| Value::Object(*object)).collect();
            world.force(self.agent, sense, &args, value)
        })
    }

    fn read(&self, tuple: &Tuple) -> Value {
        self.run.situation(self.agent).read(&match self.store {
            Store::Fact(id) if tuple.is_empty() => Slot::Fact(id),
            Store::Fact(id) => Slot::Entry(id, tuple.clone()),
            Store::Relation(id) => Slot::Tuple(id, tuple.clone()),
            Store::Sense(id) => Slot::Sense(id, tuple.clone()),
        })
    }

    fn objects(&self, ty: Type) -> Vec<ObjectId> {
        match ty {
            Type::Object(kind) => self.run.situation(self.agent).objects(kind),
            Type::Place if IS_FULL => things::places(self.run.situation(self.agent)),
            _ => Vec::new(),
        }
    }

    /// The tuples that it may hold.
    fn tuples(&self) -> Vec<Tuple> {
        if let Store::Relation(id) = self.store {
            return self.run.situation(self.agent).tuples(id).iter().cloned().collect();
        }
        self.params.iter().fold(vec![Tuple::new()], |heads, ty| {
            let objects = self.objects(*ty);
            let longer = heads.iter().flat_map(|head| {
                objects.iter().map(move |last| head.iter().chain([last]).copied().collect())
            });
            longer.take(MOST_QUESTIONS).collect()
        })
    }
}
