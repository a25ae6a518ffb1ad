//! Runs a domain's [program](Op): the search's common moves, with nothing in between. It must leave
//! the plan, the state and the budget just as the general moves would, which a property test checks.

use skulk_model::{CompoundCode, Op, Opening, Pc, PlanningState, Variables};

use super::choices::{Sifting, Untried};
use super::{Entry, Move, Search};
use crate::plan::Env;
use crate::trace::AnyObserver;
use crate::{Cursor, Frame, FrameId, Verdict};

impl Search {
    /// Runs from an op in the body of a frame's compound, until it needs a general move.
    #[inline(never)]
    pub(super) fn execute(
        &mut self,
        mut frame: FrameId,
        pc: Pc,
        state: &mut PlanningState,
    ) -> Move {
        let (ops, mut pc, mut env) = (&state.code.ops[..], pc.get() as usize, Env::default());
        let next = loop {
            let op = &ops[pc];
            pc += 1;
            match op {
                Op::Within { steps, test, yes, no } => {
                    state.budget.steps(*steps);
                    pc = branch(state.is_within(test), yes, no);
                    continue;
                }
                Op::Put(put) => {
                    state.put(put);
                    continue;
                }
                Op::Add(add) => {
                    state.add(add);
                    continue;
                }
                &Op::Step { steps, action, position, ref arg, has_call } => {
                    state.budget.steps(steps);
                    if !has_call {
                        let start = self.plan.values.len();
                        if let Some(arg) = arg {
                            self.plan.values.push(*arg);
                        }
                        env = self.plan.env_from(start);
                    }
                    self.plan.steps.push(self.plan.step_at(
                        Cursor::new(frame, position),
                        action,
                        env,
                    ));
                    continue;
                }
                Op::Fork { next, position } => {
                    self.leave_open(
                        Untried::Children { selector: frame, position: *position, pc: Some(*next) },
                        state,
                    );
                    continue;
                }
                Op::Test { tests, index, yes, no } => {
                    let passes =
                        state.passes(&tests[*index as usize], &self.plan.values[env.range()]);
                    pc = branch(passes, yes, no);
                }
                Op::Call(args) => {
                    state.budget.step();
                    env = self.plan[frame].env;
                    if let Some(args) = args {
                        env = self.push_arguments(args, env, state);
                    }
                }
                Op::Effects(effects) => state.run(effects, &self.plan.values[env.range()]),
                Op::Whiles { steps } => {
                    state.budget.steps(*steps);
                    if self.plan[frame]
                        .watched
                        .is_some_and(|it| self.false_while(it, state).is_some())
                    {
                        pc = 0;
                    }
                }
                Op::Try { child } => {
                    let selector = &mut self.plan.frames[frame.0 as usize];
                    (selector.taken, selector.taken_at) = (*child, state.budget.gauge());
                }
                Op::Method { steps, opening, next } => {
                    state.budget.steps(*steps);
                    let selector = &mut self.plan.frames[frame.0 as usize];
                    // As it was before the step that tried the child.
                    (selector.taken, selector.taken_at) =
                        (opening.position, state.budget.gauge().wrapping_add(1));
                    if next.is_some() {
                        let position = opening.position + 1;
                        self.leave_open(
                            Untried::Children { selector: frame, position, pc: *next },
                            state,
                        );
                    }
                    (frame, pc) = self.open_at(opening, (frame, pc), env, state);
                }
                Op::Open { steps, opening } => {
                    state.budget.steps(*steps);
                    (frame, pc) = self.open_at(opening, (frame, pc), env, state);
                }
                &Op::Sift { compound, position } => {
                    state.budget.step();
                    let entry = Entry {
                        at: Cursor::new(frame, position),
                        compound,
                        env: self.plan[frame].env,
                    };
                    let sifting = self.sift(entry, Pc::new(pc as u32), state);
                    (frame, pc) =
                        sifting.and_then(|it| self.open_next(it, state)).unwrap_or((frame, 0));
                }
                Op::Return => {
                    let Frame { at, resume, is_open_call, .. } = self.plan[frame];
                    if state.budget.is_spent() {
                        break Move::Done(Verdict::Unfinished);
                    } else if is_open_call {
                        self.open_calls.close(frame);
                    }
                    state.budget.work(super::CLOSING_WORK);
                    match (at.frame, resume) {
                        (Some(outer), Some(resume)) => (frame, pc) = (outer, resume.get() as usize),
                        (Some(_), None) => break Move::Leave(at),
                        (None, _) => break Move::Done(Verdict::Found),
                    }
                }
                Op::Fail => match self
                    .choices
                    .last()
                    .filter(|_| !state.budget.is_spent())
                    .map(|it| &it.untried)
                {
                    Some(&Untried::Children { selector, pc: Some(next), .. }) => {
                        self.go_back(state);
                        (frame, pc) = (selector, next.get() as usize);
                    }
                    Some(&Untried::Sifted(sifting)) if sifting.resume.is_some() => {
                        self.go_back(state);
                        frame = sifting.entry.at.frame.unwrap_or(frame);
                        (frame, pc) = self.open_next(sifting, state).unwrap_or((frame, 0));
                    }
                    _ => break Move::Backtrack,
                },
                Op::Enter(position) => break Move::Plan(Cursor::new(frame, *position)),
                Op::Leave(position) => break Move::Leave(Cursor::new(frame, *position)),
            }
            // The ops that skip this only go forward, and take little time.
            if state.budget.is_spent() {
                break Move::Done(Verdict::Unfinished);
            }
        };
        self.here = Some(frame);
        next
    }

