//! The parts of a node that are typed: its name, its guard and its arguments.

use std::ops::Range;

use super::draft::Draft;
use super::lines::{comments_in, has_break, indent_at, starts_line};
use super::placing::{List, Piece, erase};
use super::subject::{Refusable, Subject, first_word, place_for_clause, sentences};
use crate::assist::rename::{check_spelling, rename};
use crate::lexer::{Lexeme, lex};
use crate::network::one_line;
use crate::parser::parse_file;
use crate::syntax::{Kind, Node, Parts, span};
use crate::words::GUARD_WORDS;
use crate::{Symbol, normalize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Name,
    Guard,
    Arguments,
}

/// A part as one line. With `head` before it and `tail` after, it is a source to complete in.
#[derive(Debug)]
pub struct Field {
    pub text: String,
    pub head: String,
    pub tail: String,
}

/// The clauses in the braces of a kind of node that count as its guard. A bare text is the first.
fn inner_words(kind: &str) -> Option<&'static [&'static str]> {
    match kind {
        "action" => Some(&["when", "while", "cost"]),
        "lookahead" => Some(&["score", "depth", "every"]),
        _ => None,
    }
}

fn inner_clauses(block: &Node, words: &[&str]) -> Vec<Node> {
    block.all(Kind::Clause).filter(|it| words.contains(&first_word(it).as_str())).collect()
}

/// The call of a step, or else the node itself.
fn named(node: &Node) -> Node {
    node.part(Kind::Call).filter(|_| node.kind() == Kind::Step).unwrap_or(node.clone())
}

/// From the end of what comes before a part to the part's end, which is the same if it is absent.
fn stretch(node: &Node, part: Part) -> Range<usize> {
    let (call, words) = (named(node), node.keywords_span().unwrap_or(node.span()));
    let mut keywords =
        node.tokens().filter(|it| it.kind() == Kind::Keyword && it.text() != "editable");
    let first = keywords.next().map_or(words.end, |word| span(word.text_range()).end);
    let end_of = |kind| call.part(kind).map(|it| it.span().end);
    let (start, end) = match part {
        Part::Name => {
            let start = end_of(Kind::Args).unwrap_or_default().max(words.end);
            (start, end_of(Kind::Name))
        }
        Part::Arguments if call.kind() == Kind::Call => {
            (end_of(Kind::Name).unwrap_or(first), end_of(Kind::Args))
        }
        Part::Arguments => (first, end_of(Kind::Args)),
        Part::Guard if node.kind() == Kind::Clause => (first, Some(node.span().end)),
        Part::Guard if call.kind() == Kind::Call => (call.span().end, Some(node.span().end)),
        Part::Guard => {
            (place_for_clause(node, "for"), node.all(Kind::Clause).last().map(|it| it.span().end))
        }
    };
    start as usize..end.unwrap_or(start) as usize
}

fn tokens(text: &str) -> Vec<Lexeme<'_>> {
    lex(text, &mut Vec::new()).into_iter().filter(|it| !it.kind.is_trivia()).collect()
}

/// With one space in place of any comments and line breaks.
fn flattened(text: &str) -> String {
    let (mut flat, mut end) = (String::new(), None);
    for token in tokens(text) {
        flat += if end.is_some_and(|end| end < token.span.start) { " " } else { "" };
        flat += &text[token.span.range()];
        end = Some(token.span.end);
    }
    flat
}

/// Whether a text starts with one of these keywords, and not with a fact of that name.
fn starts_with_keyword(text: &str, words: &[&str]) -> bool {
    match tokens(text).as_slice() {
        [] => true,
        [first] => words.contains(&first.meaning),
        [first, next, ..] => {
            let starts_value = matches!(
                next.kind,
                Kind::Word | Kind::Number | Kind::Text | Kind::Minus | Kind::OpenParen
            );
            words.contains(&first.meaning) && starts_value && !matches!(next.meaning, "and" | "or")
        }
    }
}

