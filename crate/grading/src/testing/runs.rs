//! `run` lines, and the `expect` and `credit` lines that judge them.

use skulk_diagnostic::Span;
use skulk_lang::testing::{Probe, Runs, Summary};
use skulk_model::{AgentId, Comparison, Expr, ExprKind, Value};
use skulk_run::Run;

use super::credit::{counted_runs, share_of};
use super::givens::Changes;
use super::trial::{Fault, ReplayPoint, Trial};
use super::watch::Watch;

/// One run's values for an `expect` line that summarises many runs.
struct Sample {
    env: Vec<Value>,
    replay_point: ReplayPoint,
}

impl<'a> Trial<'a> {
    pub fn check_runs(&mut self, runs: &'a Runs) -> Result<(), Fault> {
        let mut samples: Vec<Vec<Sample>> = runs.expects.iter().map(|_| Vec::new()).collect();
        let mut last = None;
        for seed in runs.seeds.iter().cloned().flatten() {
            // Or two runs' memory would be held at once.
            drop(last.take());
            let (mut run, mut changes) = (Run::new(&self.program, seed.into()), Changes::default());
            self.play(&mut run, runs, &mut changes, &mut samples).map_err(|fault| {
                self.warning = self.warning.take().or_else(|| run.repeated_failures().next());
                let agent = run.first_lead().filter(|_| fault.replay_point.is_none());
                match agent {
                    Some(agent) => fault.replayed_at(ReplayPoint::of(&run, agent, &changes.inputs)),
                    None => fault,
                }
            })?;
            last = Some(run);
        }
        // A summary reads nothing from a run, so it can be evaluated in any of them.
        let Some(run) = last else { return Ok(()) };
        // At its end, a crowd may lack the agent that a line is for.
        let run =
            if run.program.world.has_crowds { Run::new(&self.program, run.seed) } else { run };
        for (line, samples) in runs.expects.iter().zip(samples).filter(|pair| pair.0.sums_up()) {
            let watch = Watch::new(self, &run, line)?;
            self.sum_up(&run, watch, samples)?;
        }
        Ok(())
    }

    fn play(
        &mut self,
        run: &mut Run,
        runs: &'a Runs,
        changes: &mut Changes,
        samples: &mut [Vec<Sample>],
    ) -> Result<(), Fault> {
        let mut waiting = Vec::new();
        for (line, samples) in runs.expects.iter().zip(samples) {
            waiting.push((Watch::new(self, run, line)?, samples));
        }
        if waiting.iter().any(|(watch, _)| watch.counts_steps()) {
            run.record_up_to(0);
        }
        let test = self.test;
        let givens = test.givens.iter().take_while(|given| given.span.start < runs.span.start);
        loop {
            let tick = run.tick();
            if tick == 0 || (tick < runs.ticks && !run.has_ended()) {
                for given in givens.clone().filter(|given| given.says.after.unwrap_or(0) == tick) {
                    self.give(run, given, None, changes)?;
                }
            }
            let is_over = run.has_ended() || tick >= runs.ticks;
            let is_due = |watch: &Watch| is_over || watch.line.says.after == Some(tick);
            for (watch, samples) in &mut waiting {
                if is_due(watch) || watch.is_continuous {
                    watch.look(self, run, is_over)?;
                }
                if is_due(watch) {
                    let replay_point = ReplayPoint::of(run, watch.agent, &changes.inputs);
                    if watch.line.sums_up() {
                        samples.push(Sample { env: watch.env.clone(), replay_point });
                    } else if watch.line.says.is_credit {
                        let place = format!("seed {}", run.seed);
                        self.credit(run, watch, place, replay_point)?;
                    } else {
                        self.ask(run, watch, replay_point, is_over)?;
                    }
                }
            }
            waiting.retain(|(watch, _)| !is_due(watch));
            if waiting.is_empty() {
                return Ok(());
            }
            self.advance(run, runs.span)?;
            for event in run.take_events() {
                waiting.iter_mut().for_each(|(watch, _)| watch.count(&event));
            }
        }
    }

    /// An agent's tick counts for one step at least, which bounds a crowd of idle ones too.
    fn advance(&mut self, run: &mut Run, line: Span) -> Result<(), Fault> {
        let before = run.steps_spent();
        run.cut_off_at(Some(before + self.steps_left()));
        run.run_until(run.tick() + 1);
        if self.warning.is_none() {
            self.warning = run.overruns().next().map(|why| format!("{why} (seed {})", run.seed));
        }
        if let Some(why) = run.overflow() {
            self.has_overflowed = true;
            return Err(Fault::new(line, format!("{why} (seed {})", run.seed)));
        }
        self.spend((run.steps_spent() - before).max(run.agents.len() as u64), line)
    }

    fn ask(
        &mut self,
        run: &Run,
        watch: &Watch,
        mut replay_point: ReplayPoint,
        is_over: bool,
    ) -> Result<(), Fault> {
        let Some(culprit) = self.false_part(run, watch, &watch.line.says.condition)? else {
            return Ok(());
        };
        let (seed, tick) = (run.seed, run.tick());
        let but = match (turn_behind(watch, culprit), run.outcome()) {
            (Some((tick, why)), _) => {
                replay_point.tick = *tick;
                format!("{why} (seed {seed}, tick {tick})")
            }
            (None, outcome) => {
                let why = self.values_in(run, watch, culprit)?;
                match outcome {
                    _ if watch.line.is_of_size() => why,
                    Some(outcome) => format!("{why} (seed {seed}, {outcome} on tick {tick})"),
                    None if is_over => format!("{why} (seed {seed}, time up on tick {tick})"),
                    None => format!("{why} (seed {seed}, tick {tick})"),
                }
            }
        };
        // With many agents, it is easy to forget that a line is about the first.
        let is_unclear = watch.line.agent.is_none()
            && run.program.world.vocabulary.is_map()
            && run.agents.len() > 1
            && watch.counts_steps();
        let whose = if is_unclear || watch.line.agent.is_some() {
            format!(" for `{}`", run.name_of(watch.agent))
        } else {
            String::new()
        };
        let message = format!("expected `{}`{whose}, but {but}", self.quote(culprit.span));
        Err(Fault::new(watch.line.span, message).replayed_at(replay_point))
    }

