//! The items that describe a world: the legend, looks, laws, outcomes, metrics and operators' bodies.

use super::Parser;
use crate::syntax::Kind;
use crate::words::BODY_WORDS;

impl Parser<'_> {
    /// Whether one of their words plainly starts an item. Each may also be a name.
    pub(super) fn at_scenario_item(&self) -> bool {
        let (word, next, after) = (self.here().meaning, self.ahead(1), self.ahead(2));
        let is_named = self.is_name(1) && !next.first_on_line && !after.first_on_line;
        self.at_unclaimed(&[word])
            && match word {
                "legend" => next.kind == Kind::OpenBrace && after.kind == Kind::Text,
                "every" => self.depth == 0 && next.kind == Kind::Number,
                "whenever" => false,
                "outcome" => is_named && after.meaning == "when",
                _ => is_named && matches!(after.kind, Kind::Assign | Kind::Colon),
            }
    }

    /// Whether what stands before a `{ set` here is meant as a law, in other words than ours.
    pub(super) fn at_misworded_law(&self) -> bool {
        let opening =
            (1..64).find(|at| matches!(self.ahead(*at).kind, Kind::OpenBrace | Kind::CloseBrace));
        self.at_any(&["when", "if", "on", "after", "at", "for", "while", "each"])
            && opening.is_some_and(|at| {
                self.ahead(at).kind == Kind::OpenBrace && self.ahead(at + 1).meaning == "set"
            })
    }

    pub(super) fn refuse_misworded_law(&mut self) {
        let help = match self.here().meaning {
            "after" | "at" => "for one moment, write it like `whenever now >= 5 { … }`",
            "for" => "its `for` comes after that, as in `whenever hungry(g) for g: Guest { … }`",
            _ => "write it like `whenever hunger > 50 { … }` or `every 2 seconds { … }`",
        };
        self.refuse("a law starts with `whenever` or `every`", help);
    }

    pub(super) fn scenario_item(&mut self) {
        match self.here().meaning {
            "legend" => self.node(Kind::Legend, Self::legend),
            "look" | "solid" => self.node(Kind::Look, Self::look),
            "every" | "whenever" => self.node(Kind::Law, Self::law),
            _ => self.node(Kind::Measure, Self::measure),
        }
    }

    fn legend(&mut self) {
        const EXAMPLE: &str = "\"T\" = Tree";
        self.keyword();
        self.braces(|parser| {
            if !parser.at(Kind::Text) {
                parser.not_one_of(&[], "a tile in quotes", &format!("write it like `{EXAMPLE}`"));
                return parser.recover(|it| it.at(Kind::Text) || it.at(Kind::CloseBrace));
            }
            parser.node(Kind::Tile, |parser| {
                parser.bump();
                if parser.expect(Kind::Assign, "`=`", EXAMPLE) || parser.eat(Kind::Colon) {
                    parser.name(Kind::Name, "an agent, an object or a type");
                }
            });
        });
    }

    fn look(&mut self) {
        let example =
            if self.at_word("look") { "look hut = \"🛖\"" } else { "solid gate = not raised" };
        self.keyword();
        if self.is_param(0) {
            self.param();
        } else if !self.name(Kind::Name, "an agent, an object or `t: Type`") {
            return;
        }
        if self.expect(Kind::Assign, "`=` and an expression", example)
            && !self.explain_bare_picture()
        {
            self.expr();
        }
    }

    /// An emoji with no quotes means nothing, as the lexer has said. This says what to do about it.
    fn explain_bare_picture(&mut self) -> bool {
        let mut ahead = self.all[self.emitted..].iter().take_while(|it| it.kind.is_trivia());
        let Some(first) = ahead.find(|it| it.kind == Kind::Stray).map(|it| it.span) else {
            return false;
        };
        if let Some(problem) = self.problems.iter_mut().take(100).find(|it| it.span == first) {
            (problem.help, problem.fix) =
                (Some("put it in quotes, as in `look hut = \"🛖\"`".into()), None);
        }
        true
    }

    fn law(&mut self) {
        if self.at_word("every") {
            self.time("every 2 seconds { set hunger += 1 }");
        } else {
            self.node(Kind::Clause, |parser| {
                parser.keyword();
                parser.expr();
            });
        }
        self.guard();
        self.braces(|parser| {
            if parser.at_word("set") {
                return parser.clause();
            }
            let help = "a law only changes facts, as in `{ set hunger += 1 }`. Its `for` and `when` go before the `{`";
            parser.not_one_of(&["set"], "`set`", help);
            parser.recover(|it| it.at_word("set") || it.at(Kind::CloseBrace) || it.at_item());
        });
    }

    fn measure(&mut self) {
        let is_outcome = self.at_word("outcome");
        self.keyword();
        if !self.name(Kind::Name, "a name for it") {
            return;
        }
        let has_value = match is_outcome {
            true => self.eat_when("outcome won when score >= 10"),
            false => self.expect(Kind::Assign, "`=` and a number", "metric wood = logs"),
        };
        if has_value || self.eat(Kind::Assign) || self.eat_keyword("when") {
            self.expr();
        }
        if self.at_word("for") && !self.here().first_on_line {
            self.refuse(
                "an outcome or a metric takes no `for`",
                "go through objects with `exists(g: Guest, …)`, `count` or `sum`",
            );
        }
    }

    fn eat_when(&mut self, example: &str) -> bool {
        let found = self.eat_keyword("when");
        if !found {
            self.error(
                self.missing("`when` and a condition").help(format!("write it like `{example}`")),
            );
        }
        found
    }

    pub(super) fn body_clause(&mut self) {
        if !self.at_any(BODY_WORDS) {
            let help = "an operator's body holds `takes`, `do`, `fails when`, `gives` and `set`";
            self.not_one_of(BODY_WORDS, "a clause", help);
            return self
                .recover(|it| it.at_any(BODY_WORDS) || it.at(Kind::CloseBrace) || it.at_item());
        } else if self.at_any(&["do", "set"]) {
            return self.clause();
        }
        let word = self.here().meaning;
        self.node(Kind::Clause, |parser| {
            parser.keyword();
            if word != "fails" || parser.eat_when("fails when cupboard_bare") {
                parser.expr();
            }
        });
        if word == "takes" && self.at_any(super::testing::UNITS) {
            self.refuse("`takes` is always in seconds", "write just the number, as in `takes 2`");
            self.node(Kind::Skipped, Self::bump);
        }
    }
}
