//! Reads a plan in the format of the 2020 competition.

use skulk_diagnostic::{Diagnostic, Span};

use crate::Map;
use crate::read::quoted;

/// An action, or a task with its method.
pub(super) struct Line<'a> {
    pub span: Span,
    /// The task's name, and its arguments.
    pub words: Vec<&'a str>,
    pub method: Option<&'a str>,
    pub children: Vec<u64>,
}

pub(super) struct Listing<'a> {
    /// By id, in the order of the text.
    pub lines: Map<u64, Line<'a>>,
    pub root: Vec<u64>,
    pub root_span: Span,
}

pub(super) fn fault(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(span, message))
}

pub(super) fn read(text: &str) -> Result<Listing<'_>, Box<Diagnostic>> {
    if text.len() > crate::MAX_BYTES {
        return Err(fault(Span::default(), "the plan is too large: the limit is 256 MiB"));
    }
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    let mut lines = lines.filter(|line| !line.is_empty()).map(|line| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        (line, Span::new(start, start + line.len()))
    });
    let Some((_, mut last)) = lines.find(|line| line.0 == "==>") else {
        let found = if text.trim().is_empty() { "it is empty" } else { "no line says `==>`" };
        return Err(fault(Span::default(), format!("the file holds no plan: {found}")));
    };
    let (mut found, mut root) = (Map::default(), None);
    for (line, span) in lines {
        last = span;
        if line == "<==" {
            let (root, root_span) = root.ok_or_else(|| {
                fault(span, "the plan has no `root` line, which lists the ids of the initial tasks")
            })?;
            return Ok(Listing { lines: found, root, root_span });
        }
        // Some planners put a call in brackets.
        let code = line.split(';').next().unwrap_or_default();
        let parts = code.split(|c: char| c.is_whitespace() || c == '(' || c == ')');
        let mut words = parts.filter(|word| !word.is_empty());
        let id = |word: &str| {
            let message = || format!("{} is not an id, a whole number from 0", quoted(word));
            word.parse::<u64>().map_err(|_| fault(span, message()))
        };
        let Some(first) = words.next() else { continue };
        if first.eq_ignore_ascii_case("root") {
            if root.replace((words.map(id).collect::<Result<_, _>>()?, span)).is_some() {
                return Err(fault(span, "the plan has a second `root` line"));
            }
            continue;
        }
        let own = id(first)?;
        let has_method = words.clone().any(|word| word == "->");
        let call: Vec<&str> = words.by_ref().take_while(|word| *word != "->").collect();
        let method = words.next();
        if call.is_empty() || has_method != method.is_some() {
            let message = "expected `ID ACTION ARGUMENTS` or `ID TASK ARGUMENTS -> METHOD IDS`";
            return Err(fault(span, message));
        }
        let children = words.map(id).collect::<Result<_, _>>()?;
        if found.insert(own, Line { span, words: call, method, children }).is_some() {
            return Err(fault(span, format!("an earlier line has the id {own} too")));
        }
    }
    Err(fault(last, "the plan is cut short: no line says `<==`"))
}
