//! Warnings that a contest is unfair, because its files differ in more than their brains, or that
//! its evidence is weak.

use skulk_lang::assist::{level_text, setting_text};
use skulk_model::Level;

use crate::{Arena, Entrant, Trial};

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
        Rules,
        Opponents,
        Untrained,
        /// Too few different runs for an interval to mean much.
        Spread,
    }
}

impl Arena {
    /// How the files' conditions differ. With none, a seed gives each file the same start.
    pub fn caveats(&self) -> Vec<Caveat> {
        let caveat = |topic, text| Caveat { topic, text };
        let world = |entrant: &Entrant| entrant.program().world.vocabulary.name;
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

    /// Warns where every seed gave the same result. Each seed's trials are in the order of their
    /// runs.
    pub(crate) fn spread_caveats(&self, by_seed: &[&[&Trial]]) -> Vec<Caveat> {
        let caveat = |text| Caveat { topic: Topic::Spread, text };
        let Some((first, others)) = by_seed.split_first() else { return Vec::new() };
        if others.is_empty() {
            return vec![caveat("one seed cannot show how runs vary".into())];
        }
        let on_level = |(level, trials): (usize, &[&Trial])| {
            let is_unvaried = |file: &usize| {
                let run = level * self.entrants.len() + file;
                others.iter().all(|seed| seed[run].metrics == trials[*file].metrics)
            };
            let files = (0..trials.len()).filter(is_unvaried);
            let names: Vec<&str> = files.map(|file| self.entrants[file].name.as_str()).collect();
            let place =
                self.levels.get(level).map(|name| format!(" on {name}")).unwrap_or_default();
            let who = (!names.is_empty()).then(|| listed(&names))?;
            Some(caveat(format!(
                "every seed gave the same figures for {who}{place}, so those runs are no more evidence than one"
            )))
        };
        first.chunks(self.entrants.len()).enumerate().filter_map(on_level).collect()
    }

    /// Who has what, as in "true in a and b; false in c", unless all have the same.
    fn contrast(
        &self,
        is_same: impl Fn(&Entrant, &Entrant) -> bool,
        describe: impl Fn(&Entrant) -> String,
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

fn listed(names: &[&str]) -> String {
    match names {
        [head @ .., last] if !head.is_empty() => format!("{} and {last}", head.join(", ")),
        _ => names.concat(),
    }
}
