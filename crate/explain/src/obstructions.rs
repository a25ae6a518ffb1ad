//! Why `reachable` or `sees` is false, or a `route` is infinite.

use skulk_model::{Expr, ExprKind, ObjectId, Obstruction, PlanningState, SenseId, Value};
use skulk_run::words::join;

use crate::reason::{MOST, ReasonFinder, Seen, Source};

impl ReasonFinder<'_> {
    /// Adds what is in the way of such a call, and the values that keep it solid.
    pub(crate) fn collect_obstruction(
        &self,
        (sense, args): (SenseId, &[Expr]),
        env: &[Value],
        state: &mut PlanningState,
        values: &mut Vec<Seen>,
    ) {
        let (naming, agent) = (self.subject.naming, state.situation().agent);
        if !state.domain().vocabulary.is_map() {
            return;
        }
        let (args, assumed) = (state.eval_all(args, env), state.surroundings());
        let remark = match naming.world.obstruction(agent, sense, &args, &assumed) {
            None => return,
            Some(Obstruction::Walls) => "A wall is in the way.".into(),
            Some(Obstruction::TooFar(distance, sight)) => {
                let [distance, sight] = [distance, sight].map(|it| self.subject.number(it));
                format!("It is {distance} tiles away, and `sight` is {sight}.")
            }
            Some(Obstruction::OffMap(at)) => match args.get(at) {
                Some(Value::None) => "`none` is nowhere on the map.".into(),
                Some(thing) => format!("`{}` is off the map.", naming.value(*thing)),
                None => "The agent is off the map.".into(),
            },
            Some(Obstruction::Things(things)) => self.solid_things(&things, state, values),
        };
        values.push(Seen::unnamed(Source::Remark(remark)));
    }

    fn solid_things(
        &self,
        things: &[ObjectId],
        state: &mut PlanningState,
        values: &mut Vec<Seen>,
    ) -> String {
        let name = |thing: &ObjectId| format!("`{}`", self.subject.naming.object(*thing));
        let mut names: Vec<String> = things.iter().take(MOST).map(name).collect();
        names.extend((things.len() > MOST).then(|| format!("{} more", things.len() - MOST)));
        let is = if things.len() == 1 { "is" } else { "are" };
        let mut remark = format!("{} {is} solid, and in the way.", join(names));

        let solids = &state.domain().scenario.solids;
        let condition = |thing: &ObjectId| {
            Some((*thing, &solids.iter().find(|solid| solid.things.contains(thing))?.condition))
        };
        if let Some((thing, condition)) = things.iter().take(MOST).find_map(condition) {
            let quoted = self.subject.quote(condition.span);
            remark += &format!(" {} is solid while `{quoted}`.", name(&thing));
            // Its quantifiers would be mistaken for those around the call.
            if !condition.has(|kind| matches!(kind, ExprKind::Quantified(_))) {
                self.collect((condition, false), &[thing.into()], state, values);
            }
        }
        remark
    }
}