    /// Opens a compound for the next object of its `for`, if there is one.
    #[inline(always)]
    fn open_next(
        &mut self,
        sifting: Sifting,
        state: &mut PlanningState,
    ) -> Option<(FrameId, usize)> {
        let env = self.next_sifted(sifting, state, &mut AnyObserver::default())?;
        let Entry { at: Cursor { frame, position }, compound, .. } = sifting.entry;
        let &CompoundCode { body, may_recur, .. } = &state.code[compound];
        let opening = Opening {
            compound,
            position,
            body: body?.get(),
            may_recur,
            variables: Variables::Called,
        };
        Some(self.open_at(&opening, (frame?, sifting.resume?.get() as usize), env, state))
    }

    /// Gives the frame and the op to go on with.
    #[inline(always)]
    fn open_at(
        &mut self,
        opening: &Opening,
        (outer, resume): (FrameId, usize),
        called: Env,
        state: &mut PlanningState,
    ) -> (FrameId, usize) {
        let env = match opening.variables {
            Variables::None => self.plan.env_from(self.plan.values.len()),
            Variables::Inherited => self.plan[outer].env,
            Variables::Called => called,
        };
        let at = Cursor::new(outer, opening.position);
        if opening.may_recur
            && self.open_call(Entry { at, compound: opening.compound, env }, state).is_some()
        {
            return (outer, 0);
        }
        // With room made first, the fields need not be kept on the stack across a call.
        self.plan.frames.reserve(1);
        let (id, gauge, parent) =
            (FrameId(self.plan.frames.len() as u32), state.budget.gauge(), &self.plan[outer]);
        self.plan.frames.push(Frame {
            watched: parent.watched,
            is_open_call: opening.may_recur,
            resume: Pc::new(resume as u32),
            opened_at: gauge,
            taken_at: gauge,
            ..Frame::new(
                opening.compound,
                Cursor::new(outer, opening.position),
                parent.depth + 1,
                env,
            )
        });
        (id, opening.body as usize)
    }
}

/// With a real branch the processor runs ahead on its guess. With a conditional move, each op would wait
/// for the result of the one before.
#[inline(always)]
fn branch(passes: bool, yes: &u32, no: &u32) -> usize {
    if passes {
        return *yes as usize;
    }
    std::hint::black_box(());
    *no as usize
}
