//! Tells the sound items of a source with syntax errors from the rest. The parser's own recovery
//! goes by indentation, and so may blame a sound item for its neighbour's missing brace.

use std::ops::Range;

use skulk_diagnostic::{line_breaks, split_lines};

use crate::lexer::{Lexeme, lex};
use crate::mentions::Name;
use crate::normalize;
use crate::parser::parse_file;
use crate::syntax::Kind;
use crate::words::{BRAIN_ITEMS, ITEM_WORDS, NODE_WORDS};

/// How many times over the source may be parsed. Past that, all that is left counts as one part.
const MOST_PASSES: usize = 8;

/// Cuts a source into parts, each of which is either sound or holds one unfinished thing.
pub fn paragraphs(source: &str) -> Vec<Range<usize>> {
    let mut cutter = Cutter::new(source);
    let (mut starts, mut at) = (vec![0], 0);
    while at < cutter.tokens.len() && cutter.allowance > 0 {
        at = cutter.end_of_part(at);
        starts.push(cutter.offset(at));
    }
    starts.push(source.len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

struct Cutter<'a> {
    source: &'a str,
    tokens: Vec<Lexeme<'a>>,
    /// For each `{`, its `}`.
    partners: Vec<Option<usize>>,
    allowance: usize,
}

impl<'a> Cutter<'a> {
    fn new(source: &'a str) -> Self {
        let mut tokens = lex(source, &mut Vec::new());
        // Another language's comment is an error, so it is not left out.
        tokens.retain(|it| it.kind != Kind::Space && !source[it.span.range()].starts_with("//"));
        let (mut partners, mut open) = (vec![None; tokens.len()], Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::OpenBrace => open.push(at),
                Kind::CloseBrace => open.pop().into_iter().for_each(|it| partners[it] = Some(at)),
                _ => {}
            }
        }
        Self { source, tokens, partners, allowance: MOST_PASSES * source.len() }
    }

    fn offset(&self, at: usize) -> usize {
        self.tokens.get(at).map_or(self.source.len(), |token| token.span.start as usize)
    }

    /// Whether a person would see something new begin here, outside any braces.
    fn opens(&self, at: usize, margin: u32) -> bool {
        let token = &self.tokens[at];
        let gap = &self.source[self.tokens[at - 1].span.end as usize..token.span.start as usize];
        let is_set_apart = token.indent <= margin && line_breaks(gap) > 1;
        token.first_on_line
            && token.kind == Kind::Word
            && (is_item_word(token.meaning) || is_set_apart)
    }

    fn is_sound(&mut self, tokens: Range<usize>) -> bool {
        let (text, mut errors) =
            (&self.source[self.offset(tokens.start)..self.offset(tokens.end)], Vec::new());
        self.allowance = self.allowance.saturating_sub(text.len());
        parse_file(text, &mut errors);
        errors.is_empty()
    }

    fn end_of_part(&mut self, start: usize) -> usize {
        let (margin, count) = (self.tokens[start].indent, self.tokens.len());
        let (mut end, mut closed) = (start + 1, None);
        while end < count && !self.opens(end, margin) {
            closed = closed.or(self.partners[end].map(|it| it + 1));
            end = self.partners[end].unwrap_or(end) + 1;
        }
        if self.is_sound(start..end) {
            return end;
        }
        // Steps after its `}` mean that it was closed too soon, and is not what its writer meant.
        let has_orphans = |from: usize| {
            let rest = &self.tokens[from..end];
            rest.first().is_some_and(|it| {
                it.kind == Kind::Word && (!it.first_on_line || it.indent > margin)
            })
        };
        if let Some(closed) = closed.filter(|it| *it < end && !has_orphans(*it))
            && self.is_sound(start..closed)
        {
            return closed;
        }
        (start + 1..count)
            .find(|at| self.tokens[*at].indent <= margin && self.opens(*at, margin))
            .unwrap_or(count)
    }
}

fn is_item_word(word: &str) -> bool {
    ITEM_WORDS.contains(&word) || NODE_WORDS.contains(&word)
}

/// What a part with an error may have been meant to declare. That includes the items that an
/// unclosed text or comment has swallowed.
pub fn meant_names(part: &str) -> Vec<Name> {
    let mut lines = split_lines(part).map(|(_, line)| line).filter(|line| !line.trim().is_empty());
    let first = lines.next().into_iter().flat_map(|line| names_in(line, true));
    let is_swallowed = part.contains("\"\"\"") || part.contains("/*");
    let others = lines.filter(|line| is_swallowed || !line.starts_with(char::is_whitespace));
    first.chain(others.flat_map(|line| names_in(line, false))).collect()
}

/// With `is_lenient`, the line's keyword may be misspelt or missing.
fn names_in(line: &str, is_lenient: bool) -> Vec<Name> {
    let tokens = lex(line, &mut Vec::new()).into_iter().take_while(|it| it.kind != Kind::OpenBrace);
    let words = Vec::from_iter(tokens.filter(|it| it.kind == Kind::Word).map(|it| it.meaning));
    let is_task = |word: &&str| {
        matches!(*word, "action" | "selector" | "sequence")
            || BRAIN_ITEMS.contains(word)
            || NODE_WORDS.contains(word)
    };
    let is_value = |word: &&str| matches!(*word, "fact" | "relation" | "define" | "type");
    match words.iter().take(3).position(|word| is_task(word) || is_value(word)) {
        Some(at) => {
            Vec::from_iter(words.get(at + 1).map(|name| (is_task(&words[at]), normalize(name))))
        }
        None if is_lenient && line.contains(['{', '(', '=']) && words.first() != Some(&"agent") => {
            let unmarked = words.iter().filter(|word| **word != "editable").take(2);
            unmarked
                .flat_map(|word| [true, false].map(|is_task| (is_task, normalize(word))))
                .collect()
        }
        None => Vec::new(),
    }
}
