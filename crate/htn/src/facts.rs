//! What a game tells its agents, and asks of them.

use skulk_model::{ObjectId, Type};
use smallvec::SmallVec;

use crate::entity::entity;
use crate::recorder::Entry;
use crate::{AsKey, Brains, Error, Key, Value};

impl Brains {
    /// Looks up a name once. This saves a look-up on every frame, and reports a misspelling early.
    pub fn key(&self, name: &str) -> Result<Key, Error> {
        self.keys.key(name)
    }

    /// Sets one of an agent's facts, whether or not it is a `sense`. A change is news, which may
    /// interrupt the agent when it next decides. Setting the same value again causes no search.
    /// In a file with a map, `position` is one of the facts.
    ///
    /// Here and in the calls below, a `shared` name stands for the one copy that all agents have.
    pub fn set(
        &mut self,
        agent: u64,
        fact: impl AsKey,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        self.write_fact(Some(agent), fact, None, value.into())
    }

    /// The value of one of an agent's facts.
    pub fn get(&self, agent: u64, fact: impl AsKey) -> Result<Value, Error> {
        self.read_fact(Some(agent), fact, None)
    }

    /// Like [`Brains::set`], for one value of a fact with arguments.
    ///
    /// ```
    /// # use skulk_htn::{Brains, Domain};
    /// # let source = "type Good = bread | milk  fact price(Good) = 1
    /// #     action idle {}  agent npc = htn idle";
    /// # let mut brains = Brains::new(&Domain::from_source(source)?);
    /// # brains.spawn(1, "npc")?;
    /// brains.set_entry(1, "price", &["milk".into()], 3)?;
    /// assert_eq!(brains.get_entry(1, "price", &["milk".into()])?, 3.into());
    /// # Ok::<(), skulk_htn::Error>(())
    /// ```
    pub fn set_entry(
        &mut self,
        agent: u64,
        fact: impl AsKey,
        args: &[Value],
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        self.write_fact(Some(agent), fact, Some(args), value.into())
    }

    /// One value of a fact with arguments.
    pub fn get_entry(&self, agent: u64, fact: impl AsKey, args: &[Value]) -> Result<Value, Error> {
        self.read_fact(Some(agent), fact, Some(args))
    }

    /// The values of a fact with arguments that differ from its default, each after its arguments.
    pub fn entries(&self, agent: u64, fact: impl AsKey) -> Result<Vec<(Vec<Value>, Value)>, Error> {
        self.read_entries(Some(agent), fact)
    }

    /// Puts one tuple into one of an agent's relations, or takes it out.
    pub fn relate(
        &mut self,
        agent: u64,
        relation: impl AsKey,
        tuple: &[Value],
        holds: bool,
    ) -> Result<(), Error> {
        self.write_tuple(Some(agent), relation, tuple, holds)
    }

    /// Replaces all the tuples of one of an agent's relations. Only what differs is news.
    ///
    /// ```
    /// # use skulk_htn::{Brains, Domain, Value};
    /// # let source = "type Door = front | back  sense relation open(Door) = (front)
    /// #     action idle {}  agent npc = htn idle";
    /// # let mut brains = Brains::new(&Domain::from_source(source)?);
    /// # brains.spawn(1, "npc")?;
    /// brains.set_tuples(1, "open", [["back".into()]])?;
    /// assert_eq!(brains.tuples(1, "open")?, [[Value::Object("back".into())]]);
    /// # Ok::<(), skulk_htn::Error>(())
    /// ```
    pub fn set_tuples(
        &mut self,
        agent: u64,
        relation: impl AsKey,
        tuples: impl IntoIterator<Item = impl AsRef<[Value]>>,
    ) -> Result<(), Error> {
        self.write_tuples(Some(agent), relation, tuples)
    }

    /// All the tuples of one of an agent's relations.
    pub fn tuples(&self, agent: u64, relation: impl AsKey) -> Result<Vec<Vec<Value>>, Error> {
        self.read_tuples(Some(agent), relation)
    }

    /// Says which entities of a `sense type` an agent knows. `for`, `exists` and `forall` see only
    /// these, in this order, so put the nearest or the most urgent first. At first it knows none.
    ///
    /// Facts, relations and operators can hold any entity, known or not.
    ///
    /// ```
    /// # use skulk_htn::{Brains, Budget, Call, Domain, Status};
    /// let domain = Domain::from_source(
    ///     "sense type Enemy = dummy
    ///      action attack(enemy: Enemy) { do wait(1) }
    ///      selector fight { attack(enemy) for enemy: Enemy }
    ///      agent knight = htn fight",
    /// )?;
    /// let mut brains = Brains::new(&domain);
    /// brains.spawn(1, "knight")?;
    /// brains.set_entities(1, "Enemy", [42, 17])?;
    /// brains.tick(Budget::UNLIMITED, &mut |_: &Call| Status::Running);
    /// assert_eq!(brains.plan(1)?.steps[0].to_string(), "attack(#42)");
    /// # Ok::<(), skulk_htn::Error>(())
    /// ```
    pub fn set_entities(
        &mut self,
        agent: u64,
        sense_type: impl AsKey,
        entities: impl IntoIterator<Item = u64>,
    ) -> Result<(), Error> {
        let (kind, translator) = (self.keys.sense_type(sense_type)?, &self.runtime.line.translator);
        let name = &translator.domain.0.model[kind].name;
        let object = |id| translator.object(&Value::Entity(id), Type::Object(kind), name);
        let mut new = SmallVec::<[ObjectId; 8]>::new();
        for id in entities {
            new.push(entity(kind, id).map_or_else(|| object(id), Ok)?);
        }
        let agent = self.agents.get_mut(agent)?;
        if !agent.known.of(kind).eq(new.iter().copied()) {
            let known = agent.revise_known();
            known.retain(|object| object.kind != kind);
            known.extend(new);
            if let Some(recorder) = &mut self.runtime.line.recorder {
                recorder.note(&Entry::Knows(agent.id, (&agent.known.objects).into()));
                self.cut_if_due();
            }
        }
        Ok(())
    }
}
