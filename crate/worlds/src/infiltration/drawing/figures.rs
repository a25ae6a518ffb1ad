//! Spies, guards and cameras, and the marks that go with them.

use std::f32::consts::TAU;

use skulk_model::{AgentId, IS_FULL};
use skulk_scene::{Colour, Finish, Layer, Xy};

use super::cones::Mood;
use super::fixtures;
use crate::art::pieces;
use crate::infiltration::rules::ticks;
use crate::infiltration::sight::Cone;
use crate::infiltration::state::{Figure, Infiltration, Shot, Sighting, Spy};
use crate::infiltration::vocabulary::Operator;
use crate::pen::{Pen, heading, xy};
use crate::{Looks, grid};

/// Figures are larger than life, to read well when a whole level is in view.
const SIZE: f32 = 1.22;
/// The most that they grow beyond that, from far away.
const GROWTH: f32 = 1.5;
const SHOT_TICKS: u32 = 9;
/// Past this many, a spy that is not selected is only a dot.
const MOST_DETAILED_SPIES: usize = 500;

pub fn draw(layer: &mut Layer, world: &Infiltration, selected: Option<AgentId>, looks: &Looks) {
    if let Some(agent) = selected {
        selection(layer, world, agent);
    }
    let look_of = |agent| if IS_FULL { looks.of_agent(agent) } else { None };
    for (index, (guard, route)) in (0..).zip(world.guards.iter().zip(&world.level.routes)) {
        aim(layer, world, &guard.figure, guard.intruder);
        let agent = world.agent_of_guard(index);
        let left = guard.down as f32 / ticks(world.rules.knockout_time) as f32;
        on_figure(layer, world, agent, SIZE, &|pen| match look_of(agent) {
            Some(look) => dressed(pen, look, guard.is_down().then_some((left, Colour::Orange))),
            None if guard.is_down() => fallen(pen, route.digit, left, world.tick),
            None => self::guard(pen, &guard.figure, route.digit, stride(world, &guard.figure)),
        });
    }
    for (agent, spy) in (0..).map(AgentId).zip(&world.spies).filter(|(_, spy)| !spy.escaped) {
        let look = look_of(agent);
        let dot = Colour::Fur.with(Finish::AtLeast(7.0));
        if world.spies.len() > MOST_DETAILED_SPIES && selected != Some(agent) {
            if look != Some("") {
                layer.disc(xy(spy.figure.at), 0.25 * SIZE, dot);
            }
            continue;
        }
        on_figure(layer, world, agent, SIZE, &|pen| match look {
            Some(look) => {
                let share = (spy.health / world.rules.spy_health) as f32;
                dressed(pen, look, Some((share, colour_of_health(share))));
            }
            None => {
                pen.disc([0.0; 2], 0.25, dot);
                self::spy(pen, world, spy);
            }
        });
    }
    world.shots.iter().for_each(|fired| shot(layer, fired, world.tick.saturating_sub(fired.tick)));
    for (index, guard) in (0..).zip(&world.guards) {
        let mark = |pen: &mut Pen| mark(&mut pen.moved([0.0, -1.12]), Mood::of(guard));
        on_figure(layer, world, world.agent_of_guard(index), 1.0, &mark);
    }
    for spy in world.spies.iter().filter(|spy| spy.escaped).take(MOST_DETAILED_SPIES) {
        Pen::at(layer, spy.figure.at).legibly(GROWTH, |pen| check(&mut pen.moved([0.42, -0.42])));
    }
}

/// Draws what moves and grows with an agent.
fn on_figure(
    layer: &mut Layer,
    world: &Infiltration,
    agent: AgentId,
    size: f32,
    draw: &dyn Fn(&mut Pen),
) {
    let at = world.figure(agent).at;
    layer.moving(agent.0, xy(at), |layer| Pen::at(layer, at).scaled(size).legibly(GROWTH, draw));
}

/// In the file's own look, under a bar if there is something to measure.
fn dressed(pen: &mut Pen, look: &str, gauge: Option<(f32, Colour)>) {
    if !look.is_empty() {
        pen.shadow([0.0, 0.38], 0.7);
        pieces::look(pen, look);
        gauge.into_iter().for_each(|it| bar(&mut pen.moved([0.0, -0.66]), it.0, it.1));
    }
}

