//! Takes a node's text out of its list, and puts text into a list, in the layout that it finds.

use std::ops::Range;

use skulk_diagnostic::Span;

use super::draft::Draft;
use super::lines::{
    Style, comments_in, has_blank_line, has_break, indent_at, is_blank_line, is_filler, is_space,
    line_above, line_end, line_start, next_code, next_line, past_filler, reindent, starts_line,
    top,
};
use crate::syntax::{Kind, Node, Parts, span};

/// In bytes. A longer block on one line is broken only where it must be.
const LONGEST_UNFOLDED: usize = 1000;

/// A node's text on its way to a place.
#[derive(Default)]
pub struct Piece {
    /// From the comments above it to its end.
    pub body: String,
    /// The comment at the end of its last line, with the space before that.
    pub remark: String,
    /// That of its first line, which the others are measured from.
    pub indent: String,
}

impl Piece {
    pub fn new(body: String) -> Self {
        Self { body, ..Self::default() }
    }

    fn needs_lines(&self) -> bool {
        has_break(&self.body) || !self.remark.is_empty()
    }
}

/// Where a node is in the draft.
pub struct Slot {
    /// The end of the code before it.
    pub floor: usize,
    /// The start of the comments above it, or else its own.
    pub top: usize,
    pub code: Range<usize>,
    /// The end of its last line, if the rest of that line is its own.
    pub line_end: Option<usize>,
    pub starts_line: bool,
}

impl Slot {
    pub fn of(draft: &Draft, node: &Node) -> Self {
        let (text, code) = (&draft.text, draft.range(node.span()));
        let first = node.parent().map_or(0, |list| opening(&list));
        let floor = draft.end(node.prev_sibling().map_or(first, |before| before.span().end));
        let starts_line = starts_line(text, code.start);
        // In `using a, b // …` the comment is about the whole list.
        let ends_list = node.kind() == Kind::Call && node.next_sibling().is_none() && !starts_line;
        let line_end = line_end(text, code.end).filter(|_| !ends_list);
        Self { floor, top: top(text, floor, code.start), code, line_end, starts_line }
    }

    /// All that is its own, if no other code is on its lines.
    pub fn lines(&self) -> Option<Range<usize>> {
        self.line_end.filter(|_| self.starts_line).map(|end| self.top..end)
    }

    pub fn remark<'a>(&self, text: &'a str) -> &'a str {
        let rest = &text[self.code.end..self.line_end.unwrap_or(self.code.end)];
        rest.find("//").map_or("", |at| &rest[rest[..at].trim_end_matches(is_space).len()..])
    }

    pub fn has_comments(&self, text: &str) -> bool {
        self.top < self.code.start || !self.remark(text).is_empty()
    }
}

/// The end of a block's `{`, or of the word `using`.
fn opening(list: &Node) -> u32 {
    list.first_token().map_or(0, |token| span(token.text_range()).end)
}

/// Removes a node and its comments.
pub fn cut(draft: &mut Draft, node: &Node) -> Piece {
    let (slot, text) = (Slot::of(draft, node), &draft.text);
    let Slot { floor, ref code, .. } = slot;
    let piece = Piece {
        body: text[slot.top..code.end].into(),
        remark: slot.remark(text).into(),
        indent: indent_at(text, code.start).into(),
    };
    let is_listed = node.kind() == Kind::Call;
    let is_last = text[next_code(text, code.end)..].starts_with('}')
        || (is_listed && node.next_sibling().is_none());
    let after_previous = text[..code.start].trim_end_matches(is_filler).len();
    let range = match (slot.starts_line, slot.line_end) {
        (true, Some(end)) => {
            with_spare_blank(text, floor, line_start(text, slot.top)..next_line(text, end))
        }
        (false, Some(end)) => after_previous..end,
        (false, None) if is_last => after_previous..code.end,
        (_, None) => slot.top..past_filler(text, code.end),
    };
    draft.replace(range, "");
    let gap = floor..next_code(&draft.text, floor);
    if is_listed && node.prev_sibling().is_some() {
        set_comma(draft, floor, !is_last);
    } else if is_last
        && draft.text[..floor].ends_with('{')
        && !draft.text[gap.clone()].contains("//")
    {
        draft.replace(gap, "");
    }
    piece
}

/// Widens whole lines by a blank one that would be left doubled, or next to a brace.
fn with_spare_blank(text: &str, floor: usize, lines: Range<usize>) -> Range<usize> {
    let above = line_above(text, floor, lines.start);
    let blank_above = above.filter(|line| is_blank_line(text, *line));
    let is_first = above.is_none() && text[..floor].ends_with('{');
    if is_blank_line(text, lines.end) && (is_first || blank_above.is_some()) {
        return lines.start..next_line(text, past_filler(text, lines.end));
    }
    let is_last = text[past_filler(text, lines.end)..].starts_with('}');
    blank_above.filter(|_| is_last).unwrap_or(lines.start)..lines.end
}

