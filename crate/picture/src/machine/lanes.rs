//! Routes arrows through the layers that dagre has made.
//!
//! dagre gives only a point in each layer. Its arrows make wide detours, cross labels, and meet a
//! state at one place. Here they are pulled tight, run straight through each layer, and turn only
//! in the gaps, which grow to suit them.

use std::collections::BTreeMap;

/// A place or a size: along the flow of the diagram, and across it.
pub(super) type Point = (f64, f64);

/// The least room between neighbours in a layer, and between arrows where they meet a box.
const APART: f64 = 12.0;
/// How far an arrow runs straight at each end.
const STUB: f64 = 8.0;
/// Each pass lets an arrow move into the room that its neighbour has left.
const PASSES: usize = 6;

/// Something that takes up room in one layer.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub middle: Point,
    pub size: Point,
}

impl Spot {
    fn layer(&self) -> i64 {
        (2.0 * self.middle.0).round() as i64
    }
}

#[derive(Default)]
pub(super) struct Lanes {
    pub spots: Vec<Spot>,
    /// The spots that each arrow passes, from one box to another.
    arrows: Vec<Vec<usize>>,
    /// Spots that move together, toward the room between two others.
    strands: Vec<(Vec<usize>, [usize; 2])>,
}

impl Lanes {
    pub fn add(&mut self, middle: Point, size: Point) -> usize {
        self.spots.push(Spot { middle, size });
        self.spots.len() - 1
    }

    pub fn add_arrow(&mut self, from: usize, by: Vec<usize>, to: usize) {
        self.arrows.push([&[from], &by[..], &[to]].concat());
        self.strands.push((by, [from, to]));
    }

    /// Lets a spot at the end of an arrow move into line with another.
    pub fn tether(&mut self, spot: usize, to: usize) {
        self.strands.push((vec![spot], [to; 2]));
    }

    /// Puts a frame's sides into every layer so far that they cross. They close in on `inside`.
    pub fn add_frame(&mut self, corners: [usize; 2], inside: usize) {
        let [first, last] = corners.map(|corner| self.spots[corner]);
        let layers = BTreeMap::from_iter(self.spots.iter().map(|it| (it.layer(), it.middle.0)));
        for corner in corners {
            let Spot { middle: (own, across), .. } = self.spots[corner];
            let others = layers.range(first.layer()..=last.layer()).filter(|it| *it.1 != own);
            let side = others.map(|(_, along)| self.add((*along, across), (0.0, 0.0)));
            let side = side.chain([corner]).collect();
            self.strands.push((side, [inside; 2]));
        }
    }

    /// Moves the spots to their final places, and gives each arrow's corners.
    pub fn route(&mut self) -> Vec<Vec<Point>> {
        let mut layers = BTreeMap::<i64, Vec<usize>>::new();
        for (id, spot) in self.spots.iter().enumerate() {
            layers.entry(spot.layer()).or_default().push(id);
        }
        let mut layers = Vec::from_iter(layers.into_values());
        let mut places = vec![(0, 0); self.spots.len()];
        for (index, layer) in layers.iter_mut().enumerate() {
            layer.sort_by(|a, b| self.across(*a).total_cmp(&self.across(*b)));
            layer.iter().enumerate().for_each(|(order, id)| places[*id] = (index, order));
        }
        for _ in 0..PASSES {
            (0..self.strands.len()).for_each(|strand| self.tighten(strand, &layers, &places));
        }
        let tracks = self.tracks();
        let depths = self.space_out(&layers, &places, &tracks);
        let corners = |(arrow, track): (&Vec<usize>, Vec<f64>)| {
            let way = if places[arrow[0]] < places[arrow[1]] { 1.0 } else { -1.0 };
            let mut points = Vec::new();
            for (index, (&id, across)) in arrow.iter().zip(track).enumerate() {
                let (spot, reach) = (self.spots[id], depths[places[id].0] / 2.0);
                let (enters, leaves) = match index {
                    0 => (spot.size.0 / 2.0, reach + STUB),
                    _ if index + 1 == arrow.len() => (-reach - STUB, -spot.size.0 / 2.0),
                    _ => (-reach, reach),
                };
                points.extend([enters, leaves].map(|by| (spot.middle.0 + way * by, across)));
            }
            points.dedup();
            points
        };
        self.arrows.iter().zip(tracks).map(corners).collect()
    }

