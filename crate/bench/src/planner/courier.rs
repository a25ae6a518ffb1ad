//! `courier.skulk` as plain functions.

use super::attempt;

pub const FLAGS: u32 = 2;

#[derive(Debug)]
#[allow(dead_code, reason = "the arguments are read by printing them")]
pub enum Step {
    Drive(f64),
    HandOver,
    Fill(f64),
}

#[derive(Clone, Copy)]
struct State {
    heavy: bool,
    thrifty: bool,
    parcels: f64,
    fuel: f64,
}

pub fn plan(bits: u32, steps: &mut Vec<Step>) -> bool {
    let [heavy, thrifty] = std::array::from_fn(|bit| bits >> bit & 1 == 1);
    deliver(State { heavy, thrifty, parcels: 200.0, fuel: 0.0 }, steps)
}

fn deliver(s: State, steps: &mut Vec<Step>) -> bool {
    s.parcels == 0.0
        || s.heavy && attempt(steps, |steps| drive(3.0, s, steps))
        || !s.heavy && attempt(steps, |steps| drive(2.0, s, steps))
        || s.thrifty && attempt(steps, |steps| fill(10.0, s, steps))
        || attempt(steps, |steps| fill(25.0, s, steps))
}

fn drive(burn: f64, s: State, steps: &mut Vec<Step>) -> bool {
    s.fuel >= burn && {
        steps.extend([Step::Drive(burn), Step::HandOver]);
        deliver(State { fuel: s.fuel - burn, parcels: s.parcels - 1.0, ..s }, steps)
    }
}

fn fill(litres: f64, s: State, steps: &mut Vec<Step>) -> bool {
    steps.push(Step::Fill(litres));
    deliver(State { fuel: s.fuel + litres, ..s }, steps)
}
