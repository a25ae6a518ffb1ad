use skulk_model::{AgentId, Point, SenseId, Type, Value};

use crate::Run;

/// Where an agent is, in a world that has places.
pub(crate) fn position(run: &Run, id: AgentId) -> Option<Point> {
    let senses = run.program.world.vocabulary.senses;
    let sense = senses.iter().position(|s| s.name == "position" && s.result == Type::Point)?;
    match run.world.sense(id, SenseId(sense as u32), &[], &[]) {
        Value::Point(point) => Some(point),
        _ => None,
    }
}

pub(super) fn distance(a: Point, b: Point) -> f32 {
    let (x, y) = (a.x - b.x, a.y - b.y);
    (x * x + y * y).sqrt()
}
