//! Takes a run through a recording's ticks.

use std::mem::swap;
use std::sync::Arc;

use skulk_brains::{Observer, Perception};
use skulk_htn::replay::{self, Replay, Tape};
use skulk_htn::{Domain, Error};
use skulk_model::{AgentId, Body, RoleId, Texts};
use skulk_run::history::History;
use skulk_run::{Director, Findings, Input, InputKind, Program, Run};
use skulk_worlds::Presentation;

use crate::drawing::Map;
use crate::plane::Plane;
use crate::world::{RecordedGame, program_of};

/// Internal to Skulk: a recording, on its first tick.
pub struct Opened {
    /// It cannot be changed.
    pub history: History,
    /// Of the last file that the game loaded.
    pub program: Program,
}

/// Internal to Skulk: reads the file of a recording.
pub fn open(file: &[u8]) -> Result<Opened, Error> {
    Tape::open(file).map(opened)
}

pub(crate) fn opened(tape: Tape) -> Opened {
    let programs: Arc<[Program]> =
        tape.files().iter().map(|(_, domain)| program_of(domain)).collect();
    let reloads = tape.files().iter().skip(1);
    let edit = |(tick, domain): &(u32, Domain)| Input {
        tick: *tick,
        kind: InputKind::Edit(replay::source(domain).to_string()),
    };
    let (inputs, end) = (reloads.map(edit).collect(), tape.last_tick());
    let (plane, texts, program) =
        (Plane::through(tape.points()), tape.texts(), programs[programs.len() - 1].clone());
    let run = run_of(Replay::new(tape.into()), programs, plane, texts.into());
    Opened { history: History::starting(run, inputs, end), program }
}

fn run_of(replay: Replay, programs: Arc<[Program]>, plane: Plane, texts: Arc<Texts>) -> Run {
    let (start, program) = ((replay.tick(), texts), programs[0].clone());
    let world =
        RecordedGame { replay, programs, bodies: Arc::default(), occupants: Arc::default(), plane };
    let mut run = Run::of_game(&Replayer, &program, Box::new(world), start);
    recast(&mut run);
    exchange(&mut run, None);
    run
}

/// Swaps the shared state, and one agent's brain and memory or else everyone's, between the run and its replay. The
/// one that does not hold them holds stand-ins.
fn exchange(run: &mut Run, only: Option<AgentId>) -> &mut Replay {
    let replay = &mut RecordedGame::of_mut(&mut *run.world).replay;
    swap(&mut run.shared, replay.shared());
    for index in only.map_or(0..run.agents.len(), |id| id.0 as usize..id.0 as usize + 1) {
        if let Some((brain, memory)) = replay.seat(AgentId(index as u32)) {
            swap(&mut run.agents[index].brain, brain);
            swap(&mut run.agents[index].memory, memory);
        }
    }
    replay
}

/// While the replay holds the brains: follows the game's reloads, spawns and removals.
fn recast(run: &mut Run) {
    let game = RecordedGame::of_mut(&mut *run.world);
    let source = replay::source(game.replay.domain());
    let is_running = |program: &&Program| Arc::ptr_eq(&program.source, source);
    if let Some(program) =
        game.programs.iter().find(is_running).filter(|_| !is_running(&&run.program))
    {
        run.program = program.clone();
        run.agents = Default::default();
        (game.bodies, game.occupants) = Default::default();
    }
    let mut changed = Vec::new();
    for index in (0..game.replay.places()).take_while(|_| run.program.has_agents()) {
        let occupant = game.replay.occupant(AgentId(index as u32));
        if game.occupants.get(index) == Some(&occupant) {
            continue;
        }
        let role = RoleId(occupant.map_or(0, |(_, kind)| kind as u32));
        let name = occupant.map(|(id, _)| format!("{} #{id}", run.program.mind(role).role));
        put(
            Arc::make_mut(&mut game.bodies),
            index,
            Body { name: name.unwrap_or_default().into(), role },
        );
        put(Arc::make_mut(&mut game.occupants), index, occupant);
        changed.push(AgentId(index as u32));
    }
    changed.into_iter().for_each(|id| run.seat(id));
}

fn put<T>(list: &mut Vec<T>, index: usize, item: T) {
    match list.get_mut(index) {
        Some(place) => *place = item,
        None => list.push(item),
    }
}

struct Replayer;

impl Director for Replayer {
    fn begin_tick(&self, run: &mut Run) {
        exchange(run, None).begin_tick();
        recast(run);
        exchange(run, None);
        let replay = &RecordedGame::of_mut(&mut *run.world).replay;
        for id in (0..run.agents.len() as u32).map(AgentId) {
            let agent = &mut run.agents[id.0 as usize];
            agent.overwritten.clear();
            agent.overwritten.extend(replay.overwritten(id));
        }
    }

    fn decide(&self, run: &mut Run, id: AgentId, mut observer: &mut dyn Observer) -> u64 {
        let (steps, events) = exchange(run, Some(id)).decide(id, &mut observer);
        exchange(run, Some(id));
        run.raise(events);
        steps
    }

    fn act(&self, run: &mut Run) {
        let events = exchange(run, None).act();
        exchange(run, None);
        run.raise(events);
    }

    fn has_turn(&self, run: &Run, id: AgentId) -> bool {
        RecordedGame::of(run).replay.has_turn(id)
    }

    fn perception<'a>(&self, run: &'a Run, id: AgentId) -> Perception<'a> {
        let replay = &RecordedGame::of(run).replay;
        Perception {
            tick: run.tick,
            now: run.situation(id),
            world_before: replay.senses_before(),
            shared_before: replay.shared_before(id).unwrap_or(&run.shared),
            overwritten: &run.agent(id).overwritten,
        }
    }

    fn presentation<'a>(&self, run: &'a Run) -> Box<dyn Presentation + 'a> {
        Box::new(Map::of(run))
    }

    fn take_unanswered(&self, run: &Run) -> Option<String> {
        RecordedGame::of(run).replay.take_unanswered()
    }

    fn with_edit(&self, run: &Run, source: &str) -> Result<Run, String> {
        let first_error = |error: Error| {
            let first = error.problems().iter().find(|problem| problem.is_error);
            first.map_or(error.to_string(), |it| format!("on line {}, {}", it.line, it.message))
        };
        let domain = Domain::from_source(source).map_err(first_error)?;
        let refusal = |why| format!("the game could not have run this: {why}");
        let edited = exchange(&mut run.clone(), None).with_edit(&domain).map_err(refusal)?;
        Ok(run_of(
            edited,
            [program_of(&domain)].into(),
            RecordedGame::of(run).plane,
            run.texts.clone(),
        ))
    }

    fn findings(&self, run: &Run) -> Findings {
        let replay = &RecordedGame::of(run).replay;
        Findings {
            drift: replay.drift(),
            parting: replay.parting().map(|it| (it.tick, it.agent, it.what.clone())),
            coverage: replay
                .coverage()
                .filter(|it| it.1 > 0)
                .map_or(1.0, |(some, all)| some as f64 / all as f64),
        }
    }
}
