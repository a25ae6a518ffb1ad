//! Explains a behaviour tree or a state machine: every node, what happened to it, and what would
//! happen if it were tried now.

mod conditions;
mod fates;
mod log;
mod outline;
mod replay;
mod rivals;
mod sketch;
mod states;

use std::collections::BTreeMap;

use skulk_brains::{FrameId, Plan, Reactive, Survey, Verdict};
use skulk_model::{
    AgentId, BrainKind, Budget, Compound, Kind, PlanningBuffers, PlanningState, Step, Task, Value,
};
use skulk_run::Run;
use skulk_run::words::join;

use self::log::{Entry, NodeLog, Path, Turn, open_places};
use self::outline::Place;
use self::replay::Replay;
use self::sketch::Sketch;
use crate::brain::{BrainExplainer, Question};
use crate::line::Line;
use crate::subject::Subject;
use crate::{Explanation, Move, Status};

/// Search steps for one node that is tried now, and for all of them.
const BUDGET: u64 = 3_000;
const WHOLE_BUDGET: u64 = 100_000;

#[derive(Default)]
pub(crate) struct ReactiveExplainer {
    replay: Option<Replay>,
}

impl BrainExplainer for ReactiveExplainer {
    fn explain(&mut self, question: &Question) -> Option<Explanation> {
        let Question { history, revision, agent: id, thorough } = *question;
        let run = history.present();
        let whole = &run.agent(id).brain;
        let (brain, verdict) = (whole.reactive()?, whole.verdict()?);
        let known = self.replay.take();
        let Replay { log, first, .. } =
            self.replay.insert(Replay::of(known, history, (revision, id)));
        let mut buffers = PlanningBuffers::default();
        let planning = &mut PlanningState::new(run.situation(id), &mut buffers, Budget::default());
        let shield = Subject::of(run, id).shield(whole, &brain.survey().plan);
        let decision = Decision {
            log,
            first: *first,
            tick: whole.made_at(),
            verdict,
            shield: shield.as_deref(),
        };
        let sketch = paint(Subject::of(run, id), brain, decision, true, planning);
        Some(sketch.finish(run.name_of(id), (decision.tick, verdict), thorough.then_some(history)))
    }

    fn explain_once(
        &self,
        run: &Run,
        id: AgentId,
        planning: &mut PlanningState,
    ) -> (Verdict, Plan, Explanation) {
        let (subject, mut log) = (Subject::of(run, id), NodeLog::default());
        let (root, random) = (&subject.mind.root, run.agent(id).brain.random());
        let brain = Reactive::after_first_tick(root, random, planning, &mut log.writer(subject));
        let verdict = brain.verdict().unwrap_or(Verdict::Unfinished);
        let decision = Decision { log: &log, first: 0, tick: 0, verdict, shield: None };
        let sketch = paint(subject, &brain, decision, subject.mind.stock.is_none(), planning);
        (verdict, brain.survey().plan, sketch.finish(run.name_of(id), (0, verdict), None))
    }
}

/// The brain's last change, and the ticks that led to it.
#[derive(Clone, Copy)]
struct Decision<'a> {
    log: &'a NodeLog,
    /// The log's first tick.
    first: u32,
    tick: u32,
    verdict: Verdict,
    /// A clause on the `uninterruptible` that holds news back now.
    shield: Option<&'a str>,
}

#[derive(Clone, Copy)]
enum Open {
    Node(FrameId),
    /// With its index among the running steps.
    Step(usize),
}

struct SketchBuilder<'a, 's, 'd> {
    subject: Subject<'s>,
    brain: &'a Reactive,
    decision: Decision<'a>,
    survey: &'a Survey,
    open: BTreeMap<Path, Open>,
    /// One for each node of the sketch.
    places: &'a [Place<'a>],
    node_at: BTreeMap<&'a Path, usize>,
    /// For each node, the variables that its steps see, if they are known.
    envs: Vec<Option<Vec<Value>>>,
    sketch: Sketch<'s>,
    planning: &'a mut PlanningState<'d>,
    spent: u64,
}

fn paint<'s>(
    subject: Subject<'s>,
    brain: &Reactive,
    decision: Decision,
    in_editor: bool,
    planning: &mut PlanningState,
) -> Sketch<'s> {
    // A single question that runs out stops wherever it is.
    let is_cut_short = decision.verdict == Verdict::Unfinished && brain.skipped().next().is_none();
    let survey = &if is_cut_short { Survey::default() } else { brain.survey() };
    let frames = (0..survey.nodes.len() as u32).map(|id| Open::Node(FrameId(id)));
    let open = open_places(&survey.plan).zip(frames.chain((0..).map(Open::Step)));
    let open: BTreeMap<Path, Open> = open.filter_map(|(it, open)| Some((it.0?, open))).collect();
    let root = Step::Call(subject.mind.root.clone());
    let places = &outline::of(&root, &subject.mind.domain, &open.keys().cloned().collect());
    let layers = places
        .iter()
        .enumerate()
        .flat_map(|(id, place)| place.layers.iter().map(move |(path, _)| (path, id)));
    let mut builder = SketchBuilder {
        subject,
        brain,
        decision,
        survey,
        open,
        places,
        node_at: layers.collect(),
        envs: Vec::new(),
        sketch: Sketch::new(subject, in_editor),
        planning,
        spent: 0,
    };
    builder.draw_nodes();
    builder.explain_states();
    builder.sum_up();
    builder.list_moves(&decision.log.turn);
    builder.sketch
}

