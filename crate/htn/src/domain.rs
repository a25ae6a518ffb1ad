use std::fmt;
use std::sync::Arc;

use skulk_diagnostic::{Diagnostic, Lines, Span};
use skulk_lang::normalize;
use skulk_model::{Mentions, ObjectId, Slot, Task, TypeId, Vocabulary};

use crate::entity::entity;
use crate::kind::{Kind, Me, kinds};
use crate::{Error, ErrorKind, Map, Problem, map};

static VOCABULARY: Vocabulary = Vocabulary::SANDBOX;

/// A `.skulk` file that has compiled. It is cheap to clone, and can be made on any thread.
///
/// ```
/// use skulk_htn::Domain;
///
/// let error = Domain::from_source("action nap {}\nagent cat = htn npa").unwrap_err();
/// let problem = &error.problems()[0];
/// assert_eq!((problem.line, problem.column), (2, 17));
/// assert_eq!(problem.help.as_deref(), Some("did you mean `nap`?"));
/// ```
#[derive(Clone)]
pub struct Domain(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub model: Arc<skulk_model::Domain>,
    /// The file's `agent` lines.
    pub kinds: Map<String, Kind>,
    pub mentions: Mentions,
    /// Whether a decision may need an answer from the game.
    pub asks: bool,
    pub objects: Map<Arc<str>, ObjectId>,
    /// The names of the declared operators, in order, and then of the map's that are used.
    pub operators: Vec<Arc<str>>,
    warnings: Vec<Problem>,
    pub source: Arc<str>,
}

impl Domain {
    /// Compiles a source that names no `world`, since your game is its world. If the file describes
    /// a world of its own, with a level, laws and so on, none of that runs.
    pub fn from_source(source: &str) -> Result<Self, Error> {
        let source = source.trim_start_matches('\u{feff}');
        let unit = skulk_lang::compile(source, &[&VOCABULARY]);
        let (has_errors, lines) = (unit.has_errors(), Lines::new(source));
        let for_games = |it: Diagnostic| match unit.unknown_world {
            Some(name) if name == it.span => refuse_world(name),
            _ => it,
        };
        let problems = unit.diagnostics.into_iter().map(|it| Problem::new(for_games(it), &lines));
        let problems = problems.collect();
        if has_errors {
            return Err(Error::in_source(problems));
        }
        let kinds = kinds(unit.agents, &unit.domain)
            .map_err(|clash| Error::in_source(vec![Problem::new(clash, &lines)]))?;
        Ok(Self(Arc::new(Compiled::new(unit.domain, kinds, problems, source))))
    }

    /// Like [`Domain::from_source`], for the bytes of a file: UTF-8, UTF-16 or Windows-1252.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let source = skulk_diagnostic::decode(bytes).map_err(|why| {
            let problem = Diagnostic::error(Span::default(), format!("cannot read this: {why}"));
            Error::in_source(vec![Problem::new(problem, &Lines::new(""))])
        })?;
        Self::from_source(&source)
    }

    /// The parts of the file that compile, but are probably mistakes.
    pub fn warnings(&self) -> &[Problem] {
        &self.0.warnings
    }

    /// The names on the file's `agent` lines, which are what [`Brains::spawn`] takes. An
    /// `agent each` line gives the names of its type's objects, or the name of a `sense type`.
    ///
    /// [`Brains::spawn`]: crate::Brains::spawn
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.kinds.keys().map(String::as_str)
    }

    /// The operators that the file declares, and those of its map that its actions do, such as
    /// `move_to`. With them, a game can check that it has them all.
    pub fn operators(&self) -> impl Iterator<Item = &str> {
        self.0.operators.iter().map(|name| &**name)
    }

    /// The file's `sense function`s, and the functions of its map that its brains use, such as
    /// `distance`. [`Operators::answer`](crate::Operators::answer) answers them.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        let Compiled { model, mentions, .. } = &*self.0;
        let declared = model.definitions.iter().filter(|it| it.sense).map(|it| it.name.as_str());
        declared.chain(map::functions(model, mentions).map(|it| it.name))
    }

    pub(crate) fn find_kind(&self, name: &str) -> Option<usize> {
        self.0.kinds.get_index_of(name).or_else(|| self.0.kinds.get_index_of(&normalize(name)))
    }

    pub(crate) fn kind(&self, name: &str) -> Result<usize, Error> {
        self.find_kind(name).ok_or_else(|| {
            let is_of_type = |kind: &Kind| {
                matches!(kind.me, Me::Object(me) if self.0.model[me.kind].name == name)
            };
            let Some((object, _)) = self.0.kinds.iter().find(|(_, kind)| is_of_type(kind)) else {
                return Error::unknown("`agent` line", name, self.kinds());
            };
            let why = format!(
                "`{name}` is not a `sense type`, so spawn each of its objects by name, such as `{object}`"
            );
            Error::new(ErrorKind::Name, why)
        })
    }
}