/// Refuses a text that could reach outside its part.
fn check_contained(text: &str) -> Refusable<()> {
    let mut open = 0_u32;
    for token in lex(text, &mut Vec::new()) {
        match token.kind {
            Kind::OpenBrace | Kind::CloseBrace => return Err("Braces cannot go here.".into()),
            Kind::Comment => return Err("A comment cannot go here. Write it in the text.".into()),
            Kind::OpenParen => open += 1,
            Kind::CloseParen => open = open.checked_sub(1).ok_or("A `)` has no `(` before it.")?,
            _ => {}
        }
    }
    if open > 0 { Err("A `(` is never closed.".into()) } else { Ok(()) }
}

impl Subject<'_> {
    pub(super) fn parts(&self, id: u32) -> Vec<Part> {
        let (Ok(node), written) = (self.syntax(id), self.node(id)) else { return Vec::new() };
        let kind = written.kind.as_str();
        let has_name = !matches!(kind, "condition" | "pause" | "using" | "enter" | "exit");
        let has_guard = node.kind() != Kind::Call
            && !matches!(
                kind,
                "pause" | "using" | "enter" | "exit" | "machine" | "state" | "learner"
            );
        let takes_some = |id| {
            let params = self.syntax(id).ok().and_then(|task| task.part(Kind::Params));
            params.is_some_and(|params| params.first_child().is_some())
        };
        let has_arguments = written.target.is_some_and(takes_some)
            || (node.kind() == Kind::Compound && node.part(Kind::Args).is_some())
            || matches!(kind, "repeater" | "utility selector" | "utility goals");
        let all =
            [(Part::Name, has_name), (Part::Guard, has_guard), (Part::Arguments, has_arguments)];
        all.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }

    pub(super) fn field(&self, id: u32, part: Part) -> Option<Field> {
        let node = self.syntax(id).ok().filter(|_| self.parts(id).contains(&part))?;
        let (source, kind, at) = (self.source, self.node(id).kind.as_str(), stretch(&node, part));
        if part == Part::Name {
            // A new name is the author's to choose, and nothing is offered in a comment.
            let text = named(&node).name().map(|name| name.0).unwrap_or_default();
            return Some(Field { text, head: format!("{source}\n// "), tail: String::new() });
        }
        let (before, text, after) =
            (&source[..at.start], flattened(&source[at.clone()]), &source[at.end..]);
        let (text, head, tail) = match (part, inner_words(kind)) {
            (Part::Arguments, _) => {
                let inside = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
                (
                    inside.unwrap_or_default().trim().into(),
                    format!("{before}("),
                    format!("){after}"),
                )
            }
            (_, Some(words)) => {
                let block = node.part(Kind::Block)?;
                let clauses = Vec::from_iter(inner_clauses(&block, words).iter().map(one_line));
                let (head, tail) =
                    (&source[..block.span().start as usize], &source[block.span().end as usize..]);
                (clauses.join(" "), format!("{head}{{ "), format!(" }}{tail}"))
            }
            // After a call another step could start, but not in the heading that this stands for.
            _ if kind == "call" => {
                let (before, call) = before.split_at(node.span().start as usize);
                (text, format!("{before} sequence _ "), format!(" {{ {call} }}{after}"))
            }
            _ => (text, format!("{before} "), format!(" {after}")),
        };
        // A guard that is begun from nothing is most often a bare condition.
        let head = if part == Part::Guard && text.is_empty() { head + "when " } else { head };
        Some(Field { text, head, tail })
    }

    pub(super) fn write(
        &self,
        draft: &mut Draft,
        id: u32,
        part: Part,
        text: &str,
    ) -> Refusable<()> {
        let (node, kind) = (self.syntax(id)?, self.node(id).kind.as_str());
        if !self.parts(id).contains(&part) {
            let part = format!("{part:?}").to_lowercase();
            return Err(format!("{} takes no {part}.", self.quoted(id)));
        }
        draft.focus = Some(node.span().start as usize);
        if part == Part::Name {
            return self.write_name(draft, id, &node, text.trim());
        }
        check_contained(text)?;
        let lines = Vec::from_iter(text.split(skulk_diagnostic::LINE_ENDS).map(str::trim));
        let text = lines.join(" ");
        let text = text.trim();
        let has = |word| tokens(text).iter().any(|it| it.meaning == word);
        let typed = match (part, kind, inner_words(kind)) {
            (Part::Arguments, ..) if text.is_empty() => String::new(),
            (Part::Arguments, ..) => format!("({text})"),
            (.., Some(words)) => return self.write_clauses(draft, &node, words, text),
            (_, "condition", _) if text.is_empty() => {
                return Err("A condition cannot be empty. Delete the node instead.".into());
            }
            (_, "condition", _) => format!(" {text}"),
            (_, "goal" | "goto", _)
                if starts_with_keyword(text, &[if kind == "goal" { "want" } else { "on" }]) =>
            {
                format!(" {text}")
            }
            _ if starts_with_keyword(text, GUARD_WORDS) => format!(" {text}"),
            (_, "goal", _) if !has("want") => format!(" want {text}"),
            _ => format!(" when {text}"),
        };
        self.respell(draft, &node, stretch(&node, part), typed.trim_end());
        Ok(())
    }

    fn write_name(&self, draft: &mut Draft, id: u32, node: &Node, name: &str) -> Refusable<()> {
        let (written, old) = (self.node(id), named(node).name());
        let declared = written.target.unwrap_or(id);
        let is_label = self.node(declared).parent.is_some() && self.node(declared).kind != "state";
        if old.as_ref().is_some_and(|old| old.0 == normalize(name)) {
            return Ok(());
        } else if self.syntax(declared)?.keyword("editable").is_some() {
            return Err(format!(
                "The exercise finds {} by its name, so that must stay.",
                self.quoted(declared)
            ));
        } else if let Some((_, place)) = old.filter(|_| !is_label) {
            for fix in
                rename(self.source, self.worlds.vocabularies, place.start, name)?.iter().rev()
            {
                draft.replace(fix.span.range(), &fix.text);
            }
            return Ok(());
        } else if !name.is_empty() {
            check_spelling(name, Symbol::Label)?;
        }
        let is_misread =
            matches!((&*written.kind, name), ("goal", "want") | ("parallel", "any") | (_, "if"));
        if is_misread || GUARD_WORDS.contains(&name) {
            return Err(format!("`{name}` is a word of the language."));
        }
        self.respell(draft, node, stretch(node, Part::Name), format!(" {name}").trim_end());
        Ok(())
    }

    /// Matches the typed clauses to those in a node's braces, by their words and in order.
    fn write_clauses(
        &self,
        draft: &mut Draft,
        node: &Node,
        words: &[&str],
        text: &str,
    ) -> Refusable<()> {
        let bare = if starts_with_keyword(text, words) { "" } else { words[0] };
        let item = if node.kind() == Kind::Action { "action" } else { "lookahead" };
        let mut problems = Vec::new();
        let parsed = parse_file(&format!("{item} x {{ {bare} {text} }}"), &mut problems);
        if let Some(error) = problems.iter().find(|problem| problem.is_error()) {
            return Err(sentences(error));
        }
        let typed = Vec::from_iter(parsed.descendants().filter(|it| it.kind() == Kind::Clause));
        if let Some(other) = typed.iter().map(first_word).find(|it| !words.contains(&it.as_str())) {
            return Err(format!("`{other}` cannot go here, only `{}`.", words.join("`, `")));
        }
        let Some(block) = node.part(Kind::Block) else { return Ok(()) };
        let mut fresh = Vec::from_iter(typed.iter().map(Some));
        let (mut kept, mut dropped) = (Vec::new(), Vec::new());
        for old in inner_clauses(&block, words) {
            let same = |new: &&mut Option<&Node>| {
                new.is_some_and(|new| first_word(new) == first_word(&old))
            };
            match fresh.iter_mut().find(same).and_then(Option::take) {
                Some(new) => kept.push((old, one_line(new))),
                None => dropped.push(old),
            }
        }
        // As they are usually written: conditions first, and the rest last.
        let is_condition = |it: &Node| matches!(first_word(it).as_str(), "when" | "while");
        let body = block.children().find(|it| !is_condition(it));
        let (early, late): (Vec<&Node>, _) =
            fresh.into_iter().flatten().partition(|it| is_condition(it));
        let focus = draft.focus;
        for (clauses, before) in [(late, None), (early, body.as_ref())] {
            if !clauses.is_empty() {
                let clauses = Vec::from_iter(clauses.into_iter().map(one_line));
                let is_flat = !has_break(&draft.text[draft.range(block.span())]);
                let piece =
                    Piece::new(clauses.join(if is_flat { " " } else { self.style.line_end }));
                List { node: block.clone(), gone: None, style: &self.style }
                    .put(draft, before, &piece);
            }
        }
        for (old, new) in kept {
            self.respell(draft, &old, draft.range(old.span()), &new);
        }
        dropped.iter().rev().for_each(|old| erase(draft, &self.style, old));
        draft.focus = focus;
        Ok(())
    }

    /// Replaces the tokens of a stretch that differ from those typed. Line breaks at the edges of
    /// those stay, and comments among them go above the node.
    fn respell(&self, draft: &mut Draft, node: &Node, at: Range<usize>, typed: &str) {
        let written = draft.text[at.clone()].to_string();
        let (old, new) = (tokens(&written), tokens(typed));
        let is_same =
            |(a, b): &(&Lexeme, &Lexeme)| written[a.span.range()] == typed[b.span.range()];
        let head = old.iter().zip(&new).take_while(is_same).count();
        let tail =
            old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
        // What differs, with the gaps on both sides, and without them.
        let middle = |all: &[Lexeme], length: usize| {
            let (before, after) = (all[..head].last(), all.get(all.len() - tail));
            let wide = before.map_or(0, |it| it.span.end as usize)
                ..after.map_or(length, |it| it.span.start as usize);
            let inner = all[head..all.len() - tail].iter().map(|it| it.span).reduce(|a, b| a.to(b));
            (wide, inner.map(|it| it.range()))
        };
        let ((mut was, was_inner), (mut now, now_inner)) =
            (middle(&old, written.len()), middle(&new, typed.len()));
        if was_inner.is_none()
            && now_inner.is_none()
            && lex(typed, &mut Vec::new()).iter().all(|it| it.kind != Kind::Stray)
        {
            return;
        }
        let was_inner = was_inner.unwrap_or(was.start..was.start);
        if has_break(&written[was_inner.end..was.end]) {
            (was.end, now.end) = (was_inner.end, now_inner.as_ref().map_or(now.start, |it| it.end));
        }
        if let Some(inner) = now_inner.filter(|_| has_break(&written[was.start..was_inner.start])) {
            (was.start, now.start) = (was_inner.start, inner.start);
        }
        let (range, mut text) = (at.start + was.start..at.start + was.end, typed[now].to_string());
        if range.end == at.end
            && draft.text[range.end..].starts_with(unicode_ident::is_xid_continue)
        {
            text.push(' ');
        }
        draft.replace(range, &text);

        let comments = comments_in(&written[was]);
        if !comments.is_empty() {
            let start = draft.start(node.span().start);
            let between = format!("{}{}", self.style.line_end, indent_at(&draft.text, start));
            let lead = if starts_line(&draft.text, start) { "" } else { &between };
            draft.insert(start, &format!("{lead}{}{between}", comments.join(&between)));
        }
    }
}
