//! Converts the HDDL solver's record of its search into an [`Explanation`].

use skulk_diagnostic::{Lines, Span};
use skulk_hddl::story::{self, Beat, Fate, Story};
use skulk_model::{BrainKind, StableHasher};
use skulk_run::PlanResult;

use crate::{Explanation, Finding, Move, MoveKind, Node, Predicted, Status};

/// `domain` is the text that the story's places are in.
pub fn explain_hddl(story: Story, result: PlanResult, domain: &str) -> Explanation {
    let lines = Lines::new(domain);
    let mut nodes: Vec<Node> = Vec::new();
    let mut children = vec![0u32; story.beats.len()];
    for beat in story.beats {
        let place = beat.parent.map(|parent| {
            children[parent as usize] += 1;
            (nodes[parent as usize].key, children[parent as usize])
        });
        nodes.push(node(beat, StableHasher::of(&place) as u32, &lines));
    }
    let convert = |it: story::Move| {
        let kind = match it.kind {
            story::MoveKind::Enter => MoveKind::Enter,
            story::MoveKind::Add => MoveKind::Add,
            story::MoveKind::Reject => MoveKind::Reject,
            story::MoveKind::Backtrack => MoveKind::Backtrack,
        };
        Move { kind, node: it.beat, text: it.text, standing: it.standing, marks: Vec::new() }
    };
    Explanation {
        agent: "the planner".into(),
        brain_kind: BrainKind::Htn.word(),
        tick: 0,
        searched_at: 0,
        result,
        summary: story.summary,
        findings: story.findings.into_iter().map(|(text, node)| Finding { text, node }).collect(),
        dropped: Vec::new(),
        kept: Vec::new(),
        nodes,
        move_count: story.moves.len() as u32,
        moves: story.moves.into_iter().map(convert).collect(),
    }
}

fn node(beat: Beat, key: u32, lines: &Lines) -> Node {
    let utf16 = |span: Span| lines.utf16(span);
    let (from, to) = beat.span.map(utf16).unzip();
    let predicted = |(name, truth, fresh): (String, bool, bool)| Predicted {
        name,
        value: truth.to_string(),
        fresh,
    };
    let kind = match beat.role {
        "goal" => "condition",
        "method" | "network" if beat.order.is_some() => "partial order",
        role => role,
    };
    let detail = Vec::from_iter(
        [beat.order, beat.cost.map(|cost| format!("cost {cost}")), beat.bindings]
            .into_iter()
            .flatten(),
    );
    Node {
        key,
        parent: beat.parent,
        label: beat.label,
        kind,
        status: match beat.fate {
            Fate::Chosen => Status::Chosen,
            Fate::Rejected => Status::Rejected,
            Fate::Abandoned => Status::Abandoned,
            Fate::Untried => Status::Untried,
        },
        step: beat.step,
        running: false,
        from,
        to,
        line: beat.span.map_or(0, |span| lines.position(span.start).line),
        definition: beat.definition.map(utf16),
        why: beat.why,
        note: beat.objection,
        detail: Some(detail.join("\n")).filter(|it| !it.is_empty()),
        target: None,
        cause: beat.cause,
        state: beat.state.into_iter().map(predicted).collect(),
    }
}
