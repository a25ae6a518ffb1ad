//! Completion, hover, definitions, renaming, the outline and formatting, in the protocol's terms.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionResponse, DocumentSymbol, DocumentSymbolResponse,
    Documentation, GotoDefinitionResponse, Hover, HoverContents, InsertTextFormat, Location,
    MarkupContent, MarkupKind, Position, PrepareRenameResponse, SymbolKind, TextEdit,
    WorkspaceEdit,
};
use skulk_diagnostic::Lines;
use skulk_editor::{Completion, Meaning};
use skulk_lang::outline::{Item, ItemKind, Outline};
use skulk_run::Replacement;

use crate::document::Document;

pub fn complete(document: &Document, at: Position, takes_snippets: bool) -> CompletionResponse {
    let found = skulk_editor::complete(&document.text, document.offset(at));
    let range = document.range(found.word.from, found.word.to);
    let item = |Completion { label, params, rank, meaning, .. }| {
        let params: Option<Vec<String>> = params;
        let field = |(at, name): (usize, &String)| format!("${{{}:{name}}}", at + 1);
        let fields = params
            .filter(|_| takes_snippets)
            .map(|it| Vec::from_iter(it.iter().enumerate().map(field)));
        let text =
            fields.as_ref().map_or(label.clone(), |it| format!("{label}({})", it.join(", ")));
        CompletionItem {
            kind: Some(completion_kind(meaning.class)),
            sort_text: Some(format!("{}{label}", 4 - rank)),
            text_edit: Some(TextEdit::new(range, text).into()),
            insert_text_format: fields.map(|_| InsertTextFormat::SNIPPET),
            documentation: Some(Documentation::MarkupContent(markdown(prose(&meaning.doc)))),
            detail: Some(meaning.signature),
            label,
            ..CompletionItem::default()
        }
    };
    CompletionResponse::Array(found.options.into_iter().map(item).collect())
}

fn completion_kind(class: &str) -> CompletionItemKind {
    match class {
        "type" => CompletionItemKind::ENUM,
        "object" => CompletionItemKind::ENUM_MEMBER,
        "task" | "operator" => CompletionItemKind::FUNCTION,
        "action" => CompletionItemKind::METHOD,
        "fact" | "sense" => CompletionItemKind::PROPERTY,
        "variable" | "label" => CompletionItemKind::VARIABLE,
        _ => CompletionItemKind::KEYWORD,
    }
}

pub fn hover(document: &Document, at: Position) -> Option<Hover> {
    let found = skulk_editor::hover(&document.text, document.offset(at))?;
    let Meaning { signature, doc, .. } = found.meaning;
    // A signature may hold a text with backticks of its own.
    let fence = "`".repeat(signature.matches('`').count() + 3);
    Some(Hover {
        contents: HoverContents::Markup(markdown(format!(
            "{fence}skulk\n{signature}\n{fence}\n\n{}",
            prose(&doc)
        ))),
        range: Some(document.range(found.word.from, found.word.to)),
    })
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// A doc may be a person's comment. Only its code between backticks is markup.
fn prose(doc: &str) -> String {
    let (mut text, parts) = (String::new(), Vec::from_iter(doc.split('`')));
    for (at, part) in parts.iter().enumerate() {
        let is_code =
            at % 2 == 1 && at + 1 < parts.len() && !part.is_empty() && !part.contains('\n');
        if is_code {
            text += &format!("`{part}`");
            continue;
        }
        for c in part.chars() {
            text.extend("\\*_[]<>&#|~".contains(c).then_some('\\').into_iter().chain([c]));
        }
    }
    text
}

pub fn definition(document: &Document, at: Position) -> Option<GotoDefinitionResponse> {
    let found = skulk_editor::definition(&document.text, document.offset(at))?;
    Some(Location::new(document.uri.clone(), document.range(found.from, found.to)).into())
}

pub fn renamable(document: &Document, at: Position) -> Result<PrepareRenameResponse, String> {
    let name = skulk_editor::renamable(&document.text, document.offset(at))?;
    Ok(PrepareRenameResponse::Range(document.range(name.from, name.to)))
}

pub fn rename(document: &Document, at: Position, name: &str) -> Result<WorkspaceEdit, String> {
    let changes = skulk_editor::rename(&document.text, document.offset(at), name)?;
    Ok(workspace_edit(document, changes))
}

pub fn workspace_edit(document: &Document, changes: Vec<Replacement>) -> WorkspaceEdit {
    let edits = changes.into_iter().map(|change| document.edit(change)).collect();
    WorkspaceEdit::new([(document.uri.clone(), edits)].into())
}

/// A text with syntax errors is left alone in silence, as an editor may ask on every save.
pub fn formatting(document: &Document) -> Option<Vec<TextEdit>> {
    let changes = skulk_editor::formatting(&document.text).ok()?;
    Some(changes.into_iter().map(|change| document.edit(change)).collect())
}

pub fn outline(document: &Document) -> DocumentSymbolResponse {
    let (text, lines) = (&document.text, Lines::new(&document.text));
    let range = |span| {
        let (from, to) = lines.utf16(span);
        document.range(from, to)
    };
    let symbol = |item: Item| {
        let word = text[item.span.range()].split_whitespace().next();
        #[allow(deprecated, reason = "the struct has no default for that field")]
        Some(DocumentSymbol {
            kind: symbol_kind(item.kind)?,
            name: Some(item.name.trim()).filter(|name| !name.is_empty()).or(word)?.into(),
            detail: word
                .filter(|_| !item.name.is_empty() && item.kind != ItemKind::Law)
                .map(String::from),
            range: range(item.span),
            selection_range: range(item.heading),
            tags: None,
            deprecated: None,
            children: None,
        })
    };
    DocumentSymbolResponse::Nested(Outline::of(text).items.into_iter().filter_map(symbol).collect())
}

fn symbol_kind(kind: ItemKind) -> Option<SymbolKind> {
    Some(match kind {
        ItemKind::Unreadable => return None,
        ItemKind::Type => SymbolKind::ENUM,
        ItemKind::Fact | ItemKind::Relation | ItemKind::Metric => SymbolKind::PROPERTY,
        ItemKind::Definition => SymbolKind::CONSTANT,
        ItemKind::Compound | ItemKind::Operator => SymbolKind::FUNCTION,
        ItemKind::Action => SymbolKind::METHOD,
        ItemKind::Agent => SymbolKind::OBJECT,
        ItemKind::Law | ItemKind::Outcome | ItemKind::Test => SymbolKind::EVENT,
        _ => SymbolKind::MODULE,
    })
}
