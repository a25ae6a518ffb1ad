//! The reasons for which a submission is refused once it is in the teacher's file.

use skulk_diagnostic::{Diagnostic, Span};
use skulk_lang::Symbol;
use skulk_model::{Action, Domain, Kind, MapOperator, Operator};

use super::merge::Merged;
use super::sharing::Sharing;
use super::signature::Signature;
use super::submission::{Submission, complaint};
use super::template::{Fate, Template, target_name};
use super::usage::Counts;

/// A submission that has been accepted, in the teacher's file.
pub(super) struct Admitted {
    pub merged: Merged,
    /// The mistakes in what nothing uses.
    pub excused: Vec<String>,
}

impl Template {
    /// Fails with the reason why it is refused.
    pub fn admit(&self, submission: &Submission, counts: Counts) -> Result<Admitted, String> {
        self.check_broken(submission, counts)?;
        let mut excused = Vec::from_iter(submission.broken.iter().map(|it| it.complaint.clone()));
        let merged = self.checked(submission).or_else(|mistake| {
            // If nothing else has been done, the mistake is the more useful reason.
            let pruned = self.without_unused(submission, counts).filter(|it| !it.is_starter(self));
            let Some(pruned) = pruned else { return Err(mistake) };
            excused.push(mistake);
            self.checked(&pruned)
        })?;
        Ok(Admitted { merged, excused })
    }

    fn checked(&self, submission: &Submission) -> Result<Merged, String> {
        let mut submission = match self.without_keywords_as_names(&submission.text) {
            Some(text) => Submission::read(&text, self)?,
            None => submission.clone(),
        };
        let mut merged = self.merge(&submission);
        while let Some(text) = merged.without_captures(&submission.text) {
            submission = Submission::read(&text, self)?;
            merged = self.merge(&submission);
        }
        check(self, &merged, &submission.text).map(|()| merged)
    }
}

/// `student` is the text that the grafts came from.
fn check(template: &Template, merged: &Merged, student: &str) -> Result<(), String> {
    let refuse = |problem: &Diagnostic| match merged.origin(problem.span.start) {
        Some(offset) => Err(complaint(problem, student, offset)),
        None => Err(format!("it does not fit the exercise: {}", problem.message)),
    };
    let errors = || merged.unit.diagnostics.iter().filter(|problem| problem.is_error());
    errors().filter(|error| merged.origin(error.span.start).is_some()).try_for_each(refuse)?;
    if merged.text.len() > skulk_lang::MAX_SOURCE_BYTES {
        return Err("with the exercise around it, it is larger than the limit of 1 MiB".into());
    }
    for graft in &merged.grafts {
        if let Fate::Replaces(index) = graft.fate {
            let (name, wanted) = (&template.items[index].name, &template.signatures[&index]);
            if !wanted.admits(&Signature::of(&merged.unit, graft.name_end)) {
                refuse(&Diagnostic::error(graft.span, format!("`{name}` must stay {wanted}")))?;
            }
        }
    }
    errors().try_for_each(refuse)?;

    let domain = &merged.unit.domain;
    let is_new = |action: &&Action| {
        merged.graft_at(action.span.end - 1).is_some_and(|graft| graft.fate == Fate::Added)
    };
    for action in domain.actions.iter().filter(is_new) {
        if let Some((fact, span)) = writes(domain, action).find(|it| template.has_fact(it.0)) {
            let message =
                format!("the new action `{}` changes the exercise's `{fact}`", action.name);
            refuse(&Diagnostic::error(span, message).help("it may change only facts of your own"))?;
        }
        shortcut_on_map(domain, action).iter().try_for_each(refuse)?;
    }
    let others = [
        clean_up_of_teachers_fact(template, merged),
        new_sense_function(merged),
        overreach(&template.sharing, merged),
    ];
    others.iter().flatten().try_for_each(refuse)?;
    // Only a brain that had no action at all cannot be given a `using`.
    let is_editable =
        |name: &String| template.items.iter().any(|it| it.editable && it.name == *name);
    let of_teacher = domain.compounds.iter().filter(|it| {
        !it.repertoire.is_empty()
            && merged.graft_at(it.span.end - 1).is_none()
            && !it.name.as_ref().is_some_and(is_editable)
    });
    let mut usable = of_teacher.flat_map(|it| it.repertoire.iter()).map(|it| &domain[it.action]);
    usable.find(is_new).map_or(Ok(()), |action| {
        let message =
            format!("the new action `{}` would change a brain that is not editable", action.name);
        refuse(&Diagnostic::error(action.span, message))
    })
}

