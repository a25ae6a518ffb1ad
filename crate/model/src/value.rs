use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::StableHasher;

/// An object type. A world's types come first, in the order of its vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct TypeId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    Number,
    Text,
    Point,
    Object(TypeId),
    /// A point, or any object that can be on a map.
    Place,
    /// The type of the literal `none`.
    None,
    /// The type of something that already has an error. It fits anywhere, to avoid more messages.
    Unknown,
}

/// An object of a declared type or of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct ObjectId {
    /// Its own type, not a supertype.
    pub kind: TypeId,
    pub index: u32,
    /// Distinguishes an object from an earlier one that had the same index.
    pub generation: u32,
}

impl ObjectId {
    pub const fn new(kind: TypeId, index: u32) -> Self {
        Self { kind, index, generation: 0 }
    }
}

pub type Tuple = SmallVec<[ObjectId; 3]>;

pub type Args = SmallVec<[Value; 3]>;

/// A text, known by its hash so that values stay `Copy` and outlive an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TextId(pub(crate) u64);

impl TextId {
    pub fn of(text: &str) -> Self {
        Self(StableHasher::of(text.as_bytes()))
    }
}

/// A position in tiles: x to the right, y down. The first tile's centre is (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Hash for Point {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(number_bits(self.x.into()));
        hasher.write_u64(number_bits(self.y.into()));
    }
}

/// A point's `z`, which only games give a meaning: every world is flat. A point that has none counts as
/// having 0. That is stored as -0, so that a game gets back the coordinates that it gave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Z(f32);

impl Z {
    pub const NONE: Self = Self(-0.0);

    pub fn new(z: f32) -> Self {
        Self(z + 0.0)
    }

    pub fn given(self) -> Option<f32> {
        Some(self.0).filter(|z| z.to_bits() != Self::NONE.0.to_bits())
    }

    pub fn number(self) -> f32 {
        self.0 + 0.0
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Value {
    None,
    Bool(bool),
    Number(f64),
    Text(TextId),
    Point(Point, Z),
    Object(ObjectId),
}

impl Value {
    #[inline]
    pub fn is_true(self) -> bool {
        matches!(self, Value::Bool(true))
    }

    #[inline]
    pub fn number(self) -> f64 {
        match self {
            Value::Number(number) => number,
            _ => f64::NAN,
        }
    }

    #[inline]
    pub fn object(self) -> Option<ObjectId> {
        match self {
            Value::Object(object) => Some(object),
            _ => None,
        }
    }
}

/// Equality of states. Unlike the language's `==`, NaN equals itself, or else it would look like a
/// change on every tick.
impl PartialEq for Value {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Value::None, Value::None) => true,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Number(a), Value::Number(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::Point(a, y), Value::Point(b, z)) => a == b && y == z,
            (Value::Object(a), Value::Object(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::mem::discriminant(self).hash(hasher);
        match self {
            Value::None => {}
            Value::Bool(truth) => hasher.write_u64((*truth).into()),
            Value::Number(number) => hasher.write_u64(number_bits(*number)),
            Value::Text(text) => text.hash(hasher),
            Value::Point(point, Z(0.0)) => point.hash(hasher),
            Value::Point(point, Z(z)) => (point, z.to_bits()).hash(hasher),
            Value::Object(object) => object.hash(hasher),
        }
    }
}

/// Platforms disagree on the bits of a NaN, and the two zeros are equal.
#[inline]
fn number_bits(number: f64) -> u64 {
    if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Value::Bool(truth)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Value::Number(number)
    }
}

impl From<Point> for Value {
    fn from(point: Point) -> Self {
        Value::Point(point, Z::NONE)
    }
}

impl From<ObjectId> for Value {
    fn from(object: ObjectId) -> Self {
        Value::Object(object)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Value::None, Into::into)
    }
}
