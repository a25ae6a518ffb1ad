//! From text to a [`Domain`] and a [`Problem`].

mod costs;
mod declarations;
mod domain;
mod formulas;
mod highlight;
mod network;
mod problem;
mod tree;

use std::sync::Arc;

use skulk_diagnostic::{Diagnostic, Span};

pub use self::highlight::highlight;
pub use self::tree::MAX_BYTES;
use self::tree::{Items, Node, Tree};
use crate::names::{Names, fold};
use crate::{Domain, Problem};

/// The limit for each severity.
const MOST_DIAGNOSTICS: usize = 20;

type Parsed<T> = Result<T, Box<Diagnostic>>;

pub struct Reading<T> {
    /// There is none if there was an error.
    pub value: Option<Arc<T>>,
    /// In order of place.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read_domain(text: &str) -> Reading<Domain> {
    read(text, "domain", |name, sections, log| Some(domain::read(name, sections, log)))
}

/// With no domain, only the brackets and the heading are checked.
pub fn read_problem(text: &str, domain: Option<&Arc<Domain>>) -> Reading<Problem> {
    read(text, "problem", |name, sections, log| Some(problem::read(domain?, name, sections, log)))
}

fn read<T>(
    text: &str,
    what: &str,
    build: impl FnOnce(Node, &[Section], &mut Log) -> Option<T>,
) -> Reading<T> {
    let mut log = Log::default();
    let value = Tree::parse(text).and_then(|tree| {
        let (name, sections) = definition(tree.root(), what)?;
        Ok(build(name, &sections, &mut log))
    });
    let value = log.keep(value).flatten().filter(|_| log.errors.is_empty()).map(Arc::new);
    let mut diagnostics = [log.errors, log.warnings].concat();
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    Reading { value, diagnostics }
}

/// Such as `(:types …)`.
struct Section<'a> {
    keyword: Node<'a>,
    items: Items<'a>,
    span: Span,
}

fn definition<'a>(root: Node<'a>, what: &str) -> Parsed<(Node<'a>, Vec<Section<'a>>)> {
    let form = format!("(define ({what} NAME) …)");
    let mut items = root.items();
    let define = items.expect("`define`", &form)?;
    if !define.is("define") {
        return Err(define.unexpected("`define`", &form));
    }
    let heading = items.expect("a heading", &form)?.list(&form)?;
    let [kind, name] = heading.exactly(&format!("({what} NAME)"))?;
    if !kind.is(what) {
        let message = format!("expected a {what}, but this says {}", kind.quoted());
        return Err(match kind.is("domain") || kind.is("problem") {
            true => error(kind.span(), message, "the domain comes first, and then the problem"),
            false => suggest(kind.span(), message, what),
        });
    }
    name.name("a name")?;
    let section = |node: Node<'a>| match node.items().next() {
        Some(keyword) if keyword.text().starts_with(':') => {
            let mut items = node.items();
            items.next();
            Ok(Section { keyword, items, span: node.span() })
        }
        _ => Err(error(
            node.span(),
            "this is outside every section",
            "look for an extra `)` just above. A section begins with a keyword, as `(:init` does",
        )),
    };
    Ok((name, items.map(section).collect::<Parsed<_>>()?))
}

#[derive(Default)]
struct Log {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Log {
    fn keep<T>(&mut self, result: Parsed<T>) -> Option<T> {
        result.map_err(|error| (!self.is_full()).then(|| self.errors.push(*error))).ok()
    }

    fn warn(&mut self, span: Span, words: impl FnOnce() -> (String, String)) {
        if self.warnings.len() < MOST_DIAGNOSTICS {
            let (message, help) = words();
            self.warnings.push(Diagnostic::warning(span, message).help(help));
        }
    }

    fn is_full(&self) -> bool {
        self.errors.len() >= MOST_DIAGNOSTICS
    }