/// Where things are, and how fast an agent walks, are for the teacher's world to say.
fn shortcut_on_map(domain: &Domain, action: &Action) -> Option<Diagnostic> {
    let operation = action.operation.as_ref().filter(|_| domain.vocabulary.is_map())?;
    let Operator::World(id) = operation.operator else { return None };
    let params = domain.vocabulary.operators[id.0 as usize].params;
    let (what, help) = match MapOperator::of(id)? {
        MapOperator::Put => {
            ("moves something with `put`", "walk with `move_to`, or use the exercise's actions")
        }
        _ if operation.args.len() == params.len() => {
            ("chooses its own speed", "leave the speed out")
        }
        _ => return None,
    };
    Some(
        Diagnostic::error(action.span, format!("the new action `{}` {what}", action.name))
            .help(help),
    )
}

/// A compound task's `finally` would do what a new action may not. An answer may change what its
/// starter's does.
fn clean_up_of_teachers_fact(template: &Template, merged: &Merged) -> Option<Diagnostic> {
    let domain = &merged.unit.domain;
    domain.compounds.iter().flat_map(|compound| &compound.finally).find_map(|effect| {
        let (graft, fact) = (merged.graft_at(effect.span.start)?, target_name(domain, effect)?);
        let is_invited = matches!(graft.fate, Fate::Replaces(index)
            if template.cleaned_up.contains(&(index, fact.into())));
        (template.has_fact(fact) && !is_invited).then(|| {
            Diagnostic::error(
                effect.span,
                format!("this `finally` changes the exercise's `{fact}`"),
            )
            .help("it may change only facts of your own")
        })
    })
}

/// One would let a plan read the real state in place of the planned one.
fn new_sense_function(merged: &Merged) -> Option<Diagnostic> {
    let is_added =
        |span: Span| merged.graft_at(span.end - 1).is_some_and(|it| it.fate == Fate::Added);
    let added = merged.unit.domain.definitions.iter().find(|it| it.sense && is_added(it.span))?;
    let message = format!("`{}` is a new sense function, which only a game can answer", added.name);
    Some(Diagnostic::error(added.span, message).help("make it a `define`"))
}

/// The file's facts and relations that an action sets, predicts or stores a result in.
fn writes<'a>(domain: &'a Domain, action: &'a Action) -> impl Iterator<Item = (&'a str, Span)> {
    let effects = action.effects.iter().chain(&action.failed);
    let effects = effects.filter_map(|effect| Some((target_name(domain, effect)?, effect.span)));
    let result = action.operation.as_ref().and_then(|operation| operation.result);
    effects.chain(result.map(|fact| (domain[fact].name.as_str(), action.span)))
}

/// The first thing that a submission shares and may not.
fn overreach(sharing: &Sharing, merged: &Merged) -> Option<Diagnostic> {
    let (domain, references) = (&merged.unit.domain, &merged.unit.references);
    let is_shared = |symbol| match symbol {
        Symbol::Fact(id) => domain[id].shared,
        Symbol::Relation(id) => domain[id].shared,
        _ => false,
    };
    let is_added =
        |span: Span| merged.graft_at(span.start).is_some_and(|it| it.fate == Fate::Added);
    let shared =
        references.iter().find(|it| !sharing.is_open && is_shared(it.symbol) && is_added(it.span));
    if let Some(shared) = shared {
        let name = &merged.text[shared.span.range()];
        let message = format!("`{name}` is `shared`, but this exercise's agents share nothing");
        return Some(Diagnostic::error(shared.span, message).help("remove `shared`"));
    }
    let rival = sharing.rival.as_ref()?;
    let mut claims = domain.compounds.iter().filter(|it| it.kind == Kind::Claim);
    let claim = claims.find(|it| merged.graft_at(it.span.start).is_some())?;
    let message = format!("this `claim` could hold up `{rival}`, whose brain is not editable");
    Some(Diagnostic::error(claim.span, message).help("solve it without a claim"))
}
