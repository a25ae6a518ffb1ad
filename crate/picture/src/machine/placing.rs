//! Asks dagre for the layers of a diagram, and draws what comes of routing its arrows.

use std::collections::BTreeMap;

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

use super::diagram::Diagram;
use super::lanes::{Lanes, Point, Spot};
use crate::figure::{Frame, Layout, Shape, parent_of};
use crate::shape::path;

/// Room for the heads of arrows at the edge.
const MARGIN: f64 = 4.0;
const CORNER: f64 = 14.0;
/// The dot that the arrow to the machine's first state comes from.
const START: usize = usize::MAX;

/// An edge of the graph, between two figures.
struct Leg {
    from: usize,
    to: usize,
    /// The figure whose arrow it is part of.
    owner: usize,
    /// Whether the owner's box is on it.
    is_labelled: bool,
}

/// A loop goes out to its label and back, since dagre's own loops miss their state.
fn legs(diagram: &Diagram) -> Vec<Leg> {
    let mut legs = Vec::new();
    let mut add = |from, to, owner, is_labelled| legs.push(Leg { from, to, owner, is_labelled });
    for (outer, inner) in diagram.inner.iter().enumerate() {
        if let Some(&first) = inner.first() {
            add(if outer == 0 { START } else { outer }, first, first, false);
        }
    }
    for &(goto, from, to) in &diagram.gotos {
        if from == to {
            add(from, goto, goto, false);
            add(goto, from, goto, false);
        } else {
            add(from, to, goto, true);
        }
    }
    legs
}

fn size_of(diagram: &Diagram, index: usize) -> Point {
    diagram.boxes.get(index).map_or((0.0, 0.0), |it| (it.width.into(), it.height.into()))
}

fn node(index: usize) -> String {
    if index == START { "start".into() } else { format!("n{index}") }
}

fn frame(index: usize) -> String {
    format!("f{index}")
}

fn graph_of(diagram: &Diagram, legs: &[Leg]) -> Graph<NodeLabel, EdgeLabel> {
    let options = GraphOptions { directed: true, multigraph: true, compound: true };
    let mut graph = Graph::with_options(options);
    let mut add = |name: String, (width, height): Point, holder: usize| {
        graph.set_node(&name, Some(NodeLabel { width, height, ..NodeLabel::default() }));
        if holder > 0 {
            graph.set_parent(&name, Some(&frame(holder)));
        }
    };
    // Cycles are broken in the order of the nodes, so the first state comes out in front.
    add(node(START), (0.0, 0.0), 0);
    let holder = |state: usize| match diagram.inner[state].is_empty() {
        true => parent_of(diagram.figures, state),
        false => state,
    };
    for (index, placed) in diagram.boxes.iter().enumerate() {
        if index > 0 && holder(index) == index {
            add(frame(index), (0.0, 0.0), parent_of(diagram.figures, index));
        }
        if placed.shape == Shape::State && placed.width > 0 {
            add(node(index), size_of(diagram, index), holder(index));
        }
    }
    for &(goto, from, _) in diagram.gotos.iter().filter(|(_, from, to)| from == to) {
        add(node(goto), size_of(diagram, goto), holder(from));
    }
    for (index, leg) in legs.iter().enumerate() {
        let (width, height) =
            if leg.is_labelled { size_of(diagram, leg.owner) } else { (0.0, 0.0) };
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
        graph.set_edge(node(leg.from), node(leg.to), Some(label), Some(&index.to_string()));
    }
    graph
}

