//! What guards and cameras see, as light that walls stop.

use skulk_model::{AgentId, Point};
use skulk_scene::{Colour, Layer};

use crate::grid;
use crate::infiltration::level::Camera;
use crate::infiltration::rules;
use crate::infiltration::sight::Cone;
use crate::infiltration::state::{Guard, Infiltration};
use crate::pen::xy;

/// In a level with more cameras, only so many near the selected agent are drawn sweeping.
const MOST_CAMERAS: usize = 100;
const CAMERA_NEIGHBOURHOOD: f32 = 48.0;
/// How often the gap between two rays is halved to find the corner between them.
const REFINEMENTS: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Calm,
    /// Has heard a noise, or has a spy in view but has yet to notice it.
    Suspicious,
    /// Has a lead, but sees nobody.
    Searching,
    Alarmed,
}

impl Mood {
    pub fn of(guard: &Guard) -> Self {
        match guard {
            Guard { intruder: Some(_), .. } => Mood::Alarmed,
            Guard { lead: Some(_), .. } => Mood::Searching,
            Guard { suspicion: 1.., .. } | Guard { noise: Some(_), .. } => Mood::Suspicious,
            _ => Mood::Calm,
        }
    }

    fn of_camera(world: &Infiltration, camera: &Camera) -> Self {
        let filmed = world.spies.iter().filter(|spy| spy.is_active()).filter_map(|spy| spy.filmed);
        match filmed.filter(|(item, _)| *item == camera.item).map(|(_, ticks)| ticks).max() {
            Some(ticks) if ticks >= rules::ticks(world.rules.notice_time) => Mood::Alarmed,
            Some(_) => Mood::Suspicious,
            None => Mood::Calm,
        }
    }

    pub fn colour(self) -> Option<Colour> {
        match self {
            Mood::Calm => None,
            Mood::Suspicious | Mood::Searching => Some(Colour::Orange),
            Mood::Alarmed => Some(Colour::Red),
        }
    }
}

pub fn cameras_shown(world: &Infiltration, selected: Option<AgentId>) -> Vec<(Cone, Mood)> {
    let mut cameras: Vec<&Camera> = Vec::new();
    if world.level.cameras.len() <= MOST_CAMERAS || world.bodies.is_empty() {
        cameras.extend(world.level.cameras.iter().take(MOST_CAMERAS));
    } else {
        let near = world.figure(selected.unwrap_or(AgentId(0))).at;
        cameras.extend(world.cameras_near(near, CAMERA_NEIGHBOURHOOD));
        skulk_model::sort_by_number(&mut cameras, |camera| {
            grid::distance(camera.cell.centre(), near).to_bits().into()
        });
        cameras.truncate(MOST_CAMERAS);
    }
    cameras
        .iter()
        .map(|camera| (world.camera_cone(camera), Mood::of_camera(world, camera)))
        .collect()
}

pub fn draw(layer: &mut Layer, world: &Infiltration, cameras: &[(Cone, Mood)]) {
    for (cone, mood) in cameras {
        light(layer, world, cone, mood.colour().unwrap_or(Colour::Beam));
    }
    for (index, guard) in (0..).zip(&world.guards).filter(|it| !it.1.is_down()) {
        let cone = world.guard_cone(guard.figure.at, guard.figure.facing.0);
        layer.moving(world.agent_of_guard(index).0, xy(cone.from), |layer| {
            light(layer, world, &cone, Mood::of(guard).colour().unwrap_or(Colour::Glow));
        });
    }
}

fn light(layer: &mut Layer, world: &Infiltration, cone: &Cone, colour: Colour) {
    if cone.range <= 0.0 || cone.half_angle <= 0.0 {
        return;
    }
    let rim = rim(world, cone);
    for pair in rim.windows(2) {
        layer.beam(xy(cone.from), [xy(pair[0]), xy(pair[1])], cone.range, colour.faded(0.42));
    }
    // Slices have hard edges, so the two that show are smoothed over.
    for angle in [cone.facing - cone.half_angle, cone.facing + cone.half_angle] {
        let end = Ray::cast(world, cone.from, angle, cone.range).end;
        layer.line(xy(cone.from), xy(end), 0.035, colour.faded(0.5));
    }
}

#[derive(Clone, Copy)]
struct Ray {
    angle: f32,
    end: Point,
    is_stopped: bool,
}

impl Ray {
    fn cast(world: &Infiltration, from: Point, angle: f32, length: f32) -> Self {
        let share = world.sight_line(from, grid::ahead(from, angle, length));
        Self { angle, end: grid::ahead(from, angle, length * share), is_stopped: share < 1.0 }
    }

    /// Whether a straight edge between their ends is true to the walls.
    fn agrees_with(self, other: Self) -> bool {
        match (self.is_stopped, other.is_stopped) {
            (true, true) => in_line(self.end, other.end),
            (stopped, other_stopped) => stopped == other_stopped,
        }
    }
}

/// Whether two points are on one grid line, as those on one face of a wall are.
fn in_line(a: Point, b: Point) -> bool {
    let share = |a: f32, b: f32| (a - a.round()).abs().max((b - a.round()).abs()) < 1e-3;
    share(a.x, b.x) || share(a.y, b.y)
}

/// The far edge of what a cone shows, from one side to the other.
fn rim(world: &Infiltration, cone: &Cone) -> Vec<Point> {
    // Close enough for no tile to fit between two rays, which overshoot so that the viewer can
    // cut a true arc.
    let gaps = (2.0 * cone.half_angle * cone.range.max(4.0) / 0.8).ceil();
    let cast = |angle: f32| Ray::cast(world, cone.from, angle, cone.range * 1.01);
    let angle = |ray: u32| cone.facing + cone.half_angle * (2.0 * ray as f32 / gaps - 1.0);

    let mut last = cast(angle(0));
    let mut rim = vec![last.end];
    let mut pending: Vec<(Ray, u32)> =
        (1..=gaps as u32).rev().map(|ray| (cast(angle(ray)), 0)).collect();
    while let Some((next, depth)) = pending.pop() {
        if depth < REFINEMENTS && !last.agrees_with(next) {
            pending.extend([(next, depth + 1), (cast((last.angle + next.angle) / 2.0), depth + 1)]);
            continue;
        }
        match rim[..] {
            [.., before, ref mut end] if is_straight([before, *end, next.end]) => *end = next.end,
            _ => rim.push(next.end),
        }
        last = next;
    }
    rim
}

fn is_straight([a, b, c]: [Point; 3]) -> bool {
    let level = |a: f32, b: f32, c: f32| (a - b).abs().max((a - c).abs()) < 1e-3;
    level(a.x, b.x, c.x) || level(a.y, b.y, c.y)
}
