//! The insides of actions and compounds.

use skulk_diagnostic::Diagnostic;

use super::Parser;
use crate::syntax::Kind;
use crate::words::{CLAUSE_WORDS, GUARD_WORDS, NODE_WORDS};

const KINDS: &[&str] = &["selector", "sequence"];

impl Parser<'_> {
    pub(super) fn action(&mut self) {
        self.keyword();
        if !self.name(Kind::Name, "a name for the action") {
            return;
        }
        self.params();
        if self.at_any(CLAUSE_WORDS) {
            let problem = self.missing("`{`");
            self.error(problem.help("an action's clauses go inside its braces"));
            self.skip_until(|parser| parser.at(Kind::OpenBrace) || parser.at_item());
            if !self.at(Kind::OpenBrace) {
                return;
            }
        }
        self.braces(Self::clause);
    }

    pub(super) fn clause(&mut self) {
        if !self.at_any(CLAUSE_WORDS) {
            let help = match self.previous().kind {
                Kind::Comma => "join conditions with `and`",
                _ => {
                    "an action holds `when`, `while`, `do`, `set`, `predict`, `failed`, `finally` and `cost`"
                }
            };
            self.not_one_of(CLAUSE_WORDS, "a clause", help);
            return self
                .recover(|p| p.at_any(CLAUSE_WORDS) || p.at(Kind::CloseBrace) || p.at_item());
        }
        let word = self.here().meaning;
        self.node(Kind::Clause, |parser| {
            parser.keyword();
            match word {
                "when" | "while" | "cost" => parser.expr(),
                "do" => {
                    if parser.at_name() && parser.ahead(1).kind == Kind::Assign {
                        parser.node(Kind::Name, Self::bump);
                        parser.bump();
                    } else if parser.at_name() && parser.after_arguments().kind == Kind::Assign {
                        parser.refuse(
                            "a result goes into a fact with one value",
                            "keep it in one, and copy it with `set`",
                        );
                        parser.recover(|it| it.previous().kind == Kind::Assign);
                    }
                    parser.call("an operator");
                }
                _ => {
                    if word == "finally" && (parser.at(Kind::OpenBrace) || parser.at_word("set")) {
                        let help = "in an action it is written like `finally not aiming`";
                        parser.error(parser.missing("an effect").help(help));
                    }
                    parser.listed_effect();
                    while parser.at(Kind::Comma)
                        && (parser.is_name(1) || parser.ahead(1).meaning == "not")
                    {
                        parser.bump();
                        parser.listed_effect();
                    }
                }
            }
        });
    }

    fn listed_effect(&mut self) {
        let start = self.checkpoint();
        self.node(Kind::Effect, Self::effect);
        if self.at_word("for") && !self.here().first_on_line {
            let help = "for each object, write it like `forall(g: Good, price(g) = 0)`";
            self.refuse("an effect takes no `for`", help);
            self.skip_line();
            self.wrap(start, Kind::Skipped);
        }
    }

    pub(super) fn effect(&mut self) {
        if self.at_if() {
            let help = "put it in the value, as in `set n = if hungry then 0 else n`";
            self.refuse("an effect cannot start with `if`", help);
            return self.skip_line();
        } else if self.at_word("forall")
            && self.ahead(1).kind == Kind::OpenParen
            && self.is_param(2)
        {
            self.keyword();
            return self.brackets(Kind::Args, |parser| {
                if parser.is_param(0) {
                    parser.param()
                } else {
                    parser.node(Kind::Effect, Self::effect)
                }
            });
        }
        self.eat_keyword("not");
        let start = self.checkpoint();
        self.call("a fact or a relation");
        self.foreign_lookup(start);
        match self.here().kind {
            Kind::Assign | Kind::PlusAssign | Kind::MinusAssign => {}
            Kind::Equal => {
                let problem = Diagnostic::error(
                    self.here().span,
                    "`==` compares, and does not assign a value",
                );
                self.error(problem.help("write `=` to give a fact a value").replace_with("="));
            }
            // `++`, which the lexer has explained.
            Kind::Foreign => return self.bump(),
            _ => return,
        }
        self.bump();
        self.expr();
    }

    pub(super) fn at_compound(&self) -> bool {
        self.at_any(KINDS)
            || (self.at_any(&["random", "utility"]) && KINDS.contains(&self.ahead(1).meaning))
            || (self.at_any(&["reactive", "utility"])
                && (self.depth == 0 || self.at_unclaimed(&["reactive", "utility"]))
                && KINDS.contains(&self.after_arguments().meaning))
    }

    pub(super) fn compound(&mut self) {
        self.node(Kind::Compound, |parser| {
            let is_utility = parser.at_word("utility");
            if !parser.at_any(KINDS) {
                parser.keyword();
                if parser.at(Kind::OpenParen) {
                    parser.brackets(Kind::Args, Self::expr);
                }
            }
            parser.keyword();
            if is_utility && parser.at(Kind::OpenParen) {
                parser.refuse(
                    "the margin goes after `utility`",
                    "write it like `utility(2) selector`",
                );
                parser.brackets(Kind::Args, Self::expr);
            }
            parser.heading_and_block(Self::step);
        });
    }

    /// All of a compound that follows its keywords.
    pub(super) fn heading_and_block(&mut self, element: fn(&mut Self)) {
        if self.label() {
            self.params();
        }
        self.guard();
        if !self.at(Kind::OpenBrace) && !self.here().first_on_line {
            self.not_one_of(GUARD_WORDS, "`{`", "a compound task's steps go in braces");
            self.skip_until(|p| {
                p.at(Kind::OpenBrace) || p.at(Kind::CloseBrace) || p.here().first_on_line
            });
            if !self.at(Kind::OpenBrace) {
                return;
            }
        }
        self.braces(element);
    }

    /// Takes a name, if there is one before the guard.
    pub(super) fn label(&mut self) -> bool {
        let is_there = self.at_name() && !self.at_any(GUARD_WORDS) && !self.at_word("if");
        if is_there {
            self.node(Kind::Name, Self::bump);
        }
        is_there
    }

    pub(super) fn step(&mut self) {
        if self.at_compound() {
            self.compound();
        } else if self.at_tree_node() {
            self.tree_node();
        } else if self.at_unclaimed(&["finally"])
            || self.at_word("finally") && self.ahead(1).kind == Kind::OpenBrace
        {
            self.node(Kind::Finally, Self::finally);
        } else if self.at_unclaimed(&["condition"]) {
            self.expr_clause();
        } else if self.at_unclaimed(&["goto"]) && self.is_name(1) && !self.ahead(1).first_on_line {
            self.stray_goto();
        } else if self.at_word("pause") {
            self.node(Kind::Pause, Self::keyword);
            if self.at_any(GUARD_WORDS) {
                let problem = Diagnostic::error(self.here().span, "`pause` takes no guard");
                self.error(problem.help("wrap it, as in `sequence when … { pause }`"));
                self.node(Kind::Skipped, Self::guard);
            }
        } else if self.at_word("if") {
            let help = "to choose, put the steps in a `selector`, and give each a `when`";
            self.refuse("`if` chooses between values, not steps", help);
            self.skip_line();
        } else if self.at_unclaimed(&["weight"]) && self.ahead(1).kind == Kind::Number {
            self.not_one_of(&[], "a step", "");
            self.node(Kind::Skipped, |parser| (0..2).for_each(|_| parser.bump()));
        } else if self.is_name(0) && !self.at_any(GUARD_WORDS) && !self.at_misspelt_compound() {
            self.node(Kind::Step, |parser| {
                parser.call("a task");
                parser.guard();
            });
        } else {
            let help = match self.here().meaning {
                "do" | "set" | "predict" => {
                    "this belongs in an `action`, which a step can then call"
                }
                word if GUARD_WORDS.contains(&word) => {
                    "a guard goes after a call, or before a compound task's `{`"
                }
                "{" => "a block starts with `sequence` or `selector`",
                _ => "a step is a call, a `sequence`, a `selector` or `pause`",
            };
            self.not_one_of(&[KINDS, NODE_WORDS].concat(), "a step", help);
            self.skip_line();
        }
    }

    fn finally(&mut self) {
        const HELP: &str = "among steps it is written like `finally { set not aiming }`";
        self.keyword();
        if !self.at(Kind::OpenBrace) {
            self.error(self.missing("`{`").help(HELP));
            return self
                .skip_until(|parser| parser.here().first_on_line || parser.at(Kind::CloseBrace));
        }
        self.braces(|parser| {
            if parser.at_word("set") {
                return parser.clause();
            }
            parser.not_one_of(
                &["set"],
                "`set`",
                &format!("a `finally` only changes facts, and runs no steps: {HELP}"),
            );
            parser.recover(|p| p.at_word("set") || p.at(Kind::CloseBrace) || p.at_item());
        });
    }

    /// A word that starts a line whose `{` no keyword accounts for, such as `sequnce hide {`.
    fn at_misspelt_compound(&self) -> bool {
        let line = (1..64).map(|count| self.ahead(count)).take_while(|next| !next.first_on_line);
        let mut stops = line.filter(|next| {
            matches!(next.kind, Kind::OpenBrace | Kind::CloseBrace)
                || [KINDS, NODE_WORDS, &["state", "enter", "exit", "finally"]]
                    .iter()
                    .any(|words| words.contains(&next.meaning))
        });
        self.here().first_on_line && stops.next().is_some_and(|stop| stop.kind == Kind::OpenBrace)
    }

    pub(super) fn guard(&mut self) {
        if self.at_word("if") {
            self.not_one_of(GUARD_WORDS, "a guard", "");
            self.node(Kind::Skipped, |parser| {
                parser.keyword();
                parser.expr();
            });
        }
        let mut last: Option<usize> = None;
        while self.at_any(GUARD_WORDS) {
            let here = self.here();
            let rank = GUARD_WORDS.iter().position(|word| *word == here.meaning);
            if rank <= last {
                let (message, help) = if rank == last {
                    (
                        format!("this guard already has a `{}`", here.meaning),
                        "join the two into one",
                    )
                } else {
                    let order =
                        "a guard's parts go in the order `for`, `when`, `while`, `by`, `score`";
                    (format!("`{}` comes too late in this guard", here.meaning), order)
                };
                self.error(Diagnostic::error(here.span, message).help(help));
            }
            last = rank;
            self.node(Kind::Clause, |parser| {
                parser.keyword();
                if here.meaning != "for" {
                    return parser.expr();
                }
                parser.param();
                while parser.at(Kind::Comma) && parser.ahead(2).kind == Kind::Colon {
                    parser.bump();
                    parser.param();
                }
            });
        }
    }
}
