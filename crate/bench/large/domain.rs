//! A domain with the size and the shape of a shipped game's: 300 tasks in five layers, 150 facts and
//! 24 definitions.

use std::ops::Range;

/// The facts of each type. The first `FLAGS` bools vary from plan to plan.
pub const FLAGS: u32 = 8;
pub const BOOLS: u32 = 80;
pub const NUMBERS: u32 = 50;
pub const PLACES: u32 = 20;
/// The objects of the type `Place`.
pub const SPOTS: u32 = 7;
/// Of each of the two types.
const DEFINITIONS: u32 = 12;
const ACTIONS: u32 = 190;
/// The actions from this one on have no precondition.
const FIRST_SURE: u32 = 130;
/// The selectors of each layer, from the root down.
const LAYERS: [Range<u32>; 4] = [0..1, 1..10, 10..40, 40..110];

pub enum Expr {
    Truth(bool),
    Amount(u32),
    Spot(u32),
    Bool(u32),
    Number(u32),
    Place(u32),
    Param,
    Not(Box<Expr>),
    /// `and`, `or`, a comparison or arithmetic, as Skulk writes it.
    Infix(Box<Expr>, &'static str, Box<Expr>),
    Min(Box<Expr>, Box<Expr>),
    Condition(u32),
    Formula(u32, Box<Expr>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Param {
    None,
    Number,
    Place,
}

pub struct Action {
    pub param: Param,
    pub when: Option<Expr>,
    /// A fact, `=`, `+=` or `-=`, and a value.
    pub effects: Vec<(Expr, &'static str, Expr)>,
}

/// Only its first actions may fail, so plain functions need not go back into a finished task.
pub struct Method {
    pub when: Option<Expr>,
    pub risky: Vec<Step>,
    pub sure: Vec<Step>,
}

pub enum Step {
    Action(u32, Option<Expr>),
    Task(u32),
}

#[derive(Default)]
pub struct Domain {
    /// Each fact, with its initial value.
    pub facts: Vec<(Expr, Expr)>,
    /// Definitions of a bool, and of a number from a number.
    pub conditions: Vec<Expr>,
    pub formulas: Vec<Expr>,
    pub actions: Vec<Action>,
    pub selectors: Vec<Vec<Method>>,
}

/// A linear congruential generator, with Knuth's constants.
struct Dice(u64);

fn infix(left: Expr, operator: &'static str, right: Expr) -> Expr {
    Expr::Infix(left.into(), operator, right.into())
}

impl Domain {
    pub fn draw() -> Self {
        let (dice, mut domain) = (&mut Dice(1), Self::default());
        let facts = &mut domain.facts;
        facts.extend((0..BOOLS).map(|it| (Expr::Bool(it), Expr::Truth(dice.below(2) == 0))));
        facts.extend((0..NUMBERS).map(|it| (Expr::Number(it), dice.amount())));
        facts.extend((0..PLACES).map(|it| (Expr::Place(it), dice.spot())));
        for _ in 0..DEFINITIONS {
            let both = infix(dice.term(), "and", dice.term());
            domain.conditions.push(infix(both, "or", dice.term()));
            let scaled = infix(Expr::Param, "*", Expr::Amount(1 + dice.below(3)));
            domain.formulas.push(Expr::Min(
                infix(scaled, "+", dice.number()).into(),
                Expr::Amount(100).into(),
            ));
        }
        domain.actions = (0..ACTIONS).map(|index| dice.action(index < FIRST_SURE)).collect();
        for (layer, selectors) in LAYERS.iter().enumerate() {
            for _ in selectors.clone() {
                let (count, below) =
                    (if layer == 0 { 9 } else { 3 + dice.below(3) }, LAYERS.get(layer + 1));
                let methods =
                    (0..count).map(|it| dice.method(it + 1 == count, below, &domain.actions));
                domain.selectors.push(methods.collect());
            }
        }
        domain
    }
}

impl Dice {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32 % bound
    }

    fn within(&mut self, range: &Range<u32>) -> u32 {
        range.start + self.below(range.end - range.start)
    }

    fn amount(&mut self) -> Expr {
        Expr::Amount(self.below(100))
    }

    fn spot(&mut self) -> Expr {
        Expr::Spot(self.below(SPOTS))
    }

    fn number(&mut self) -> Expr {
        Expr::Number(self.below(NUMBERS))
    }

    fn place(&mut self) -> Expr {
        Expr::Place(self.below(PLACES))
    }

    fn formula(&mut self) -> Expr {
        Expr::Formula(self.below(DEFINITIONS), self.number().into())
    }

    fn ordered(&mut self, left: Expr, right: Expr) -> Expr {
        infix(left, ["<", "<=", ">", ">="][self.below(4) as usize], right)
    }

    fn term(&mut self) -> Expr {
        let (number, other, amount) = (self.number(), self.number(), self.amount());
        match self.below(12) {
            0..=6 => {
                let count = if self.below(3) == 0 { BOOLS } else { FLAGS };
                let fact = Expr::Bool(self.below(count));
                if self.below(2) == 0 { Expr::Not(fact.into()) } else { fact }
            }
            7..=9 => self.ordered(number, amount),
            10 => self.ordered(number, other),
            _ => infix(self.place(), ["==", "!="][self.below(2) as usize], self.spot()),
        }
    }

    fn condition(&mut self, most_terms: u32) -> Expr {
        let part = |dice: &mut Self| match dice.below(8) {
            0 => Expr::Condition(dice.below(DEFINITIONS)),
            1 => {
                let (formula, amount) = (dice.formula(), dice.amount());
                dice.ordered(formula, amount)
            }
            _ => dice.term(),
        };
        let (first, more) = (part(self), self.below(most_terms));
        (0..more).fold(first, |all, _| infix(all, "and", part(self)))
    }

    fn action(&mut self, is_risky: bool) -> Action {
        let param = [Param::None, Param::None, Param::Number, Param::Place][self.below(4) as usize];
        let (place, number) = (self.below(PLACES), self.below(NUMBERS));
        let (when, effect) = match param {
            Param::None => (self.condition(2), self.effect()),
            Param::Number => (
                infix(Expr::Number(number), ">=", Expr::Param),
                (Expr::Number(number), "-=", Expr::Param),
            ),
            Param::Place => (
                infix(Expr::Place(place), "!=", Expr::Param),
                (Expr::Place(place), "=", Expr::Param),
            ),
        };
        let more = (0..self.below(3)).map(|_| self.effect());
        Action {
            param,
            when: is_risky.then_some(when),
            effects: [effect].into_iter().chain(more).collect(),
        }
    }

    fn effect(&mut self) -> (Expr, &'static str, Expr) {
        match self.below(10) {
            0..=3 => (Expr::Bool(self.below(BOOLS)), "=", Expr::Truth(self.below(2) == 0)),
            4..=6 => (
                self.number(),
                ["+=", "-="][self.below(2) as usize],
                Expr::Amount(1 + self.below(20)),
            ),
            7 => (self.number(), "=", self.amount()),
            8 => (self.number(), "=", self.formula()),
            _ => (self.place(), "=", self.spot()),
        }
    }

    fn call(&mut self, among: Range<u32>, actions: &[Action]) -> Step {
        let action = self.within(&among);
        let is_constant = self.below(3) > 0;
        let argument = match actions[action as usize].param {
            Param::None => None,
            Param::Number => Some(if is_constant { self.amount() } else { self.number() }),
            Param::Place => Some(if is_constant { self.spot() } else { self.place() }),
        };
        Step::Action(action, argument)
    }

    /// A selector's last method always works.
    fn method(&mut self, is_last: bool, below: Option<&Range<u32>>, actions: &[Action]) -> Method {
        let risky = if is_last { 0 } else { self.below(3) };
        let tasks = below.iter().flat_map(|layer| [*layer; 2]).take(1 + self.below(2) as usize);
        let mut sure: Vec<Step> = tasks.map(|layer| Step::Task(self.within(layer))).collect();
        if sure.is_empty() || self.below(2) == 0 {
            sure.push(self.call(FIRST_SURE..ACTIONS, actions));
        }
        Method {
            when: (!is_last).then(|| self.condition(3)),
            risky: (0..risky).map(|_| self.call(0..FIRST_SURE, actions)).collect(),
            sure,
        }
    }
}
