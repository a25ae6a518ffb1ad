//! The agents on a map, and the tags that say what they do.

use std::collections::BTreeMap;

use skulk_model::{AgentId, Point};
use skulk_scene::{Colour, Finish, Layer};

use crate::art::crowding::{self, Seat};
use crate::art::pieces::{self, GROWTH, Piece};
use crate::grid::Cell;
use crate::map::state::Map;
use crate::pen::{Pen, xy};
use crate::{Doing, Focus};

pub struct Troupe<'a> {
    /// By an agent's id: how it is shown, if it is.
    shown: Vec<Option<(Piece<'a>, Seat)>>,
    throngs: Vec<(Cell, usize)>,
    selected: Option<AgentId>,
}

impl<'a> Troupe<'a> {
    pub fn new(map: &'a Map, focus: &'a Focus, selected: Option<AgentId>) -> Self {
        let piece = |(agent, at): (AgentId, _)| {
            let name = &map.stage.bodies[agent.0 as usize].name;
            (agent, Piece { at, name, look: focus.looks.of_agent(agent), hue: pieces::hue(agent) })
        };
        let is_drawn = |it: &(AgentId, Piece)| !it.1.is_hidden() || Some(it.0) == selected;
        let placed: Vec<(AgentId, Piece)> = map.agents().map(piece).filter(is_drawn).collect();
        let seating = crowding::seat(&Vec::from_iter(placed.iter().map(|it| it.1.at)));
        let mut shown = vec![None; map.walkers.len()];
        for ((agent, piece), seat) in placed.into_iter().zip(seating.seats) {
            // On a full tile, the selected agent stands in the middle.
            let middle = (Some(agent) == selected).then_some(Seat { at: piece.at, size: 0.6 });
            shown[agent.0 as usize] = seat.or(middle).map(|seat| (piece, seat));
        }
        step_aside(&mut shown, map, focus);
        Self { shown, throngs: seating.throngs, selected }
    }

    /// The selected agent comes last, so that nothing hides it.
    pub fn draw(&self, layer: &mut Layer) {
        let all = (0..self.shown.len() as u32).map(AgentId);
        for agent in all.filter(|it| Some(*it) != self.selected).chain(self.selected) {
            let Some((piece, seat)) = &self.shown[agent.0 as usize] else { continue };
            let figure = |pen: &mut Pen| {
                if Some(agent) == self.selected {
                    pen.disc(
                        [0.0; 2],
                        0.66,
                        Colour::Accent.faded(0.18).with(Finish::AtLeast(18.0)),
                    );
                    pen.ring([0.0; 2], 0.66, 0.07, Colour::Accent);
                }
                if !piece.is_hidden() {
                    pieces::agent(pen, piece);
                }
            };
            layer.moving(agent.0, xy(seat.at), |layer| {
                Pen::at(layer, seat.at).scaled(seat.size).legibly(GROWTH, figure);
            });
        }
    }

    /// Where tags would overlap the earlier one stays, so the selected agent's is first.
    pub fn tag(&self, layer: &mut Layer, map: &Map, focus: &Focus) {
        for doing in &focus.doings {
            let Some((piece, seat)) = &self.shown[doing.agent.0 as usize] else { continue };
            let is_selected = Some(doing.agent) == self.selected;
            let words = words(map, focus, doing, piece.look.is_none().then_some(piece.name));
            let (ink, plate) = match is_selected {
                true => (Colour::Paper, Colour::Accent.with(Finish::AtLeast(0.0))),
                false => (piece.hue, Colour::Paper.faded(0.9)),
            };
            let (at, gap) = (xy(seat.at), if is_selected { 0.7 } else { 0.52 });
            if !words.is_empty() {
                layer.moving(doing.agent.0, at, |layer| {
                    layer.magnified(at, GROWTH, |layer| {
                        layer.tag(at, gap, &words, ink, plate);
                    });
                });
            }
        }
        pieces::throngs(layer, &self.throngs, -0.55);
    }
}

/// One who stays alone on a thing stands beside it, so that both show.
fn step_aside(shown: &mut [Option<(Piece, Seat)>], map: &Map, focus: &Focus) {
    let mut stayers = BTreeMap::new();
    for doing in focus.doings.iter().filter(|doing| doing.stays) {
        let alone = shown[doing.agent.0 as usize].filter(|it| it.1.size == 1.0);
        stayers.extend(alone.map(|(piece, _)| (Cell::at(piece.at), doing.agent)));
    }
    for (thing, at) in map.things() {
        if stayers.contains_key(&Cell::at(at))
            && focus.looks.of_thing(thing) != Some("")
            && let Some(agent) = stayers.remove(&Cell::at(at))
            && let Some((_, seat)) = &mut shown[agent.0 as usize]
        {
            *seat = Seat { at: Point { x: seat.at.x - 0.42, y: seat.at.y + 0.14 }, size: 0.82 };
        }
    }
}

/// Its step, and what it holds that has no place to be framed in.
fn words(map: &Map, focus: &Focus, doing: &Doing, name: Option<&str>) -> String {
    let mut held = focus.holdings_of(doing.agent).filter(|it| map.place_of(*it).is_none());
    let held = held.next().map(|object| format!("holds {}", map.stage.name(object)));
    let parts = [name, doing.step.as_deref(), held.as_deref()];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}
