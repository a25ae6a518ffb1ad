use skulk_model::{
    AgentId, Budget, Definition, Domain, FactId, IS_FULL, MapSense, Mentions, ObjectId, Occasion,
    PlanningBuffers, PlanningState, RelationId, SenseId, SenseKind, SenseSpec, Slot, Tuple, Type,
    Value,
};
use skulk_run::{Naming, Run};

use super::table::{self, TableView};
use super::things;

const MAX_FACTS: usize = 300;
/// How many tuples of a relation are listed.
const MAX_TUPLES: usize = 12;
/// A world's relation is listed by asking about every tuple, so one with more than this is not.
const MAX_QUESTIONS: usize = 4_096;
/// The search steps that all the definitions may take to work out.
const DEFINITION_STEPS: u64 = 5_000;

skulk_run::data! {
    pub struct FactView {
        pub name: String,
        /// With a table, its default.
        pub value: String,
        /// Written by the world, not by the agent.
        pub sense: bool,
        /// Whether the domain mentions it.
        pub read: bool,
        /// The name of its type, or `relation`.
        pub kind: String,
        pub group: FactGroup,
        /// If it is a fact with arguments.
        pub table: Option<TableView>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum FactGroup {
        Own,
        Shared,
        /// A `define` with no parameters, which cannot be set.
        Defined,
        /// Where the things of a map are.
        Things,
    }
}

pub(super) fn of(run: &Run, id: AgentId) -> Vec<FactView> {
    let (now, naming, mentions) = (run.situation(id), run.naming(id), &run.mind_of(id).mentions);
    let domain = now.domain;
    let of_world = if IS_FULL { mentioned_by_world(domain) } else { Mentions::default() };
    let group = |shared| if shared { FactGroup::Shared } else { FactGroup::Own };
    // The page's first load has no room for tables or definitions. They come with the full engine.
    let facts = (0..).map(FactId).zip(&domain.facts).filter(|it| IS_FULL || it.1.params.is_empty());
    let facts = facts.map(|(id, fact)| FactView {
        name: fact.name.clone(),
        value: naming.brief(now.read(&Slot::Fact(id))),
        sense: fact.sense,
        read: mentions.facts.contains(&id) || of_world.facts.contains(&id),
        kind: domain.type_name(fact.ty).into(),
        group: group(fact.shared),
        table: (IS_FULL && !fact.params.is_empty()).then(|| table::of(now, naming, id)),
    });
    let relations = (0..).map(RelationId).zip(&domain.relations).map(|(id, relation)| {
        let tuples = now.tuples(id).iter().cloned();
        FactView {
            name: relation.name.clone(),
            value: list(naming, tuples.filter(|t| now.read(&Slot::Tuple(id, t.clone())).is_true())),
            sense: relation.sense,
            read: mentions.relations.contains(&id) || of_world.relations.contains(&id),
            kind: "relation".into(),
            group: group(relation.shared),
            table: None,
        }
    });

    let role = run.world.bodies()[id.0 as usize].role;
    let shadowed = |name: &str| {
        domain.facts.iter().any(|f| f.name == name)
            || domain.relations.iter().any(|r| r.name == name)
            || domain.definitions.iter().any(|d| d.name == name)
    };
    let has_sense = |sense: SenseId| {
        (domain[sense].roles.is_empty() || domain[sense].roles.contains(&role))
            && (run.is_learner(id) || !domain.vocabulary.is_for_learners(sense))
    };
    let sense = |(sense, spec): (SenseId, &'static SenseSpec)| {
        if !has_sense(sense) || shadowed(spec.name) {
            return None;
        }
        let (value, kind) = match spec.kind {
            SenseKind::Relation => {
                let holds = |tuple: &Tuple| now.read(&Slot::Sense(sense, tuple.clone())).is_true();
                let all = tuples(spec, |kind| now.objects(kind));
                (
                    all.map_or("…".into(), |all| list(naming, all.into_iter().filter(holds))),
                    "relation",
                )
            }
            _ if spec.params.is_empty() => {
                (naming.brief(now.world.sense(id, sense, &[], &[])), domain.type_name(spec.result))
            }
            _ => return None,
        };
        let read = mentions.senses.contains(&sense) || of_world.senses.contains(&sense);
        let (name, kind, group) = (spec.name.into(), kind.into(), FactGroup::Own);
        Some(FactView { name, value, sense: true, read, kind, group, table: None })
    };
    let senses = (0..).map(SenseId).zip(domain.vocabulary.senses).filter_map(sense);
    let defined = if IS_FULL { definitions(run, id, has_sense) } else { Vec::new() };
    let things = IS_FULL.then(|| things::of(run, id)).flatten().map(|table| FactView {
        name: domain[MapSense::PlaceOf.id()].name.into(),
        value: "none".into(),
        sense: true,
        read: true,
        kind: domain.type_name(Type::Place).into(),
        group: FactGroup::Things,
        table: Some(table),
    });
    let things = things.filter(|view| !shadowed(&view.name));
    facts.chain(relations).take(MAX_FACTS).chain(senses).chain(defined).chain(things).collect()
}

/// What the file's laws, operators' bodies, looks, outcomes and metrics read or write. On a map,
/// walking reads `position`.
fn mentioned_by_world(domain: &Domain) -> Mentions {
    let (scenario, mut mentions) = (&domain.scenario, Mentions::default());
    mentions.note(scenario.outcomes.iter().chain(&scenario.metrics).map(|it| &it.value));
    mentions.note(scenario.looks.iter().map(|look| &look.text));
    for law in &scenario.laws {
        mentions.note(&law.when);
        if let Occasion::Whenever(condition) = &law.occasion {
            mentions.note([condition]);
        }
    }
    let bodies = domain.operators.iter().flat_map(|operator| &operator.body);
    let effects = scenario.laws.iter().map(|law| &law.effects).chain(bodies.map(|it| &it.effects));
    effects.flatten().for_each(|effect| mentions.note_effect(effect));
    mentions.senses.extend(domain.vocabulary.is_map().then_some(MapSense::Position.id()));
    mentions
}

/// The `define`s that have no parameters, and read only senses that the agent has.
fn definitions(run: &Run, id: AgentId, has_sense: impl Fn(SenseId) -> bool) -> Vec<FactView> {
    let (now, mut buffers) = (run.situation(id), PlanningBuffers::default());
    let mut state = PlanningState::new(now, &mut buffers, Budget::new(DEFINITION_STEPS));
    let view = |definition: &Definition| {
        let (body, mut mentions) = (definition.body.as_ref()?, Mentions::default());
        mentions.note([body]);
        if !mentions.senses.into_iter().all(&has_sense) {
            return None;
        }
        let value = state.eval(body, &[]);
        Some(FactView {
            name: definition.name.clone(),
            value: if state.budget.is_spent() { "…".into() } else { run.naming(id).brief(value) },
            sense: false,
            read: true,
            kind: now.domain.type_name(definition.ty).into(),
            group: FactGroup::Defined,
            table: None,
        })
    };
    let plain = now.domain.definitions.iter().filter(|it| !it.sense && it.params.is_empty());
    plain.take(MAX_FACTS).filter_map(view).collect()
}

/// Every tuple that a relation could hold, unless there are too many.
fn tuples(
    spec: &SenseSpec,
    objects: impl Fn(skulk_model::TypeId) -> Vec<ObjectId>,
) -> Option<Vec<Tuple>> {
    spec.params.iter().try_fold(vec![Tuple::new()], |heads, (_, ty)| {
        let Type::Object(kind) = ty else { return None };
        let objects = objects(*kind);
        let extend = |head: &Tuple, last: &ObjectId| head.iter().chain([last]).copied().collect();
        let all = heads.iter().flat_map(|head| objects.iter().map(move |last| extend(head, last)));
        (heads.len() * objects.len() <= MAX_QUESTIONS).then(|| all.collect())
    })
}

fn list(naming: Naming, tuples: impl Iterator<Item = Tuple>) -> String {
    let print = |tuple: Tuple| match tuple.as_slice() {
        [only] => naming.object(*only),
        _ => naming.call("", &tuple.iter().map(|o| Value::Object(*o)).collect::<Vec<_>>()),
    };
    let mut items: Vec<String> = tuples.take(MAX_TUPLES + 1).map(print).collect();
    if let Some(extra) = items.get_mut(MAX_TUPLES) {
        *extra = "…".into();
    }
    if items.is_empty() { "empty".into() } else { items.join(", ") }
}