impl Compiled {
    fn new(
        mut model: skulk_model::Domain,
        kinds: Map<String, Kind>,
        warnings: Vec<Problem>,
        source: &str,
    ) -> Self {
        map::remove_stand_ins(&mut model);
        let mut objects = Map::default();
        for (kind, ty) in (0..).map(TypeId).zip(&mut model.types) {
            ty.of_world = ty.sense;
            let ids = (0..).map(|index| ObjectId::new(kind, index));
            objects.extend(ty.objects.iter().map(|name| name.as_str().into()).zip(ids));
        }
        let declared = model.operators.iter().map(|it| it.name.as_str().into());
        let mentions = Mentions::of(&model);
        Self {
            asks: model.uses.sense_functions || map::functions(&model, &mentions).next().is_some(),
            operators: declared.chain(map::operators(&model).map(|it| it.name.into())).collect(),
            mentions,
            model: model.into(),
            kinds,
            objects,
            warnings,
            source: source.into(),
        }
    }

    /// `false` for each fact, and then for each relation.
    pub fn unfed(&self) -> Vec<bool> {
        vec![false; self.model.facts.len() + self.model.relations.len()]
    }

    /// The place of a slot's fact or relation in that list.
    #[inline]
    pub fn place_of(&self, slot: &Slot) -> usize {
        match slot {
            Slot::Fact(fact) | Slot::Entry(fact, _) => fact.0 as usize,
            Slot::Tuple(relation, _) => self.model.facts.len() + relation.0 as usize,
            Slot::Sense(..) => usize::MAX,
        }
    }

    /// What `me` is for an agent of a kind.
    pub fn me(&self, kind: usize, agent: u64) -> Result<skulk_model::Value, Error> {
        let kind = &self.kinds[kind];
        let me = match kind.me {
            Me::Nothing => None,
            Me::Object(object) => Some(object),
            Me::Entity(ty) => entity(ty, agent),
        };
        if me.is_none() && kind.is_of_each {
            let why =
                format!("agent {agent} is an entity too, and its id is over the limit for one");
            return Err(Error::new(ErrorKind::Agent, why));
        }
        Ok(me.map_or(skulk_model::Value::None, Into::into))
    }

    pub fn why_unfinished(&self, task: Task) -> String {
        let line = Lines::new(&self.source).position(self.model.definition(task).start).line;
        skulk_brains::why_unfinished(task, &self.model, line)
    }
}

/// For a `world` line. The checker would say that the playground's worlds do not exist.
fn refuse_world(name: Span) -> Diagnostic {
    Diagnostic::error(name, "a game's file names no world, as the game is its world")
        .help("remove this line, and declare what the game supplies with `sense` and `operator`")
}

impl fmt::Debug for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kinds: Vec<&str> = self.kinds().collect();
        formatter.debug_struct("Domain").field("kinds", &kinds).finish_non_exhaustive()
    }
}
