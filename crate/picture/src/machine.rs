//! A machine as a state diagram, placed by dagre.
//!
//! A state that holds others is a frame around them. Its name is a box like any other, and
//! transitions to and from the whole state join it there.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, GraphLabel, LayoutOptions, NodeLabel, RankDir};

use crate::figure::{Figure, Frame, Layout, Medium, Placed, Shape, parent_of};
use crate::shape::{CAPTION_LINE, caption_pixels, measure, path, rounded};
use crate::text::wrap;

/// Past this, a diagram is a tangle and slow to lay out.
const MOST_STATES: usize = 40;
const MOST_GOTOS: usize = 120;
/// With more arrows than this, the page shows a dot in place of each guard.
const MOST_WORDED: usize = 24;
const DOT: i32 = 20;
const MARGIN: f64 = 2.0;
/// The node that the arrow to the machine's first state comes from.
const START: &str = "start";

type Dagre = Graph<NodeLabel, EdgeLabel>;
type Point = (f64, f64);

/// Whether the figures are a machine, its states and their `goto`s, and few enough to draw.
pub fn is_diagram(figures: &[Figure]) -> bool {
    let is = |index: usize, kind| figures.get(index).is_some_and(|it| it.kind == kind);
    let count = |kind| figures.iter().filter(|it| it.kind == kind).count();
    let belongs = |index| {
        let (parent, target) = (parent_of(figures, index), figures[index].target);
        let leads_on = target.is_some_and(|target| is(target as usize, "state"));
        (parent == 0 || is(parent, "state"))
            && (is(index, "state") || is(index, "goto") && leads_on)
    };
    is(0, "machine")
        && (1..=MOST_STATES).contains(&count("state"))
        && count("goto") <= MOST_GOTOS
        && (1..figures.len()).all(belongs)
}

/// Lays the states out across or down, whichever can be shown larger in the room.
/// It gives nothing unless the figures are [a diagram](is_diagram).
pub fn lay_out_machine(figures: &[Figure], room: (f64, f64), medium: Medium) -> Option<Layout> {
    let diagram = Diagram::of(figures, medium)?;
    let scale =
        |it: &Layout| (room.0 / f64::from(it.width)).min(room.1 / f64::from(it.height)).min(1.0);
    let across = diagram.lay_out(RankDir::LR)?;
    if scale(&across) == 1.0 {
        return Some(across);
    }
    let down = diagram.lay_out(RankDir::TB)?;
    Some(if scale(&down) > scale(&across) { down } else { across })
}

/// What a machine's figures mean, for the layout and for the formats that have their own.
pub(crate) struct Diagram<'a> {
    figures: &'a [Figure],
    /// They have sizes, and no places.
    pub boxes: Vec<Placed>,
    /// The states directly inside each figure.
    pub inner: Vec<Vec<usize>>,
    /// Each `goto`, with the figures that it leads from and to.
    pub gotos: Vec<(usize, usize, usize)>,
}

impl<'a> Diagram<'a> {
    pub fn of(figures: &'a [Figure], medium: Medium) -> Option<Self> {
        if !is_diagram(figures) {
            return None;
        }
        let (mut inner, mut gotos) = (vec![Vec::new(); figures.len()], Vec::new());
        for (index, figure) in figures.iter().enumerate().skip(1) {
            match figure.target.filter(|_| figure.kind == "goto") {
                Some(to) => gotos.push((index, parent_of(figures, index), to as usize)),
                None => inner[parent_of(figures, index)].push(index),
            }
        }
        let is_worded = medium == Medium::File || gotos.len() <= MOST_WORDED;
        let size = |figure: &Figure| match figure.kind.as_str() {
            "state" => measure(figure, medium),
            "goto" => guard(if is_worded { &figure.caption } else { "" }, medium),
            _ if gotos.iter().any(|goto| goto.1 == 0) => {
                let (kind, label) = ("state".into(), "any state".into());
                measure(&Figure { kind, label, ..Figure::default() }, medium)
            }
            _ => Placed { shape: Shape::State, ..Placed::default() },
        };
        Some(Self { figures, boxes: figures.iter().map(size).collect(), inner, gotos })
    }

    /// The innermost state whose frame a figure is in.
    fn holder(&self, index: usize) -> Option<usize> {
        let holder =
            if self.inner[index].is_empty() { parent_of(self.figures, index) } else { index };
        (holder > 0).then_some(holder)
    }

    fn graph(&self) -> Dagre {
        let mut graph =
            Dagre::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        let add =
            |graph: &mut Dagre, name: &str, (width, height): (i32, i32), holder: Option<_>| {
                let (width, height) = (width.into(), height.into());
                graph.set_node(name, Some(NodeLabel { width, height, ..NodeLabel::default() }));
                holder.inspect(|it| _ = graph.set_parent(name, Some(&frame(*it))));
            };
        let join = |graph: &mut Dagre, from: &str, to: &str, name: &str, size: (i32, i32)| {
            let (width, height, labelpos) = (size.0.into(), size.1.into(), LabelPos::Center);
            let label = EdgeLabel { width, height, labelpos, ..EdgeLabel::default() };
            graph.set_edge(from, to, Some(label), Some(name));
        };
        let size = |index: usize| (self.boxes[index].width, self.boxes[index].height);

        // Cycles are broken in the order of the nodes, so the first state comes out in front.
        add(&mut graph, START, (6, 6), None);
        for (index, placed) in self.boxes.iter().enumerate() {
            if self.holder(index) == Some(index) {
                let outer = Some(parent_of(self.figures, index)).filter(|it| *it > 0);
                add(&mut graph, &frame(index), (0, 0), outer);
            }
            if placed.shape == Shape::State && placed.width > 0 {
                add(&mut graph, &node(index), size(index), self.holder(index));
            }
        }
        for (from, first) in self.entries() {
            join(&mut graph, &from, &node(first), START, (0, 0));
        }
        for &(goto, from, to) in &self.gotos {
            if from == to {
                // dagre's own loops miss their state, so this one goes out to its label and back.
                add(&mut graph, &node(goto), size(goto), self.holder(from));
                join(&mut graph, &node(from), &node(goto), "loop", (0, 0));
            } else {
                join(&mut graph, &node(from), &node(to), &node(goto), size(goto));
            }
        }
        graph
    }

