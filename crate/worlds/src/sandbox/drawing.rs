//! The sandbox's agents as numbered tokens, in the order of the file's `agent` lines.

use skulk_model::{AgentId, Point, StableHasher};
use skulk_scene::{Colour, Finish, Layer, Scene, Xy};

/// From one token's centre to the next, in tiles.
const PITCH: f32 = 3.0;
const RADIUS: f32 = 0.85;
/// So that a lone token does not fill the canvas.
const LEAST_SIZE: Xy = [11.0, 7.0];

/// Tokens in centred rows.
pub struct Table {
    count: u32,
    columns: u32,
    size: Xy,
}

impl Table {
    pub fn seating(count: usize) -> Self {
        let count = count as u32;
        let columns = (count * 2).isqrt().max(3).min(count).max(1);
        let side = |tokens: u32, least: f32| (tokens as f32 * PITCH + 2.0).max(least);
        let size = [side(columns, LEAST_SIZE[0]), side(count.div_ceil(columns), LEAST_SIZE[1])];
        Self { count, columns, size }
    }

    pub fn agent_at(&self, point: Point) -> Option<AgentId> {
        let is_hit = |&index: &u32| {
            let [x, y] = self.centre(index);
            (point.x - x).abs().max((point.y - y).abs()) < RADIUS * 1.5
        };
        (0..self.count).find(is_hit).map(AgentId)
    }

    pub fn draw(&self, selected: Option<AgentId>, known_backdrop: Option<u32>) -> Scene {
        let mut shapes = Layer::default();
        if let Some(AgentId(index)) = selected.filter(|agent| agent.0 < self.count) {
            let ring = Colour::Accent.with(Finish::Outline(0.08));
            shapes.disc(self.centre(index), RADIUS + 0.3, ring);
        }
        let key = StableHasher::of(&("sandbox", self.count)) as u32;
        Scene::new(self.size, key, known_backdrop, |layer| self.backdrop(layer), shapes)
    }

    fn backdrop(&self, layer: &mut Layer) {
        let [width, height] = self.size;
        let shadow = Colour::Shadow.faded(0.2).with(Finish::Soft(0.3));
        layer.block([0.0, 0.15], [width, height + 0.15], 0.5, shadow);
        layer.block([0.0; 2], self.size, 0.5, Colour::Floor);
        layer.block([0.0; 2], self.size, 0.5, Colour::Joint.faded(0.12).with(Finish::Paved(1.0)));
        (0..self.count).for_each(|index| token(layer, self.centre(index), index));
    }

    fn centre(&self, index: u32) -> Xy {
        let (row, column) = (index / self.columns, index % self.columns);
        let in_row = self.columns.min(self.count - row * self.columns);
        let along = |place: u32, of: u32| (place as f32 - (of - 1) as f32 / 2.0) * PITCH;
        let rows = self.count.div_ceil(self.columns);
        [self.size[0] / 2.0 + along(column, in_row), self.size[1] / 2.0 + along(row, rows)]
    }
}

/// A round robot with its number on its chest.
fn token(layer: &mut Layer, [x, y]: Xy, index: u32) {
    let hue = Colour::HUES[index as usize % Colour::HUES.len()];
    layer.disc([x, y + 0.12], RADIUS, Colour::Shadow.faded(0.35).with(Finish::Soft(0.15)));
    layer.disc([x, y], RADIUS, hue);
    layer.disc([x, y], RADIUS, Colour::White.faded(0.25).with(Finish::Outline(0.07)));
    layer.line([x - 0.3, y - 0.22], [x + 0.3, y - 0.22], 0.56, Colour::Black);
    for eye in [x - 0.24, x + 0.24] {
        layer.line([eye, y - 0.28], [eye, y - 0.16], 0.15, Colour::White);
    }
    let number = (index + 1).to_string();
    let height = (0.9 / Layer::label_width(1.0, &number)).min(0.34);
    layer.label([x, y + 0.42], height, &number, Colour::Paper);
}

#[cfg(test)]
mod tests {
    use skulk_scene::{Form, Shapes};

    use super::*;

    #[test]
    fn a_click_in_the_ring_means_the_ringed_agent() {
        for count in 1..30 {
            let table = Table::seating(count);
            for agent in (0..count as u32).map(AgentId) {
                let scene = table.draw(Some(agent), None);
                let ring = Shapes::read(&scene.shapes).next().unwrap().form;
                let Form::Disc { centre: [x, y], radius } = ring else { panic!("{ring:?}") };
                assert_eq!(table.agent_at(Point { x, y }), Some(agent));
                assert!(x > radius && x + radius < table.size[0]);
                assert!(y > radius && y + radius < table.size[1]);
            }
        }
    }

    #[test]
    fn a_click_on_the_bare_table_means_nobody() {
        assert_eq!(Table::seating(4).agent_at(Point { x: 0.2, y: 0.2 }), None);
    }

    #[test]
    fn an_empty_table_rings_nobody() {
        assert!(Table::seating(0).draw(Some(AgentId(0)), None).shapes.is_empty());
    }
}
