//! The legend, and the objects that a level makes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::rows::as_tile;
use skulk_model::{
    ExprKind, Layout, LegendEntry, Level, MapOperator, ObjectId, ObjectType, Operator, Placing,
    Type, TypeId, Value,
};

use super::Checker;
use super::exprs::Typed;
use super::settings::grid_of;
use crate::layout::{PLAIN_AGENT, lay_out, lone_tile, stem};
use crate::lookalikes::{did_you_mean, likeliest};
use crate::outline::is_of_level;
use crate::syntax::{Kind, Node, Parts, span};
use crate::unit::{Definition, Namespace};
use crate::{Symbol, unquote};

impl Checker<'_> {
    /// Reads the legend and the level, which is `other_level` if that is given. This comes right after
    /// the types, since the rest of the file uses their objects.
    pub(super) fn place_things(&mut self, file: &Node, other_level: Option<&Level>) {
        if self.unit.domain.vocabulary.is_map() {
            self.declare_plain_agents(file);
        }
        self.legend(file);
        let drawn = match other_level {
            Some(Level::Drawn(grid)) => Some((grid.clone(), 0)),
            Some(Level::Generated(_)) => None,
            None => file.part(Kind::Level).and_then(|level| grid_of(&level)),
        };
        let layout = drawn.map(|(grid, offset)| self.layout_of(&grid, offset)).unwrap_or_default();
        self.fill_level_types(&layout);
        Arc::make_mut(&mut self.unit.domain.scenario).layout = layout;
        for kind in self.level_stems.values().copied().collect::<Vec<_>>() {
            self.name_objects(kind);
        }
    }

    /// Every agent on a map has an object, so that it can be named as a place.
    fn declare_plain_agents(&mut self, file: &Node) {
        let kinds = (0..).map(TypeId).zip(&self.unit.domain.types).filter(|it| it.1.of_level);
        let stems: BTreeSet<String> = kinds.map(|it| stem(&it.1.name)).collect();
        let mut lines: Vec<_> = file.all(Kind::Agent).filter_map(|node| node.name()).collect();
        lines.retain(|line| !self.lacks_each(line));
        let is_plain = |name: &String| {
            !matches!(self.find(Namespace::Values, name), Some(Symbol::Object(_)))
                && numbered(name).is_none_or(|(word, _)| !stems.contains(word))
        };
        let (names, places) = lines.into_iter().filter(|name| is_plain(&name.0)).unzip();
        self.unit.plain_agents = places;
        let kind = TypeId(self.unit.domain.types.len() as u32);
        self.unit.domain.types.push(ObjectType::declared(PLAIN_AGENT.into(), names, false));
        self.plain_agents = Some(kind);
        self.name_objects(kind);
    }

    /// Reports an `agent` line that names one of the level's types.
    fn lacks_each(&mut self, (name, at): &(String, Span)) -> bool {
        let is_type = matches!(self.find(Namespace::Types, name), Some(Symbol::Type(Type::Object(kind))) if self.unit.domain[kind].of_level);
        if is_type {
            let problem = Diagnostic::error(*at, format!("`{name}` is a type, and not one agent"));
            self.report(
                problem
                    .help(format!("write `agent each {name}`"))
                    .replace_with(format!("each {name}")),
            );
        }
        is_type
    }

    /// These names have no declaration, so the file's own go before them.
    fn name_objects(&mut self, kind: TypeId) {
        let (objects, names) =
            (&self.unit.domain[kind].objects, &mut self.unit.names[Namespace::Values as usize]);
        for (index, name) in (0..).zip(objects) {
            if names.get(name).is_none_or(|known| known.span.is_none()) {
                let symbol = Symbol::Object(ObjectId::new(kind, index));
                names.insert(name.clone(), Definition { symbol, span: None });
            }
        }
    }

    fn legend(&mut self, file: &Node) {
        let (world, mut places, mut legend) =
            (self.unit.domain.vocabulary, BTreeMap::new(), Vec::new());
        for node in file.all(Kind::Legend) {
            if !world.takes_a_level() {
                self.report(Diagnostic::error(
                    node.heading(),
                    format!("the {} world has no level, so it takes no legend", world.name),
                ));
            } else if world.is_map() && file.part(Kind::Level).is_none() {
                let problem = Diagnostic::error(node.heading(), "this legend has no level");
                self.report(problem.help("draw one between two `\"\"\"`, after the word `level`"));
            }
            // A tile with no quotes has its error already.
            let skipped = node.descendants().filter(|it| it.kind() == Kind::Skipped);
            self.listed_tiles.extend(skipped.filter_map(|it| lone_tile(it.first_token()?.text())));
            for tile in node.part(Kind::Block).iter().flat_map(|block| block.all(Kind::Tile)) {
                let symbol = self.tile_symbol(&tile);
                self.listed_tiles.extend(symbol.map(|it| it.0));
                let Some((name, at)) = tile.name() else { continue };
                let (Some(placing), Some((symbol, quoted))) = (self.placing(&name, at), symbol)
                else {
                    continue;
                };
                match places.insert(symbol, quoted) {
                    Some(first) => {
                        self.declared_twice(&format!("the tile `{symbol}`"), first, quoted)
                    }
                    None => legend.push(LegendEntry { symbol, name, places: placing }),
                }
            }
        }
        self.check_level_types(file, &legend);
        Arc::make_mut(&mut self.unit.domain.scenario).legend = legend;
    }

    fn tile_symbol(&mut self, tile: &Node) -> Option<(char, Span)> {
        let token = tile.first_token()?;
        let (text, at) = (unquote(token.text())?, span(token.text_range()));
        let (message, help) = match text.chars().filter_map(as_tile).collect::<Vec<_>>()[..] {
            ['#' | '.'] => {
                ("`#` is always a wall, and `.` is always bare floor", "choose another character")
            }
            [symbol] if symbol.is_whitespace() || symbol.is_control() => (
                "a blank is outside the level, so it cannot be a tile",
                "choose a character that can be seen",
            ),
            [symbol] => return Some((symbol, at)),
            _ => (
                "a tile is one character",
                "use a letter or a sign here, and give it its picture with `look`",
            ),
        };
        self.report(Diagnostic::error(at, message).help(help));
        None
    }

    fn placing(&mut self, name: &str, at: Span) -> Option<Placing> {
        if let Some(object) = self.object_named(name) {
            self.refer(at, Symbol::Object(object));
            return Some(Placing::One(object));
        }
        let domain = &self.unit.domain;
        let problem = match self.find(Namespace::Types, name) {
            Some(symbol @ Symbol::Type(Type::Object(kind))) if domain[kind].of_level => {
                self.refer(at, symbol);
                return Some(Placing::Each(kind));
            }
            Some(Symbol::Type(Type::Object(kind))) if !domain.is_world_type(kind) => {
                Diagnostic::error(
                    at,
                    format!("`{name}` lists its objects, so the level cannot make more"),
                )
                .help(format!("give each of them a tile, or write just `type {name}`"))
            }
            _ if self.has_too_many_errors() => return None,
            _ => {
                let problem = Diagnostic::error(
                    at,
                    format!("there is no agent, object or type called `{name}` to place"),
                );
                let own = domain.types.iter().filter(|it| !it.of_world);
                let known =
                    own.flat_map(|it| it.objects.iter().chain(it.of_level.then_some(&it.name)));
                match likeliest(name, known.map(String::as_str)) {
                    Some(meant) => did_you_mean(problem, name, meant),
                    None if name.starts_with(char::is_uppercase) => {
                        problem.help(format!("for one on each such tile, add `type {name}`"))
                    }
                    None => problem.help(format!(
                        "add `type Thing = {name}` for an object, or `agent {name} = htn my_task`"
                    )),
                }
            }
        };
        self.report(problem);
        None
    }

    /// A type with no list must be in the legend, and its objects' names must be its own.
    fn check_level_types(&mut self, file: &Node, legend: &[LegendEntry]) {
        let in_legend: BTreeSet<&str> = legend.iter().map(|it| it.name.as_str()).collect();
        let legend_is_sound = !self.unit.has_errors();
        for (name, at) in
            file.all(Kind::TypeDecl).filter(is_of_level).filter_map(|node| node.name())
        {
            if legend_is_sound && !in_legend.contains(name.as_str()) {
                self.report(Diagnostic::error(at, format!("`{name}` has no objects")).help(format!(
                    "list them, as in `type {name} = a | b`, or give it a tile of the level, as in `legend {{ \"x\" = {name} }}`"
                )));
            }
            let Some(Symbol::Type(Type::Object(kind))) = self.find(Namespace::Types, &name) else {
                continue;
            };
            if self.level_stems.insert(stem(&name), kind).is_some_and(|other| other != kind) {
                let message = format!(
                    "the objects of `{name}` would be called `{}_1` and so on, as another type's are",
                    stem(&name)
                );
                self.report(Diagnostic::error(at, message).help("rename one of the types"));
            }
        }
        for object in file
            .all(Kind::TypeDecl)
            .flat_map(|node| node.all(Kind::Name).skip(1).collect::<Vec<_>>())
        {
            if let Some(kind) =
                self.level_type_of(&object.to_string()).map(|it| &self.unit.domain[it.kind].name)
            {
                let message =
                    format!("`{object}` is the name that the level gives to one of `{kind}`");
                self.report(Diagnostic::error(object.span(), message).help("choose another name"));
            }
        }
    }

    fn layout_of(&mut self, grid: &str, offset: u32) -> Layout {
        let (layout, mut problems) = lay_out(grid, &self.unit.domain);
        // A tile whose entry has an error is not unknown as well.
        let mut broken = self.listed_tiles.clone();
        self.unit.domain.scenario.legend.iter().for_each(|entry| _ = broken.remove(&entry.symbol));
        problems.retain(|it| {
            let tile = grid.get(it.span.range()).and_then(lone_tile);
            tile.is_none_or(|tile| !broken.contains(&tile))
        });
        problems.into_iter().for_each(|problem| self.report(problem.shifted(offset)));
        layout
    }

    /// Gives the level's types the objects of a layout, and returns them as they were.
    fn fill_level_types(&mut self, layout: &Layout) -> Vec<(TypeId, ObjectType)> {
        let (types, mut before) = (&mut self.unit.domain.types, Vec::new());
        let mut counts = BTreeMap::new();
        counts.extend(layout.placements().iter().map(|it| (it.object.kind, it.object.index + 1)));
        for (stem, kind) in &self.level_stems {
            let old = &mut types[kind.0 as usize];
            let objects = (1..=counts.get(kind).copied().unwrap_or(0))
                .map(|n| format!("{stem}_{n}"))
                .collect();
            let mut new = ObjectType::declared(old.name.clone(), objects, old.sense);
            new.of_level = true;
            before.push((*kind, std::mem::replace(old, new)));
        }
        before
    }

    /// Warns of what has a character in the legend, but no tile and no way to get one.
    pub(super) fn warn_of_unplaced(&mut self, file: &Node) {
        let put = Symbol::Operator(Operator::World(MapOperator::Put.id()));
        let may_come = self.unit.references.iter().any(|it| it.symbol == put)
            || file.descendants().filter(|it| it.kind() == Kind::Level).nth(1).is_some();
        if may_come || !self.unit.domain.vocabulary.is_map() || self.unit.has_errors() {
            return;
        }
        let tiles = file
            .all(Kind::Legend)
            .flat_map(|legend| legend.descendants())
            .filter(|it| it.kind() == Kind::Tile);
        for (name, at) in tiles.filter_map(|tile| tile.name()) {
            if self
                .object_named(&name)
                .is_some_and(|it| self.unit.domain.scenario.layout.tile_of(it).is_none())
            {
                let warning = Diagnostic::warning(
                    at,
                    format!("the level has no tile for `{name}`, so it is off the map"),
                );
                self.report(warning.help("put its character on the level"));
            }
        }
    }

    /// Checks a test with the objects of its own level, if it draws one.
    pub(super) fn on_level_of<T>(&mut self, test: &Node, check: impl FnOnce(&mut Self) -> T) -> T {
        let level = test.part(Kind::Block).and_then(|block| block.part(Kind::Level));
        let drawn = level.filter(|_| self.unit.domain.uses().scenario).and_then(|it| grid_of(&it));
        let Some((grid, offset)) = drawn else { return check(self) };
        let layout = self.layout_of(&grid, offset);
        let before = self.fill_level_types(&layout);
        let checked = check(self);
        before.into_iter().for_each(|(kind, old)| self.unit.domain.types[kind.0 as usize] = old);
        checked
    }

    /// The object that a name such as `tree_3` stands for, on a level that has so many.
    pub(super) fn level_type_of(&self, name: &str) -> Option<ObjectId> {
        let (word, number) = numbered(name)?;
        Some(ObjectId::new(*self.level_stems.get(word)?, number - 1))
    }

    /// A name such as `tree_3`, which is `none` on a level that lacks it. So erasing a tile breaks nothing.
    pub(super) fn level_object(&mut self, name: &str, at: Span) -> Option<Typed> {
        let is_declared = self.unit.names[Namespace::Values as usize]
            .get(name)
            .is_some_and(|it| it.span.is_some());
        let object = self.level_type_of(name).filter(|_| !is_declared)?;
        self.refer(at, Symbol::Object(object));
        let (kind, ty) = (&self.unit.domain[object.kind], Type::Object(object.kind));
        if (object.index as usize) < kind.objects.len() {
            return Some((ExprKind::Constant(object.into()), ty));
        }
        let help = format!(
            "the level has {} of `{}`, numbered from 1 in reading order",
            kind.objects.len(),
            kind.name
        );
        self.report(
            Diagnostic::warning(at, format!("the level has no `{name}`, so this is `none`"))
                .help(help),
        );
        Some((ExprKind::Constant(Value::None), ty))
    }
}

/// `tree_3` as `tree` and 3.
fn numbered(name: &str) -> Option<(&str, u32)> {
    let (word, digits) = name.rsplit_once('_').filter(|it| !it.1.starts_with('0'))?;
    Some((word, digits.parse().ok()?))
}
