//! A brain that may be in a [`Lull`]. To change it is to wake it.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use skulk_brains::Brain;
use skulk_model::{Lull, Status};

#[derive(Clone)]
pub(crate) struct Sleeper {
    /// In a box, so that what a quiet tick reads of a crowd lies close together.
    brain: Box<Brain>,
    /// With the revision of all that the agent knew as it began.
    pub lull: Option<(Lull, u64)>,
}

impl Sleeper {
    /// `status` is as for [`Brain::wake`].
    #[inline]
    pub fn wake(&mut self, status: Status) -> &mut Brain {
        if let Some((lull, _)) = self.lull.take() {
            self.brain.wake(&lull, status);
        }
        &mut self.brain
    }
}

impl From<Brain> for Sleeper {
    fn from(brain: Brain) -> Self {
        Self { brain: brain.into(), lull: None }
    }
}

impl Deref for Sleeper {
    type Target = Brain;

    fn deref(&self) -> &Brain {
        &self.brain
    }
}

impl DerefMut for Sleeper {
    #[inline]
    fn deref_mut(&mut self) -> &mut Brain {
        self.wake(Status::Running)
    }
}

/// A lull changes nothing that can be observed, so a save holds the brain awake.
impl Serialize for Sleeper {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self.lull {
            Some(_) => self.clone().wake(Status::Running).serialize(writer),
            None => self.brain.serialize(writer),
        }
    }
}

impl<'de> Deserialize<'de> for Sleeper {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Brain::deserialize(reader).map(Self::from)
    }
}