pub fn cameras(layer: &mut Layer, cameras: &[(Cone, Mood)]) {
    for &(cone, mood) in cameras {
        let mut pen = Pen::at(layer, cone.from);
        let mut head = pen.turned(heading(cone.facing));
        head.slab([0.33, 0.0], [0.26, 0.3], 0.06, Colour::Black);
        head.slab([0.43, 0.0], [0.06, 0.2], 0.03, mood.colour().unwrap_or(Colour::Beam));
        head.slab([0.0; 2], [0.66, 0.42], 0.11, Colour::Black);
        head.slab([0.0; 2], [0.58, 0.34], 0.08, Colour::White);
        head.slab([0.17, 0.0], [0.07, 0.34], 0.0, Colour::Steel);
        head.disc([-0.14, 0.0], 0.06, Colour::Heart);
        pen.legibly(GROWTH, |pen| mark(&mut pen.moved([0.0, -0.85]), mood));
    }
}

/// A ring on the agent. For a spy, also where it believes the guards to be that it cannot see.
fn selection(layer: &mut Layer, world: &Infiltration, agent: AgentId) {
    let spy = world.spy(agent);
    if spy.is_some_and(|spy| spy.escaped) {
        return;
    }
    let is_guess = |seen: &&Sighting| seen.age > 0 && !seen.down;
    for sighting in spy.iter().flat_map(|spy| &spy.sightings).filter(is_guess) {
        let mut pen = Pen::at(layer, sighting.at);
        let (mut pen, paint) = (pen.turned(heading(sighting.facing.0)), Colour::Red.faded(0.45));
        pen.disc([0.0; 2], 0.34, paint.with(Finish::Striped(0.14)));
        pen.ring([0.0; 2], 0.36, 0.04, paint);
        pen.triangle([[0.41, -0.13], [0.41, 0.13], [0.58, 0.0]], paint);
    }
    let figure = world.figure(agent);
    on_figure(layer, world, agent, 1.0, &|pen| {
        pen.disc([0.0; 2], 0.8, Colour::Accent.faded(0.18).with(Finish::AtLeast(18.0)));
        pen.ring([0.0; 2], 0.8, 0.07, Colour::Accent);
        let pointer = [[0.75, -0.17], [0.75, 0.17], [1.0, 0.0]];
        pen.turned(heading(figure.facing.0)).triangle(pointer, Colour::Accent);
    });
}

/// From -1 to 1 and back as a figure walks, and 0 while it stands.
fn stride(world: &Infiltration, figure: &Figure) -> f32 {
    let is_walking = figure.operation.as_ref().is_some_and(|operation| operation.walk.is_some());
    let is_steered = figure.steering.is_some_and(|way| way != (0, 0));
    if is_walking || is_steered { libm::sinf((world.tick % 12) as f32 * TAU / 12.0) } else { 0.0 }
}

fn feet(pen: &mut Pen, [x, y]: Xy, stride: f32) {
    pen.shadow([0.0, 0.38], 0.7);
    for side in [-1.0, 1.0] {
        let step = 0.09 * stride * side;
        let at = [0.14 * side + step * x, 0.35 + step * y * 0.6];
        pen.slab(at, [0.22, 0.17], 0.1, Colour::Steel);
        pen.slab(at, [0.18, 0.13], 0.1, Colour::Black);
    }
}

