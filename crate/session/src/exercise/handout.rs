//! The student's copy of an exercise.

use skulk_diagnostic::{Fix, Span, line_breaks};
use skulk_lang::assist::apply;
use skulk_lang::outline::{Item, ItemKind, Outline};

/// A source without its `hidden` items, or the comments that may be about them.
///
/// A comment beside a hidden item stays only if it touches an item that stays, or opens the file.
/// In a source with errors, what cannot be read after a hidden item goes too, as it may be part
/// of it.
pub fn handout(source: &str) -> String {
    without(source, |item| item.hidden)
}

/// As [`handout`], for any choice of the items to hide.
pub(crate) fn without(source: &str, hides: fn(&Item) -> bool) -> String {
    let Outline { mut items, comments, errors } = Outline::of(source);
    items.iter_mut().for_each(|item| item.hidden = hides(item));
    let mut blocks = blocks(source, &items, &comments);
    if !errors.is_empty() {
        hide_the_unreadable(source, &mut blocks);
    }
    let (mut going, mut previous) = (Vec::new(), None);
    for group in blocks.split_inclusive(|block| block.is_item) {
        let next = group.last().filter(|block| block.is_item).map(|item| item.hidden);
        let is_beside = previous.is_some_and(|hidden| hidden || next == Some(true));
        going.extend(group.iter().map(|block| match block.is_item {
            true => block.hidden,
            false => is_beside || mentions_a_hidden_test(&source[block.span.range()]),
        }));
        previous = next;
    }
    let going: Vec<usize> = (0..blocks.len()).filter(|at| going[*at]).collect();
    let mut cuts = Vec::new();
    for run in going.chunk_by(|a, b| a + 1 == *b) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let start = first.checked_sub(1).map_or(0, |kept| blocks[kept].span.end as usize);
        let end = blocks.get(last + 1).map_or(source.len(), |kept| kept.span.start as usize);
        let gaps = [
            &source[start..blocks[first].span.start as usize],
            &source[blocks[last].span.end as usize..end],
        ];
        let text = match (first, last + 1 == blocks.len()) {
            (0, _) => "",
            (_, true) => gaps[1],
            _ => gaps.into_iter().max_by_key(|gap| line_breaks(gap)).unwrap_or_default(),
        };
        cuts.push(Fix { span: Span::new(start, end), text: text.into() });
    }
    apply(source, &cuts)
}

/// An item with the comments that touch it, or a paragraph of comments on its own.
#[derive(Clone, Copy)]
struct Block {
    span: Span,
    is_item: bool,
    hidden: bool,
    is_unreadable: bool,
}

/// In order of place.
fn blocks(source: &str, items: &[Item], comments: &[Span]) -> Vec<Block> {
    let of_item = |item: &Item| Block {
        span: item.span,
        is_item: true,
        hidden: item.hidden,
        is_unreadable: item.kind == ItemKind::Unreadable,
    };
    let of_comment =
        |span: &Span| Block { span: *span, is_item: false, hidden: false, is_unreadable: false };
    let mut parts: Vec<Block> =
        items.iter().map(of_item).chain(comments.iter().map(of_comment)).collect();
    skulk_model::sort_by_number(&mut parts, |part| part.span.start.into());
    let mut blocks: Vec<Block> = Vec::new();
    for part in parts {
        let Some(last) = blocks.last_mut() else {
            blocks.push(part);
            continue;
        };
        let between = Span { start: last.span.end.min(part.span.start), end: part.span.start };
        match (last.is_item, part.is_item, line_breaks(&source[between.range()])) {
            (true, false, 0) => last.span.end = part.span.end,
            (false, true, 1) if mentions_a_hidden_test(&source[last.span.range()]) => {
                blocks.push(part)
            }
            (false, _, 0 | 1) => *last = Block { span: last.span.to(part.span), ..part },
            _ => blocks.push(part),
        }
    }
    blocks
}

fn hide_the_unreadable(source: &str, blocks: &mut [Block]) {
    let mut follows_hidden = false;
    for block in blocks.iter_mut().filter(|block| block.is_item) {
        let text = &source[block.span.range()];
        // A missing quote or brace can make one item swallow the next.
        block.hidden |= mentions_a_hidden_test(text);
        // A brace too many turns the rest of a test into items of their own.
        let is_indented = source[..block.span.start as usize].ends_with([' ', '\t', '\u{a0}']);
        block.hidden |= follows_hidden && (block.is_unreadable || is_indented);
        follows_hidden = block.hidden || (block.is_unreadable && text.contains("hid"));
        block.hidden |= follows_hidden;
    }
}

/// As one that has been commented out does.
fn mentions_a_hidden_test(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.windows(3).any(|three| {
        three[0].ends_with("hidden") && three[1] == "test" && three[2].starts_with('"')
    })
}
