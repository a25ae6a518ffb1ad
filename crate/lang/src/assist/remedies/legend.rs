//! The quick fixes for a tile that is not in the legend, and for a name there that is not declared.

use std::collections::BTreeSet;

use skulk_diagnostic::{LINE_ENDS, Span};
use skulk_model::{TypeId, rows};

use super::RemedyFinder;
use crate::assist::layout::{indent, line_end};
use crate::layout::{PLAIN_AGENT, lone_tile};
use crate::semantics::scope::{owner, reference_at, token_at};
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;

/// More would make a menu to be searched.
const MOST_CHOICES: usize = 3;

impl RemedyFinder<'_> {
    pub(super) fn complete_legend(&mut self) -> Option<()> {
        let token = token_at(self.unit, self.problem.start)?;
        match token.kind() {
            Kind::TextBlock if self.unit.domain.vocabulary.is_map() => self.list_tile(token.text()),
            Kind::Word => self.declare_placed(&owner(self.unit, self.problem)?),
            _ => None,
        }
    }

    /// Offers what has no tile yet, and a new type.
    fn list_tile(&mut self, grid: &str) -> Option<()> {
        let domain = &self.unit.domain;
        let legend = &domain.scenario.legend;
        let tile = lone_tile(&self.source[self.problem.range()]).filter(|tile| {
            !(tile.is_whitespace() || tile.is_control() || "#.…\u{ad}".contains(*tile))
                && legend.iter().all(|entry| entry.symbol != *tile)
        })?;
        let (is_alone, listed) =
            (count(tile, grid) == 1, BTreeSet::from_iter(legend.iter().map(|it| &it.name)));
        let mut names = Vec::new();
        for ty in &domain.types {
            match ty.of_level {
                true => names.push(&ty.name),
                false => names.extend(ty.objects.iter().filter(|_| is_alone)),
            }
        }
        names.retain(|name| !listed.contains(name));
        let starts_with_it = |name: &&String| {
            name.chars().take(1).flat_map(char::to_lowercase).eq(tile.to_lowercase())
        };
        let (likely, others): (Vec<_>, Vec<_>) = names.into_iter().partition(starts_with_it);
        let entry = |name: &str| {
            format!("\"{}{tile}\" = {name}", if "\"\\".contains(tile) { "\\" } else { "" })
        };
        for name in likely.into_iter().chain(others).take(MOST_CHOICES) {
            self.add_entry(&entry(name), None);
        }
        let name = self.new_type_name()?;
        self.add_entry(&entry(&name), Some(&format!("type {name}")))
    }

    /// Puts an entry at the end of the legend, or in a new one, with a declaration below that.
    fn add_entry(&mut self, entry: &str, declaration: Option<&str>) -> Option<()> {
        let (source, newline) = (self.source, self.newline());
        let legend = self.file.all(Kind::Legend).last();
        let item = legend.clone().or(self.file.part(Kind::Level))?.span();
        let end = line_end(source, item.end).unwrap_or(item.end);
        let (start, mut text) = match legend {
            None => (end, format!("{newline}legend {{ {entry} }}")),
            Some(legend) => {
                let block = legend.part(Kind::Block)?;
                let brace = block
                    .tokens()
                    .find(|it| it.kind() == Kind::CloseBrace)?
                    .text_range()
                    .start()
                    .into();
                let last = block.all(Kind::Tile).last().map(|tile| tile.span());
                let is_tall = source[block.span().range()].contains(LINE_ENDS);
                let (start, text) = match (last, indent(source, brace).filter(|_| is_tall)) {
                    (_, Some(_)) => (brace, format!("  {entry}{newline}")),
                    (Some(last), None) => (last.end, format!("  {entry}")),
                    (None, None) => (brace, format!(" {entry} ")),
                };
                (start, text + &source[Span { start, end }.range()])
            }
        };
        let mut title = format!("Add `{entry}` to the legend");
        if let Some(line) = declaration {
            text += &format!("{newline}{line}");
            title += &format!(", and declare `{line}`");
        }
        self.offer(title, Span { start, end }, text);
        Some(())
    }

    /// Offers a type for a name that has a capital or many tiles, and else an object or an agent.
    fn declare_placed(&mut self, entry: &Node) -> Option<()> {
        let (name, _) = entry.name().filter(|_| entry.kind() == Kind::Tile)?;
        let is_declared = |space: Namespace| {
            self.unit.names[space as usize].get(&name).is_some_and(|it| it.span.is_some())
        };
        if is_declared(Namespace::Types) || reference_at(self.unit, self.problem.start).is_some() {
            return None;
        }
        let is_a_value = is_declared(Namespace::Values);
        let tile = lone_tile(&crate::unquote(entry.first_token()?.text())?)?;
        let grid = self.file.part(Kind::Level).and_then(|level| level.last_token());
        if name.starts_with(char::is_uppercase) || grid.is_some_and(|it| count(tile, it.text()) > 1)
        {
            return self.add(Kind::TypeDecl, &format!("type {name}"), entry);
        }
        if !is_a_value {
            let lists = (0..).map(TypeId).zip(&self.unit.domain.types);
            let lists =
                lists.filter(|(_, ty)| !ty.of_world && !ty.of_level && ty.name != PLAIN_AGENT);
            for (kind, _) in lists.take(MOST_CHOICES) {
                self.add_object(&name, kind);
            }
            self.add(Kind::TypeDecl, &format!("type {} = {name}", self.new_type_name()?), entry);
        }
        self.unit.domain.vocabulary.is_map().then(|| self.add_agent(&name))?
    }

    fn new_type_name(&self) -> Option<String> {
        let mut names = ["Thing".to_string()].into_iter().chain((2..).map(|n| format!("Thing{n}")));
        names.find(|name| !self.unit.names[Namespace::Types as usize].contains_key(name))
    }
}

fn count(tile: char, grid: &str) -> usize {
    grid.trim_matches('"').chars().filter(|it| rows::as_tile(*it) == Some(tile)).count()
}