/// A masked fox, whose face turns to where it looks and whose tail trails behind.
fn spy(pen: &mut Pen, world: &Infiltration, spy: &Spy) {
    let (facing @ [x, y], is_dead) = (heading(spy.figure.facing.0), spy.health <= 0.0);
    let stride = if is_dead { 0.0 } else { stride(world, &spy.figure) };
    let is_hidden = world.is_hidden(spy);
    feet(pen, facing, stride);

    // A walk along a column wavers a little to either side, which must not flip the tail.
    let back = if x < -0.2 { 1.0 } else { -1.0 };
    let (root, tip) = ([0.2 * back, 0.24], [0.47 * back, 0.1 + 0.07 * stride]);
    pen.line(root, tip, 0.29, Colour::FurDark);
    pen.line(root, tip, 0.23, Colour::Fur);
    pen.disc([tip[0] + 0.015 * back, tip[1]], 0.105, Colour::Cream);

    let mut head = pen.moved([0.0, if is_hidden { -0.1 } else { -0.02 - 0.04 * stride.abs() }]);
    for side in [-1.0, 1.0] {
        head.triangle(
            [[0.37 * side, -0.08], [0.36 * side, -0.57], [0.02 * side, -0.28]],
            Colour::FurDark,
        );
    }
    head.slab([0.0; 2], [0.78, 0.68], 0.33, Colour::FurDark);
    for side in [-1.0, 1.0] {
        head.triangle(
            [[0.335 * side, -0.1], [0.33 * side, -0.5], [0.05 * side, -0.26]],
            Colour::Fur,
        );
    }
    head.slab([0.0; 2], [0.72, 0.62], 0.3, Colour::Fur);
    head.slab([0.0, -0.03 + 0.025 * y], [0.76, 0.24], 0.1, Colour::Black);
    let mut face = head.moved([0.075 * x, -0.03 + 0.025 * y]);
    face.slab([0.02 * x, 0.21], [0.36, 0.19], 0.1, Colour::Cream);
    face.slab([0.05 * x, 0.175], [0.12, 0.08], 0.04, Colour::Black);
    for eye in [-0.14, 0.14] {
        if is_dead {
            face.line([eye - 0.05, -0.05], [eye + 0.05, 0.05], 0.04, Colour::White);
            face.line([eye - 0.05, 0.05], [eye + 0.05, -0.05], 0.04, Colour::White);
        } else {
            let openness = if spy.detected > 0 { 0.22 } else { 0.13 };
            face.slab([eye, 0.0], [0.19, openness], 0.1, Colour::White);
            face.disc([eye + 0.04 * x, 0.025 * y], 0.045, Colour::Black);
        }
    }
    if is_hidden {
        fixtures::foliage(&mut pen.moved([0.0, 0.1]));
    }
    health(&mut pen.moved([0.0, -0.78]), (spy.health / world.rules.spy_health) as f32);
}

fn health(pen: &mut Pen, share: f32) {
    bar(pen, share, colour_of_health(share));
}

fn colour_of_health(share: f32) -> Colour {
    if share > 0.5 { Colour::LeafLight } else { Colour::Heart }
}

fn bar(pen: &mut Pen, share: f32, colour: Colour) {
    let length = 0.72 * share.clamp(0.0, 1.0);
    pen.slab([0.0; 2], [0.8, 0.17], 0.1, Colour::Black);
    pen.slab([0.0; 2], [0.72, 0.09], 0.1, Colour::Slate);
    pen.slab([(length - 0.72) / 2.0, 0.0], [length, 0.09], 0.1, colour);
}

/// In uniform and dark glasses, with its number on its cap and a gun where it faces.
fn guard(pen: &mut Pen, figure: &Figure, digit: u8, stride: f32) {
    let facing @ [x, y] = heading(figure.facing.0);
    let gun = |pen: &mut Pen| {
        let mut hip = pen.moved([0.0, 0.13]);
        let mut arm = hip.turned(facing);
        arm.slab([0.42, 0.0], [0.38, 0.16], 0.05, Colour::Steel);
        arm.slab([0.42, 0.0], [0.33, 0.11], 0.03, Colour::Black);
        arm.disc([0.3, 0.0], 0.085, Colour::Skin);
    };
    pen.disc([0.0; 2], 0.2, Colour::Blue.with(Finish::AtLeast(6.0)));
    feet(pen, facing, stride);
    if y < 0.0 {
        gun(pen);
    }
    pen.slab([0.0, 0.16], [0.72, 0.4], 0.2, Colour::White);
    pen.slab([0.0, 0.16], [0.65, 0.33], 0.17, Colour::Uniform);

    let mut head = pen.moved([0.0, -0.1 - 0.025 * stride.abs()]);
    head.slab([0.0, -0.23], [0.73, 0.37], 0.18, Colour::White);
    head.disc([0.0; 2], 0.3, Colour::Black.faded(0.35));
    head.disc([0.0; 2], 0.275, Colour::Skin);
    let mut face = head.moved([0.07 * x, 0.055 + 0.025 * y]);
    face.line([-0.1, -0.02], [0.1, -0.02], 0.035, Colour::Black);
    face.slab([-0.1, 0.0], [0.16, 0.12], 0.05, Colour::Black);
    face.slab([0.1, 0.0], [0.16, 0.12], 0.05, Colour::Black);
    head.slab([0.0, -0.23], [0.66, 0.3], 0.15, Colour::Uniform);
    head.line([-0.22 + 0.11 * x, -0.085], [0.22 + 0.11 * x, -0.085], 0.085, Colour::Black);
    head.glyph([0.04 * x, -0.25], 0.2, b'0' + digit, Colour::White);
    if y >= 0.0 {
        gun(pen);
    }
}

