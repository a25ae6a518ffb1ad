//! `guard.skulk` as plain functions.

use self::Spot::*;
use self::Step::*;
use super::attempt;

pub const FLAGS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Post,
    Armoury,
    Infirmary,
    AlarmBox,
    Noise,
    Spy,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Go(Spot),
    Heal,
    TakeGun,
    RaiseAlarm,
    Shoot,
    Strike,
    Look,
    Rest,
}

#[derive(Clone, Copy)]
struct State {
    sees_spy: bool,
    heard_noise: bool,
    hurt: bool,
    armed: bool,
    alarm: bool,
    tired: bool,
    at: Spot,
    ammo: f64,
    stamina: f64,
}

pub fn plan(bits: u32, steps: &mut Vec<Step>) -> bool {
    let [sees_spy, heard_noise, hurt, armed, alarm, tired] =
        std::array::from_fn(|bit| bits >> bit & 1 == 1);
    let (at, ammo, stamina) = (Post, 1.0, 3.0);
    duty(State { sees_spy, heard_noise, hurt, armed, alarm, tired, at, ammo, stamina }, steps)
}

#[inline(always)]
fn take(step: Step, s: &mut State, steps: &mut Vec<Step>) -> bool {
    match step {
        Go(to) if s.at != to && s.stamina >= 1.0 => (s.at, s.stamina) = (to, s.stamina - 1.0),
        Heal if s.at == Infirmary => (s.hurt, s.stamina) = (false, s.stamina + 1.0),
        TakeGun if s.at == Armoury => (s.armed, s.ammo) = (true, 6.0),
        RaiseAlarm if s.at == AlarmBox => s.alarm = true,
        Shoot if s.armed && s.ammo > 0.0 => s.ammo -= 1.0,
        Strike if s.at == Spy && !s.tired => s.tired = true,
        Look if s.at == Noise => s.heard_noise = false,
        Rest => (s.tired, s.stamina) = (false, s.stamina + 2.0),
        _ => return false,
    }
    steps.push(step);
    true
}

/// Some actions, and then perhaps a task.
macro_rules! sequence {
    ($state:ident, $steps:ident: $($step:expr),+ $(; $task:ident)?) => {
        attempt($steps, |steps| {
            let mut state = $state;
            $(take($step, &mut state, steps))&&+ $(&& $task(state, steps))?
        })
    };
}

fn attack(s: State, steps: &mut Vec<Step>) -> bool {
    s.armed && sequence!(s, steps: Shoot, Shoot)
        || sequence!(s, steps: Go(Spy), Strike)
        || sequence!(s, steps: Go(Armoury), TakeGun, Shoot)
}

fn duty(s: State, steps: &mut Vec<Step>) -> bool {
    s.hurt && !s.sees_spy && sequence!(s, steps: Go(Infirmary), Heal, Go(Post))
        || s.sees_spy && !s.alarm && sequence!(s, steps: Go(AlarmBox), RaiseAlarm; attack)
        || s.sees_spy && attack(s, steps)
        || s.heard_noise && sequence!(s, steps: Go(Noise), Look, Go(Post))
        || s.tired && sequence!(s, steps: Rest)
        || sequence!(s, steps: Go(AlarmBox), Go(Post))
}