impl<'a, 's> SketchBuilder<'a, 's, '_> {
    fn compound(&self, task: Task) -> Option<&'s Compound> {
        if let Task::Compound(id) = task { Some(&self.subject.mind.domain[id]) } else { None }
    }

    fn kind(&self, node: usize) -> Option<Kind> {
        self.compound(self.places[node].inner().1).map(|compound| compound.kind)
    }

    fn label(&self, node: usize) -> String {
        self.sketch.nodes[node].label.clone()
    }

    fn is_open(&self, node: usize) -> bool {
        self.open.contains_key(&self.places[node].outer().0)
    }

    fn entry(&self, node: usize) -> Option<&'a Entry> {
        self.decision.log.entries.get(&self.places[node].outer().0)
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> + use<'a> {
        let places = self.places;
        let inside =
            (node + 1..places.len()).take_while(move |id| places[*id].parent >= Some(node));
        inside.filter(move |id| places[*id].parent == Some(node))
    }

    /// What would happen to a node if it were entered now. Its parent must be open.
    fn rehearse(&mut self, node: usize) -> Option<NodeLog> {
        let place = &self.places[node];
        let frame = match place.parent.map(|id| self.open.get(&self.places[id].inner().0)) {
            None => None,
            Some(Some(Open::Node(frame))) => Some(*frame),
            Some(_) => return None,
        };
        if self.spent > WHOLE_BUDGET {
            return None;
        }
        let (mut log, subject) = (NodeLog::default(), self.subject);
        let at = (&self.survey.plan, frame, place.index());
        self.planning.budget = Budget::new(BUDGET);
        self.brain.rehearse(
            &subject.mind.root,
            subject.tick,
            at,
            self.planning,
            &mut log.writer(subject),
        );
        self.spent += self.planning.budget.spent_since(&Budget::new(BUDGET));
        let is_whole = log.turn.count as usize <= crate::explanation::MOST_MOVES;
        (is_whole && !self.planning.budget.is_spent()).then_some(log)
    }

    fn sum_up(&mut self) {
        let Decision { log, first, verdict, .. } = self.decision;
        let (plan, naming) = (&self.survey.plan, self.subject.naming);
        let steps =
            plan.steps.iter().map(|it| format!("`{}`", naming.step(it.action, plan.args(it))));
        let mut steps: Vec<String> = steps.take(6).collect();
        steps.extend((plan.steps.len() > 6).then(|| format!("{} more", plan.steps.len() - 6)));
        let states = (0..self.places.len())
            .filter(|node| self.kind(*node) == Some(Kind::State) && self.is_open(*node));
        let states: Vec<String> = states.map(|node| format!("`{}`", self.label(node))).collect();
        let is_machine = self.subject.mind.brain_kind == BrainKind::Fsm;
        let doing = if steps.is_empty() { "no step".into() } else { join(steps) };

        self.sketch.summary.push(Line::from(match verdict {
            _ if is_machine && !states.is_empty() => format!("It is in {}, running {doing}.", states.join(" › ")),
            Verdict::Unfinished => "Nothing can run, as a search ran out of steps. Look for a `for` with many bindings, or for a recursion that runs no action.".into(),
            Verdict::NoPlan => "No branch can run: the root fails, and is tried again when something changes.".into(),
            Verdict::Found if plan.frames().is_empty() && plan.steps.is_empty() => {
                "There is nothing to do: the root succeeds without an action.".into()
            }
            Verdict::Found => format!("It is running {doing}."),
        }));
        let skipped = self.brain.skipped().take(crate::explanation::MOST_FINDINGS);
        self.sketch.summary.extend(skipped.map(|task| self.subject.why_skipped(task).into()));
        if log.turn.moves.len() < log.turn.count as usize {
            let (count, shown) = (log.turn.count, log.turn.moves.len() as u32);
            let [count, shown] = [count, shown].map(skulk_run::words::grouped);
            self.sketch
                .summary
                .push(format!("It made {count} moves. Only {shown} are shown.").into());
        }
        let none =
            if is_machine { "No `goto` has been taken" } else { "No branch has been halted" };
        self.sketch.dropped = match (&log.interruptions[..], first) {
            ([], 0) => vec![format!("{none} so far.").into()],
            ([], _) => vec![format!("{none} since tick {first}.").into()],
            (interruptions, _) => interruptions.to_vec(),
        };
    }

    fn list_moves(&mut self, turn: &Turn) {
        let node = |path: &Path| self.node_at.get(path).map(|node| *node as u32);
        let mark = |(path, status): &(Path, Status)| Some((node(path)?, *status));
        let moves = turn.moves.iter().map(|moved| Move {
            kind: moved.kind,
            node: node(&moved.path),
            text: moved.text.clone(),
            standing: 0,
            marks: moved.marks.iter().filter_map(mark).collect(),
        });
        (self.sketch.moves, self.sketch.move_count) = (moves.collect(), turn.count);
    }
}
