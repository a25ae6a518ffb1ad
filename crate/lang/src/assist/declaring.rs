//! Writes the declaration that an unknown name lacks, going by how it is used.

use skulk_diagnostic::Span;
use skulk_model::Type;

use super::layout::{comments_above, line_end};
use super::remedies::Mender;
use super::scope::{is_inside, owner};
use super::typing::{result_of, type_of, wanted};
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;
use crate::words::NOT_TASK_NAMES;
use crate::{MAX_NESTING, normalize};

impl Mender<'_> {
    pub(super) fn declare(&mut self, space: Namespace) -> Option<()> {
        let name = normalize(&self.source[self.problem.range()]);
        let used = owner(self.unit, self.problem)?;
        match space {
            Namespace::Types => {
                let stem = name.to_lowercase();
                self.add(Kind::TypeDecl, &format!("type {name} = {stem}_1 | {stem}_2"), &used)
            }
            Namespace::Tasks if NOT_TASK_NAMES.contains(&name.as_str()) => None,
            Namespace::Tasks => {
                let params = self.params(&used)?;
                self.add(Kind::Action, &format!("action {name}{params} {{}}"), &used);
                self.add(Kind::Compound, &format!("sequence {name}{params} {{}}"), &used)
            }
            Namespace::Operators => {
                let mut line = format!("operator {name}{}", self.params(&used)?);
                if used.parent()?.name().is_some() {
                    line = format!("{line}: {}", self.type_name(wanted(self.unit, &used))?);
                }
                self.add(Kind::Operator, &line, &used)
            }
            Namespace::Values => self.declare_value(&name, &used),
        }
    }

    fn declare_value(&mut self, name: &str, used: &Node) -> Option<()> {
        let (unit, is_call) = (self.unit, used.kind() == Kind::Call);
        let ty = if is_call { wanted(unit, used) } else { result_of(unit, used) };
        if let Some(args) = used.part(Kind::Args).filter(|args| args.exprs().next().is_some()) {
            let mut types = Vec::new();
            for arg in args.exprs() {
                let ty = Some(type_of(unit, &arg)).filter(|ty| matches!(ty, Type::Object(_)))?;
                types.push(unit.domain.type_name(ty));
            }
            let line = format!("relation {name}({})", types.join(", "));
            return unit
                .domain
                .fits(Type::Bool, ty)
                .then(|| self.add(Kind::Relation, &line, used))?;
        }
        let is_written = !is_call
            || used
                .parent()
                .is_some_and(|p| p.kind() == Kind::Effect && used.prev_sibling().is_none());
        if let (Type::Object(kind), false) = (ty, is_written) {
            let kind = &unit.domain[kind].name;
            let declared = unit.names[Namespace::Types as usize].get(kind).and_then(|d| d.span);
            if let Some(list) = declared.and_then(|span| owner(unit, span)) {
                let title = format!("Add `{name}` to `{kind}`");
                self.offer(title, list.span().after(), format!(" | {name}"));
            }
        }
        // Only a value that is written out will do in these.
        if is_inside(used, &[Kind::Fact, Kind::Relation, Kind::Setting]) {
            return None;
        }
        let rest = match ty {
            Type::Number => " = 0".into(),
            Type::Text => " = \"\"".into(),
            Type::Bool | Type::None | Type::Unknown => " = false".into(),
            _ => format!(": {} = none", self.type_name(ty)?),
        };
        self.add(Kind::Fact, &format!("fact {name}{rest}"), used)
    }

    /// The name by which a declaration can give a type.
    fn type_name(&self, ty: Type) -> Option<&str> {
        match ty {
            Type::Unknown | Type::None => None,
            Type::Place => Some("point"),
            _ => Some(self.unit.domain.type_name(ty)),
        }
    }

    /// Parameters that fit the arguments of a call, if the type of each is known.
    fn params(&self, call: &Node) -> Option<String> {
        let (mut names, mut params) = (Vec::new(), Vec::new());
        for arg in call.part(Kind::Args).iter().flat_map(Parts::exprs).take(MAX_NESTING) {
            let ty = self.type_name(type_of(self.unit, &arg))?;
            // A variable or a fact lends its name. An object's would be hidden by it.
            let is_object = |name: &String| {
                let found = self.unit.names[Namespace::Values as usize].get(name);
                found.is_some_and(|found| matches!(found.symbol, crate::Symbol::Object(_)))
            };
            let lent = arg.name().map(|name| name.0).filter(|name| !is_object(name));
            let mut name = lent.unwrap_or_else(|| ty.to_lowercase());
            while names.contains(&name) || crate::words::RESERVED.contains(&name.as_str()) {
                name = format!("{name}_{}", names.len() + 1);
            }
            params.push(format!("{name}: {ty}"));
            names.push(name);
        }
        Some(if params.is_empty() { String::new() } else { format!("({})", params.join(", ")) })
    }

    /// Puts a task below the item that uses it, and anything else with the last of its kind.
    fn add(&mut self, kind: Kind, line: &str, used: &Node) -> Option<()> {
        let item = used.ancestors().find(|node| node.parent().as_ref() == Some(&self.file))?;
        match self.file.all(kind).last() {
            _ if matches!(kind, Kind::Action | Kind::Compound) => {
                self.add_below("Declare", line, &item, 2);
            }
            Some(last) => self.add_below("Declare", line, &last, 1),
            None => self.add_above("Declare", line, &item),
        }
        Some(())
    }

    pub(super) fn add_below(&mut self, verb: &str, line: &str, item: &Node, lines_down: usize) {
        let end = line_end(self.source, item.span().end);
        let at = end.unwrap_or(item.span().end);
        let text = self.newline().repeat(lines_down) + line;
        self.offer(format!("{verb} `{line}`"), Span { start: at, end: at }, text);
    }

    pub(super) fn add_above(&mut self, verb: &str, line: &str, item: &Node) {
        let at = comments_above(self.source, self.unit, item.span().start);
        let text = line.to_string() + &self.newline().repeat(2);
        self.offer(format!("{verb} `{line}`"), Span { start: at, end: at }, text);
    }
}
