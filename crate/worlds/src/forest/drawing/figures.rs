//! Rabbits and foxes. Each is drawn facing right, with its feet a little below its place.

use std::f32::consts::{PI, TAU};

use skulk_model::ticks_in;
use skulk_scene::{Colour, Layer, Paint};

use crate::forest::animal::{Activity, Animal, Death, Task};
use crate::forest::species::Species;
use crate::forest::state::Forest;
use crate::pen::{Pen, heading};

/// How much an animal grows on screen, at most, when it would be too small to see.
const MAGNIFIED: f32 = 2.0;

const PHASES: usize = 8;
/// Two species, two sides, three sizes, six motions, and their phases.
pub(super) const LOOKS: usize = 2 * 2 * 3 * 6 * PHASES;

#[derive(Clone, Copy)]
enum Motion {
    Standing,
    Walking,
    Fleeing,
    Feeding,
    Mating,
    Flipping,
}

/// How a body is held.
#[derive(Default)]
struct Pose {
    lift: f32,
    /// In radians, nose down.
    tilt: f32,
    /// From -1 to 1.
    stride: f32,
}

pub(super) fn animal(layer: &mut Layer, forest: &Forest, animal: &Animal) {
    let size = 0.62 + 0.38 * growth(forest, animal);
    let (pose, side) = (pose(forest, animal), if animal.faces_left { -1.0 } else { 1.0 });
    Pen::at(layer, animal.at).scaled(size).legibly(MAGNIFIED, |pen| {
        pen.slab(
            [0.0, 0.3],
            [0.75 - 0.3 * pose.lift.min(1.0), 0.18],
            0.1,
            Colour::Shadow.faded(0.22),
        );
        let mut lifted = pen.moved([0.0, -pose.lift]);
        let body = &mut lifted.turned(heading(pose.tilt * side));
        match animal.species {
            Species::Rabbit => rabbit(body, side, pose.stride),
            Species::Fox => fox(body, side, pose.stride),
        }
        match animal.task {
            Task::Busy(Activity::Mate, left) => {
                heart(
                    &mut pen.moved([0.0, -1.2 + 0.02 * f32::from(left.min(20))]),
                    Colour::Heart.into(),
                );
            }
            Task::Flee => pen.glyph([-0.35 * side, -0.9], 0.45, '!', Colour::Red),
            _ => {}
        }
    });
}

/// What a body is doing, and how far it is through that, from 0 to 1.
fn motion(forest: &Forest, animal: &Animal) -> (Motion, f32) {
    let beat = |period: u32| ((forest.tick + animal.serial * 7) % period) as f32 / period as f32;
    let pace = |hop: u32| beat(if animal.species == Species::Fox { 12 } else { hop });
    match animal.task {
        Task::Busy(Activity::Backflip, left) => {
            let whole = ticks_in(forest.rules.backflip_time.into()).max(1);
            (Motion::Flipping, (1.0 - f32::from(left) / whole as f32).max(0.0))
        }
        Task::Busy(Activity::Eat | Activity::Drink, _) => (Motion::Feeding, beat(6)),
        Task::Busy(Activity::Mate, left) => (Motion::Mating, f32::from(left.min(20)) / 20.0),
        Task::Idle | Task::Failing(_) => (Motion::Standing, 0.0),
        Task::Flee => (Motion::Fleeing, pace(8)),
        _ => (Motion::Walking, pace(13)),
    }
}

/// A number below [`LOOKS`], which is the same for animals that look nearly alike.
pub(super) fn look(forest: &Forest, animal: &Animal) -> usize {
    let (motion, done) = motion(forest, animal);
    let body = (animal.species as usize * 2 + usize::from(animal.faces_left)) * 3
        + (2.0 * growth(forest, animal)) as usize;
    (body * 6 + motion as usize) * PHASES + ((done * PHASES as f32) as usize).min(PHASES - 1)
}

/// From 0 for a newborn to 1 for an adult.
fn growth(forest: &Forest, animal: &Animal) -> f32 {
    (animal.age as f32 / forest.rules.nature(animal.species).adult.max(1) as f32).min(1.0)
}