    fn sum_up(
        &mut self,
        run: &Run,
        mut watch: Watch,
        mut samples: Vec<Sample>,
    ) -> Result<(), Fault> {
        let line = watch.line;
        for (index, probe) in line.probes.iter().enumerate() {
            if let Probe::Summary(summary, _) = probe {
                let values = samples.iter().map(|sample| sample.env[index].number());
                watch.env[index] = summarise(*summary, values).into();
            }
        }
        let runs = counted_runs(samples.len());
        if line.says.is_credit {
            let lowest = self.lowest(run, &watch, &samples)?;
            return self.credit(run, &watch, runs, samples.swap_remove(lowest).replay_point);
        }
        let Some(culprit) = self.false_part(run, &watch, &line.says.condition)? else {
            return Ok(());
        };
        let why = self.values_in(run, &watch, culprit)?;
        let worst = self.worst(run, &watch, culprit, &samples)?;
        let replay_point = samples.swap_remove(worst).replay_point;
        let (wanted, seed) = (self.quote(culprit.span), replay_point.seed);
        let message = format!("expected `{wanted}`, but {why} over {runs} (worst on seed {seed})");
        Err(Fault::new(line.span, message).replayed_at(replay_point))
    }

    /// The run that would earn the least credit if it were the only one.
    fn lowest(&mut self, run: &Run, watch: &Watch, samples: &[Sample]) -> Result<usize, Fault> {
        let mut lowest = (0, f64::INFINITY);
        for (at, sample) in samples.iter().enumerate() {
            let share =
                share_of(self.eval(run, watch.agent, &watch.line.says.condition, &sample.env)?);
            if share.is_nan() {
                return Ok(at);
            } else if share < lowest.1 {
                lowest = (at, share);
            }
        }
        Ok(lowest.0)
    }

    /// The first of the runs that give NaN, or else that pull a summary furthest the wrong way.
    fn worst(
        &mut self,
        run: &Run,
        watch: &Watch,
        culprit: &Expr,
        samples: &[Sample],
    ) -> Result<usize, Fault> {
        let probes = probes_in(culprit);
        let has_nan = |sample: &Sample| probes.iter().any(|at| sample.env[*at].number().is_nan());
        if let Some(spoiler) = samples.iter().position(has_nan) {
            return Ok(spoiler);
        }
        let Some(&index) = probes.first() else { return Ok(0) };
        // An infinite summary cannot be raised, so the slope is taken at 0.
        let (mut base, mut raised) = (watch.env.clone(), watch.env.clone());
        let from = Some(base[index].number()).filter(|it| it.is_finite()).unwrap_or(0.0);
        (base[index], raised[index]) = (from.into(), (from + 1.0).into());
        let mut shortfall = |env| self.shortfall(run, watch.agent, culprit, env);
        let (way, slope) = (shortfall(&watch.env)?.0, shortfall(&raised)?.1 - shortfall(&base)?.1);
        let sign = if way * slope > 0.0 { 1.0 } else { -1.0 };
        let key = |at: &usize| sign * samples[*at].env[index].number();
        Ok((0..samples.len()).min_by(|a, b| key(a).total_cmp(&key(b))).unwrap_or(0))
    }

    /// Of a false comparison: 1 if its left side should rise, else -1, and left less right.
    fn shortfall(
        &mut self,
        run: &Run,
        id: AgentId,
        expr: &Expr,
        env: &[Value],
    ) -> Result<(f64, f64), Fault> {
        let ExprKind::Compare(comparison, sides) = &expr.kind else { return Ok((0.0, 0.0)) };
        let gap = self.eval(run, id, &sides[0], env)?.number()
            - self.eval(run, id, &sides[1], env)?.number();
        let should_rise = gap < 0.0 || *comparison == Comparison::Greater;
        Ok((if should_rise { 1.0 } else { -1.0 }, gap))
    }
}

/// When and why it turned, if the culprit is `always(…)` or `not ever(…)`.
fn turn_behind<'w>(watch: &'w Watch, culprit: &Expr) -> Option<&'w (u32, String)> {
    match &culprit.kind {
        ExprKind::Local(index) => watch.turns[*index as usize].as_ref(),
        ExprKind::Not(inner) => turn_behind(watch, inner),
        _ => None,
    }
}

fn probes_in(expr: &Expr) -> Vec<usize> {
    let mut probes = Vec::new();
    expr.walk(&mut |part| {
        if let ExprKind::Local(index) = part.kind {
            probes.push(index as usize);
        }
    });
    probes
}

fn summarise(summary: Summary, values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let count = values.len() as f64;
    match summary {
        // `f64::min` and `f64::max` would ignore a NaN.
        _ if values.clone().any(f64::is_nan) => f64::NAN,
        Summary::Rate | Summary::Mean => values.sum::<f64>() / count,
        Summary::Min => values.fold(f64::INFINITY, f64::min),
        Summary::Max => values.fold(f64::NEG_INFINITY, f64::max),
    }
}