/// Flat on its back, with stars round its head and a bar for the share of its time that is `left`.
fn fallen(pen: &mut Pen, digit: u8, left: f32, tick: u32) {
    pen.disc([0.0; 2], 0.2, Colour::Blue.with(Finish::AtLeast(6.0)));
    pen.shadow([0.0, 0.26], 1.1);
    for y in [-0.04, 0.22] {
        pen.slab([0.52, y], [0.17, 0.22], 0.1, Colour::Steel);
        pen.slab([0.52, y], [0.13, 0.18], 0.1, Colour::Black);
    }
    pen.slab([0.18, 0.09], [0.62, 0.5], 0.2, Colour::White);
    pen.slab([0.18, 0.09], [0.55, 0.43], 0.17, Colour::Uniform);
    pen.glyph([0.24, 0.09], 0.2, b'0' + digit, Colour::White);

    let mut head = pen.moved([-0.26, 0.07]);
    head.disc([0.0; 2], 0.3, Colour::Black.faded(0.35));
    head.disc([0.0; 2], 0.275, Colour::Skin);
    for eye in [-0.11, 0.11] {
        head.line([eye - 0.05, -0.05], [eye + 0.05, 0.05], 0.04, Colour::Black);
        head.line([eye - 0.05, 0.05], [eye + 0.05, -0.05], 0.04, Colour::Black);
    }
    for star in 0..3 {
        let [x, y] = heading(((tick + 15 * star) % 45) as f32 * TAU / 45.0);
        let at = [0.3 * x, 0.08 * y - 0.4];
        head.disc(at, 0.085, Colour::Orange);
        head.disc(at, 0.055, Colour::Glow);
    }
    bar(&mut pen.moved([0.0, -0.66]), left, Colour::Orange);
}

fn aim(layer: &mut Layer, world: &Infiltration, guard: &Figure, intruder: Option<u32>) {
    let is_aiming =
        guard.operation.as_ref().is_some_and(|operation| operation.operator == Operator::Shoot);
    if let Some(spy) = intruder.filter(|_| is_aiming) {
        let to = world.figure(AgentId(spy)).at;
        layer.line(xy(guard.at), xy(to), 0.05, Colour::Red.with(Finish::Dashed(0.22)));
    }
}

/// A flash, a tracer and a burst, which fade with age.
fn shot(layer: &mut Layer, shot: &Shot, age: u32) {
    if age >= SHOT_TICKS {
        return;
    }
    let life = 1.0 - age as f32 / SHOT_TICKS as f32;
    let length = grid::distance(shot.from, shot.to);
    let mut pen = Pen::at(layer, shot.from);
    let mut pen = pen.turned(heading(grid::bearing(shot.from, shot.to)));
    let (muzzle, hit) = ([length.min(0.75), 0.0], [(length - 0.45).max(0.0), 0.0]);
    pen.line(muzzle, hit, 0.2, Colour::Red.faded(0.6 * life).with(Finish::Soft(0.08)));
    pen.line(muzzle, hit, 0.07, Colour::White.faded(life));
    pen.glow(muzzle, 0.3 * life, Colour::Glow.faded(life));
    let mut burst = pen.moved([length, 0.0]);
    for spark in 0..7 {
        let (mut ray, inner) = (burst.turned(heading(spark as f32 * TAU / 7.0)), 0.8 - 0.4 * life);
        ray.line([inner, 0.0], [inner + 0.25 * life, 0.0], 0.08, Colour::Red.faded(life));
    }
}

/// A speech bubble: `?` when unsure, hollow until there is a lead, and `!` at a spy in sight.
fn mark(pen: &mut Pen, mood: Mood) {
    let Some(colour) = mood.colour() else { return };
    let is_hollow = mood == Mood::Suspicious;
    pen.triangle([[-0.15, 0.25], [0.15, 0.25], [0.0, 0.48]], colour);
    pen.slab([0.0; 2], [0.58, 0.66], 0.2, colour);
    if is_hollow {
        pen.slab([0.0; 2], [0.48, 0.56], 0.15, Colour::Paper);
    }
    let symbol = if mood == Mood::Alarmed { '!' } else { '?' };
    pen.glyph([0.0; 2], 0.44, symbol, if is_hollow { colour } else { Colour::Paper });
}

/// Where a spy got out.
fn check(pen: &mut Pen) {
    pen.disc([0.0; 2], 0.32, Colour::Paper);
    pen.ring([0.0; 2], 0.32, 0.06, Colour::Green);
    pen.line([-0.13, 0.01], [-0.04, 0.11], 0.08, Colour::Green);
    pen.line([-0.04, 0.11], [0.13, -0.1], 0.08, Colour::Green);
}
