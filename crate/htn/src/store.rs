//! Reads and writes facts and relations, whether they are an agent's own or shared.

use std::collections::BTreeSet;

use skulk_model::{FactId, Memory, ObjectId, RelationId, Slot, Tuple, Type, Value as Inner};

use crate::host::Line;
use crate::key::Held;
use crate::recorder::Entry;
use crate::runtime::Runtime;
use crate::{AsKey, Brains, Error, ErrorKind, Value};

/// The agent that a call names, if it names one. Any agent reaches what is shared.
pub(crate) type Owner = Option<u64>;

const POSITION: &str = "position";

impl Brains {
    /// `args` is `None` for a call that takes none.
    #[inline]
    pub(crate) fn write_fact(
        &mut self,
        owner: Owner,
        fact: impl AsKey,
        args: Option<&[Value]>,
        given: Value,
    ) -> Result<(), Error> {
        let Held::Fact(fact) = self.keys.fact(fact)? else {
            let agent = self.agents.get(owner_of_position(owner, args.is_some())?)?.id;
            return self
                .place(agent, self.runtime.line.translator.inward(&given, Type::Point, POSITION)?);
        };
        let old = self.memory_for_fact(owner, fact)?.fact(fact);
        // A game sets most senses to what they are already.
        if args.is_none()
            && self.fed[fact.0 as usize]
            && is_plainly(&given, old)
            && self.check_form(fact, false).is_ok()
        {
            return Ok(());
        }
        self.change_fact(owner, fact, args, given)
    }

    #[inline(never)]
    fn change_fact(
        &mut self,
        owner: Owner,
        fact: FactId,
        args: Option<&[Value]>,
        given: Value,
    ) -> Result<(), Error> {
        let slot = self.slot(fact, args)?;
        let translator = &mut self.runtime.line.translator;
        let declared = &translator.domain.0.model[fact];
        let value = translator.inward(&given, declared.ty, &declared.name)?;
        translator.keep(&given, value);
        self.feed(fact.0 as usize);
        self.write(owner, slot, value)
    }

    pub(crate) fn place(&mut self, agent: u64, position: Inner) -> Result<(), Error> {
        let known = &mut self.agents.get_mut(agent)?.known;
        if known.position != position {
            known.position = position;
            self.note(|| Entry::Position(agent, position));
        }
        Ok(())
    }

    #[inline]
    fn feed(&mut self, place: usize) {
        if !self.fed[place] {
            self.fed[place] = true;
            self.note(|| Entry::Feeds(place));
        }
    }

    pub(crate) fn read_fact(
        &self,
        owner: Owner,
        fact: impl AsKey,
        args: Option<&[Value]>,
    ) -> Result<Value, Error> {
        let value = match self.keys.fact(fact)? {
            Held::Fact(fact) => self.memory_for_fact(owner, fact)?.get(&self.slot(fact, args)?),
            Held::Position => {
                self.agents.get(owner_of_position(owner, args.is_some())?)?.known.position
            }
        };
        Ok(self.runtime.line.translator.outward(value))
    }

    pub(crate) fn read_entries(
        &self,
        owner: Owner,
        fact: impl AsKey,
    ) -> Result<Vec<(Vec<Value>, Value)>, Error> {
        let Held::Fact(fact) = self.keys.fact(fact)? else { return Err(no_entries(POSITION)) };
        let memory = self.memory_for_fact(owner, fact)?;
        self.check_form(fact, true)?;
        let outward =
            |(args, value)| (self.outward(args), self.runtime.line.translator.outward(value));
        Ok(memory.entries(fact).iter().map(outward).collect())
    }

    pub(crate) fn write_tuple(
        &mut self,
        owner: Owner,
        relation: impl AsKey,
        tuple: &[Value],
        holds: bool,
    ) -> Result<(), Error> {
        let relation = self.keys.relation(relation)?;
        self.memory_for_relation(owner, relation)?;
        let slot = Slot::Tuple(relation, self.tuple(relation, tuple)?);
        self.feed(self.domain().0.place_of(&slot));
        self.write(owner, slot, holds.into())
    }

    pub(crate) fn write_tuples(
        &mut self,
        owner: Owner,
        relation: impl AsKey,
        tuples: impl IntoIterator<Item = impl AsRef<[Value]>>,
    ) -> Result<(), Error> {
        let relation = self.keys.relation(relation)?;
        let tuples = tuples.into_iter().map(|tuple| self.tuple(relation, tuple.as_ref()));
        let new: BTreeSet<Tuple> = tuples.collect::<Result<_, _>>()?;
        let old = self.memory_for_relation(owner, relation)?.tuples(relation);
        for tuple in old.symmetric_difference(&new).cloned().collect::<Vec<_>>() {
            let holds = new.contains(&tuple).into();
            self.write(owner, Slot::Tuple(relation, tuple), holds)?;
        }
        self.feed(self.domain().0.place_of(&Slot::Tuple(relation, Tuple::new())));
        Ok(())
    }

