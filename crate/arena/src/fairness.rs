//! Warnings that a contest is unfair, because its files differ in more than their brains.

use std::collections::BTreeSet;

use skulk_lang::assist::{level_text, setting_text};
use skulk_model::{Level, Placing};
use skulk_run::Program;

use crate::{Arena, Entrant};

skulk_run::data! {
    /// A reason to read the figures with care.
    pub struct Caveat {
        pub topic: Topic,
        pub text: String,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Topic {
        Worlds,
        Levels,
        /// A level has no tile for something that a file's own level has.
        Unplaced,
        Rules,
        /// What the files themselves say of their world: its legend, laws, outcomes and the like.
        Scenarios,
        Opponents,
        Untrained,
        /// Too few different runs for an interval to mean much.
        Spread,
        /// Runs that were cut short, or values that the means leave out.
        Gaps,
    }
}

impl Arena {
    /// How the files' conditions differ. With none, a seed gives each file the same start.
    pub fn caveats(&self) -> Vec<Caveat> {
        let caveat = |topic, text| Caveat { topic, text };
        let world = |entrant: &Entrant| match entrant.program().world.vocabulary {
            world if world.is_map() => "a map of its own",
            world => world.name,
        };
        if let Some(who) = self.contrast(|a, b| world(a) == world(b), |a| world(a).into()) {
            return vec![caveat(
                Topic::Worlds,
                format!("the files are in different worlds: {who}"),
            )];
        }
        let vocabulary = self.entrants[0].program().world.vocabulary;
        let mut caveats = Vec::new();

        let level = |entrant: &Entrant| match &*entrant.program().level {
            Level::Drawn(_) => "its own drawn level".into(),
            generated => level_text(generated, vocabulary.generator),
        };
        let is_same = |a: &Entrant, b: &Entrant| a.program().has_level_of(b.program());
        if let Some(who) = self.contrast(is_same, level) {
            caveats.push(caveat(Topic::Levels, format!("the files face different levels: {who}")));
        }

        caveats.extend(self.unplaced().into_iter().map(|text| caveat(Topic::Unplaced, text)));
        caveats.extend(self.other_scenarios().into_iter().map(|it| caveat(Topic::Scenarios, it)));

        for (index, rule) in vocabulary.rules.iter().enumerate() {
            let value = |entrant: &Entrant| entrant.program().rules[index];
            let who = self.contrast(|a, b| value(a) == value(b), |a| setting_text(value(a)));
            if let Some(who) = who {
                let text = format!("the files face different rules: `{}` is {who}", rule.name);
                caveats.push(caveat(Topic::Rules, text));
            }
        }

        for (index, role) in vocabulary.roles.iter().enumerate() {
            let id = skulk_model::RoleId(index as u32);
            let brain = |entrant: &Entrant| {
                Vec::from_iter(entrant.program().minds_of_role(id).map(|it| it.source.clone()))
            };
            let whose = |entrant: &Entrant| {
                let program = entrant.program();
                let single = program.minds_of_role(id).find_map(|mind| mind.body.as_ref());
                match (program.mind(id).stock, single) {
                    (Some(_), None) => "the stock brain".into(),
                    (Some(_), Some(body)) => format!("another brain for `{body}`"),
                    (None, _) => "a brain of its own".into(),
                }
            };
            let is_lead = |it: &Entrant| it.program().is_lead(id);
            let is_compared = self.entrants.iter().all(is_lead);
            let who = self.contrast(|a, b| is_compared || brain(a) == brain(b), whose);
            if let Some(who) = who {
                let text =
                    format!("the files may face different opponents: the {} has {who}", role.name);
                caveats.push(caveat(Topic::Opponents, text));
            }
        }
        for entrant in &self.entrants {
            for role in entrant.program().untrained() {
                let text =
                    format!("the {role} in {} is untrained, and acts at random", entrant.name);
                caveats.push(caveat(Topic::Untrained, text));
            }
        }
        caveats
    }

    fn unplaced(&self) -> BTreeSet<String> {
        let mut texts = BTreeSet::new();
        for entrant in &self.entrants {
            for (level, program) in self.levels.iter().zip(&entrant.programs) {
                let placed: BTreeSet<&str> = placed_by(program).collect();
                let lacking = entrant.placed.iter().filter(|name| !placed.contains(name.as_str()));
                texts.extend(lacking.map(|name| {
                    format!("{level} has no tile for `{name}`, which starts off the map")
                }));
            }
        }
        texts
    }

    /// Parts that divide the files in the same way share a sentence.
    fn other_scenarios(&self) -> Vec<String> {
        let mut differences: Vec<(String, Vec<&str>)> = Vec::new();
        for (index, (part, _)) in self.entrants[0].fingerprints.iter().enumerate() {
            let (hash, mut has_one) = (|it: &Entrant| it.fingerprints[index].1, false);
            let version = |entrant: &Entrant| match hash(entrant) {
                None => "none".into(),
                Some(_) if std::mem::replace(&mut has_one, true) => "another version".into(),
                Some(_) => "one version".into(),
            };
            let Some(who) = self.contrast(|a, b| hash(a) == hash(b), version) else { continue };
            match differences.iter_mut().find(|other| other.0 == who) {
                Some((_, parts)) => parts.push(part),
                None => differences.push((who, vec![part])),
            }
        }
        let text = |(who, parts): (String, Vec<&str>)| {
            format!("this is not one contest, as the files' {} differ: {who}", listed(&parts))
        };
        differences.into_iter().map(text).collect()
    }

    /// Who has what, as in "true in a and b; false in c", unless all have the same.
    fn contrast(
        &self,
        is_same: impl Fn(&Entrant, &Entrant) -> bool,
        mut describe: impl FnMut(&Entrant) -> String,
    ) -> Option<String> {
        let mut groups: Vec<Vec<&Entrant>> = Vec::new();
        for entrant in &self.entrants {
            match groups.iter_mut().find(|group| is_same(group[0], entrant)) {
                Some(group) => group.push(entrant),
                None => groups.push(vec![entrant]),
            }
        }
        let clause = |group: &Vec<&Entrant>| {
            let names: Vec<&str> = group.iter().map(|entrant| entrant.name.as_str()).collect();
            format!("{} in {}", describe(group[0]), listed(&names))
        };
        (groups.len() > 1).then(|| groups.iter().map(clause).collect::<Vec<_>>().join("; "))
    }
}

/// The single agents and things that a program's level has a tile for.
pub(crate) fn placed_by(program: &Program) -> impl Iterator<Item = &str> {
    let scenario = &program.domain.scenario;
    let is_placed =
        |it| matches!(it, Placing::One(thing) if scenario.layout.tile_of(thing).is_some());
    scenario.legend.iter().filter(move |it| is_placed(it.places)).map(|it| it.name.as_str())
}

pub(crate) fn listed(names: &[&str]) -> String {
    match names {
        [head @ .., last] if !head.is_empty() => format!("{} and {last}", head.join(", ")),
        _ => names.concat(),
    }
}
