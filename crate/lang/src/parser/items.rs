//! The declarations at the top level of a file.

use skulk_diagnostic::{Diagnostic, nearest};
use skulk_model::BrainKind;

use super::Parser;
use crate::syntax::Kind;
use crate::words::{BRAIN_ITEMS, ITEM_WORDS, NODE_WORDS, SCENARIO_WORDS, translation};

impl Parser<'_> {
    pub(super) fn items(&mut self) {
        while !self.at(Kind::End) {
            if self.eat(Kind::Semicolon) {
                continue;
            }
            let (start, errors) = (self.next, self.last_error);
            self.item();
            if self.next == start {
                self.recover(Self::could_start_item);
            } else if self.last_error != errors && self.last_error == Some(self.next) {
                self.skip_until(Self::could_start_item);
            }
        }
    }

    fn could_start_item(&self) -> bool {
        self.here().first_on_line && self.at_any(ITEM_WORDS)
    }

    /// Whether a line plainly starts a declaration, and so ends whatever was left unfinished.
    pub(super) fn at_item(&self) -> bool {
        if !self.at(Kind::Word) || !self.here().first_on_line {
            return false;
        }
        let named = |followers: &[Kind]| self.is_name(1) && followers.contains(&self.ahead(2).kind);
        match self.here().meaning {
            "action" => named(&[Kind::OpenBrace, Kind::OpenParen]),
            "relation" => named(&[Kind::OpenParen]),
            "fact" => {
                named(&[Kind::Assign, Kind::Colon])
                    || self.at_unclaimed(&["fact"]) && named(&[Kind::OpenParen])
            }
            "define" => {
                named(&[Kind::Assign])
                    || named(&[Kind::OpenParen])
                        && self.ahead(4).kind == Kind::Colon
                        && self.at_unclaimed(&["define"])
            }
            "shared" => {
                ["fact", "relation"].contains(&self.ahead(1).meaning)
                    && !self.ahead(1).first_on_line
                    && self.is_name(2)
                    && self.at_unclaimed(&["shared"])
            }
            "agent" if self.ahead(1).meaning == "each" && self.ahead(3).kind == Kind::Assign => {
                self.is_name(2)
            }
            "type" | "agent" => named(&[Kind::Assign]),
            "statement" => self.ahead(1).kind == Kind::TextBlock,
            "level" => self.ahead(1).kind == Kind::TextBlock && !self.in_test,
            _ if self.at_any(SCENARIO_WORDS) => self.at_scenario_item(),
            _ if self.at_unclaimed(BRAIN_ITEMS) => named(&[Kind::OpenBrace]),
            _ => self.at_test_or_mark(),
        }
    }

    pub(super) fn item(&mut self) {
        let word = if self.at(Kind::Word) { self.here().meaning } else { "" };
        let sensed = if word == "sense" || word == "shared" { self.ahead(1).meaning } else { word };
        match (word, sensed) {
            ("world", _) => self.node(Kind::World, |parser| {
                parser.keyword();
                parser.name(Kind::Name, "the name of a world");
            }),
            ("level", _) => self.node(Kind::Level, Self::level),
            ("statement", _) => self.node(Kind::Statement, |parser| {
                parser.keyword();
                parser.expect(
                    Kind::TextBlock,
                    "a text between two `\"\"\"`",
                    "statement \"\"\" Get out. \"\"\"",
                );
            }),
            ("rules", _) => self.node(Kind::Rules, Self::rules),
            ("type" | "sense", "type") => self.node(Kind::TypeDecl, Self::type_decl),
            (_, "fact") => self.node(Kind::Fact, Self::fact),
            (_, "relation") => self.node(Kind::Relation, Self::relation),
            ("define", _) | ("sense", "function") => self.node(Kind::Definition, Self::definition),
            ("shared", _) | ("sense", "shared") => {
                self.node(Kind::Skipped, Self::keyword);
                let help =
                    "only a fact or a relation can be `shared`. A game may set it, without `sense`";
                self.error(self.missing("`fact` or `relation`").help(help));
            }
            ("sense", _) => {
                self.node(Kind::Skipped, Self::keyword);
                self.expected("`fact`, `relation`, `type` or `function`");
            }
            ("operator", _) => self.node(Kind::Operator, Self::operator),
            ("action", _) => self.node(Kind::Action, Self::action),
            ("agent", _) => self.node(Kind::Agent, Self::agent),
            ("test", _) => self.node(Kind::Test, Self::test),
            ("editable" | "hidden", _) => self.marked_item(),
            ("uninterruptible", _) if self.ahead(1).meaning == "action" => {
                let help = "put it around the call, as in `uninterruptible { reload }`";
                self.refuse("`uninterruptible` does not mark an action", help);
                self.node(Kind::Skipped, Self::keyword);
            }
            _ if self.at_any(SCENARIO_WORDS) => self.scenario_item(),
            _ if self.at_misworded_law() => self.refuse_misworded_law(),
            _ if self.at_compound() => self.compound(),
            _ if self.at_brain_item() => self.brain_item(),
            _ if self.at_any(NODE_WORDS) => self.tree_node(),
            _ if self.at(Kind::CloseBrace) => {
                let problem = Diagnostic::error(self.here().span, "this `}` closes nothing");
                self.error(
                    problem.help("remove it, or add the `{` that it needs").replace_with(""),
                );
            }
            _ => self.not_one_of(
                ITEM_WORDS,
                "a declaration",
                "a file is made of `fact`, `action`, `selector`, `sequence` and `agent` \
                 declarations, among others",
            ),
        }
    }

    pub(super) fn level(&mut self) {
        self.keyword();
        if self.eat(Kind::TextBlock) {
            return;
        }
        if !self.is_name(0) || self.at_any(ITEM_WORDS) {
            let problem = self.missing("a level");
            return self.error(problem.help(
                "draw one between two `\"\"\"`, or write `level generated(rooms: 8, guards: 3)`",
            ));
        }
        self.node(Kind::Name, Self::bump);
        if self.at(Kind::OpenParen) {
            self.brackets(Kind::Args, |parser| parser.setting(Kind::Colon, "`:`", "rooms: 8"));
        }
    }

    pub(super) fn rules(&mut self) {
        self.keyword();
        self.braces(|parser| {
            if parser.at_name() {
                return parser.setting(Kind::Assign, "`=`", "name = 3");
            }
            parser.not_one_of(&[], "the name of a rule", "write it like `name = 3`");
            parser.recover(|parser| parser.at_name() || parser.at(Kind::CloseBrace));
        });
    }

    pub(super) fn setting(&mut self, sign: Kind, what: &str, example: &str) {
        self.node(Kind::Setting, |parser| {
            if !parser.at_name() {
                return parser
                    .error(parser.missing("a name").help(format!("write it like `{example}`")));
            }
            parser.node(Kind::Name, Self::bump);
            if parser.expect(sign, what, example)
                || parser.eat(Kind::Colon)
                || parser.eat(Kind::Assign)
            {
                parser.literal();
            }
        });
    }

    fn type_decl(&mut self) {
        const EXAMPLE: &str = "type Place = home | park";
        self.eat_keyword("sense");
        self.keyword();
        // With no list, its objects come from the level.
        let ends = |it: &Self| {
            it.at(Kind::Semicolon)
                || it.at_any(ITEM_WORDS)
                || (it.here().first_on_line && !it.at(Kind::Assign))
        };
        if !self.name(Kind::Name, "a name for the type")
            || ends(self)
            || !self.expect(Kind::Assign, "`=`", EXAMPLE)
        {
            return;
        }
        while self.name(Kind::Name, "the name of an object") {
            if self.at(Kind::Comma) {
                let problem = Diagnostic::error(self.here().span, "objects are separated by `|`");
                self.error(problem.help(format!("write it like `{EXAMPLE}`")).replace_with(" |"));
            } else if !self.at(Kind::Bar) {
                break;
            }
            self.bump();
        }
    }

    fn fact(&mut self) {
        _ = self.eat_keyword("sense") || self.eat_keyword("shared");
        self.keyword();
        if !self.name(Kind::Name, "a name for the fact") {
            return;
        }
        let has_types = self.at(Kind::OpenParen);
        let example =
            if has_types { "fact price(Good) = 0 with milk = 2" } else { "fact ammo = 3" };
        if has_types {
            self.types("fact price(Good) = 0");
        }
        self.type_annotation();
        if self.expect(Kind::Assign, "`=` and a starting value", example) {
            self.refuse_a_map();
            self.literal();
        }
        let mut more = self.eat_keyword("with");
        while more {
            self.refuse_a_map();
            self.node(Kind::Entry, Self::entry);
            let lacks_comma = self.at_name()
                && self.last_error != Some(self.next)
                && self.ahead(1).kind == Kind::Assign;
            if lacks_comma {
                self.expected("`,` between values");
            }
            more = lacks_comma || self.eat(Kind::Comma);
        }
    }

    fn refuse_a_map(&mut self) {
        if self.at(Kind::OpenBrace) {
            let help = "give objects their values like `fact price(Good) = 0 with milk = 2`";
            self.error(self.missing("a value").help(help));
        }
    }

    fn entry(&mut self) {
        if self.at(Kind::OpenParen) {
            self.brackets(Kind::Args, Self::literal)
        } else {
            self.literal()
        }
        if self.expect(Kind::Assign, "`=` and a value", "with milk = 2, cake = 9") {
            self.literal();
        }
    }

    /// The types of a relation, or of a fact with arguments.
    fn types(&mut self, example: &str) {
        self.brackets(Kind::Params, |parser| {
            if parser.ahead(1).kind == Kind::Colon {
                let problem =
                    Diagnostic::error(parser.here().span, "only the type goes here, with no name");
                parser.error(problem.help(format!("write it like `{example}`")));
                parser.skip_until(|parser| parser.previous().kind == Kind::Colon);
            }
            parser.name(Kind::TypeName, "a type");
        });
    }

    pub(super) fn definition(&mut self) {
        let is_sense = self.eat_keyword("sense");
        self.keyword();
        if !self.name(Kind::Name, "a name for it") {
            return;
        }
        self.params();
        if is_sense && !self.at(Kind::Colon) {
            self.expect(
                Kind::Colon,
                "`:` and the type of its answer",
                "sense function sees(e: Enemy): bool",
            );
        }
        self.type_annotation();
        let has_body = match is_sense {
            true => self.eat(Kind::Assign),
            false => {
                self.expect(Kind::Assign, "`=` and an expression", "define tired = energy < 20")
            }
        };
        if has_body {
            self.expr();
        }
    }

    fn type_annotation(&mut self) {
        if self.eat(Kind::Colon) {
            self.name(Kind::TypeName, "a type");
        }
    }

    fn relation(&mut self) {
        const EXAMPLE: &str = "relation near(Place, Place) = (home, park)";
        _ = self.eat_keyword("sense") || self.eat_keyword("shared");
        self.keyword();
        if !self.name(Kind::Name, "a name for the relation") {
            return;
        }
        if !self.at(Kind::OpenParen) {
            self.expect(Kind::OpenParen, "`(` and its types", EXAMPLE);
            return;
        }
        self.types(EXAMPLE);
        let mut more = self.eat(Kind::Assign);
        while more {
            if !self.at(Kind::OpenParen) {
                self.expect(Kind::OpenParen, "a tuple in brackets", EXAMPLE);
                return;
            }
            self.brackets(Kind::Args, Self::literal);
            if self.at(Kind::OpenParen) {
                self.expected("`,` between tuples");
            }
            more = self.eat(Kind::Comma) || self.at(Kind::OpenParen);
        }
    }

    fn operator(&mut self) {
        self.keyword();
        if self.name(Kind::Name, "a name for the operator") {
            self.params();
            self.type_annotation();
            if self.at(Kind::OpenBrace) {
                self.braces(Self::body_clause);
            }
        }
    }

    fn agent(&mut self) {
        const EXAMPLE: &str = "agent npc = htn root";
        self.keyword();
        let is_each = self.is_name(1) && self.eat_keyword("each");
        let is_misspelt = !is_each && self.at_any(&["every", "all"]) && self.is_name(1);
        if is_misspelt || (is_each && self.is_param(0)) {
            let help = "write it like `agent each Villager = htn live`, and `me` for its object";
            return self.refuse("expected `each` and then only a type", help);
        }
        let (kind, what) =
            if is_each { (Kind::TypeName, "a type") } else { (Kind::Name, "a name for the agent") };
        if !self.name(kind, what) || !self.expect(Kind::Assign, "`=`", EXAMPLE) {
            return;
        }
        let here = self.here();
        let brains = BrainKind::ALL.map(BrainKind::word);
        if self.at_any(&brains) {
            self.keyword();
        } else {
            if !self.at_name() {
                return self.expected("`htn` and a task");
            }
            if self.is_name(1) && !self.ahead(1).first_on_line {
                let message = format!("there is no kind of brain called `{}`", here.meaning);
                let meant = translation(here.meaning).filter(|word| brains.contains(word));
                let meant = meant.or_else(|| nearest(here.meaning, brains));
                let meant = self.brain_for(1).or(meant).unwrap_or("htn");
                let help = "write `htn`, `tree`, `fsm`, `goap`, `lookahead` or `ppo`";
                self.error(Diagnostic::error(here.span, message).help(help).replace_with(meant));
                self.keyword();
            } else {
                let problem = Diagnostic::error(here.span, "the kind of brain is missing");
                let meant = format!("{} {}", self.brain_for(0).unwrap_or("htn"), here.meaning);
                self.error(problem.help(format!("write `{meant}`")).replace_with(meant));
            }
        }
        self.call("the task that it starts from");
    }

    /// The kind of brain that the item which is named ahead needs, if only one will do.
    fn brain_for(&mut self, ahead: usize) -> Option<&'static str> {
        let item = self.ahead(ahead).meaning;
        let find = || super::brains::brains_by_item(&self.meaningful);
        self.brains_by_item.get_or_insert_with(find).get(item).copied()
    }

    pub(super) fn params(&mut self) {
        if self.at(Kind::OpenParen) {
            self.brackets(Kind::Params, Self::param);
        }
    }

    pub(super) fn param(&mut self) {
        self.node(Kind::Param, |parser| {
            if parser.name(Kind::Name, "a name for the variable")
                && (parser.expect(Kind::Colon, "`:` and a type", "to: Place")
                    || parser.eat_keyword("in"))
            {
                parser.name(Kind::TypeName, "a type");
            }
        });
    }
}
