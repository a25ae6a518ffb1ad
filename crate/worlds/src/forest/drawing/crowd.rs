//! The animals and the carrots of a crowd, as stamps: those that look nearly alike share one figure.

use skulk_model::Point;
use skulk_scene::{Colour, Finish, Layer, Paint};

use super::{figures, scenery};
use crate::forest::animal::Animal;
use crate::forest::species::Species;
use crate::forest::state::Forest;
use crate::pen::xy;

/// A carrot's stages before it is ripe.
const STAGES: usize = 3;

pub(super) struct Stamps {
    /// By look: those of carrots, and then those of animals.
    numbers: Vec<Option<u32>>,
    count: u32,
}

impl Stamps {
    pub fn new() -> Self {
        Self { numbers: vec![None; STAGES + 1 + figures::LOOKS], count: 0 }
    }

    pub fn carrot(&mut self, layer: &mut Layer, at: Point, growth: f32) {
        let stage = (growth * STAGES as f32) as usize;
        let stamp = self.of(stage, layer, |layer| {
            scenery::carrot(layer, Point::default(), stage as f32 / STAGES as f32)
        });
        layer.stamped(stamp, None, xy(at), Colour::Carrot.faded(0.0));
    }

    pub fn animal(&mut self, layer: &mut Layer, forest: &Forest, slot: u32, animal: &Animal) {
        let draw = |layer: &mut Layer| {
            figures::animal(layer, forest, &Animal { at: Point::default(), ..*animal })
        };
        let stamp = self.of(STAGES + 1 + figures::look(forest, animal), layer, draw);
        layer.stamped(stamp, Some(slot), xy(animal.at), dot(animal.species));
    }

    fn of(&mut self, look: usize, layer: &mut Layer, draw: impl FnOnce(&mut Layer)) -> u32 {
        *self.numbers[look].get_or_insert_with(|| {
            layer.stamp(draw);
            self.count += 1;
            self.count - 1
        })
    }
}

fn dot(species: Species) -> Paint {
    match species {
        Species::Rabbit => Colour::White.with(Finish::AtLeast(1.6)),
        Species::Fox => Colour::Fur.with(Finish::AtLeast(2.0)),
    }
}
