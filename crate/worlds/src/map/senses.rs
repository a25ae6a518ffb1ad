//! The values of the senses and functions that a brain reads.

use skulk_model::{
    AgentId, Assumption, MapSense, ObjectId, Obstruction, Point, SenseId, Senses, TypeId, Value,
};

use super::state::Map;
use crate::grid::{self, Cell};

impl Map {
    /// An argument that is left out is the agent, and the agent is where its plan has taken it.
    #[inline]
    fn argument(
        &self,
        agent: AgentId,
        arg: Option<&Value>,
        assumed: &[Assumption],
    ) -> Option<Point> {
        match (arg, assumed.iter().find(|it| it.sense == MapSense::Position.id())) {
            (Some(arg), _) if Some(arg) != self.stage.selves.get(agent.0 as usize) => {
                self.place(*arg)
            }
            (_, Some(predicted)) => self.place(predicted.value),
            (_, None) => self.walkers.get(agent.0 as usize)?.at,
        }
    }
}

impl Senses for Map {
    fn sense(&self, agent: AgentId, id: SenseId, args: &[Value], assumed: &[Assumption]) -> Value {
        let Some(sense) = MapSense::of(id) else { return Value::None };
        let place = |at: usize| self.argument(agent, args.get(at), assumed);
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

    fn obstruction(
        &self,
        agent: AgentId,
        id: SenseId,
        args: &[Value],
        assumed: &[Assumption],
    ) -> Option<Obstruction> {
        let sense = MapSense::of(id).filter(|sense| sense.minds_solids())?;
        match [0, 1].map(|at| self.argument(agent, args.get(at), assumed)) {
            [Some(seen), Some(from)] if sense == MapSense::Sees => {
                self.in_view(from, seen, assumed)
            }
            [Some(from), Some(to)] => self.in_way(Cell::at(from), Cell::at(to), assumed),
            [first, _] => Some(Obstruction::OffMap(first.is_some().into())),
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
