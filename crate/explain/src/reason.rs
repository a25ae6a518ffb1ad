//! Why a condition is true or false: the parts that decide it, and the values that they read.

use skulk_brains::{Act, Cause, Plan};
use skulk_diagnostic::Span;
use skulk_model::{ActionId, Expr, ExprKind, ObjectId, PlanningState, Task, TypeId, Value};
use skulk_run::words::join;

use crate::origins::{Origins, Traced};
use crate::subject::{Subject, aside, aside_within};

/// The most parts of a condition, values in a part, and definitions inside each other, that are
/// named.
pub(crate) const MOST: usize = 4;
/// Search steps for a condition with a `count` or a `sum`, which must visit every object.
const TOTALLING_STEPS: u64 = 200_000;

/// A clause in the present tense, in the past, and in the present with no look inside a definition.
type Tenses = [String; 3];
const IS: [&str; 3] = ["is", "was", "is"];
const GIST: usize = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Reason {
    /// Such as "`ammo > 0` is false".
    claim: Tenses,
    values: Vec<Seen>,
    /// The tick whose state the search started from.
    tick: u32,
}

/// A value that a condition read.
#[derive(Clone, Debug)]
pub(crate) struct Seen {
    pub name: String,
    pub value: String,
    /// Whether the claim has already said what it is.
    pub in_claim: bool,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// An earlier part of the same plan, as the subject of a sentence.
    Step(String),
    /// The agent's real state.
    Real(Traced),
    /// Whether an object is claimed, with the agent that holds it.
    Claim(ObjectId, Option<String>),
    /// The call of a `define`, with a sentence on what it means unless it is a constant.
    Definition(Option<String>),
    /// With a sentence on how it was worked out.
    Remark(String),
    /// `now`, or a cooldown.
    Time,
    /// A variable, or one of the world's functions.
    Other,
}

/// A part of a condition. The text at `span` is the call of a `define` until that has been named, and
/// then its body.
#[derive(Clone, Copy)]
struct Part<'e> {
    expr: &'e Expr,
    span: Span,
    /// How many definitions around it have been named.
    depth: usize,
}

impl<'e> Part<'e> {
    fn at(expr: &'e Expr, depth: usize) -> Self {
        Self { expr, span: expr.span, depth }
    }
}

/// A step that has been applied to a planning state, and the state's number of changes after it.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub action: ActionId,
    pub text: String,
    pub changes: usize,
}

/// Finds why conditions are true or false in a planning state.
pub(crate) struct ReasonFinder<'a> {
    pub subject: Subject<'a>,
    pub played: &'a [Played],
    /// How many changes the planning state had before the first step.
    pub given: usize,
}

