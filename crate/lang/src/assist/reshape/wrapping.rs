//! Putting a compound around a node, and taking one away from around its children.

use super::draft::Draft;
use super::lines::{
    comments_in, has_break, indent_at, is_space, line_end, next_code, past_filler, reindent,
    starts_line,
};
use super::placing::{Slot, isolate};
use super::subject::{Refusable, Shape, Subject, first_word, is_step, place_for_clause};
use crate::network::one_line;
use crate::syntax::{Kind, Node, Parts};

/// The headings of the compounds that any brain can run.
const FOR_ALL: &[&str] = &[
    "sequence",
    "selector",
    "random selector",
    "utility selector",
    "random sequence",
    "cooldown(5)",
    "timeout(5)",
    "uninterruptible",
];

/// Those that an HTN cannot plan through.
const FOR_TREES: &[&str] = &[
    "parallel",
    "parallel any",
    "race",
    "reactive sequence",
    "inverter",
    "succeeder",
    "repeater(3)",
    "repeat_until_fail",
    "retry(3)",
];

pub fn headings(is_planned: bool) -> impl Iterator<Item = &'static str> {
    FOR_ALL.iter().chain(if is_planned { &[] } else { FOR_TREES }).copied()
}

/// The kind of node that a heading makes.
pub fn kind_of_heading(heading: &str) -> &str {
    heading.split_once('(').map_or(heading, |(kind, _)| kind)
}

