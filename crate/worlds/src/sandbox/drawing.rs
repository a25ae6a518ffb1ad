//! The sandbox's agents as numbered tokens, in the order of the file's `agent` lines.

use skulk_model::{AgentId, Body, IS_FULL, Point, StableHasher};
use skulk_scene::{Colour, Finish, Layer, Scene, Xy};

use crate::art::pieces;
use crate::pen::Pen;
use crate::{Claim, Focus, Looks};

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

    /// In place of the robots of those that have a look.
    pub fn draw_looks(&self, layer: &mut Layer, looks: &Looks) {
        for (&AgentId(index), look) in looks.agents.iter().filter(|it| !it.1.is_empty()) {
            let [x, y] = self.centre(index);
            let mut pen = Pen::at(layer, Point { x, y });
            pen.disc([0.0; 2], RADIUS, hue(index).faded(0.18));
            pen.ring([0.0; 2], RADIUS, 0.07, hue(index));
            pieces::look(&mut pen.scaled(1.25), look);
        }
    }

    /// An arrow from each agent that waits to the one that it waits for, and a tag under each.
    pub fn draw_claims(&self, layer: &mut Layer, claims: &[Claim], bodies: &[Body]) {
        let mut tagged: Vec<AgentId> = Vec::new();
        for &Claim { holder, ref waiting, .. } in claims {
            for waiter in waiting {
                arrow(layer, self.centre(waiter.0), self.centre(holder.0), hue(holder.0));
            }
        }
        let holders = claims.iter().map(|claim| claim.holder);
        for id in holders.chain(claims.iter().flat_map(|claim| claim.waiting.iter().copied())) {
            if tagged.contains(&id) {
                continue;
            }
            tagged.push(id);
            let name = &bodies[id.0 as usize].name;
            let held = claims.iter().filter(|claim| claim.holder == id);
            match held.map(|claim| claim.object.as_str()).collect::<Vec<_>>().join(", ") {
                held if held.is_empty() => {
                    tag(layer, self.centre(id.0), &format!("{name} waits"), Colour::Muted)
                }
                held => tag(layer, self.centre(id.0), &format!("{name} has {held}"), hue(id.0)),
            }
        }
    }

    pub fn draw(&self, focus: &Focus, known_backdrop: Option<u32>, mut shapes: Layer) -> Scene {
        if let Some(AgentId(index)) = focus.agent.filter(|agent| agent.0 < self.count) {
            let ring = Colour::Accent.with(Finish::Outline(0.08));
            shapes.disc(self.centre(index), RADIUS + 0.3, ring);
        }
        let dressed: Vec<u32> =
            if IS_FULL { focus.looks.agents.keys().map(|id| id.0).collect() } else { Vec::new() };
        let key = StableHasher::of(&("sandbox", self.count, &dressed)) as u32;
        Scene::new(self.size, key, known_backdrop, |layer| self.backdrop(layer, &dressed), shapes)
    }

    fn backdrop(&self, layer: &mut Layer, dressed: &[u32]) {
        let [width, height] = self.size;
        let shadow = Colour::Shadow.faded(0.2).with(Finish::Soft(0.3));
        layer.block([0.0, 0.15], [width, height + 0.15], 0.5, shadow);
        layer.block([0.0; 2], self.size, 0.5, Colour::Floor);
        layer.block([0.0; 2], self.size, 0.5, Colour::Joint.faded(0.12).with(Finish::Paved(1.0)));
        (0..self.count)
            .filter(|index| dressed.binary_search(index).is_err())
            .for_each(|index| token(layer, self.centre(index), index));
    }

    fn centre(&self, index: u32) -> Xy {
        let (row, column) = (index / self.columns, index % self.columns);
        let in_row = self.columns.min(self.count - row * self.columns);
        let along = |place: u32, of: u32| (place as f32 - (of - 1) as f32 / 2.0) * PITCH;
        let rows = self.count.div_ceil(self.columns);
        [self.size[0] / 2.0 + along(column, in_row), self.size[1] / 2.0 + along(row, rows)]
    }
}

fn hue(index: u32) -> Colour {
    pieces::hue(AgentId(index))
}

/// Words under a token, made smaller if they would reach the next one's.
fn tag(layer: &mut Layer, [x, y]: Xy, words: &str, colour: Colour) {
    // Only a viewer knows how wide they are.
    let (width, y) = ((0.19 * words.chars().count() as f32).min(PITCH - 0.4), y + RADIUS + 0.62);
    let half = width / 2.0 + 0.12;
    layer.block([x - half, y - 0.26], [x + half, y + 0.26], 0.2, colour);
    layer.text([x, y], [width, 0.32], words, Colour::Paper);
}

/// From one token to another. It bends, so as to pass the tokens between them.
fn arrow(layer: &mut Layer, from: Xy, to: Xy, colour: Colour) {
    const PIECES: u32 = 48;
    let along = [to[0] - from[0], to[1] - from[1]];
    let length = distance(from, to);
    // Upwards, away from the tags.
    let bend = (length * 0.32).min(2.2) / length * if along[0] < 0.0 { -1.0 } else { 1.0 };
    let point = |piece: u32| {
        let part = piece as f32 / PIECES as f32;
        let out = 4.0 * part * (1.0 - part) * bend;
        [from[0] + along[0] * part + along[1] * out, from[1] + along[1] * part - along[0] * out]
    };
    let is_clear = |at: &Xy| distance(*at, from).min(distance(*at, to)) > RADIUS + 0.35;
    let points: Vec<Xy> = (0..=PIECES).map(point).filter(is_clear).collect();
    points.windows(2).for_each(|pair| layer.line(pair[0], pair[1], 0.08, colour));
    if let [.., before, end] = points[..] {
        let [x, y] = [0, 1].map(|axis| (end[axis] - before[axis]) / distance(before, end) * 0.18);
        let corner =
            |ahead: f32, side: f32| [end[0] + x * ahead + y * side, end[1] + y * ahead - x * side];
        layer.triangle([corner(1.2, 0.0), corner(-0.8, 1.0), corner(-0.8, -1.0)], colour);
    }
}

fn distance(from: Xy, to: Xy) -> f32 {
    libm::hypotf(to[0] - from[0], to[1] - from[1])
}

/// A round robot with its number on its chest.
fn token(layer: &mut Layer, [x, y]: Xy, index: u32) {
    layer.disc([x, y + 0.12], RADIUS, Colour::Shadow.faded(0.35).with(Finish::Soft(0.15)));
    layer.disc([x, y], RADIUS, hue(index));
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

    fn on(agent: AgentId) -> Focus {
        Focus { agent: Some(agent), ..Focus::default() }
    }

    #[test]
    fn a_click_in_the_ring_means_the_ringed_agent() {
        for count in 1..30 {
            let table = Table::seating(count);
            for agent in (0..count as u32).map(AgentId) {
                let scene = table.draw(&on(agent), None, Layer::default());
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
        assert!(Table::seating(0).draw(&on(AgentId(0)), None, Layer::default()).shapes.is_empty());
    }
}