impl ReasonFinder<'_> {
    pub fn rejection(
        &self,
        task: Task,
        cause: Cause,
        env: &[Value],
        plan: &Plan,
        state: &mut PlanningState,
    ) -> Reason {
        let domain = state.domain();
        let tensed = |claim| Reason { claim, values: Vec::new(), tick: self.subject.tick };
        let plain = |claim: String| tensed(IS.map(|_| claim.clone()));
        match (cause, task) {
            (Cause::When(condition) | Cause::While(condition), _) => {
                self.condition(condition, env, state)
            }
            (Cause::OuterWhile(frame), _) => {
                let compound = &domain[plan[frame].compound];
                let holds = compound.guard.holds.as_ref();
                let mut reason = holds
                    .map(|c| self.condition(c, plan.variables(frame), state))
                    .unwrap_or_default();
                let owner = compound
                    .name
                    .as_ref()
                    .map_or("around it".into(), |name| format!("of `{name}`"));
                reason.claim =
                    reason.claim.map(|claim| format!("the `while` {owner} does not hold: {claim}"));
                reason
            }
            (Cause::Cycle(frame), _) => {
                let compound = &domain[plan[frame].compound];
                let name = compound.name.as_deref().unwrap_or_default();
                let call = self.subject.naming.call(name, &env[..compound.given]);
                tensed(IS.map(|is| {
                    format!(
                        "`{call}` {is} already open above it in the same state, so this is a cycle"
                    )
                }))
            }
            (Cause::NoObjects, Task::Compound(id)) => {
                let mut types = domain[id].bound().iter().map(|variable| variable.ty);
                let empty = types.find(
                    |ty| matches!(ty, skulk_model::Type::Object(kind) if state.count(*kind) == 0),
                );
                plain(format!(
                    "the agent knows of no `{}`",
                    empty.map_or("", |ty| domain.type_name(ty))
                ))
            }
            (Cause::NoObjects | Cause::NoChildren, _) => plain("it has no children".into()),
            (Cause::RanOut, _) => plain("its search ran out of steps".into()),
            (Cause::Met(want), _) => self.condition(want, env, state),
            (Cause::Unreachable(want), _) => {
                plain(format!("no steps lead to `{}`", self.subject.quote(want.span)))
            }
            (Cause::Cooling(0), _) => {
                plain("the plan goes through it earlier, which starts its cooldown".into())
            }
            (Cause::Cooling(until), _) => Reason {
                values: vec![Seen::unnamed(Source::Time)],
                ..tensed(IS.map(|is| format!("it {is} on cooldown until tick {until}")))
            },
            (Cause::Claimed(object), _) => {
                let (name, holder) =
                    (self.subject.naming.object(object), self.holder(object, state));
                let holder = holder.map_or("another agent".into(), |it| format!("`{it}`"));
                Reason {
                    values: vec![Seen::unnamed(Source::Real(Traced::Claim(object)))],
                    ..tensed(IS.map(|is| format!("`{name}` {is} claimed by {holder}")))
                }
            }
            (Cause::Undone(_), _) => plain("news has undone an earlier step".into()),
            (Cause::TooManyCooling, _) => plain("too many other cooldowns are active".into()),
            (Cause::TimedOut, _) => plain("it has run out of time".into()),
            (Cause::TooDeep, _) => plain("too many nodes are open".into()),
            (Cause::Outranked(_) | Cause::Settled, _) => plain("another branch has won".into()),
        }
    }

    /// Why a child of a `random selector` is left out of the draw.
    pub fn weightless(&self) -> Reason {
        let claim = IS.map(|is| format!("its weight {is} not above 0"));
        Reason { claim, values: Vec::new(), tick: self.subject.tick }
    }

    pub fn holder(&self, object: ObjectId, state: &PlanningState) -> Option<String> {
        let holder = state.situation().shared.claims.holder(object)?;
        Some(self.subject.bodies.get(holder.0 as usize)?.name.to_string())
    }

    /// How many parts of a step's conditions hold.
    pub fn needs_met(&self, act: &Act, state: &mut PlanningState) -> usize {
        let action = &state.domain()[act.action];
        let parts = [&action.when, &action.holds].into_iter().flatten().flat_map(Expr::conjuncts);
        aside(state, |state| parts.filter(|part| state.eval(part, &act.args).is_true()).count())
    }

    /// Why a search cannot take a step from the planning state.
    pub fn obstacle(&self, act: &Act, state: &mut PlanningState) -> Reason {
        let action = &state.domain()[act.action];
        let mut needs = [&action.when, &action.holds].into_iter().flatten();
        match aside(state, |state| needs.find(|need| !state.eval(need, &act.args).is_true())) {
            Some(need) => self.condition(need, &act.args, state),
            None => Reason {
                claim: IS.map(|is| format!("its `cost` {is} not a finite number")),
                ..Reason::default()
            },
        }
    }

    /// Why a condition is true, or false, whichever it is.
    pub fn condition(&self, condition: &Expr, env: &[Value], state: &mut PlanningState) -> Reason {
        let mut reason = Reason { tick: self.subject.tick, ..Reason::default() };
        let mut claims: Vec<Tenses> = Vec::new();
        let mut settle = |state: &mut PlanningState| {
            self.settle(Part::at(condition, 0), env, state, &mut claims, &mut reason.values);
            state.budget.is_spent()
        };
        if !condition.has(|kind| matches!(kind, ExprKind::Count(..) | ExprKind::Sum(..))) {
            aside(state, settle);
        } else if aside_within(TOTALLING_STEPS, state, &mut settle) {
            let quoted = self.subject.quote(condition.span);
            let claim =
                IS.map(|is| format!("`{quoted}` decides it, and {is} too large to look into"));
            return Reason { claim, values: Vec::new(), ..reason };
        }
        Reason { claim: joined(&claims), ..reason }
    }

    fn settle(
        &self,
        Part { expr, span, depth }: Part,
        env: &[Value],
        state: &mut PlanningState,
        claims: &mut Vec<Tenses>,
        values: &mut Vec<Seen>,
    ) {
        if claims.len() == MOST {
            return;
        }
        let truth = state.eval(expr, env).is_true();
        if let Some((_, body)) = self.subject.defined_at(span).filter(|_| depth < MOST) {
            let (call, mut inside) = (self.subject.call_text((expr, span), env, state), Vec::new());
            let body = Part { expr, span: body.span, depth: depth + 1 };
            self.settle(body, env, state, &mut inside, values);
            let inside = joined(&inside);
            return claims.push(std::array::from_fn(|tense| match &inside[tense][..] {
                inside if inside.is_empty() || tense == GIST => {
                    format!("`{call}` {} {truth}", IS[tense])
                }
                inside => format!("`{call}` {} {truth} (in it, {inside})", IS[tense]),
            }));
        }
        let quoted = self.subject.quote(self.subject.spelled_at(span));
        match &expr.kind {
            ExprKind::If(parts) => {
                let branch = taken(parts, env, state);
                let branch = Some(branch).filter(|it| it.constant().is_none());
                for part in [&parts[0]].into_iter().chain(branch) {
                    self.settle(Part::at(part, depth), env, state, claims, values);
                }
            }
            ExprKind::Constant(_) if depth > 0 => {}
            ExprKind::Not(inner) => self.settle(Part::at(inner, depth), env, state, claims, values),
            // One part decides a false `and` or a true `or`. Otherwise all the parts matter.
            ExprKind::All(parts) | ExprKind::Any(parts) => {
                let count = if truth == matches!(expr.kind, ExprKind::Any(_)) { 1 } else { MOST };
                let agree = parts.iter().filter(|part| state.eval(part, env).is_true() == truth);
                for part in agree.take(count).collect::<Vec<_>>() {
                    self.settle(Part::at(part, depth), env, state, claims, values);
                }
            }
            ExprKind::Exists(kind, body) | ExprKind::Forall(kind, body) => {
                let has_witness = truth == matches!(expr.kind, ExprKind::Exists(..));
                let witness = has_witness
                    .then(|| self.witness(*kind, body, truth, env, state, values))
                    .flatten();
                claims.push(IS.map(|is| match &witness {
                    Some(name) => format!("`{quoted}` {is} {truth}, because of `{name}`"),
                    None => match (state.count(*kind), &state.domain()[*kind].name) {
                        (0, name) => format!("`{quoted}` {is} {truth} with no `{name}` known"),
                        (_, name) => {
                            format!("`{quoted}` {is} {truth} after trying every known `{name}`")
                        }
                    },
                }));
            }
            ExprKind::Constant(_) => {
                claims.push(IS.map(|_| format!("its condition is just `{quoted}`")))
            }
            _ => match self.see(expr, env, state) {
                Some(seen) => {
                    claims.push(IS.map(|is| format!("`{}` {is} {truth}", seen.name)));
                    values.push(Seen { in_claim: true, ..seen });
                    self.collect_stand_in(expr, env, state, values);
                }
                None => {
                    claims.push(IS.map(|is| format!("`{quoted}` {is} {truth}")));
                    self.collect((expr, true), env, state, values);
                }
            },
        }
    }

    /// The object that decides a quantifier.
    fn witness(
        &self,
        kind: TypeId,
        body: &Expr,
        truth: bool,
        env: &[Value],
        state: &mut PlanningState,
        values: &mut Vec<Seen>,
    ) -> Option<String> {
        (0..state.count(kind)).find_map(|index| {
            let object = state.object(kind, index);
            state.quantifying(object, |state| {
                (state.eval(body, env).is_true() == truth).then(|| {
                    self.collect((body, false), env, state, values);
                    self.subject.naming.object(object)
                })
            })
        })
    }
}

