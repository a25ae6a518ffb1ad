//! Strings the steps of sequences and selectors into one program. A selector becomes a chain of its
//! children's guards, and an action is inlined.

use crate::code::{Assignment, Check, PASSES, SHORT};
use crate::{
    Compound, CompoundCode, CompoundId, Condition, Domain, Kind, Op, Opening, Operand, Order, Pc,
    Site, Task, Variables,
};

struct Assembler<'a> {
    compounds: &'a [CompoundCode],
    ops: Vec<Op>,
    /// Whether any compound has something that its actions must be checked against.
    has_whiles: bool,
}

/// Gives the program, and tells each step its place in it.
pub(super) fn assemble(domain: &Domain, compounds: &mut [CompoundCode]) -> Box<[Op]> {
    let has_whiles = domain.compounds.iter().any(Compound::is_watched);
    let mut ops = vec![Op::Fail];
    for (id, compound) in domain.compounds.iter().enumerate() {
        let body = ops.len();
        let mut assembler = Assembler { compounds, ops, has_whiles };
        let places = match (compound.order, &compounds[id]) {
            (Order::Written, code) if code.is_sequence => assembler.sequence(&code.sites),
            (Order::Written, code) if compound.kind == Kind::Selector => {
                assembler.selector(&code.sites)
            }
            _ => Vec::new(),
        };
        ops = assembler.ops;
        if compound.is_scope && !places.is_empty() {
            let last = compound.steps.len() as u32 - 1;
            let returns = ops[body..].iter_mut().filter(|op| matches!(op, Op::Return));
            returns.for_each(|op| *op = Op::Leave(last));
        }
        compounds[id].body = Pc::new(body as u32).filter(|_| ops.len() > body);
        compounds[id].sites.iter_mut().zip(places).for_each(|(site, pc)| site.pc = Pc::new(pc));
    }
    for op in &mut ops {
        if let Op::Open { opening, .. } | Op::Method { opening, .. } = op {
            opening.body = compounds[opening.compound.0 as usize].body.map_or(0, Pc::get);
        }
    }
    ops.into()
}

