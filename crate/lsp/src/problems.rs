//! Errors and warnings, and their quick fixes.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionResponse, Diagnostic, DiagnosticSeverity, Range,
};
use skulk_run::{Problem, Replacement, Severity, check};

use crate::document::Document;
use crate::help::workspace_edit;

pub fn of(document: &Document) -> Vec<Diagnostic> {
    check(&document.text).iter().map(|problem| diagnostic(document, problem)).collect()
}

fn diagnostic(document: &Document, problem: &Problem) -> Diagnostic {
    let lines = [&problem.message].into_iter().chain(&problem.help).map(String::as_str);
    Diagnostic {
        range: document.range(problem.from, problem.to),
        severity: Some(match problem.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        source: Some("skulk".into()),
        message: Vec::from_iter(lines).join("\n"),
        ..Diagnostic::default()
    }
}

/// For the problems that touch a range. Each one's own fix comes first.
pub fn fixes(document: &Document, range: Range) -> CodeActionResponse {
    let (from, to) = (document.offset(range.start), document.offset(range.end));
    let mut problems = check(&document.text);
    problems.retain(|problem| problem.from <= to && from <= problem.to);
    let others =
        if problems.is_empty() { Vec::new() } else { skulk_editor::quick_fixes(&document.text) };
    let mut actions = Vec::new();
    for problem in &problems {
        let own = problem.fix.iter().map(|fix| (title(fix), fix, true));
        let others = others
            .iter()
            .filter(|it| (it.problem.from, it.problem.to) == (problem.from, problem.to));
        for (title, change, is_own) in
            own.chain(others.map(|it| (it.title.clone(), &it.change, false)))
        {
            let action = CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic(document, problem)]),
                edit: Some(workspace_edit(document, vec![change.clone()])),
                is_preferred: Some(is_own),
                ..CodeAction::default()
            };
            actions.push(action.into());
        }
    }
    actions
}

fn title(fix: &Replacement) -> String {
    match fix.text.trim() {
        "" if fix.text.is_empty() => "Remove it".into(),
        text if text.is_empty() || text.contains('\n') || text.len() > 60 => "Correct it".into(),
        text if fix.from == fix.to => format!("Insert `{text}`"),
        text => format!("Write `{text}`"),
    }
}