pub(super) fn lay_out(diagram: &Diagram, rankdir: RankDir) -> Option<Layout> {
    let legs = legs(diagram);
    let mut graph = graph_of(diagram, &legs);
    let options = LayoutOptions { rankdir, nodesep: 16.0, edgesep: 12.0, ..Default::default() };
    dagre::layout(&mut graph, Some(options));
    // From the picture's axes to those of the lanes, or back.
    let turn = |(a, b): Point| if rankdir == RankDir::LR { (a, b) } else { (b, a) };
    let found = |name: String| {
        let it = graph.node(&name)?;
        Some((turn((it.x?, it.y?)), turn((it.width, it.height))))
    };

    let (mut lanes, mut spots) = (Lanes::default(), BTreeMap::new());
    for index in (0..diagram.boxes.len()).chain([START]) {
        spots.extend(found(node(index)).map(|(middle, size)| (index, lanes.add(middle, size))));
    }
    for (index, leg) in legs.iter().enumerate() {
        let edge = graph.edge(&node(leg.from), &node(leg.to), Some(&index.to_string()))?;
        let points = edge.points.get(1..edge.points.len().checked_sub(1)?)?;
        let by = Vec::from_iter(points.iter().map(|it| lanes.add(turn((it.x, it.y)), (0.0, 0.0))));
        if leg.is_labelled {
            let along = turn((edge.x?, edge.y?)).0;
            let label = *by.iter().find(|id| (lanes.spots[**id].middle.0 - along).abs() < 0.5)?;
            lanes.spots[label].size = turn(size_of(diagram, leg.owner));
            spots.insert(leg.owner, label);
        }
        let (from, to) = (*spots.get(&leg.from)?, *spots.get(&leg.to)?);
        if leg.from == START || leg.from == leg.owner {
            lanes.tether(from, to);
        }
        lanes.add_arrow(from, by, to);
    }
    let mut frames = Vec::new();
    for index in 0..diagram.boxes.len() {
        let Some((middle, size)) = found(frame(index)) else { continue };
        let corner = |side: f64| (middle.0 + side * size.0, middle.1 + side * size.1);
        frames.push((index, [-0.5, 0.5].map(|side| lanes.add(corner(side), (0.0, 0.0)))));
    }
    for (index, corners) in &frames {
        lanes.add_frame(*corners, *spots.get(index)?);
    }
    let routes = lanes.route();

    let left = lanes.spots.iter().map(|it| it.middle.1 - it.size.1 / 2.0).fold(f64::MAX, f64::min);
    let place = |(along, across): Point| turn((along + MARGIN, across - left + MARGIN));
    let corner = |Spot { middle, size }: Spot, side: f64| {
        whole(place((middle.0 + side * size.0, middle.1 + side * size.1)))
    };
    let mut boxes = diagram.boxes.clone();
    for (index, placed) in boxes.iter_mut().enumerate() {
        (placed.x, placed.y) =
            spots.get(&index).map_or((0, 0), |id| corner(lanes.spots[*id], -0.5));
    }
    for (index, corners) in frames {
        let [(x, y), (right, bottom)] = corners.map(|id| corner(lanes.spots[id], 0.0));
        boxes[index].frame = Some(Frame { x, y, width: right - x, height: bottom - y });
    }
    let mut lines = BTreeMap::<usize, Vec<Point>>::new();
    for (leg, route) in legs.iter().zip(routes) {
        lines.entry(leg.owner).or_default().extend(route.into_iter().map(place));
    }
    for (owner, mut points) in lines {
        let placed = &mut boxes[owner];
        if placed.shape == Shape::State {
            // The dot stands clear of the box that it leaves.
            points[0] = toward(points[0], *points.get(1)?, 4.0);
            placed.edge = dot(points[0]);
        }
        placed.edge += &arrow(&points)?;
    }
    let ends = lanes.spots.iter().map(|spot| corner(*spot, 0.5));
    let (right, bottom) = ends.fold((0, 0), |most, it| (it.0.max(most.0), it.1.max(most.1)));
    Some(Layout { width: right + MARGIN as i32, height: bottom + MARGIN as i32, boxes })
}

fn whole((x, y): Point) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

fn length(a: Point, b: Point) -> f64 {
    ((b.0 - a.0) * (b.0 - a.0) + (b.1 - a.1) * (b.1 - a.1)).sqrt()
}

fn toward(from: Point, to: Point, far: f64) -> Point {
    let part = far / length(from, to).max(0.1);
    (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part)
}

/// Rings, which look solid although the path is only stroked.
fn dot(middle: Point) -> String {
    let (x, y) = whole(middle);
    let ring = |r| path("M# #a# # 0 0 0 # 0a# # 0 0 0 # 0", &[x - r, y, r, r, 2 * r, r, r, -2 * r]);
    (1..=3).map(ring).collect()
}

/// A head at the last point, and then a line to it through the others, with rounded corners.
fn arrow(points: &[Point]) -> Option<String> {
    let &[.., before, tip] = points else { return None };
    let (base, end) = (toward(tip, before, 6.0), whole(tip));
    let (dx, dy) = whole(((base.1 - tip.1) / 2.0, (base.0 - tip.0) / 2.0));
    let ((x, y), start) = (whole(base), whole(points[0]));
    let head = [x - dx, y - dy, end.0, end.1, x + dx, y + dy, start.0, start.1];
    let mut line = path("M# #L# # # #M# #", &head);
    for bend in points.windows(3) {
        let cut = |other| whole(toward(bend[1], other, CORNER.min(length(bend[1], other) / 2.0)));
        let (from, at, to) = (cut(bend[0]), whole(bend[1]), cut(bend[2]));
        if from.0 != to.0 && from.1 != to.1 {
            line += &path("L# #Q# # # #", &[from.0, from.1, at.0, at.1, to.0, to.1]);
        }
    }
    Some(line + &path("L# #", &[end.0, end.1]))
}
