//! `credit` lines: the share of its points that a test earns.

use skulk_diagnostic::Span;
use skulk_model::Value;
use skulk_run::Run;

use super::trial::{Fault, ReplayPoint, Trial};
use super::watch::Watch;

impl Trial<'_> {
    /// Takes a line's share for one run, or for all its runs together. `place` says which.
    pub fn credit(
        &mut self,
        run: &Run,
        watch: &Watch,
        place: String,
        replay_point: ReplayPoint,
    ) -> Result<(), Fault> {
        let (line, expr) = (watch.line, &watch.line.says.condition);
        let share = share_of(self.eval(run, watch.agent, expr, &watch.env)?);
        let (sum, count) = self.shares.entry(line.span).or_default();
        (*sum, *count) = (*sum + share, *count + 1);
        if share >= self.least_share.as_ref().map_or(1.0, |least| least.0) {
            return Ok(());
        }
        let (quoted, why) = (self.quote(expr.span), self.values_in(run, watch, expr)?);
        let gives = if share.is_nan() {
            "is not a number".into()
        } else {
            format!("gives {}", percent(share))
        };
        let whose = line.agent.as_ref().map(|name| format!(" for `{name}`")).unwrap_or_default();
        let place = if line.is_of_size() { String::new() } else { format!(" ({place})") };
        let fault = Fault::new(line.span, format!("`{quoted}`{whose} {gives}, as {why}{place}"));
        if share.is_nan() {
            return Err(fault.replayed_at(replay_point));
        }
        self.least_share = Some((share, fault.replayed_at(replay_point)));
        Ok(())
    }

    /// The mean of its lines' means, and what it lost most on. `None` if it earns everything.
    pub fn partial_credit(&mut self) -> Option<(f64, Fault)> {
        let (least, mut fault) = self.least_share.take()?;
        let mean = |(_, (sum, count)): (&Span, &(f64, u32))| sum / f64::from(*count);
        let share = self.shares.iter().map(mean).sum::<f64>() / self.shares.len() as f64;
        if percent(share) != percent(least) {
            fault.message =
                format!("it earns {} in all. At worst, {}", percent(share), fault.message);
        }
        Some((share, fault))
    }
}

/// From 0 to 1, or NaN.
pub(super) fn share_of(value: Value) -> f64 {
    match value {
        Value::Bool(holds) => holds.into(),
        number => number.number().clamp(0.0, 1.0),
    }
}

/// Never 100% for less than all.
fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round().min(999.0) / 10.0 + 0.0)
}

pub(super) fn counted_runs(count: usize) -> String {
    if count == 1 { "1 run".into() } else { format!("{count} runs") }
}