    fn across(&self, id: usize) -> f64 {
        self.spots[id].middle.1
    }

    /// Takes out as much of a strand's detour as its neighbours allow, and keeps it straight.
    fn tighten(&mut self, strand: usize, layers: &[Vec<usize>], places: &[(usize, usize)]) {
        let (ids, [a, b]) = &self.strands[strand];
        let (a, b) = (self.across(*a), self.across(*b));
        let (mut low, mut high) = (a.min(b), a.max(b));
        for &id in ids {
            let (layer, order) = (&layers[places[id].0], places[id].1);
            let room =
                |other: usize| (self.spots[id].size.1 + self.spots[other].size.1) / 2.0 + APART;
            if let Some(&before) = layer[..order].last() {
                high = high.max((self.across(before) + room(before)).min(self.across(id)));
            }
            if let Some(&after) = layer.get(order + 1) {
                low = low.min((self.across(after) - room(after)).max(self.across(id)));
            }
        }
        for &id in ids {
            self.spots[id].middle.1 = self.spots[id].middle.1.max(low).min(high);
        }
    }

    /// Where each arrow is in each of its layers. Its ends share out the sides of their boxes.
    fn tracks(&self) -> Vec<Vec<f64>> {
        let track = |arrow: &Vec<usize>| Vec::from_iter(arrow.iter().map(|id| self.across(*id)));
        let mut tracks = Vec::from_iter(self.arrows.iter().map(track));
        let mut sides = BTreeMap::<_, Vec<_>>::new();
        for (index, arrow) in self.arrows.iter().enumerate() {
            for (end, next) in [(0, 1), (arrow.len() - 1, arrow.len() - 2)] {
                let is_far_side = self.spots[arrow[end]].layer() < self.spots[arrow[next]].layer();
                let ends = sides.entry((arrow[end], is_far_side)).or_default();
                ends.push((self.across(arrow[next]), index, end));
            }
        }
        for ((id, _), mut ends) in sides {
            ends.sort_by(|a, b| a.0.total_cmp(&b.0));
            let reach = (self.spots[id].size.1 / 2.0 - 6.0).max(0.0);
            let step = APART.min(2.0 * reach / (ends.len() - 1).max(1) as f64);
            let mut least = self.across(id) - reach;
            for (later, &(wanted, arrow, end)) in (0..ends.len()).rev().zip(&ends) {
                let most = self.across(id) + reach - later as f64 * step;
                tracks[arrow][end] = wanted.min(most).max(least);
                least = tracks[arrow][end] + step;
            }
        }
        tracks
    }

    /// Makes each gap as deep as its arrows' turns need, and gives the depth of each layer.
    fn space_out(
        &mut self,
        layers: &[Vec<usize>],
        places: &[(usize, usize)],
        tracks: &[Vec<f64>],
    ) -> Vec<f64> {
        let mut gaps = vec![APART; layers.len()];
        for (arrow, track) in self.arrows.iter().zip(tracks) {
            for index in 1..arrow.len() {
                let turn = ((track[index] - track[index - 1]).abs() / 6.0).min(56.0);
                let gap = &mut gaps[places[arrow[index]].0.min(places[arrow[index - 1]].0)];
                *gap = gap.max((STUB + 6.0 + turn).round());
            }
        }
        let (mut depths, mut start) = (Vec::new(), 0.0);
        for (layer, gap) in layers.iter().zip(gaps) {
            let depth = layer.iter().map(|id| self.spots[*id].size.0).fold(0.0, f64::max);
            layer.iter().for_each(|id| self.spots[*id].middle.0 = start + depth / 2.0);
            depths.push(depth);
            start += depth + gap;
        }
        depths
    }
}
