//! Converts values, steps and events between a game's form and the model's.

use std::collections::BTreeSet;
use std::sync::Arc;

use skulk_brains::Event as Raised;
use skulk_lang::normalize;
use skulk_model::{ActionId, ObjectId, Point, TextId, Type, TypeId, Value as Inner, Z};

use crate::entity::{entity, entity_id};
use crate::{Domain, Error, ErrorKind, Event, EventKind, Map, Step, Value};

/// Fewer texts than this are not worth a sweep.
const FEW_TEXTS: usize = 1024;
/// Above this a float no longer holds every whole number.
const MAX_WHOLE: f64 = ((1u64 << 53) - 1) as f64;

#[derive(Clone)]
pub(crate) struct Translator {
    pub domain: Domain,
    /// Texts from the game and from earlier files, each with whether it was used since the last
    /// sweep. The model knows a text only by its hash.
    texts: Arc<Map<TextId, (Arc<str>, bool)>>,
    sweep_at: usize,
}

impl Translator {
    pub fn new(domain: Domain) -> Self {
        Self { domain, texts: Arc::default(), sweep_at: FEW_TEXTS }
    }

    pub fn switch_to(&mut self, domain: Domain) {
        let old = std::mem::replace(&mut self.domain, domain);
        old.0.model.texts.iter().for_each(|(id, text)| self.learn(*id, text));
    }

    /// The texts that the domain may lack.
    pub fn texts(&self) -> impl Iterator<Item = (TextId, &Arc<str>)> {
        self.texts.iter().map(|(id, (text, _))| (*id, text))
    }

    pub fn text(&self, id: TextId) -> Option<&Arc<str>> {
        self.domain.0.model.texts.get(&id).or_else(|| Some(&self.texts.get(&id)?.0))
    }

    pub fn learn(&mut self, id: TextId, text: &Arc<str>) {
        // The copies of a replay share their texts, which they all have from the start.
        if !matches!(self.texts.get(&id), Some((_, true))) {
            Arc::make_mut(&mut self.texts).insert(id, (text.clone(), true));
        }
    }

    /// `owner` is the fact, relation, function or operator whose value it is.
    pub fn inward(&self, value: &Value, ty: Type, owner: &str) -> Result<Inner, Error> {
        Ok(match (ty, value) {
            (Type::Bool, Value::Bool(truth)) => Inner::Bool(*truth),
            (Type::Number, Value::Number(number)) => Inner::Number(*number),
            (Type::Text, Value::Text(text)) => Inner::Text(TextId::of(text)),
            (Type::Point | Type::Place, &Value::Point([x, y])) if !has_nan(&[x, y]) => {
                Inner::Point(Point { x, y }, Z::NONE)
            }
            (Type::Point | Type::Place, &Value::Point3([x, y, z])) if !has_nan(&[x, y, z]) => {
                Inner::Point(Point { x, y }, Z::new(z))
            }
            (Type::Point | Type::Place | Type::Object(_), Value::None) => Inner::None,
            (Type::Place, Value::Object(name) | Value::Text(name)) => self.named(name)?.into(),
            (Type::Place, Value::Entity(_) | Value::Number(_)) => {
                self.object(value, self.only_sense_type(value, owner)?, owner)?.into()
            }
            _ => Inner::Object(self.object(value, ty, owner)?),
        })
    }

    /// An object of any type.
    pub fn named(&self, name: &str) -> Result<ObjectId, Error> {
        let objects = &self.domain.0.objects;
        let found = objects.get(name).or_else(|| objects.get(&*normalize(name)));
        found.copied().ok_or_else(|| Error::unknown("object", name, objects.keys().map(|it| &**it)))
    }

    /// The type of an entity that is given as a `place`. Its id does not tell.
    fn only_sense_type(&self, entity: &Value, owner: &str) -> Result<Type, Error> {
        let mut types = (0..).map(TypeId).zip(&self.domain.0.model.types).filter(|it| it.1.sense);
        let why = match (types.next(), types.next()) {
            (Some((only, _)), None) => return Ok(Type::Object(only)),
            (None, _) => "only a `sense type` holds entities",
            _ => "it could be of several `sense type`s, so declare which, or give its point",
        };
        let message = format!("`{owner}` is a `place`, and cannot take `{entity}`: {why}");
        Err(Error::new(ErrorKind::Type, message))
    }

    /// Stores a text that the game gave, so that it can be converted back from its hash.
    pub fn keep(&mut self, given: &Value, inner: Inner) {
        if let (Value::Text(text), Inner::Text(id)) = (given, inner) {
            self.learn(id, text);
        }
    }

