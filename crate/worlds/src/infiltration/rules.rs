//! The numbers that a file can tune.

use skulk_model::TICKS_PER_SECOND;

use crate::declare::settings;

settings!(Rules, RULES {
    map_known: bool = false, "Spies know every room, and what is in it, from the start.";
    spy_health: f64 = 10 in 0.1..=1000, "The health that a spy starts with, and the most it can have.";
    spy_speed: f32 = 6 in 0.1..=30, "How fast a spy moves, in tiles a second.";
    spy_sight: f32 = 12 in 0..=32, "How far a spy sees guards, all around it, in tiles.";
    spy_memory: f32 = 3 in 0..=600, "Seconds for which a spy remembers a guard that it has lost sight of.";
    sneak_detour: f32 = 12 in 0..=100, "The extra tiles that `sneak_to` will walk to avoid one watched tile.";
    detected_time: f32 = 1 in 0..=60, "Seconds for which a spy stays `detected` once out of sight.";
    medkit_health: f64 = 10 in 0..=1000, "The health that a medkit gives back.";
    hit_damage: f64 = 3.5 in 0..=1000, "The health that a hit costs.";
    guard_sight: f32 = 8 in 0..=32, "How far a guard sees, in tiles.";
    guard_cone: f32 = 90 in 0..=360, "The width of a guard's view, in degrees.";
    guard_speed: f32 = 1.75 in 0.1..=30, "How fast a guard walks, in tiles a second.";
    guard_run_speed: f32 = 5 in 0.1..=30, "How fast a guard runs, in tiles a second.";
    guard_turn_speed: f32 = 75 in 1..=3600, "How fast a calm guard turns, in degrees a second. An alert one is three times as fast.";
    notice_time: f32 = 0.45 in 0..=60, "Seconds for which a calm guard or a camera must see a spy to notice it.";
    aim_time: f32 = 0.5 in 0..=60, "Seconds for which a guard must keep a spy in sight to hit it.";
    camera_sight: f32 = 6 in 0..=32, "How far a camera sees, in tiles.";
    camera_cone: f32 = 50 in 0..=360, "The width of a camera's view, in degrees.";
    camera_sweep: f32 = 120 in 0..=360, "The angle through which a camera turns, in degrees.";
    camera_period: f32 = 6 in 0.1..=600, "Seconds for a camera to sweep there and back.";
    alarm_range: f32 = 20 in 0..=1500, "A camera calls the guards within this many tiles of it.";
    noise_range: f32 = 8 in 0..=1500 sparse, "Guards hear a noise within this many tiles of it, even through walls.";
    throw_range: f32 = 8 in 0..=32 sparse, "How far a spy can throw, in tiles.";
    knockout_time: f32 = 20 in 0.1..=3600 sparse, "Seconds for which a guard that is knocked out stays down.";
});

settings!(Blueprint, GENERATOR {
    rooms: u32 = 8 in 1..=400, "How many rooms the level has.";
    guards: u32 = 3 in 0..=9, "How many guards patrol it.";
});

pub(crate) fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

pub(crate) fn per_tick(per_second: f32) -> f32 {
    per_second / TICKS_PER_SECOND as f32
}
