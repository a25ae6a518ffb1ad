use skulk_lang::normalize;
use skulk_model::{FactId, MapSense, RelationId, TypeId};

use crate::{Domain, Error, ErrorKind, Map};

/// A fact, a relation or a `sense type`, looked up once by [`Brains::key`](crate::Brains::key).
///
/// It stays valid across reloads, for as long as the name is declared. It cannot be used with
/// another `Brains`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u32);

/// A name or a [`Key`]. Only `&str`, `&String` and `Key` implement this.
pub trait AsKey: sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        fn name_or_key(&self) -> Result<&str, super::Key>;
    }
}

impl AsKey for Key {}
impl AsKey for &str {}
impl AsKey for &String {}

impl sealed::Sealed for Key {
    fn name_or_key(&self) -> Result<&str, Key> {
        Err(*self)
    }
}

impl sealed::Sealed for &str {
    fn name_or_key(&self) -> Result<&str, Key> {
        Ok(self)
    }
}

impl sealed::Sealed for &String {
    fn name_or_key(&self) -> Result<&str, Key> {
        Ok(self)
    }
}

/// What a game sets and gets as a fact.
#[derive(Clone, Copy)]
pub(crate) enum Held {
    Fact(FactId),
    /// The one fact that a map supplies.
    Position,
}

/// What a name stands for. A type may share its name with a fact or a relation.
#[derive(Clone, Copy, Default)]
struct Meaning {
    fact: Option<Held>,
    relation: Option<RelationId>,
    sense_type: Option<TypeId>,
}

impl Meaning {
    fn what(&self) -> Option<&'static str> {
        (self.fact.and(Some("fact")))
            .or(self.relation.and(Some("relation")))
            .or(self.sense_type.and(Some("`sense type`")))
    }
}

/// Every name that any file so far has declared, with its meaning now. A key is an index.
#[derive(Default)]
pub(crate) struct Keys(Map<String, Meaning>);

impl Keys {
    pub fn learn(&mut self, domain: &Domain) {
        self.0.values_mut().for_each(|meaning| *meaning = Meaning::default());
        let model = &domain.0.model;
        if model.vocabulary.is_map() {
            self.meaning_of(model[MapSense::Position.id()].name).fact = Some(Held::Position);
        }
        for (id, fact) in (0..).zip(&model.facts) {
            self.meaning_of(&fact.name).fact = Some(Held::Fact(FactId(id)));
        }
        for (id, relation) in (0..).zip(&model.relations) {
            self.meaning_of(&relation.name).relation = Some(RelationId(id));
        }
        for (id, ty) in (0..).zip(&model.types).filter(|(_, ty)| ty.sense) {
            self.meaning_of(&ty.name).sense_type = Some(TypeId(id));
        }
    }

    pub fn key(&self, name: &str) -> Result<Key, Error> {
        let what = "fact, relation or `sense type`";
        Ok(self.find(name, what, Meaning::what)?.0)
    }

    #[inline]
    pub fn fact(&self, key: impl AsKey) -> Result<Held, Error> {
        Ok(self.find(key, "fact", |meaning| meaning.fact)?.1)
    }

    pub fn relation(&self, key: impl AsKey) -> Result<RelationId, Error> {
        Ok(self.find(key, "relation", |meaning| meaning.relation)?.1)
    }

    #[inline]
    pub fn sense_type(&self, key: impl AsKey) -> Result<TypeId, Error> {
        Ok(self.find(key, "`sense type`", |meaning| meaning.sense_type)?.1)
    }

    fn meaning_of(&mut self, name: &str) -> &mut Meaning {
        self.0.entry(name.into()).or_default()
    }

    #[inline]
    fn find<T>(
        &self,
        key: impl AsKey,
        what: &str,
        pick: impl Fn(&Meaning) -> Option<T>,
    ) -> Result<(Key, T), Error> {
        let index = match key.name_or_key() {
            Ok(name) => self.0.get_index_of(name).or_else(|| self.0.get_index_of(&normalize(name))),
            Err(Key(index)) => Some(index as usize),
        };
        let entry = index.and_then(|index| self.0.get_index(index));
        if let Some((index, found)) = index.zip(entry.and_then(|(_, meaning)| pick(meaning))) {
            return Ok((Key(index as u32), found));
        }
        Err(self.misnamed(key.name_or_key().ok(), entry, what, &|meaning| pick(meaning).is_some()))
    }

    #[cold]
    fn misnamed(
        &self,
        name: Option<&str>,
        entry: Option<(&String, &Meaning)>,
        what: &str,
        fits: &dyn Fn(&Meaning) -> bool,
    ) -> Error {
        let name = name.unwrap_or(entry.map_or("?", |(name, _)| name));
        if let Some(other) = entry.and_then(|(_, meaning)| meaning.what()) {
            return Error::new(
                ErrorKind::Name,
                format!("there is no {what} called `{name}`: that is a {other}"),
            );
        }
        let known = self.0.iter().filter(|(_, meaning)| fits(meaning));
        Error::unknown(what, name, known.map(|(name, _)| name.as_str()))
    }
}
