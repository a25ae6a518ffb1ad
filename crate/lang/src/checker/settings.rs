//! The world, its level and its rules.

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{Level, SettingSpec, Type, Value, Vocabulary};

use super::Checker;
use super::names::{not_among, world_line};
use crate::Symbol;
use crate::syntax::{Kind, Node, Parts, span};

const QUOTES: &str = "\"\"\"";

/// The world that a file names, and whether it was found. If not, this gives the first world.
pub fn world(
    file: &Node,
    worlds: &[&'static Vocabulary],
    problems: &mut Vec<Diagnostic>,
) -> (&'static Vocabulary, bool) {
    let Some(line) = file.part(Kind::World) else { return (worlds[0], true) };
    let Some((name, span)) = line.name() else { return (worlds[0], false) };
    if let Some(world) = worlds.iter().find(|world| world.name == name) {
        return (world, true);
    }
    let names: Vec<&str> = worlds.iter().map(|world| world.name).collect();
    let problem = Diagnostic::error(span, format!("there is no world called `{name}`"));
    problems.push(not_among(problem, &name, &names, "worlds"));
    (worlds[0], false)
}

/// The text of a drawn level, and where it starts in the source.
pub fn grid_of(level: &Node) -> Option<(String, u32)> {
    let block = level.tokens().find(|token| token.kind() == Kind::TextBlock)?;
    let grid = block.text().strip_prefix(QUOTES)?.strip_suffix(QUOTES)?;
    Some((grid.into(), span(block.text_range()).start + QUOTES.len() as u32))
}

pub fn defaults(specs: &[SettingSpec]) -> Vec<Value> {
    specs.iter().map(|spec| spec.default).collect()
}

impl Checker<'_> {
    pub(super) fn settings(&mut self, file: &Node) {
        for (kind, what) in [
            (Kind::World, "the world"),
            (Kind::Level, "the level"),
            (Kind::Statement, "the statement"),
        ] {
            let keyword = |node: Node| node.first_token().map(|token| span(token.text_range()));
            if let [first, second, ..] = file.all(kind).filter_map(keyword).collect::<Vec<_>>()[..]
            {
                self.declared_twice(what, first, second);
            }
        }
        if let Some((_, span)) = file.part(Kind::World).and_then(|world| world.name()) {
            self.refer(span, Symbol::Setting);
        }
        if let Some(level) = file.part(Kind::Level) {
            self.level(&level);
        }
        let blocks: Vec<Node> = file.all(Kind::Rules).filter_map(|r| r.part(Kind::Block)).collect();
        self.unit.rules = self.values(&blocks, self.unit.domain.vocabulary.rules, "rule");
    }

    pub(super) fn level(&mut self, node: &Node) {
        let world = self.unit.domain.vocabulary;
        let keyword = Span { end: node.span().start + "level".len() as u32, ..node.span() };
        if !world.takes_a_level() {
            let problem = Diagnostic::error(keyword, format!("the {} has no level", world.name));
            return self.report(problem.help(match world.roles {
                [] => "a test can have a level of its own only if the file draws one too",
                _ => "remove it, or remove the `world` line to draw a world of your own",
            }));
        }
        if let Some((grid, offset)) = grid_of(node) {
            (self.unit.level, self.unit.level_offset) = (Level::Drawn(grid), offset);
        } else if world.is_map() && node.name().is_some() {
            let other = self.other_worlds.iter().find(|world| !world.generator.is_empty());
            let or =
                other.map(|other| format!(", or write {}", world_line(other))).unwrap_or_default();
            let problem = Diagnostic::error(keyword, "the sandbox generates no level");
            self.report(problem.help(format!("draw one between two `\"\"\"`{or}")));
        } else if let Some((name, span)) = node.name() {
            self.refer(span, Symbol::Setting);
            if name != "generated" {
                let problem =
                    Diagnostic::error(span, format!("there is no kind of level called `{name}`"));
                self.report(not_among(problem, &name, &["generated"], "kinds"));
            }
            let args: Vec<Node> = node.all(Kind::Args).collect();
            self.unit.level =
                Level::Generated(self.values(&args, world.generator, "level setting"));
        }
    }

    /// One value for each spec: its default, unless one of the lists sets it.
    pub(super) fn values(
        &mut self,
        lists: &[Node],
        specs: &[SettingSpec],
        what: &str,
    ) -> Vec<Value> {
        let names: Vec<&str> = specs.iter().map(|spec| spec.name).collect();
        let mut values = defaults(specs);
        let mut places = vec![None; specs.len()];
        for setting in lists.iter().flat_map(|list| list.all(Kind::Setting)) {
            let Some((name, span)) = setting.name() else { continue };
            let Some(index) = names.iter().position(|known| *known == name) else {
                let problem =
                    Diagnostic::error(span, format!("there is no {what} called `{name}`"));
                self.report(not_among(problem, &name, &names, &format!("{what}s")));
                continue;
            };
            self.refer(span, Symbol::Setting);
            if let Some(first) = places[index].replace(span) {
                self.declared_twice(&format!("`{name}`"), first, span);
            }
            let Some(written) = setting.exprs().next() else { continue };
            let (value, ty) = self.literal(&written, Type::Unknown);
            match specs[index].check(value) {
                Ok(()) => values[index] = value,
                Err(_) if ty == Type::Unknown => {}
                Err(takes) => self.report(Diagnostic::error(written.span(), takes)),
            }
        }
        values
    }
}