    /// Reads each section with this keyword.
    fn each<'a>(
        &mut self,
        sections: &[Section<'a>],
        keyword: &str,
        mut read: impl FnMut(&Section<'a>, &mut Self) -> Parsed<()>,
    ) {
        for section in sections.iter().filter(|section| section.keyword.is(keyword)) {
            if !self.is_full() {
                let result = read(section, self);
                self.keep(result);
            }
        }
    }

    fn refuse_others(&mut self, sections: &[Section], known: &[&str]) {
        for section in sections.iter().filter(|it| !known.iter().any(|word| it.keyword.is(word))) {
            if !self.is_full() {
                self.errors.push(*misplaced(section.keyword, known));
            }
        }
    }
}

/// The values of `:keyword value` pairs. Each entry of `known` is the spellings of one field.
fn fields<'a, const N: usize>(
    mut items: Items<'a>,
    known: [&[&str]; N],
) -> Parsed<[Option<(Node<'a>, Node<'a>)>; N]> {
    let mut found = [None; N];
    while let Some(keyword) = items.next() {
        if keyword.is_list() {
            let help = "join several parts with `(and …)`, or look for an extra `)` just above";
            return Err(error(keyword.span(), "expected a keyword, not a list", help));
        }
        let index = known.iter().position(|spellings| spellings.iter().any(|it| keyword.is(it)));
        let index = index.ok_or_else(|| misplaced(keyword, &known.concat()))?;
        let value = items.expect(&format!("what {} holds", keyword.quoted()), "()")?;
        value.list("()")?;
        if let Some((earlier, _)) = found[index].replace((keyword, value)) {
            let message = format!("{} repeats an earlier {}", keyword.quoted(), earlier.quoted());
            let help = match &*fold(keyword.text()) {
                ":parameters" => "put all the variables in one list",
                ":task" => "a method is for one task: list those that it does as its subtasks",
                _ => "keep one, and join their parts with `(and …)`",
            };
            return Err(error(keyword.span(), message, help));
        }
    }
    Ok(found)
}

fn misplaced(keyword: Node, known: &[&str]) -> Box<Diagnostic> {
    unsupported(keyword).unwrap_or_else(|| {
        let message = format!("{} does not belong here", keyword.quoted());
        match skulk_diagnostic::nearest(keyword.text(), known.iter().copied()) {
            Some(meant) => suggest(keyword.span(), message, meant),
            None => error(keyword.span(), message, format!("expected `{}`", known.join("`, `"))),
        }
    })
}

/// The error for a word from a feature of PDDL or HDDL that is not supported, if it is one.
fn unsupported(word: Node) -> Option<Box<Diagnostic>> {
    let feature = match &*fold(word.text()) {
        "decrease" | "assign" | "scale-up" | "scale-down" | "<" | ">" | "<=" | ">=" | "number" => {
            "numeric fluents"
        }
        ":durative-action" | ":durative-method" | ":duration" | ":process" | ":event" => {
            "durative actions and time"
        }
        ":derived" | ":axiom" => "derived predicates",
        "preference" => "preferences",
        "oneof" | "probabilistic" | "unknown" | ":observe" => "uncertain effects and states",
        ":causallinks" | ":causal-links" => "causal links",
        ":constraints" | "always" | "sometime" | "before" | "after" | "between" | "hold-before"
        | "hold-after" | "hold-between" => "constraints on the course of a plan",
        _ => return None,
    };
    Some(refusal(word.span(), feature))
}

fn refusal(span: Span, feature: &str) -> Box<Diagnostic> {
    let help = "Skulk reads the HDDL of the planning competitions, with action costs";
    error(span, format!("{feature} are not supported"), help)
}

fn error(span: Span, message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(span, message).help(help))
}

fn suggest(span: Span, message: String, meant: &str) -> Box<Diagnostic> {
    Box::new(error(span, message, format!("did you mean `{meant}`?")).replace_with(meant))
}

/// The id of the `what` that a word names.
fn look_up<T>(names: &Names<T>, word: Node, what: &str, help: &str) -> Parsed<u32> {
    let name = word.name("a name")?;
    names.find(name).ok_or_else(|| {
        let message = format!("there is no {what} called {}", word.quoted());
        match names.nearest(name) {
            Some(meant) => suggest(word.span(), message, meant),
            None => error(word.span(), message, help),
        }
    })
}

/// A word between backticks, cut to a readable length.
pub(crate) fn quoted(word: &str) -> String {
    match word.char_indices().nth(100) {
        Some((end, _)) => format!("`{}…`", &word[..end]),
        None => format!("`{word}`"),
    }
}