/// The actions of a `using` have a comma between each two.
fn set_comma(draft: &mut Draft, after: usize, is_wanted: bool) {
    let found = draft.text[after..past_filler(&draft.text, after)].find(',').map(|at| after + at);
    match found {
        None if is_wanted => draft.insert(after, ","),
        Some(at) if !is_wanted => draft.replace(at..at + 1, ""),
        _ => {}
    }
}

/// Removes a node, and leaves its comments in its place.
pub fn erase(draft: &mut Draft, style: &Style, node: &Node) {
    let slot = Slot::of(draft, node);
    let own = slot.top..slot.line_end.unwrap_or(slot.code.end);
    let comments = comments_in(&draft.text[own]);
    if comments.is_empty() {
        return drop(cut(draft, node));
    }
    let lines = isolate(draft, style, node);
    let between = format!("{}{}", style.line_end, indent_at(&draft.text, lines.start));
    draft.replace(lines, &comments.join(&between));
}

/// Breaks lines until a node shares none with other code. Gives all that is then its own.
pub fn isolate(draft: &mut Draft, style: &Style, node: &Node) -> Range<usize> {
    let slot = Slot::of(draft, node);
    let outer = node.ancestors().nth(2).map_or(slot.code.start, |it| draft.start(it.span().start));
    let outer = indent_at(&draft.text, outer).to_string();
    let inner = match slot.starts_line {
        true => indent_at(&draft.text, slot.code.start).into(),
        false => format!("{outer}{}", style.step),
    };
    if line_end(&draft.text, slot.code.end).is_none() {
        break_after(draft, style, slot.code.end, (&outer, &inner));
    }
    if !slot.starts_line {
        let end = draft.text[..slot.code.start].trim_end_matches(is_space).len();
        draft.replace(end..slot.code.start, &format!("{}{inner}", style.line_end));
    }
    let slot = Slot::of(draft, node);
    slot.top..slot.line_end.unwrap_or(slot.code.end)
}

/// Puts the code that follows a place on a new line.
fn break_after(draft: &mut Draft, style: &Style, at: usize, (outer, inner): (&str, &str)) {
    let next = past_filler(&draft.text, at);
    let indent = if draft.text[next..].starts_with('}') { outer } else { inner };
    let end = draft.text[..next].trim_end_matches(is_space).len();
    draft.replace(end..next, &format!("{}{indent}", style.line_end));
}

/// A block or a `using`, as it is in the draft.
pub struct List<'a> {
    pub node: Node,
    /// What has been cut from the draft, though the tree still has it.
    pub gone: Option<&'a Node>,
    pub style: &'a Style,
}

