//! Puts one student's spy and another's guards into one source, which a link can replay.

use std::collections::{BTreeMap, BTreeSet};

use skulk_diagnostic::{Fix, Span};
use skulk_lang::Symbol;
use skulk_lang::assist::apply;
use skulk_lang::outline::{Item, ItemKind, Outline};
use skulk_run::read;

use super::Exercise;
use super::submission::{Submission, wording};
use super::template::{Template, using};
use crate::cutting::without;

/// An exercise's editable items, divided between the leads and their opponents.
pub struct Sides {
    /// The handout without its tests, and with a `using` in each of the teacher's searches.
    stage: Template,
    /// For each item that the teacher's own items use and a student may replace: whose it is.
    owners: BTreeMap<usize, usize>,
    /// The `agent` line of the opponents, if students write them too.
    opponent: Option<String>,
    /// For each side, what its own names start with.
    prefixes: [String; 2],
}

/// One student's part of a match.
#[derive(Clone, Debug, Default)]
pub struct Entrant {
    /// By the index of the item that each replaces.
    answers: BTreeMap<usize, String>,
    additions: String,
}

impl Entrant {
    /// In bytes of source.
    pub fn size(&self) -> usize {
        self.additions.len() + self.answers.values().map(String::len).sum::<usize>()
    }
}

impl Exercise {
    /// `opponent` is the name on an `agent` line. With none, every agent is on one side.
    pub fn sides(&self, opponent: Option<&str>) -> Result<Sides, String> {
        let untested =
            without(&self.shown.text, |it| matches!(it.kind, ItemKind::Test | ItemKind::Statement));
        let stage = Template::new(pinned(&untested, |item| !item.editable));
        let is_opponent = |item: &Item| item.kind == ItemKind::Agent && is_line_of(item, opponent);
        if let Some(name) = opponent.filter(|_| !stage.items.iter().any(is_opponent)) {
            return Err(format!("the exercise has no line `agent {name} = …`"));
        }
        let is_lead = |item: &Item| item.kind == ItemKind::Agent && !is_opponent(item);
        let [leads, opponents] = [stage.entries(is_lead), stage.entries(is_opponent)];
        if let Some(&both) = leads.intersection(&opponents).next() {
            let name = &stage.items[both].name;
            return Err(format!("`{name}` is editable, and both sides use it: give each its own"));
        } else if opponent.is_some() && (leads.is_empty() || opponents.is_empty()) {
            return Err("both sides need something `editable`".into());
        }
        let is_kept = |at: &usize| opponent.is_none() || stage.is_used_by_teacher(*at);
        let editable =
            (0..stage.items.len()).filter(|at| stage.items[*at].editable).filter(is_kept);
        let owners = editable.map(|at| (at, usize::from(opponents.contains(&at)))).collect();
        let prefixes = ["a", "b"].map(|stem| {
            let mut all = (1..).map(|length| stem.repeat(length) + "_");
            let is_taken = |prefix: &String| {
                skulk_lang::outline::tokens(&stage.text).iter().any(|it| it.starts_with(prefix))
            };
            all.find(|prefix| !is_taken(prefix)).unwrap_or_default()
        });
        Ok(Sides { owners, opponent: opponent.map(String::from), prefixes, stage })
    }

    /// Whether students write the brains of the other `agent` lines, and of the one with this name.
    pub fn written_sides(&self, opponent: &str) -> [bool; 2] {
        [false, true].map(|side| {
            let is_root =
                |it: &Item| it.kind == ItemKind::Agent && is_line_of(it, Some(opponent)) == side;
            !self.shown.entries(is_root).is_empty()
        })
    }
}

fn is_line_of(agent: &Item, name: Option<&str>) -> bool {
    let own = agent.name.strip_prefix("each ").unwrap_or(&agent.name);
    let is_numbered =
        |rest: &str| rest.strip_prefix('_').is_some_and(|it| it.parse::<u32>().is_ok());
    // `guard_1` is one of the guards.
    name.and_then(|name| own.strip_prefix(name))
        .is_some_and(|rest| rest.is_empty() || is_numbered(rest))
}

impl Template {
    /// The editable items that some of the teacher's items lead to, through the teacher's alone.
    fn entries(&self, is_root: impl Fn(&Item) -> bool) -> BTreeSet<usize> {
        let mut pending =
            Vec::from_iter((0..self.items.len()).filter(|at| is_root(&self.items[*at])));
        let mut declarers = BTreeMap::new();
        for (at, mentions) in self.mentions.iter().enumerate() {
            declarers.extend(mentions.declared.iter().map(|name| (name, at)));
        }
        let mut seen = BTreeSet::new();
        while let Some(at) = pending.pop() {
            if seen.insert(at) && !self.items[at].editable {
                pending.extend(self.mentions[at].used.iter().filter_map(|it| declarers.get(it)));
            }
        }
        seen.into_iter().filter(|at| self.items[*at].editable).collect()
    }

    fn is_used_by_teacher(&self, at: usize) -> bool {
        let fixed = self.items.iter().zip(&self.mentions).filter(|it| !it.0.editable);
        fixed
            .into_iter()
            .any(|(_, it)| self.mentions[at].declared.iter().any(|name| it.used.contains(name)))
    }
}

impl Sides {
    /// 1, or 2 if students write the opponents too.
    pub fn count(&self) -> usize {
        1 + usize::from(self.opponent.is_some())
    }