impl Assembler<'_> {
    fn sequence(&mut self, sites: &[Site]) -> Vec<u32> {
        let places = (0..).zip(sites).map(|(position, site)| {
            let pc = self.pc();
            self.step(position, site);
            pc
        });
        let places = places.collect();
        self.ops.push(Op::Return);
        places
    }

    fn selector(&mut self, sites: &[Site]) -> Vec<u32> {
        let mut places = Vec::new();
        for (child, site) in (0..).zip(sites) {
            let (first, has_more) = (self.ops.len(), child as usize + 1 < sites.len());
            places.push(self.pc());
            // It stands for the next child, until that has a place.
            let next = has_more.then_some(Pc::MAX);
            let fork = next.map(|next| Op::Fork { next, position: child + 1 });
            let no = next.map_or(0, Pc::get);
            match self.opening(child, site).filter(|_| site.args.is_empty()) {
                // A guard changes nothing, so there is nothing to undo if it fails.
                Some(opening) if tests_only_words(&site.guard) => {
                    let steps = self.guard(&site.guard, 1, no);
                    self.ops.push(Op::Method { steps, opening, next });
                }
                Some(opening) if site.is_nested => {
                    self.ops.extend([Op::Try { child }, Op::Call(None)]);
                    self.guard(&site.guard, 0, no);
                    self.ops.extend(fork.into_iter().chain([Op::Open { steps: 0, opening }]));
                }
                _ => {
                    self.ops.extend([Op::Try { child }].into_iter().chain(fork));
                    self.step(child, site);
                }
            }
            self.ops.push(Op::Return);
            let place = self.pc();
            self.ops[first..].iter_mut().for_each(|op| op.point_to_next_child(place));
        }
        places
    }

    fn step(&mut self, position: u32, site: &Site) {
        let call = Op::Call((!site.is_nested).then(|| site.args.clone()));
        let is_simple = tests_only_words(&site.guard);
        match (site.task, self.opening(position, site)) {
            (Some(Task::Action(action)), _) if is_inlined(&site.guard) => {
                let assignments = &site.effects.0;
                let simple = |it: &Assignment| match *it {
                    Assignment::Put(put) => Some(Op::Put(put)),
                    Assignment::Add(add) => Some(Op::Add(add)),
                    _ => None,
                };
                let writes: Option<Vec<Op>> =
                    assignments.iter().take(SHORT + 1).map(simple).collect();
                let writes = writes.filter(|it| it.len() <= SHORT);
                let arg = site.args.first().and_then(Operand::constant);
                let has_call =
                    !is_simple || writes.is_none() || site.args.len() > usize::from(arg.is_some());
                self.ops.extend(has_call.then_some(call));
                let mut steps = self.guard(&site.guard, u8::from(!has_call), 0);
                if self.has_whiles {
                    self.ops.push(Op::Whiles { steps: std::mem::take(&mut steps) });
                }
                self.ops.extend(writes.unwrap_or_else(|| vec![Op::Effects(site.effects.clone())]));
                self.ops.push(Op::Step {
                    steps,
                    action,
                    position,
                    arg: arg.filter(|_| !has_call),
                    has_call,
                });
            }
            (_, Some(opening)) => {
                let has_call = !is_simple || !site.args.is_empty();
                self.ops.extend(has_call.then_some(call));
                let steps = self.guard(&site.guard, u8::from(!has_call), 0);
                self.ops.push(Op::Open { steps, opening });
            }
            (Some(Task::Compound(compound)), _) if site.is_nested && self.is_sifted(compound) => {
                self.ops.push(Op::Sift { compound, position });
            }
            _ => self.ops.push(Op::Enter(position)),
        }
    }

    fn is_sifted(&self, compound: CompoundId) -> bool {
        let code = &self.compounds[compound.0 as usize];
        code.is_plain && code.sieve.is_some() && code.by.is_none()
    }

    /// If the program can open a step's compound by itself.
    fn opening(&self, position: u32, site: &Site) -> Option<Opening> {
        let Some(Task::Compound(compound)) = site.task else { return None };
        let CompoundCode { is_plain, may_recur, .. } = self.compounds[compound.0 as usize];
        let variables = match (site.is_nested, site.args.len()) {
            (true, _) => Variables::Inherited,
            (false, 0) => Variables::None,
            _ => Variables::Called,
        };
        let opening = Opening { compound, position, body: 0, may_recur, variables };
        (is_plain && !site.binds && is_inlined(&site.guard)).then_some(opening)
    }

    /// Adds a guard's tests, which go to `no` if it fails. The first spends `steps`. If there is none,
    /// those are given back for the next op to spend.
    fn guard(&mut self, guard: &Condition, steps: u8, no: u32) -> u8 {
        let tests = guard.tests.get(..=guard.first as usize).unwrap_or_default();
        let end = self.pc() + tests.len() as u32;
        let place = |test: u32| match test {
            PASSES => end,
            _ if test as usize >= tests.len() => no,
            _ => end - 1 - test,
        };
        for (index, test) in tests.iter().enumerate().rev() {
            let (yes, no) = (place(test.yes), place(test.no));
            self.ops.push(match test.check {
                Check::Within(test) => Op::Within {
                    steps: if index + 1 == tests.len() { steps } else { 0 },
                    test,
                    yes,
                    no,
                },
                _ => Op::Test { tests: guard.tests.clone(), index: index as u8, yes, no },
            });
        }
        if tests.is_empty() { steps } else { 0 }
    }

    fn pc(&self) -> u32 {
        self.ops.len() as u32
    }
}

impl Op {
    fn point_to_next_child(&mut self, place: u32) {
        let point =
            |target: &mut u32| *target = if *target == Pc::MAX.get() { place } else { *target };
        match self {
            Op::Within { yes, no, .. } | Op::Test { yes, no, .. } => {
                [yes, no].into_iter().for_each(point)
            }
            Op::Fork { next, .. } | Op::Method { next: Some(next), .. } => {
                *next = Pc::new(place).unwrap_or(*next)
            }
            _ => {}
        }
    }
}

/// Each call has an op for each test, so they must be few. One that is always false is too rare to matter.
fn is_inlined(guard: &Condition) -> bool {
    guard.is_missing() || (guard.first as usize) < guard.tests.len() && guard.tests.len() <= SHORT
}

fn tests_only_words(guard: &Condition) -> bool {
    guard.tests.len() <= SHORT
        && guard.tests.iter().all(|test| matches!(test.check, Check::Within(_)))
}
