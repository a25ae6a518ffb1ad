//! Making brains and agents, advancing the time, reloading and saving.

use std::ffi::c_char;
use std::sync::Arc;
use std::time::Duration;

use skulk_htn::{Brains, Budget, Report};

use crate::failure::{Failure, Outcome, SkulkResult, guarded};
use crate::game::{Game, SkulkGame};
use crate::handles::{
    BRAINS, DOMAINS, Held, SkulkBrains, SkulkDomain, calling, change, change_calling, drop_put_off,
    is_calling, unless_removed, with,
};
use crate::lending::{give, give_list};
use crate::pointers::{many, one, place, text};

/// In place of an agent's id: no agent. With it, a function reaches the one copy of a `shared` name.
pub const SKULK_NOBODY: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// How much deciding one call may do. Agents decide in turn until it is spent, and the others wait for the next tick.
#[repr(C)]
pub struct SkulkBudget {
    /// If it is more than 0, the budget is this time, and `steps` is not read.
    pub milliseconds: f64,
    /// Search steps, which are counted, so that the same calls give the same game on every machine. With 0, only
    /// one agent decides on each tick: for no limit, pass no budget.
    pub steps: u64,
}

/// What skulk_update or skulk_tick did.
#[repr(C)]
pub struct SkulkReport {
    pub search_steps: u64,
    pub ticks: u32,
    /// How many agents had no turn to decide on the last of those ticks.
    pub waiting: u32,
}

/// Makes brains with no agents. `game` is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skulk_brains_new(
    domain: SkulkDomain,
    game: *const SkulkGame,
    brains: *mut SkulkBrains,
) -> SkulkResult {
    guarded(|| unsafe {
        let (handle, game) = (place(brains, "brains")?, Game::new(*one(game, "game")?));
        let held = Held::new(Brains::new(&DOMAINS.get(domain)?), game);
        handle.write(BRAINS.add(Arc::new(held.into())));
        Ok(())
    })
}

/// No operator is aborted. One of their own callbacks cannot do this.
#[unsafe(no_mangle)]
pub extern "C" fn skulk_brains_free(brains: SkulkBrains) -> SkulkResult {
    guarded(|| match is_calling(brains) {
        true => Err(Failure::usage("a callback cannot free its own brains")),
        false => BRAINS.remove(brains).map(drop),
    })
}

/// Seeds the random choices of the agents that are spawned from now on. At first it is 1.
#[unsafe(no_mangle)]
pub extern "C" fn skulk_set_seed(brains: SkulkBrains, seed: u64) -> SkulkResult {
    guarded(|| change(brains, move |held| Ok(held.brains.set_seed(seed))))
}

/// The most search steps for one branch or goal. At first it is 1,000,000, which can outlast a frame.
#[unsafe(no_mangle)]
pub extern "C" fn skulk_set_search_limit(brains: SkulkBrains, steps: u64) -> SkulkResult {
    guarded(|| change(brains, move |held| Ok(held.brains.set_search_limit(steps))))
}

/// How many threads may decide, the caller's included. At first, and with 0, there is one for each core.
/// Your callbacks are only ever called on your own thread.
#[unsafe(no_mangle)]
pub extern "C" fn skulk_set_threads(brains: SkulkBrains, threads: u32) -> SkulkResult {
    guarded(|| change(brains, move |held| Ok(held.brains.set_threads(threads as usize))))
}

/// Adds an agent, under an id of your choosing, with the brain of the file's line `agent KIND = ...`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skulk_spawn(
    brains: SkulkBrains,
    agent: u64,
    kind: *const c_char,
) -> SkulkResult {
    guarded(|| {
        let kind = unsafe { text(kind, "kind") }?.to_owned();
        if agent == SKULK_NOBODY {
            return Err(Failure(
                SkulkResult::SkulkErrorAgent,
                format!("the id {agent} stands for no agent"),
            ));
        }
        change(brains, move |held| Ok(held.brains.spawn(agent, &kind)?))
    })
}