impl List<'_> {
    fn items(&self) -> Vec<Span> {
        self.node.children().filter(|it| Some(it) != self.gone).map(|it| it.span()).collect()
    }

    /// The compound, or the `using` itself.
    fn owner(&self) -> Node {
        self.node.parent().filter(|_| self.node.kind() == Kind::Block).unwrap_or(self.node.clone())
    }

    /// The indentation of its owner, and of its items.
    fn indents(&self, draft: &Draft) -> (String, String) {
        let outer = indent_at(&draft.text, draft.start(self.owner().span().start));
        let mut starts = self.items().into_iter().map(|item| draft.start(item.start));
        let inner = match starts.find(|start| starts_line(&draft.text, *start)) {
            Some(start) => indent_at(&draft.text, start).into(),
            None => format!("{outer}{}", self.style.step),
        };
        (outer.into(), inner)
    }

    /// Gives each item of a block on one line a line of its own, and so too in those around it.
    fn unfold(&self, draft: &mut Draft) {
        let all = &draft.text[draft.range(self.node.span())];
        if self.node.kind() != Kind::Block || all.len() > LONGEST_UNFOLDED || has_break(all) {
            return;
        }
        if let Some(node) = self.owner().parent() {
            List { node, ..*self }.unfold(draft);
        }
        let (outer, inner) = self.indents(draft);
        for end in self.items().iter().map(|item| item.end).chain([opening(&self.node)]) {
            break_after(draft, self.style, draft.end(end), (&outer, &inner));
        }
    }

    /// Puts a piece before an item, or else last, and gives it the focus.
    pub fn put(&self, draft: &mut Draft, before: Option<&Node>, piece: &Piece) {
        let (items, is_block) = (self.items(), self.node.kind() == Kind::Block);
        let index =
            before.map_or(items.len(), |it| items.partition_point(|item| *item < it.span()));
        let (previous, next) = (items[..index].last(), items.get(index));
        let floor = |draft: &Draft| draft.end(previous.map_or(opening(&self.node), |it| it.end));
        // The neighbours show how this list separates its items.
        let pair = index.clamp(1, items.len().max(2) - 1);
        let between = |it: &Span| draft.end(items[pair - 1].end)..draft.start(it.start);
        let between = items.get(pair).map_or("", |it| &draft.text[between(it)]).to_string();

        let (text, at) = (&draft.text, floor(draft));
        let is_on_lines = match previous.filter(|_| !is_block && next.is_none()) {
            Some(last) => starts_line(text, draft.start(last.start)),
            None => line_end(text, at).is_some(),
        };
        let owner = draft.range(self.owner().span());
        let is_alone = starts_line(text, owner.start) && line_end(text, owner.end).is_some();
        let length = if is_on_lines || piece.needs_lines() || (items.is_empty() && is_alone) {
            self.unfold(draft);
            let (outer, inner) = self.indents(draft);
            if line_end(&draft.text, floor(draft)).is_none() {
                break_after(draft, self.style, floor(draft), (&outer, &inner));
            }
            let body = reindent(&piece.body, &piece.indent, &inner);
            let blank = if has_blank_line(&between) { self.style.line_end } else { "" };
            let (text, at, newline) = (&draft.text, floor(draft), self.style.line_end);
            let next = next.map(|it| draft.start(it.start)).filter(|it| starts_line(text, *it));
            let (at, head, tail) = match next {
                Some(next) => {
                    (line_start(text, top(text, at, next)), inner, [newline, blank].concat())
                }
                None => (
                    line_end(text, at).unwrap_or(at),
                    [newline, blank, &inner].concat(),
                    String::new(),
                ),
            };
            draft.insert(at, &[&head, &body, &piece.remark, &tail].map(String::as_str).concat());
            let code = next_code(&body, 0);
            draft.focus = Some(at + head.len() + code);
            body.len() - code
        } else {
            let is_usable = !between.is_empty() && !has_break(&between);
            let joint = if !is_block {
                ", "
            } else if is_usable {
                &between
            } else {
                "  "
            };
            let (range, head, tail) = match (previous, next) {
                (_, Some(next)) => (draft.start(next.start)..draft.start(next.start), "", joint),
                (Some(_), None) => (at..at, joint, ""),
                (None, None) => (at..next_code(text, at), " ", " "),
            };
            draft.replace(range.clone(), &[head, &piece.body, tail].concat());
            draft.focus = Some(range.start + head.len());
            piece.body.len()
        };
        if !is_block {
            set_comma(draft, draft.focus.unwrap_or_default() + length, next.is_some());
            set_comma(draft, floor(draft), previous.is_some());
        }
    }
}

/// Moves a node past siblings, as far as `last`, and takes along the gap that it crosses first. So
/// the opposite move gives back the same bytes. Does nothing if their layouts differ.
pub fn reorder(draft: &mut Draft, node: &Node, last: &Node) -> Option<()> {
    let is_down = node.span() < last.span();
    let first = if is_down { node.next_sibling() } else { node.prev_sibling() }?;
    let (text, slots) = (&draft.text, [node, &first, last].map(|it| Slot::of(draft, it)));
    let is_inline = !has_break(
        &text[draft.range(node.span().min(last.span()).to(node.span().max(last.span())))],
    );
    let extent = |slot: &Slot| match slot.lines() {
        _ if is_inline => (!slot.has_comments(text)).then(|| slot.code.clone()),
        lines => lines.filter(|_| {
            node.kind() != Kind::Call && indent_at(text, slot.top) == indent_at(text, slots[0].top)
        }),
    };
    let (own, first, last) = (extent(&slots[0])?, extent(&slots[1])?, extent(&slots[2])?);
    let gap = if is_down { own.end..first.start } else { first.end..own.start };
    let joint = Some(&text[gap.clone()]).filter(|it| !it.is_empty() && !it.contains("//"))?;
    let code = slots[0].code.start - own.start;
    if is_down {
        let (moved, code) = ([joint, &text[own.clone()]].concat(), code + joint.len());
        draft.insert(last.end, &moved);
        draft.focus = Some(last.end + code);
        draft.replace(own.start..gap.end, "");
    } else {
        let moved = [&text[own.clone()], joint].concat();
        draft.replace(gap.start..own.end, "");
        draft.insert(last.start, &moved);
        draft.focus = Some(last.start + code);
    }
    Some(())
}
