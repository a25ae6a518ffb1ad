//! An unfinished explanation. Its sentences are completed after the replay that finds the origin of
//! each value.

use skulk_brains::Verdict;
use skulk_diagnostic::{Lines, Span};
use skulk_model::{StableHasher, Task};
use skulk_run::history::History;

use crate::explanation::MOST_FINDINGS;
use crate::line::Line;
use crate::origins::Origins;
use crate::subject::Subject;
use crate::{Explanation, Finding, Move, Node, Status};

pub(super) struct Sketch<'a> {
    subject: Subject<'a>,
    lines: Lines<'a>,
    in_editor: bool,
    pub nodes: Vec<Node>,
    /// For each node.
    whys: Vec<Vec<Line>>,
    findings: Vec<(usize, Line)>,
    pub summary: Vec<Line>,
    pub dropped: Vec<Line>,
    pub kept: Vec<Line>,
    pub moves: Vec<Move>,
    pub move_count: u32,
}

/// What a node looks like, apart from its status.
pub(super) struct Shape {
    pub label: String,
    pub kind: &'static str,
    /// Where it is written. A node that a search made up has no place of its own.
    pub span: Option<Span>,
    /// What it calls.
    pub task: Option<Task>,
}

impl<'a> Sketch<'a> {
    pub fn new(subject: Subject<'a>, in_editor: bool) -> Self {
        Self {
            subject,
            lines: Lines::new(&subject.mind.source),
            in_editor,
            nodes: Vec::new(),
            whys: Vec::new(),
            findings: Vec::new(),
            summary: Vec::new(),
            dropped: Vec::new(),
            kept: Vec::new(),
            moves: Vec::new(),
            move_count: 0,
        }
    }

    /// `part` distinguishes it from its siblings.
    pub fn add(&mut self, parent: Option<usize>, part: u64, shape: Shape) -> usize {
        let range = |span: Span| [span.start, span.end].map(|at| self.lines.position(at).utf16);
        let place = shape.span.filter(|_| self.in_editor).map(range);
        let task = shape.task.filter(|_| self.in_editor);
        let above = parent.map(|parent| &self.nodes[parent]);
        self.nodes.push(Node {
            key: StableHasher::of(&(above.map(|above| above.key), part)) as u32,
            parent: parent.map(|parent| parent as u32),
            label: shape.label,
            kind: shape.kind,
            status: Status::Untried,
            step: None,
            running: false,
            from: place.map(|place| place[0]),
            to: place.map(|place| place[1]),
            line: shape.span.map_or(above.map_or(1, |above| above.line), |span| self.line(span)),
            definition: task.map(|task| range(self.subject.mind.domain.definition(task)).into()),
            why: Vec::new(),
            note: None,
            detail: None,
            cause: None,
            target: None,
            state: Vec::new(),
        });
        self.whys.push(Vec::new());
        self.nodes.len() - 1
    }

    pub fn line(&self, span: Span) -> u32 {
        self.lines.position(span.start).line
    }

    pub fn say(&mut self, node: usize, line: impl Into<Line>) {
        self.whys[node].push(line.into());
    }

    /// Gives a node its verdict, and the sentence that leads its answer.
    pub fn set_verdict(&mut self, node: usize, status: Status, line: impl Into<Line>) {
        let line: Line = line.into();
        let turned_away = matches!(status, Status::Rejected | Status::Halted);
        self.nodes[node].status = status;
        self.nodes[node].note = line.1.as_ref().filter(|_| turned_away).map(|it| it.gist());
        self.whys[node].insert(0, line);
    }

    /// The same, in place of the verdict that it has.
    pub fn replace_verdict(&mut self, node: usize, status: Status, line: impl Into<Line>) {
        self.whys[node].remove(0);
        self.set_verdict(node, status, line);
    }

    pub fn point_out(&mut self, node: usize, line: impl Into<Line>) {
        if self.findings.len() < MOST_FINDINGS {
            self.findings.push((node, line.into()));
        }
    }

    /// Marks a step as running, and all around it.
    pub fn set_running(&mut self, node: usize) {
        let mut next = Some(node);
        while let Some(node) = next {
            self.nodes[node].running = true;
            next = self.nodes[node].parent.map(|parent| parent as usize);
        }
    }

    /// With a history, the recent past is replayed to find what gave each fact its value.
    pub fn finish(
        mut self,
        agent: &str,
        (searched_at, verdict): (u32, Verdict),
        history: Option<&History>,
    ) -> Explanation {
        let lines = (self.dropped.iter().chain(&self.summary).chain(&self.kept))
            .chain(self.findings.iter().map(|finding| &finding.1))
            .chain(self.whys.iter().flatten());
        let slots = lines.flat_map(|line| &line.1).flat_map(|reason| reason.traced());
        let trace = |history| Origins::trace(history, agent, searched_at, slots);
        let (origins, tick) = (history.map(trace).unwrap_or_default(), self.subject.tick);
        let word = |line: &Line| line.text_on(tick, &origins);
        let words = |lines: &[Line]| lines.iter().map(word).collect();
        for (node, why) in self.nodes.iter_mut().zip(&self.whys) {
            node.why = words(why);
        }
        let mut findings: Vec<Finding> = Vec::new();
        for (node, line) in &self.findings {
            let finding = Finding { text: word(line), node: *node as u32 };
            if findings.iter().all(|known| known.text != finding.text) {
                findings.push(finding);
            }
        }
        Explanation {
            agent: agent.into(),
            brain_kind: self.subject.mind.brain_kind.word(),
            tick,
            searched_at,
            result: verdict.into(),
            summary: words(&self.summary),
            findings,
            dropped: words(&self.dropped),
            kept: words(&self.kept),
            nodes: self.nodes,
            moves: self.moves,
            move_count: self.move_count,
        }
    }
}