    pub fn object(&self, value: &Value, ty: Type, owner: &str) -> Result<ObjectId, Error> {
        let (model, objects) = (&self.domain.0.model, &self.domain.0.objects);
        let found = match (ty, value) {
            (Type::Object(kind), Value::Object(name) | Value::Text(name)) => {
                let found = objects.get(&**name).or_else(|| objects.get(&*normalize(name)));
                let known = model[kind].objects.iter().map(String::as_str);
                let unknown = || Error::unknown(&format!("`{}`", model[kind].name), name, known);
                Some(*found.filter(|object| object.kind == kind).ok_or_else(unknown)?)
            }
            (Type::Object(kind), Value::Entity(id)) if model[kind].sense => entity(kind, *id),
            (Type::Object(kind), Value::Number(id)) if model[kind].sense => {
                entity(kind, *id as u64)
                    .filter(|_| id.fract() == 0.0 && (0.0..=MAX_WHOLE).contains(id))
            }
            _ => None,
        };
        found.ok_or_else(|| {
            let hint = match (ty, value) {
                (Type::Object(kind), Value::Entity(_) | Value::Number(_)) if !model[kind].sense => {
                    ": only a `sense type` holds entities"
                }
                (Type::Object(_), Value::Entity(_)) => ": the id is over the limit",
                _ => "",
            };
            let ty = model.type_name(ty);
            let message = format!("`{owner}` needs a value of type `{ty}`, not `{value}`{hint}");
            Error::new(ErrorKind::Type, message)
        })
    }

    pub fn outward(&self, value: Inner) -> Value {
        let (model, objects) = (&self.domain.0.model, &self.domain.0.objects);
        match value {
            Inner::None => Value::None,
            Inner::Bool(truth) => Value::Bool(truth),
            Inner::Number(number) => Value::Number(number),
            Inner::Text(id) => Value::Text(self.text(id).cloned().unwrap_or_default()),
            Inner::Point(Point { x, y }, z) => {
                z.given().map_or(Value::Point([x, y]), |z| Value::Point3([x, y, z]))
            }
            Inner::Object(object) => match model.object_name(object) {
                Some(name) => (objects.get_key_value(name))
                    .map_or(Value::None, |(shared, _)| Value::Object(shared.clone())),
                None => entity_id(object).map_or(Value::None, Value::Entity),
            },
        }
    }

    pub fn step(&self, action: ActionId, args: &[Inner]) -> Step {
        let args = args.iter().map(|arg| self.outward(*arg)).collect();
        Step { action: self.domain.0.model[action].name.clone(), args }
    }

    pub fn event(&self, raised: &Raised, tick: u32, agent: u64) -> Event {
        let one = |act: &skulk_brains::Act| vec![self.step(act.action, &act.args)];
        let (kind, steps) = match raised {
            Raised::Plan(plan) => {
                let steps = plan.steps.iter().map(|it| self.step(it.action, plan.args(it)));
                (EventKind::Plan, steps.collect())
            }
            Raised::SkippedPlan => (EventKind::Plan, Vec::new()),
            Raised::NoPlan => (EventKind::NoPlan, Vec::new()),
            Raised::Unfinished(_) => (EventKind::Unfinished, Vec::new()),
            Raised::Start(act) => (EventKind::Start, one(act)),
            Raised::Success(act) => (EventKind::Success, one(act)),
            Raised::Failure { act, .. } => (EventKind::Failure, one(act)),
            Raised::Abort(act) => (EventKind::Abort, one(act)),
        };
        let reason = match raised {
            Raised::Failure { reason, .. } => Some(reason.to_string()),
            Raised::Unfinished(task) => Some(self.domain.0.why_unfinished(*task)),
            _ => None,
        };
        Event { tick: tick.into(), agent, kind, steps, reason }
    }

    pub fn is_due_a_sweep(&self) -> bool {
        self.texts.len() >= self.sweep_at
    }

    /// Drops the texts that were out of use at the last sweep and still are, so that a game may
    /// feed a new one on every frame.
    pub fn sweep(&mut self, used: &BTreeSet<TextId>) {
        Arc::make_mut(&mut self.texts).retain(|id, (_, was_used)| {
            std::mem::replace(was_used, used.contains(id)) || *was_used
        });
        self.sweep_at = self.texts.len() + used.len().max(FEW_TEXTS);
    }
}

/// A point with NaN differs from itself, so it would be news on every tick.
fn has_nan(coordinates: &[f32]) -> bool {
    coordinates.iter().any(|it| it.is_nan())
}

#[cfg(test)]
mod tests {
    use super::FEW_TEXTS;
    use crate::{Brains, Budget, Call, Domain, Status};

    #[test]
    fn texts_that_nobody_holds_are_dropped() {
        let source = r#"fact heard = ""  action idle {}  agent npc = htn idle"#;
        let mut brains = Brains::new(&Domain::from_source(source).unwrap());
        (0..2).for_each(|id| brains.spawn(id, "npc").unwrap());
        brains.set(0, "heard", "a secret").unwrap();
        for line in 0..20 * FEW_TEXTS {
            brains.set(1, "heard", line.to_string()).unwrap();
            brains.tick(Budget::UNLIMITED, &mut |_: &Call| Status::Running);
        }
        assert!(brains.runtime.line.translator.texts.len() <= 3 * FEW_TEXTS);
        assert_eq!(brains.get(0, "heard"), Ok("a secret".into()));
    }
}