/// Aborts what an agent is running, applies its `finally`s, releases its claims, and removes it.
#[unsafe(no_mangle)]
pub extern "C" fn skulk_remove(brains: SkulkBrains, agent: u64) -> SkulkResult {
    let remove = move |held: &mut Held| {
        held.brains.remove(agent, &mut held.game)?;
        held.removed.insert(agent);
        Ok(())
    };
    guarded(|| change_calling(brains, unless_removed(agent, remove)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn skulk_contains(
    brains: SkulkBrains,
    agent: u64,
    contains: *mut bool,
) -> SkulkResult {
    guarded(|| unsafe { give(contains, |_| with(brains, |held| Ok(held.brains.contains(agent)))) })
}

/// The ids of all agents, in the order that their operators run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skulk_agents(
    brains: SkulkBrains,
    agents: *mut *const u64,
    count: *mut usize,
) -> SkulkResult {
    guarded(|| unsafe {
        give_list(agents, count, |loans| {
            with(brains, |held| Ok(loans.list(held.brains.agents().collect())))
        })
    })
}

/// Call this once a frame, with the game time that has passed. It runs the ticks that are due, at 30 a second and at
/// most 8 at once. With a null `budget`, every agent decides on each. `report` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skulk_update(
    brains: SkulkBrains,
    seconds: f64,
    budget: *const SkulkBudget,
    report: *mut SkulkReport,
) -> SkulkResult {
    guarded(|| unsafe {
        run(brains, budget, report, |held, budget| {
            held.brains.update(seconds, budget, &mut held.game)
        })
    })
}

/// Runs exactly one tick, for a game that keeps its own pace.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skulk_tick(
    brains: SkulkBrains,
    budget: *const SkulkBudget,
    report: *mut SkulkReport,
) -> SkulkResult {
    guarded(|| unsafe {
        run(brains, budget, report, |held, budget| held.brains.tick(budget, &mut held.game))
    })
}

unsafe fn run(
    brains: SkulkBrains,
    budget: *const SkulkBudget,
    report: *mut SkulkReport,
    work: impl FnOnce(&mut Held, Budget) -> Report,
) -> Outcome {
    let budget = match unsafe { budget.as_ref() } {
        None => Budget::UNLIMITED,
        Some(it) if it.milliseconds > 0.0 => {
            Budget::time(Duration::from_nanos((it.milliseconds * 1e6) as u64))
        }
        Some(it) => Budget::steps(it.steps),
    };
    calling(brains, |held| {
        let Report { ticks, waiting, search_steps, errors, .. } = work(held, budget);
        if !report.is_null() {
            unsafe { report.write(SkulkReport { search_steps, ticks, waiting: waiting as u32 }) };
        }
        held.game.errors.extend(errors.iter().map(ToString::to_string));
        Ok(())
    })
}

/// Goes on with an edited file. It is refused if the `agent` line of a living agent is gone.
#[unsafe(no_mangle)]
pub extern "C" fn skulk_reload(brains: SkulkBrains, domain: SkulkDomain) -> SkulkResult {
    guarded(|| {
        let domain = DOMAINS.get(domain)?;
        change_calling(brains, move |held| Ok(held.brains.reload(&domain, &mut held.game)?))
    })
}

/// All the brains as bytes, for a saved game, in the middle of their plans.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skulk_save(
    brains: SkulkBrains,
    save: *mut *const u8,
    size: *mut usize,
) -> SkulkResult {
    guarded(|| unsafe {
        give_list(save, size, |loans| with(brains, |held| Ok(loans.list(held.brains.save()?))))
    })
}

/// Replaces all the agents with those of a save. What is running is aborted, and the changes that those aborts ask for
/// are dropped. What was running is resumed. If the file has been edited since, a reload follows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skulk_restore(
    brains: SkulkBrains,
    save: *const u8,
    size: usize,
) -> SkulkResult {
    guarded(|| {
        let save = unsafe { many(save, size, "save") }?.to_vec();
        change_calling(brains, move |held| {
            held.game.after_abort = Some(drop_put_off);
            let outcome = held.brains.restore(&save, &mut held.game);
            held.game.after_abort = None;
            Ok(outcome?)
        })
    })
}