    /// Each first state, after the node that its arrow comes from.
    fn entries(&self) -> impl Iterator<Item = (String, usize)> {
        let from = |outer| if outer == 0 { START.into() } else { node(outer) };
        (self.inner.iter().enumerate())
            .filter_map(move |(outer, it)| Some((from(outer), *it.first()?)))
    }

    fn lay_out(&self, rankdir: RankDir) -> Option<Layout> {
        let mut graph = self.graph();
        let options = LayoutOptions {
            rankdir,
            nodesep: 16.0,
            edgesep: 12.0,
            ranksep: 28.0,
            marginx: MARGIN,
            marginy: MARGIN,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut graph, Some(options));
        let route = |from: &str, to: &str, name: &str| {
            let edge = graph.edge(from, to, Some(name))?;
            Some((Vec::from_iter(edge.points.iter().map(|it| (it.x, it.y))), edge.x.zip(edge.y)))
        };

        let mut boxes = self.boxes.clone();
        for (index, placed) in boxes.iter_mut().enumerate() {
            if let Some(found) = graph.node(&node(index)).and_then(bounds) {
                (placed.x, placed.y) = (found.x, found.y);
            }
            placed.frame = graph.node(&frame(index)).and_then(bounds);
        }
        for (from, first) in self.entries() {
            let (points, _) = route(&from, &node(first), START)?;
            let (x, y) = whole(*points.first()?);
            let dot = path("M# #a2 2 0 0 0 4 0a2 2 0 0 0-4 0h4m-2-2v4", &[x - 2, y]);
            boxes[first].edge = dot + &arrow(&points)?;
        }
        for &(goto, from, to) in &self.gotos {
            if from == to {
                boxes[goto].edge =
                    arrow(&circuit(&route(&node(from), &node(goto), "loop")?.0, rankdir)?)?;
                continue;
            }
            let (points, middle) = route(&node(from), &node(to), &node(goto))?;
            let (placed, (x, y)) = (&mut boxes[goto], whole(middle?));
            (placed.x, placed.y) = (x - placed.width / 2, y - placed.height / 2);
            placed.edge = arrow(&points)?;
        }
        let all = graph.graph_label::<GraphLabel>()?;
        Some(Layout { width: all.width.ceil() as i32, height: all.height.ceil() as i32, boxes })
    }
}

fn node(index: usize) -> String {
    format!("n{index}")
}

fn frame(index: usize) -> String {
    format!("f{index}")
}

/// The box on an arrow.
fn guard(caption: &str, medium: Medium) -> Placed {
    let lines = match medium {
        Medium::Page => wrap(caption, 18, 2),
        Medium::File => wrap(caption, 26, usize::MAX),
    };
    let width = DOT.max(caption_pixels(&lines) as i32 + 8);
    let height = DOT.max(lines.len() as i32 * CAPTION_LINE + 4);
    let radius = if lines.is_empty() { DOT / 2 } else { 4 };
    let outline = rounded(width, height, radius, radius);
    Placed { width, height, shape: Shape::Goto, outline, lines, ..Placed::default() }
}

fn bounds(node: &NodeLabel) -> Option<Frame> {
    let (x, y) = whole((node.x? - node.width / 2.0, node.y? - node.height / 2.0));
    let (width, height) = whole((node.width, node.height));
    Some(Frame { x, y, width, height })
}

fn whole((x, y): Point) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

/// Out along one side of a route, and back along the other.
fn circuit(route: &[Point], rankdir: RankDir) -> Option<Vec<Point>> {
    let (dx, dy) = if rankdir == RankDir::LR { (0.0, 5.0) } else { (5.0, 0.0) };
    let out = route.iter().map(|(x, y)| (x - dx, y - dy));
    Some(out.chain(route.iter().rev().map(|(x, y)| (x + dx, y + dy))).collect())
}

/// A line through the points, with its corners rounded, and a head at the last.
fn arrow(points: &[Point]) -> Option<String> {
    let &[.., before, tip] = points else { return None };
    let (dx, dy) = (tip.0 - before.0, tip.1 - before.1);
    let length = (dx * dx + dy * dy).sqrt().max(0.1);
    let (dx, dy) = (dx / length, dy / length);
    let barb = |side: f64| whole((tip.0 - 7.0 * dx + side * dy, tip.1 - 7.0 * dy - side * dx));
    let (left, right, end, start) = (barb(3.5), barb(-3.5), whole(tip), whole(points[0]));
    let head = [left.0, left.1, end.0, end.1, right.0, right.1, start.0, start.1];
    let mut line = path("M# #L# # # #M# #", &head);
    for bend in points.windows(3) {
        let toward =
            |other: Point| whole(((bend[1].0 + other.0) / 2.0, (bend[1].1 + other.1) / 2.0));
        let (from, at, to) = (toward(bend[0]), whole(bend[1]), toward(bend[2]));
        line += &path("L# #Q# # # #", &[from.0, from.1, at.0, at.1, to.0, to.1]);
    }
    Some(line + &path("L# #", &[end.0, end.1]))
}