    /// A submission's part for each side, unless that is just the starter. Each fails as grading
    /// would, but not for a mistake on the other side.
    pub fn entrants(&self, submission: &str) -> Vec<Result<Option<Entrant>, String>> {
        let (stage, submission) = (&self.stage, Submission::read(submission, &self.stage));
        let part = |side: usize| {
            let submission = submission.as_ref().map_err(String::clone)?;
            let merged = stage.admit(submission, &|item| self.side_of(item) == side)?.merged;
            if self.opponent.is_none() {
                let whole = Entrant { additions: merged.text, ..Entrant::default() };
                return Ok((!submission.is_starter(stage)).then_some(whole));
            }
            let written = Outline::of(&merged.text).items;
            let is_changed = |at: usize| {
                let starter = stage.items.get(at).map(|item| wording(&stage.text, item));
                starter != Some(wording(&merged.text, &written[at]))
            };
            // Pinned, or a search would take up the other side's actions.
            let entrant = self.entrant(&pinned(&merged.text, |_| true), side, is_changed);
            match &entrant {
                Some(it) if 2 * it.size() + stage.text.len() > skulk_lang::MAX_SOURCE_BYTES => {
                    Err("it takes over half of the 1 MiB that a match may have".into())
                }
                _ => Ok(entrant),
            }
        };
        (0..self.count()).map(part).collect()
    }

    /// The laws of the world count with the leads.
    fn side_of(&self, item: &Item) -> usize {
        usize::from(item.kind == ItemKind::Agent && is_line_of(item, self.opponent.as_deref()))
    }

    /// `text` is the stage with a submission in it, whose first items are thus the stage's.
    fn entrant(
        &self,
        text: &str,
        side: usize,
        is_changed: impl Fn(usize) -> bool,
    ) -> Option<Entrant> {
        let (stage, all) = (&self.stage, Submission::of(text));
        let used = stage.usage(&all, &|item| self.side_of(item) == side).items;
        let is_students = |at: usize| stage.items.get(at).is_none_or(|item| item.editable);
        let is_used = |at: &usize| is_students(*at) && used.contains(&all.items[*at].span.start);
        let own = Vec::from_iter((0..all.items.len()).filter(is_used));
        own.iter().find(|at| is_changed(**at))?;

        // What the teacher's items do not call by name is this side's alone.
        let is_private = |at: &usize| self.owners.get(at) != Some(&side);
        let private =
            Vec::from_iter(own.iter().copied().filter(is_private).map(|at| all.items[at].span));
        let (unit, prefix) = (read(text), &self.prefixes[side]);
        let is_renamed = |symbol, place: Span| {
            let declared = skulk_lang::assist::definition(text, &unit, place.start);
            let within = |it: Span| {
                private[..private.partition_point(|item| item.start <= it.start)]
                    .last()
                    .is_some_and(|item| it.start < item.end)
            };
            !matches!(symbol, Symbol::Variable | Symbol::Label | Symbol::State(_))
                && declared.is_some_and(within)
        };
        let mut entrant = Entrant::default();
        for at in own {
            let (start, end) = (all.items[at].unmarked, all.items[at].span.end);
            let from = |offset| unit.references.partition_point(|it| it.span.start < offset);
            let names = unit.references[from(start)..from(end)]
                .iter()
                .filter(|it| is_renamed(it.symbol, it.span));
            let starts = BTreeSet::from_iter(names.map(|it| it.span.start - start));
            let edits = starts
                .into_iter()
                .map(|start| Fix { span: Span { start, end: start }, text: prefix.clone() });
            let item = apply(&text[start as usize..end as usize], &Vec::from_iter(edits));
            match is_private(&at) {
                true => entrant.additions += &format!("\n{item}\n"),
                false => _ = entrant.answers.insert(at, item),
            }
        }
        Some(entrant)
    }

    /// The source of a match, given an entrant for each side.
    pub fn source(&self, entrants: &[&Entrant]) -> String {
        if let [alone] = entrants {
            return alone.additions.clone();
        }
        let answers = BTreeMap::from_iter(entrants.iter().flat_map(|it| &it.answers));
        let edit = |(at, text): (&usize, &String)| Fix {
            span: self.stage.items[*at].span,
            text: text.clone(),
        };
        let text = apply(&self.stage.text, &Vec::from_iter(answers.into_iter().map(edit)));
        entrants.iter().fold(text, |text, entrant| text + &entrant.additions)
    }

    /// The exercise with its starters, and no tests.
    pub fn stage(&self) -> &str {
        &self.stage.text
    }

    /// The task that the opponents start from, on each of their `agent` lines.
    pub fn opponents_roots(&self) -> BTreeSet<&str> {
        let lines = self.stage.items.iter().zip(&self.stage.mentions);
        let lines = lines.filter(|it| {
            it.0.kind == ItemKind::Agent && is_line_of(it.0, self.opponent.as_deref())
        });
        lines.flat_map(|it| &it.1.used).filter(|name| name.0).map(|name| name.1.as_str()).collect()
    }
}

/// Writes out the actions that some of a source's searches take for granted.
fn pinned(source: &str, is_pinned: impl Fn(&Item) -> bool) -> String {
    let items = Outline::of(source).items;
    let searches = Vec::from_iter(items.iter().filter(|it| it.uses_all_actions && is_pinned(it)));
    if searches.is_empty() {
        return source.into();
    }
    let unit = read(source);
    let pin = |item: &Item| {
        let brace = item.span.end - 1;
        Some(Fix { span: Span { start: brace, end: brace }, text: using(&unit, item)? })
    };
    apply(source, &Vec::from_iter(searches.into_iter().filter_map(pin)))
}