/// The branch of an `if` that gives its value.
pub(crate) fn taken<'e>(
    parts: &'e [Expr; 3],
    env: &[Value],
    state: &mut PlanningState,
) -> &'e Expr {
    &parts[if state.eval(&parts[0], env).is_true() { 1 } else { 2 }]
}

fn joined(claims: &[Tenses]) -> Tenses {
    std::array::from_fn(|tense| join(claims.iter().map(|claim| claim[tense].clone()).collect()))
}

impl Seen {
    /// What a claim has put in words of its own.
    pub fn unnamed(source: Source) -> Self {
        Self { name: String::new(), value: String::new(), in_claim: true, source }
    }
}

impl Reason {
    /// The parts of the real state that it depends on.
    pub fn traced(&self) -> impl Iterator<Item = Traced> {
        self.values.iter().filter_map(|seen| match &seen.source {
            Source::Real(traced) => Some(traced.clone()),
            Source::Claim(object, _) => Some(Traced::Claim(*object)),
            _ => None,
        })
    }

    /// Whether time alone can change it.
    pub fn depends_on_time(&self) -> bool {
        self.values.iter().any(|seen| matches!(seen.source, Source::Time))
    }

    /// Whether a step of the plan itself caused this.
    pub fn blames_a_step(&self) -> bool {
        self.values.iter().any(|seen| matches!(seen.source, Source::Step(_)))
    }