impl Subject<'_> {
    pub(super) fn wrappers(&self, id: u32) -> Vec<&'static str> {
        let node = self.node(id);
        let parent = node.parent.filter(|it| is_step(&node.kind) && self.node(*it).kind != "using");
        // These two can have no score.
        let fits =
            |it: &&str| *it != "utility selector" || !matches!(&*node.kind, "pause" | "condition");
        parent.map_or(Vec::new(), |_| headings(self.is_planned(id)).filter(fits).collect())
    }

    pub(super) fn wrap(&self, draft: &mut Draft, id: u32, wrapper: &str) -> Refusable<Shape> {
        let (node, parent) = self.nested(id, "wrapped")?;
        if !self.wrappers(id).contains(&wrapper) {
            return Err(format!("{} cannot be wrapped in `{wrapper}`.", self.quoted(id)));
        }
        let mut heading = wrapper.to_string();
        // The parent now reads the wrapper's score, so that must be the same.
        let reads_scores =
            matches!(&*self.node(parent).kind, "utility selector" | "random selector");
        if let Some(score) = node.clauses("score").next()
            && reads_scores
            && node.clauses("for").next().is_none()
        {
            heading = format!("{heading} {}", one_line(&score));
            let written = place_for_clause(&node, "score") as usize..score.span().end as usize;
            if wrapper != "utility selector"
                && comments_in(&self.source[written.clone()]).is_empty()
            {
                draft.replace(written, "");
            }
        }
        let slot = Slot::of(draft, &node);
        if slot.lines().is_some() || slot.has_comments(&draft.text) {
            let lines = isolate(draft, &self.style, &node);
            let (outer, newline) = (indent_at(&draft.text, lines.start), self.style.line_end);
            let inner = format!("{outer}{}", self.style.step);
            let body = reindent(&draft.text[lines.clone()], outer, &inner);
            let wrapped = format!("{heading} {{{newline}{inner}{body}{newline}{outer}}}");
            draft.replace(lines.clone(), &wrapped);
            draft.focus = Some(lines.start);
        } else {
            let is_joined = draft.text[..slot.code.start].ends_with(unicode_ident::is_xid_continue);
            let space = if is_joined { " " } else { "" };
            draft.insert(slot.code.end, " }");
            draft.insert(slot.code.start, &format!("{space}{heading} {{ "));
            draft.focus = Some(slot.code.start + space.len());
        }
        let (mut shape, own) = (self.shape.clone(), self.subtree(id));
        shape[own.clone()].iter_mut().for_each(|row| row.0 += 1);
        shape.insert(own.start, (self.shape[own.start].0, kind_of_heading(wrapper).into()));
        Ok(shape)
    }

    pub(super) fn unwrap(&self, draft: &mut Draft, id: u32) -> Refusable<Shape> {
        let ((node, _), name) = (self.nested(id, "unwrapped")?, self.quoted(id));
        let block = node.part(Kind::Block);
        let ends = block.as_ref().and_then(|it| it.first_child().zip(it.last_child()));
        let (Some(block), Some((first, last))) = (block, ends) else {
            return Err(format!("{name} has no steps of its own to take out."));
        };
        if self.node(id).kind == "state" {
            return Err(format!("{name} is a state. Move its contents out, and then delete it."));
        } else if block.part(Kind::Finally).is_some() {
            return Err(format!("The `finally` of {name} would be lost."));
        }
        self.hand_down_guard(draft, id, &node, &first)?;

        let slot = Slot::of(draft, &node);
        let is_flat = !has_break(&draft.text[slot.code.clone()]);
        if !is_flat {
            isolate(draft, &self.style, &node);
        } else if slot.lines().is_some() {
            // Its children take its place among nodes that have a line each.
            let between = format!("{}{}", self.style.line_end, indent_at(&draft.text, slot.top));
            for child in block.children().skip(1) {
                let start = draft.start(child.span().start);
                draft
                    .replace(draft.text[..start].trim_end_matches(is_space).len()..start, &between);
            }
        }
        let (whole, text) = (Slot::of(draft, &node), &draft.text);
        let (first, last) = (Slot::of(draft, &first), Slot::of(draft, &last));
        let end = last.line_end.filter(|_| !last.remark(text).is_empty()).unwrap_or(last.code.end);
        let outer = indent_at(text, whole.code.start);
        let between = format!("{}{outer}", self.style.line_end);
        let inner = if starts_line(text, first.top) || is_flat {
            indent_at(text, first.top).into()
        } else {
            format!("{outer}{}", self.style.step)
        };
        let moved = |range: std::ops::Range<usize>| reindent(&text[range], &inner, outer);

        let above = comments_in(&text[whole.code.start..first.top]);
        let mut body = String::from_iter(above.iter().flat_map(|it| [it.as_str(), &between]));
        let first_code = body.len() + next_code(&moved(first.top..first.code.end), 0);
        body += &moved(first.top..end);
        let below = comments_in(&text[end..whole.code.end]);
        body.extend(below.iter().flat_map(|it| [between.as_str(), it]));
        // What follows the `}` must not end up inside a comment.
        let mut range = whole.code.clone();
        if end > last.code.end || !below.is_empty() {
            range.end = past_filler(text, range.end);
            if line_end(text, range.end) != Some(range.end) {
                body += &between;
            }
        } else if text[range.end..].starts_with(unicode_ident::is_xid_continue) {
            body.push(' ');
        }
        draft.replace(range.clone(), &body);
        draft.focus = Some(range.start + first_code);

        let (mut shape, own) = (self.shape.clone(), self.subtree(id));
        shape[own.clone()].iter_mut().for_each(|row| row.0 -= 1);
        shape.remove(own.start);
        Ok(shape)
    }

    /// Copies a compound's guard onto its only child, or says why it would be lost.
    fn hand_down_guard(
        &self,
        draft: &mut Draft,
        id: u32,
        node: &Node,
        child: &Node,
    ) -> Refusable<()> {
        let bound = child.clauses("for").flat_map(|clause| clause.children());
        let bound = Vec::from_iter(bound.filter_map(|param| Some(param.name()?.0)));
        for clause in node.all(Kind::Clause) {
            let word = first_word(&clause);
            let why = if child.next_sibling().is_some() {
                "it has more than one child to give it to".into()
            } else if !matches!(child.kind(), Kind::Step | Kind::Compound) {
                "its child takes no guard".into()
            } else if child.clauses(&word).next().is_some() {
                format!("its child has a `{word}` of its own")
            } else if clause.all_tokens().any(|it| bound.contains(&crate::normalize(it.text()))) {
                "its child's `for` would change what it means".into()
            } else {
                draft.extend(place_for_clause(child, &word), &format!(" {}", one_line(&clause)));
                continue;
            };
            return Err(format!("The guard of {} would be lost, as {why}.", self.quoted(id)));
        }
        Ok(())
    }
}