fn pose(forest: &Forest, animal: &Animal) -> Pose {
    match (motion(forest, animal), animal.species) {
        ((Motion::Flipping, done), _) => {
            Pose { lift: 4.0 * done * (1.0 - done), tilt: -TAU * done, stride: 0.0 }
        }
        ((Motion::Feeding, done), _) => {
            Pose { tilt: 0.4 + 0.1 * libm::sinf(TAU * done), ..Pose::default() }
        }
        ((Motion::Standing | Motion::Mating, _), _) => Pose::default(),
        ((_, done), Species::Rabbit) => {
            let hop = PI * done;
            Pose {
                lift: 0.24 * libm::sinf(hop),
                tilt: -0.25 * libm::cosf(hop),
                stride: libm::sinf(hop),
            }
        }
        ((_, done), Species::Fox) => {
            let stride = libm::sinf(TAU * done);
            Pose { lift: 0.03 * stride.abs(), tilt: 0.0, stride }
        }
    }
}

fn rabbit(pen: &mut Pen, side: f32, stride: f32) {
    let at = |x: f32, y: f32| [x * side, y];
    pen.line(at(0.17, -0.2), at(0.02 - 0.1 * stride, -0.56), 0.12, Colour::HareDark);
    pen.line(at(-0.2 - 0.1 * stride, 0.25), at(-0.02 - 0.1 * stride, 0.25), 0.12, Colour::HareDark);
    pen.disc(at(-0.36, 0.04), 0.11, Colour::White);
    pen.slab(at(-0.05, 0.06), [0.6, 0.44], 0.22, Colour::Hare);
    pen.line(at(0.24, -0.2), at(0.2 - 0.12 * stride, -0.58), 0.13, Colour::Hare);
    pen.disc(at(0.25, -0.1), 0.185, Colour::Hare);
    pen.disc(at(0.31, -0.14), 0.035, Colour::Black);
    pen.disc(at(0.425, -0.06), 0.03, Colour::Heart);
}

fn fox(pen: &mut Pen, side: f32, stride: f32) {
    let at = |x: f32, y: f32| [x * side, y];
    for (hip, swing) in [(-0.22, stride), (0.2, -stride)] {
        pen.line(at(hip, 0.05), at(hip + 0.13 * swing, 0.29), 0.1, Colour::FurDark);
    }
    let tip = at(-0.72, -0.24 - 0.04 * stride);
    pen.line(at(-0.38, -0.06), tip, 0.24, Colour::Fur);
    pen.disc(tip, 0.122, Colour::Cream);
    pen.slab(at(0.0, -0.03), [0.76, 0.36], 0.18, Colour::Fur);
    pen.triangle([at(0.2, -0.3), at(0.42, -0.36), at(0.26, -0.62)], Colour::FurDark);
    pen.disc(at(0.36, -0.22), 0.2, Colour::Fur);
    pen.triangle([at(0.3, -0.03), at(0.46, -0.26), at(0.72, -0.13)], Colour::Cream);
    pen.disc(at(0.43, -0.28), 0.035, Colour::Black);
    pen.disc(at(0.7, -0.14), 0.04, Colour::Black);
}

pub(super) fn heart(pen: &mut Pen, paint: Paint) {
    pen.disc([-0.11, -0.07], 0.135, paint);
    pen.disc([0.11, -0.07], 0.135, paint);
    pen.triangle([[-0.225, 0.0], [0.225, 0.0], [0.0, 0.26]], paint);
}

/// A puff of fur for one that was eaten, and for any other a little ghost. `done` goes from 0 to 1.
pub(super) fn passing(layer: &mut Layer, animal: &Animal, done: f32) {
    let paint = Colour::White.faded(0.85 * (1.0 - done));
    Pen::at(layer, animal.at).legibly(MAGNIFIED, |pen| {
        if animal.death == Some(Death::Eaten) {
            for [x, y] in (0..7).map(|tuft| heading(tuft as f32 * TAU / 7.0)) {
                let flung = 0.25 + 0.7 * done.sqrt();
                pen.disc([x * flung, y * flung], 0.13, paint);
            }
        } else {
            let mut ghost = pen.moved([0.0, -0.9 * done]);
            ghost.slab([0.0, 0.0], [0.44, 0.56], 0.22, paint);
            ghost.disc([-0.09, -0.07], 0.045, Colour::Black.faded(1.0 - done));
            ghost.disc([0.09, -0.07], 0.045, Colour::Black.faded(1.0 - done));
        }
    });
}
