//! The art of the infiltration world: seen from above, with walls and figures shown a little
//! from the front. Lengths are in tiles.

mod building;
mod cones;
mod figures;
mod fixtures;
mod legs;
mod looks;
mod noises;
mod plan;
mod survey;
#[cfg(test)]
mod tests;

use skulk_model::{IS_FULL, StableHasher, World};
use skulk_scene::{Layer, Scene};

use super::state::{Infiltration, Spy};
use crate::art::route;
use crate::{Focus, Looks};

pub(super) fn draw(world: &Infiltration, focus: &Focus, known_backdrop: Option<u32>) -> Scene {
    let agent = focus.agent.filter(|agent| (agent.0 as usize) < world.bodies.len());
    let lights = Lights::new(world, agent.and_then(|agent| world.spy(agent)));
    let cameras = cones::cameras_shown(world, agent);
    let legs = (agent.filter(|agent| world.is_active(*agent)))
        .map_or(Vec::new(), |agent| legs::of_plan(world, agent, &focus.intents));

    let mut shapes = Layer::default();
    cones::draw(&mut shapes, world, &cameras);
    plan::patrols(&mut shapes, world, agent);
    noises::ripples(&mut shapes, world);
    route::draw(&mut shapes, &legs);
    figures::cameras(&mut shapes, &cameras);
    let dressed = dress(&mut shapes, world, &focus.looks);
    route::numbers(&mut shapes, &legs);
    figures::draw(&mut shapes, world, agent, &focus.looks);
    noises::stones(&mut shapes, world);

    let state = (world.level.digest, &world.shut, &world.pressed, &world.used, lights.digest());
    let size = [world.level.width as f32, world.level.height as f32];
    let backdrop = |layer: &mut Layer| building::draw(layer, world, &lights, &dressed);
    Scene::new(size, StableHasher::of(&(state, &dressed)) as u32, known_backdrop, backdrop, shapes)
}

/// A level that is being painted: all lit, with nobody selected, and perhaps nobody in it.
pub(super) fn sketch(world: &Infiltration, looks: &Looks, known_backdrop: Option<u32>) -> Scene {
    let cameras = cones::cameras_shown(world, None);
    let mut shapes = Layer::default();
    cones::draw(&mut shapes, world, &cameras);
    plan::patrols(&mut shapes, world, None);
    figures::cameras(&mut shapes, &cameras);
    let dressed = dress(&mut shapes, world, looks);
    figures::draw(&mut shapes, world, None, looks);

    let size = [world.level.width as f32, world.level.height as f32];
    let backdrop =
        |layer: &mut Layer| building::draw(layer, world, &Lights { spies: None }, &dressed);
    Scene::new(
        size,
        StableHasher::of(&(world.level.digest, &dressed)) as u32,
        known_backdrop,
        backdrop,
        shapes,
    )
}

/// Draws things with their looks, and gives the items that the backdrop must leave out.
fn dress(layer: &mut Layer, world: &Infiltration, looks: &Looks) -> Vec<u32> {
    if !IS_FULL {
        return Vec::new();
    }
    looks::things(layer, world, looks);
    looks::dressed_items(world, looks)
}

/// Which zones are lit: those that the selected spy knows, or else those that any spy does.
struct Lights<'a> {
    /// `None` lights every zone.
    spies: Option<&'a [Spy]>,
}

impl<'a> Lights<'a> {
    fn new(world: &'a Infiltration, selected: Option<&'a Spy>) -> Self {
        Self { spies: Some(selected.map_or(&world.spies, std::slice::from_ref)) }
    }

    /// Whether each zone is lit.
    fn by_zone(&self, zones: usize) -> Vec<bool> {
        let mut lit = vec![self.spies.is_none(); zones];
        for zone in self.spies.into_iter().flatten().flat_map(|spy| spy.known.iter()) {
            lit[zone as usize] = true;
        }
        lit
    }

    fn digest(&self) -> u64 {
        self.spies
            .into_iter()
            .flatten()
            .fold(0, |digest, spy| StableHasher::of(&(digest, &spy.known)))
    }
}