    pub(crate) fn read_tuples(
        &self,
        owner: Owner,
        relation: impl AsKey,
    ) -> Result<Vec<Vec<Value>>, Error> {
        let relation = self.keys.relation(relation)?;
        let tuples = self.memory_for_relation(owner, relation)?.tuples(relation);
        Ok(tuples.iter().map(|tuple| self.outward(tuple)).collect())
    }

    /// A shared write is news by its difference from each agent's snapshot, so it visits no agent.
    pub(crate) fn write(&mut self, owner: Owner, slot: Slot, value: Inner) -> Result<(), Error> {
        let Runtime { line: Line { translator, recorder, .. }, shared, .. } = &mut self.runtime;
        let domain = &translator.domain.0;
        let owner = owner.filter(|_| !domain.model.is_shared(&slot));
        let has_changed = match owner {
            Some(agent) => self.agents.get_mut(agent)?.write(&slot, value, domain),
            None => {
                let revision = shared.revision();
                shared.memory.write(&slot, value);
                shared.revision() != revision
            }
        };
        if let (true, Some(recorder)) = (has_changed, recorder) {
            recorder.note_text(value, translator);
            self.note(|| Entry::Write(owner, slot, value));
        }
        Ok(())
    }

    #[inline]
    fn memory_for_fact(&self, owner: Owner, fact: FactId) -> Result<&Memory, Error> {
        let declared = &self.domain().0.model[fact];
        self.memory(owner, declared.shared, &declared.name)
    }

    fn memory_for_relation(&self, owner: Owner, relation: RelationId) -> Result<&Memory, Error> {
        let declared = &self.domain().0.model[relation];
        self.memory(owner, declared.shared, &declared.name)
    }

    #[inline]
    fn memory(&self, owner: Owner, is_shared: bool, name: &str) -> Result<&Memory, Error> {
        match owner.map(|agent| self.agents.get(agent)).transpose()? {
            _ if is_shared => Ok(&self.runtime.shared.memory),
            Some(agent) => Ok(&agent.memory),
            None => Err(not_shared(name)),
        }
    }

    fn slot(&self, fact: FactId, args: Option<&[Value]>) -> Result<Slot, Error> {
        self.check_form(fact, args.is_some())?;
        let Some(args) = args else { return Ok(Slot::Fact(fact)) };
        let declared = &self.domain().0.model[fact];
        Ok(Slot::Entry(fact, self.objects(args, &declared.params, &declared.name)?))
    }

    #[inline]
    fn check_form(&self, fact: FactId, is_for_entries: bool) -> Result<(), Error> {
        let model = &self.domain().0.model;
        let (name, params) = (&model[fact].name, &model[fact].params);
        let why = match (params.is_empty(), is_for_entries) {
            (true, true) => return Err(no_entries(name)),
            (false, false) => {
                let types: Vec<_> = params.iter().map(|ty| model.type_name(*ty)).collect();
                format!("`{name}({})` takes arguments, so get or set one entry", types.join(", "))
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Type, why))
    }

    fn tuple(&self, relation: RelationId, values: &[Value]) -> Result<Tuple, Error> {
        let declared = &self.domain().0.model[relation];
        self.objects(values, &declared.params, &declared.name)
    }

    fn objects(&self, values: &[Value], params: &[Type], name: &str) -> Result<Tuple, Error> {
        let (wanted, given) = (params.len(), values.len());
        if wanted != given {
            let message =
                format!("a tuple of `{name}` has length {wanted}, but this one has {given}");
            return Err(Error::new(ErrorKind::Type, message));
        }
        let typed = values.iter().zip(params);
        typed.map(|(value, ty)| self.runtime.line.translator.object(value, *ty, name)).collect()
    }

    fn outward(&self, tuple: &Tuple) -> Vec<Value> {
        let outward = |object: &ObjectId| self.runtime.line.translator.outward((*object).into());
        tuple.iter().map(outward).collect()
    }
}

#[inline]
fn is_plainly(given: &Value, held: Inner) -> bool {
    match (given, held) {
        (Value::Bool(given), Inner::Bool(held)) => *given == held,
        (Value::Number(given), Inner::Number(held)) => *given == held,
        _ => false,
    }
}

fn owner_of_position(owner: Owner, is_for_entries: bool) -> Result<u64, Error> {
    let agent = owner.ok_or_else(|| not_shared(POSITION))?;
    if is_for_entries { Err(no_entries(POSITION)) } else { Ok(agent) }
}

fn not_shared(name: &str) -> Error {
    Error::new(ErrorKind::Name, format!("`{name}` is not `shared`, so say which agent's you mean"))
}

fn no_entries(name: &str) -> Error {
    Error::new(ErrorKind::Type, format!("`{name}` takes no arguments, so it has no entries"))
}