    /// One clause, with no full stop.
    pub fn brief(&self) -> String {
        self.clause(0)
    }

    /// The shortest form, which must fit under a node.
    pub fn gist(&self) -> String {
        self.clause(GIST)
    }

    /// The clause, of a state that is no longer the present one.
    pub fn past(&self) -> String {
        self.clause(1)
    }

    fn clause(&self, tense: usize) -> String {
        let (claim, is) = (&self.claim[tense], IS[tense]);
        let unsaid = self.values.iter().filter(|seen| !seen.in_claim);
        match join(unsaid.map(|seen| format!("`{}` {is} {}", seen.name, seen.value)).collect()) {
            values if values.is_empty() => claim.clone(),
            values => format!("{claim}, as {values}"),
        }
    }

    /// As [`Reason::full`], in the past tense if it is of a tick before this one.
    pub fn full_on(&self, tick: u32, origins: &Origins) -> String {
        self.with_origins(if self.tick < tick { self.past() } else { self.brief() }, origins)
    }

    /// The clause, and then a sentence on the origin of each value.
    pub fn full(&self, origins: &Origins) -> String {
        self.with_origins(self.brief(), origins)
    }

    fn with_origins(&self, clause: String, origins: &Origins) -> String {
        let mut sentences = vec![clause + "."];
        for Seen { name, value, source, .. } in &self.values {
            let sentence = match source {
                Source::Step(step) => Some(format!("{step} makes `{name}` {value}.")),
                Source::Real(traced) => origins.of(traced, name, self.tick),
                Source::Claim(object, holder) => origins
                    .of(&Traced::Claim(*object), name, self.tick)
                    .or(holder.as_ref().map(|it| format!("The claim belongs to `{it}`."))),
                Source::Definition(meaning) => meaning.clone(),
                Source::Remark(remark) => Some(remark.clone()),
                Source::Time | Source::Other => None,
            };
            // One definition may be called with several arguments.
            let is_general = matches!(source, Source::Definition(_) | Source::Remark(_));
            let sentence = sentence.filter(|it| !is_general || !sentences.contains(it));
            sentences.extend(sentence);
        }
        sentences.join(" ")
    }
}
