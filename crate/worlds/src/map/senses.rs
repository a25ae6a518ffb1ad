//! The values of the senses and functions that a brain reads.

use skulk_model::{AgentId, Assumption, MapSense, ObjectId, Point, SenseId, Senses, TypeId, Value};

use super::state::Map;
use crate::grid::{self, Cell};

impl Senses for Map {
    fn sense(&self, agent: AgentId, id: SenseId, args: &[Value], assumed: &[Assumption]) -> Value {
        let Some(sense) = MapSense::of(id) else { return Value::None };
        let here = || match assumed.iter().find(|it| it.sense == MapSense::Position.id()) {
            Some(predicted) => self.place(predicted.value),
            None => self.walkers.get(agent.0 as usize)?.at,
        };
        // An argument that is left out is the agent, and the agent is where its plan has taken it.
        let place = |at: usize| match args.get(at) {
            Some(arg) if Some(arg) != self.stage.selves.get(agent.0 as usize) => self.place(*arg),
            _ => here(),
        };
        let ends = || place(0).zip(place(1));
        let cells = || ends().map(|(from, to)| (Cell::at(from), Cell::at(to)));
        match sense {
            MapSense::Position | MapSense::PlaceOf => place(0).into(),
            MapSense::Distance => {
                ends().map_or(f64::INFINITY, |(a, b)| grid::distance(a, b).into()).into()
            }
            MapSense::Reachable => {
                cells().is_some_and(|(from, to)| self.floor(assumed).connects(from, to)).into()
            }
            MapSense::Route => cells()
                .map_or(f64::INFINITY, |(from, to)| self.floor(assumed).length(from, to))
                .into(),
            MapSense::Sees => {
                let is_near = |&(a, b): &(Point, Point)| grid::distance(a, b) <= self.sight;
                ends()
                    .filter(is_near)
                    .is_some_and(|(a, b)| self.floor(assumed).is_in_line(a, b))
                    .into()
            }
            MapSense::Tile => {
                let [x, y] =
                    [0, 1].map(|at| args.get(at).map_or(f32::NAN, |it| it.number() as f32));
                let cell = Cell::at(Point { x, y });
                self.stage.index(cell).map(|_| cell.centre()).into()
            }
        }
    }

    // Its things are the file's own objects, which the domain lists and names.
    fn objects(&self, _: AgentId, _: TypeId, _: &mut Vec<ObjectId>) {}

    fn exists(&self, _: ObjectId) -> bool {
        true
    }

    fn revision(&self, _: AgentId) -> u64 {
        0
    }

    fn name(&self, object: ObjectId) -> String {
        self.stage.name(object).into()
    }
}
