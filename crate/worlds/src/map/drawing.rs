//! The picture of a map.

use skulk_scene::{Colour, Layer, Scene};

use super::stage::Ground;
use super::state::Map;
use crate::Focus;
use crate::grid::Cell;
use crate::pen::xy;

pub fn draw(map: &Map, _: &Focus, known_backdrop: Option<u32>) -> Scene {
    let (stage, mut shapes) = (&map.stage, Layer::default());
    map.things().for_each(|(_, at)| shapes.disc(xy(at), 0.3, Colour::Muted));
    map.agents().for_each(|(_, at)| shapes.disc(xy(at), 0.4, Colour::Blue));
    let backdrop = |layer: &mut Layer| {
        for (x, y) in (0..stage.height).flat_map(|y| (0..stage.width).map(move |x| (x, y))) {
            let colour = match stage.ground(Cell::new(x, y)) {
                Ground::Outside => continue,
                Ground::Wall => Colour::WallTop,
                Ground::Floor => Colour::Floor,
            };
            layer.block([x as f32, y as f32], [x as f32 + 1.0, y as f32 + 1.0], 0.0, colour);
        }
    };
    Scene::new(
        [stage.width as f32, stage.height as f32],
        stage.digest as u32,
        known_backdrop,
        backdrop,
        shapes,
    )
}
