//! Where agents go after two runs first differ. The routes differ in shape and label.

use skulk_model::{AgentId, Point, TICKS_PER_SECOND};
use skulk_run::history::arrive;
use skulk_run::{Input, Run};
use skulk_scene::{Colour, Finish, Layer, Scene};

use super::difference::{Twins, shifted};
use crate::view;

/// How long a route is followed, at most, in ticks and in search steps.
const LENGTH: u32 = 20 * TICKS_PER_SECOND;
const MAX_WORK: u64 = 2_000_000;
const MAX_AGENTS: usize = 200;
/// Tiles between the points of a route.
const STRIDE: f32 = 0.4;

/// Tiles between two points, past which an agent was put there and did not walk.
const LEAP: f32 = 4.0;

const OLD: Colour = Colour::Violet;
const NEW: Colour = Colour::Accent;

pub(super) struct Routes {
    /// Each agent's old route and its new, by its id in the new run, and on the new run's map.
    both: Vec<[Vec<Point>; 2]>,
    /// From the old map's tiles to the new one's.
    shift: [i32; 2],
}

impl Routes {
    /// Both runs have decided on the tick where they first differ.
    pub fn from(runs: [Run; 2], inputs: &[Input], shift: [i32; 2]) -> Self {
        let [old, new] = &runs;
        let has_places = new.agent_ids().any(|id| new.position(id).is_some());
        let (twins, count) = (Twins::among(old), if has_places { MAX_AGENTS } else { 0 });
        let follow = |id| ([twins.of(new, id), Some(id)], new.name_of(id).to_string());
        let followed: Vec<_> = new.agent_ids().take(count).map(follow).collect();
        let mut routes = vec![[Vec::new(), Vec::new()]; followed.len()];
        for (side, mut run) in runs.into_iter().enumerate() {
            let (end, most_work) = (run.tick + LENGTH, run.work_done() + MAX_WORK);
            loop {
                for ((ids, name), both) in followed.iter().zip(&mut routes) {
                    // In a crowd, a newborn may have taken the id.
                    let id = ids[side].filter(|id| run.name_of(*id) == name);
                    let Some(at) = id.and_then(|id| run.position(id)) else { continue };
                    let (at, route) = (shifted(at, [shift, [0, 0]][side]), &mut both[side]);
                    if route.last().is_none_or(|last| distance(*last, at) >= STRIDE) {
                        route.push(at);
                    }
                }
                let is_over = run.has_ended() || run.tick >= end;
                if is_over || routes.is_empty() || run.work_done() > most_work {
                    break;
                }
                run.act();
                arrive(&mut run, inputs);
                run.decide();
            }
        }
        Self { both: routes, shift }
    }

    pub fn of(&self, agent: Option<AgentId>) -> Option<&[Vec<Point>; 2]> {
        self.both.get(agent?.0 as usize).filter(|both| both.iter().any(|route| !route.is_empty()))
    }

    /// The new run's world with an agent's routes, if it has any. The runs are old and then new.
    pub fn draw(
        &self,
        runs: [&Run; 2],
        agent: Option<AgentId>,
        known: Option<u32>,
    ) -> Option<Scene> {
        let ([old, new], id) = (self.of(agent)?, agent?);
        let mut under = Layer::default();
        for pair in new.windows(2).filter(|pair| distance(pair[0], pair[1]) < LEAP) {
            under.line(xy(pair[0]), xy(pair[1]), 0.14, NEW.with(Finish::AtLeast(2.0)));
        }
        for &point in old {
            square(&mut under, point, 0.11, OLD.into());
        }
        let mut over = Layer::default();
        let then = Twins::among(runs[0]).of(runs[1], id).and_then(|twin| runs[0].position(twin));
        let (then, now) = (then.map(|at| shifted(at, self.shift)), runs[1].position(id));
        if let Some(at) = then.filter(|then| now.is_none_or(|now| distance(*then, now) > STRIDE)) {
            square(&mut over, at, 0.55, OLD.with(Finish::Outline(0.1)));
        }
        for (route, text, colour, lift) in [(old, "OLD", OLD, -0.9), (new, "NEW", NEW, 0.9)] {
            if let Some(end) = route.last() {
                tag(&mut over, *end, lift, text, colour);
            }
        }
        let mut scene = runs[1].world.presentation().draw(&view::scenery(runs[1], agent), known);
        scene.shapes = [numbers(under), scene.shapes, numbers(over)].concat();
        Some(scene)
    }
}

fn xy(point: Point) -> [f32; 2] {
    [point.x, point.y]
}

fn square(layer: &mut Layer, Point { x, y }: Point, half: f32, paint: skulk_scene::Paint) {
    layer.block([x - half, y - half], [x + half, y + half], half / 5.0, paint);
}

fn tag(layer: &mut Layer, Point { x, y }: Point, lift: f32, text: &str, colour: Colour) {
    layer.magnified([x, y], 2.0, |layer| {
        let (half, middle) = (Layer::label_width(0.4, text) / 2.0 + 0.2, y + lift);
        layer.line([x, y], [x, middle], 0.07, colour);
        layer.block([x - half, middle - 0.36], [x + half, middle + 0.36], 0.15, colour);
        layer.label([x, middle], 0.4, text, Colour::Paper);
    });
}

fn numbers(layer: Layer) -> Vec<f32> {
    Scene::new([0.0; 2], 0, Some(0), |_| {}, layer).shapes
}

fn distance(a: Point, b: Point) -> f32 {
    let (x, y) = (a.x - b.x, a.y - b.y);
    (x * x + y * y).sqrt()
}
