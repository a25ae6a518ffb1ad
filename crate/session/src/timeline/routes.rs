//! Where agents go after two runs first differ. The routes differ in shape and label.

use skulk_model::{AgentId, Point, TICKS_PER_SECOND};
use skulk_run::history::arrive;
use skulk_run::{Input, Run};
use skulk_scene::{Colour, Finish, Layer, Scene};

use crate::view;

/// How long a route is followed, at most, in ticks and in search steps.
const LENGTH: u32 = 20 * TICKS_PER_SECOND;
const MAX_WORK: u64 = 2_000_000;
const MAX_AGENTS: usize = 200;
/// Tiles between the points of a route.
const STRIDE: f32 = 0.4;

const OLD: Colour = Colour::Violet;
const NEW: Colour = Colour::Accent;

/// Each agent's old route and its new. The maps are the same, and so are the agents' ids.
pub(super) struct Routes(Vec<[Vec<Point>; 2]>);

impl Routes {
    /// Both runs have decided on the tick where they first differ.
    pub fn from(runs: [Run; 2], inputs: &[Input]) -> Self {
        let placed = runs[1].agent_ids().take_while(|id| runs[1].position(*id).is_some());
        let mut routes = vec![[Vec::new(), Vec::new()]; placed.take(MAX_AGENTS).count()];
        for (side, mut run) in runs.into_iter().enumerate() {
            let names: Vec<_> =
                run.world.bodies().iter().take(MAX_AGENTS).map(|it| it.name.clone()).collect();
            let (end, most_work) = (run.tick + LENGTH, run.work_done() + MAX_WORK);
            loop {
                for (id, both) in run.agent_ids().zip(&mut routes) {
                    let is_same =
                        names.get(id.0 as usize).is_some_and(|name| name == run.name_of(id));
                    let Some(at) = run.position(id).filter(|_| is_same) else { continue };
                    let route = &mut both[side];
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
        Self(routes)
    }

    pub fn of(&self, agent: Option<AgentId>) -> Option<&[Vec<Point>; 2]> {
        self.0.get(agent?.0 as usize)
    }
}

/// Both the routes and the runs are old and then new.
pub(super) fn draw(
    [old, new]: &[Vec<Point>; 2],
    runs: [&Run; 2],
    agent: Option<AgentId>,
    known: Option<u32>,
) -> Scene {
    let mut under = Layer::default();
    for pair in new.windows(2) {
        under.line(xy(pair[0]), xy(pair[1]), 0.14, NEW.with(Finish::AtLeast(2.0)));
    }
    for &point in old {
        square(&mut under, point, 0.11, OLD.into());
    }
    let mut over = Layer::default();
    let [then, now] = runs.map(|run| run.position(agent?));
    if let Some((at, _)) = then.zip(now).filter(|(then, now)| distance(*then, *now) > STRIDE) {
        square(&mut over, at, 0.55, OLD.with(Finish::Outline(0.1)));
    }
    for (route, text, colour, lift) in [(old, "OLD", OLD, -0.9), (new, "NEW", NEW, 0.9)] {
        if let Some(end) = route.last() {
            tag(&mut over, *end, lift, text, colour);
        }
    }
    let mut scene = runs[1].world.presentation().draw(&view::scenery(runs[1], agent), known);
    scene.shapes = [numbers(under), scene.shapes, numbers(over)].concat();
    scene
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
