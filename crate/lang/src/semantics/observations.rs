//! What the calls in a test stand for, such as `done(walk)` and `always(safe)`.

use skulk_diagnostic::Span;
use skulk_model::Type;

use super::scope::parent_kind;
use crate::Unit;
use crate::syntax::{Kind, Node, Parts};
use crate::testing::{Known, Observation, observations};
use crate::unit::Namespace;

/// Whether a call names a task or a step, as in `plan travel == [walk]` and `done(walk)`.
pub fn names_a_task(unit: &Unit, call: &Node) -> bool {
    let counts = || {
        let name = call.parent().filter(|args| args.kind() == Kind::Args)?.parent()?.name()?.0;
        Some(matches!(observation(unit, &name)?.2, Observation::Count(_)))
    };
    matches!(parent_kind(call), Kind::Plan | Kind::Patterns)
        || (is_in_expect(call) && counts() == Some(true))
}

/// The type of the argument of `always`, `mean` and similar functions.
pub fn observed_type(unit: &Unit, call: &Node) -> Option<Type> {
    match parameter(observation(unit, &call.name()?.0).filter(|_| is_in_expect(call))?.2)? {
        "condition" => Some(Type::Bool),
        "number" => Some(Type::Number),
        _ => None,
    }
}

pub fn is_in_expect(node: &Node) -> bool {
    node.ancestors().any(|around| around.kind() == Kind::Expect)
}

pub fn observation<'a>(unit: &'a Unit, name: &str) -> Option<Known<'a>> {
    let own = unit.names[Namespace::Values as usize].get(name).and_then(|found| found.span);
    observations(&unit.domain).find(|known| known.0 == name && own.is_none())
}

/// Where the file names the outcome or the metric that is called this.
pub fn measure_named(unit: &Unit, name: &str) -> Option<Span> {
    let scenario = &unit.domain.scenario;
    let measure = scenario.outcomes.iter().chain(&scenario.metrics).find(|it| it.name == name)?;
    let first = unit.references.partition_point(|other| other.span.start < measure.span.start);
    Some(unit.references.get(first)?.span)
}

pub fn parameter(observation: Observation) -> Option<&'static str> {
    use crate::testing::Summary::Rate;
    match observation {
        Observation::Outcome | Observation::Metric | Observation::Nodes | Observation::Depth => {
            None
        }
        Observation::Count(_) => Some("action"),
        Observation::Always | Observation::Ever | Observation::Summary(Rate) => Some("condition"),
        Observation::Summary(_) => Some("number"),
    }
}
