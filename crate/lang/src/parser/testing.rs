//! Tests, and the marks that make a file an exercise.

use skulk_diagnostic::Diagnostic;

use super::Parser;
use super::recovery::quoted;
use crate::syntax::Kind;
use crate::words::{ITEM_WORDS, LINE_WORDS, NODE_WORDS, SCENARIO_WORDS};

pub(super) const UNITS: &[&str] = &["seconds", "ticks", "minutes", "second", "tick", "minute"];
/// The items that only a teacher's file can have. A type may still be part of a solution.
const SETTING_WORDS: &[&str] = &["world", "level", "rules", "agent", "operator", "statement"];

impl Parser<'_> {
    /// Whether a test or a marked item plainly starts here.
    pub(super) fn at_test_or_mark(&self) -> bool {
        let next = self.ahead(1);
        match self.here().meaning {
            "test" => next.kind == Kind::Text,
            "hidden" | "editable" if !next.first_on_line => match next.meaning {
                "test" => self.ahead(2).kind == Kind::Text,
                word => {
                    ["action", "fact", "relation", "define", "shared"].contains(&word)
                        && self.is_name(2)
                }
            },
            _ => false,
        }
    }

    pub(super) fn marked_item(&mut self) {
        let (mark, next) = (self.here(), self.ahead(1));
        let (others, help): (&[&str], _) = match mark.meaning {
            "editable" => (
                &["type", "test"],
                "a task, an action, a fact, a relation or a `define` can be `editable`",
            ),
            _ => (&[], "a test can be `hidden`, and so can the tasks and facts of a solution"),
        };
        let is_item = next.kind == Kind::Word
            && [ITEM_WORDS, NODE_WORDS].iter().any(|words| words.contains(&next.meaning));
        let problem = if !is_item {
            format!("expected a declaration after `{}`, found {}", mark.meaning, quoted(next))
        } else if ["hidden", "editable"].contains(&next.meaning) {
            "an item takes only one of `hidden` and `editable`".into()
        } else if [SETTING_WORDS, SCENARIO_WORDS, others]
            .iter()
            .any(|words| words.contains(&next.meaning))
        {
            format!("`{}` cannot be `{}`", next.meaning, mark.meaning)
        } else {
            let start = self.checkpoint();
            self.keyword();
            self.mark = Some(start);
            self.item();
            // An item that cannot be read at all leaves its mark on its own.
            if let Some(start) = self.mark.take() {
                self.wrap(start, Kind::Skipped);
            }
            return;
        };
        self.error(Diagnostic::error(mark.span, problem).help(help));
        self.node(Kind::Skipped, Self::keyword);
        if !is_item {
            self.skip_until(|parser| parser.here().first_on_line);
        }
    }

    pub(super) fn test(&mut self) {
        self.keyword();
        if !self.expect(Kind::Text, "a name in quotes", "test \"gets out\" { … }") {
            self.skip_until(|parser| parser.at(Kind::OpenBrace) || parser.here().first_on_line);
        }
        if self.eat_keyword("points") {
            self.expect(Kind::Number, "a number of points, from 0", "points 2");
        }
        if !self.at(Kind::OpenBrace) && !self.here().first_on_line {
            self.not_one_of(&["points"], "`{`", "a test's lines go in braces");
            self.skip_until(|parser| parser.at(Kind::OpenBrace) || parser.here().first_on_line);
        }
        self.in_test = true;
        self.braces(Self::test_line);
        self.in_test = false;
    }

    fn test_line(&mut self) {
        let (start, errors) = (self.next, self.last_error);
        match if self.at(Kind::Word) { self.here().meaning } else { "" } {
            "level" => self.node(Kind::Level, Self::level),
            "rules" => self.node(Kind::Rules, Self::rules),
            "given" => self.node(Kind::Given, Self::given),
            "plan" => self.node(Kind::Plan, Self::plan),
            "run" => self.node(Kind::Run, Self::run),
            "expect" | "credit" => self.node(Kind::Expect, |parser| {
                parser.keyword();
                parser.expr();
                parser.who_and_when();
            }),
            "hint" => self.node(Kind::Hint, |parser| {
                parser.keyword();
                parser.expect(Kind::Text, "a text in quotes", "hint \"Look at the door.\"");
            }),
            word => {
                let help = match (word, self.previous().kind) {
                    ("points", _) => "`points` goes before the test's `{`",
                    ("set", _) => "write `given` to change the starting state",
                    ("and", _) => "separate the changes of a `given` with commas",
                    ("seed" | "seeds", _) => "write it like `run seeds 1..20 for 60 seconds`",
                    (_, Kind::Comma) => "join conditions with `and`",
                    _ => {
                        "a test holds `given`, `plan`, `run`, `expect`, `credit`, `hint`, `level` and `rules`"
                    }
                };
                self.not_one_of(LINE_WORDS, "a line of a test", help);
            }
        }
        let resumes = |p: &Self| p.at_any(LINE_WORDS) || p.at(Kind::CloseBrace) || p.at_item();
        if self.next == start {
            self.recover(resumes);
        } else if self.last_error != errors && !resumes(self) {
            self.skip_until(resumes);
        }
    }

    fn given(&mut self) {
        self.keyword();
        self.node(Kind::Effect, Self::effect);
        while self.at(Kind::Comma) && !self.is_line(1) {
            self.bump();
            self.node(Kind::Effect, Self::effect);
        }
        self.who_and_when();
    }

    /// Whether a comma before this token separates two lines. A fact may be called `plan` or `run`,
    /// and is more likely to be called `credit` than such a line is to follow a comma.
    fn is_line(&self, ahead: usize) -> bool {
        let (word, next) = (self.ahead(ahead), self.ahead(ahead + 1));
        let changes = matches!(next.kind, Kind::Assign | Kind::PlusAssign | Kind::MinusAssign);
        let is_word = LINE_WORDS.contains(&word.meaning) && word.meaning != "credit";
        word.kind == Kind::CloseBrace || (is_word && !changes)
    }

    fn plan(&mut self) {
        const EXAMPLE: &str = "plan travel(shop) == [walk(park), walk(shop)]";
        self.keyword();
        if self.at_name() {
            self.call("a task");
        }
        self.who();
        if self.at(Kind::Assign) {
            let problem =
                Diagnostic::error(self.here().span, "`=` assigns a value, and does not compare");
            self.error(problem.help("write `==` to compare").replace_with("=="));
            self.bump_as(Kind::Equal);
        } else if !self.eat(Kind::Unequal) && !self.expect(Kind::Equal, "`==` or `!=`", EXAMPLE) {
            return;
        }
        if self.eat_keyword("none") {
            return;
        }
        if !self.at(Kind::OpenBracket) {
            self.expect(Kind::OpenBracket, "steps in `[ ]`, or `none`", EXAMPLE);
            return;
        }
        self.node(Kind::Patterns, |parser| {
            parser.bump();
            while !parser.at(Kind::CloseBracket) {
                if parser.at(Kind::Dots) {
                    parser.node(Kind::AnySteps, Self::bump);
                } else if parser.at_word("pause") {
                    parser.node(Kind::Pause, Self::keyword);
                } else {
                    parser.call("an action, `..` or `]`");
                }
                if !parser.eat(Kind::Comma) {
                    break;
                }
            }
            parser.expect(Kind::CloseBracket, "`,` or `]`", "[walk(park), ..]");
        });
    }

    fn run(&mut self) {
        const EXAMPLE: &str = "run seeds 1..20 for 60 seconds";
        self.keyword();
        let mut more = self.eat_keyword("seed") || self.eat_keyword("seeds");
        while more {
            self.node(Kind::Seeds, |parser| {
                if parser.expect(Kind::Number, "a seed", EXAMPLE) && parser.eat(Kind::Dots) {
                    parser.expect(Kind::Number, "the last seed", EXAMPLE);
                }
            });
            more = self.ahead(1).kind == Kind::Number && self.eat(Kind::Comma);
        }
        if self.at_word("for") {
            self.time(EXAMPLE);
        } else if self.at(Kind::Number) || self.at(Kind::Minus) {
            self.error(self.missing("`seeds` or `for`").help(format!("write it like `{EXAMPLE}`")));
        }
    }

    fn who_and_when(&mut self) {
        let named = self.who();
        if self.at_word("after") {
            self.time("after 2 seconds");
            if !named {
                self.who();
            }
        }
    }

    fn who(&mut self) -> bool {
        let found = self.at_word("for");
        if found {
            self.node(Kind::Who, |parser| {
                parser.keyword();
                if parser.at(Kind::Number) {
                    let problem = parser.missing("the name of an agent");
                    return parser.error(problem.help("a moment is written `after 2 seconds`"));
                }
                parser.name(Kind::Name, "the name of an agent");
            });
        }
        found
    }

    pub(super) fn time(&mut self, example: &str) {
        self.node(Kind::Time, |parser| {
            parser.keyword();
            if !parser.expect(Kind::Number, "a number", example) {
                return;
            }
            if parser.at_any(UNITS) {
                return parser.keyword();
            }
            let (what, help) =
                ("`seconds`, `ticks` or `minutes`", format!("write it like `{example}`"));
            if parser.here().first_on_line {
                parser.error(parser.missing(what).help(help));
            } else {
                parser.not_one_of(&UNITS[..3], what, &help);
            }
        });
    }
}
