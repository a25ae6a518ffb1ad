//! Semantic tokens. Most of Skulk's keywords are also names, so only the parser can colour them.

use lsp_types::{Position, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensLegend};
use skulk_lang::HIGHLIGHTS;

use crate::document::Document;

/// The protocol's own type for each of [`HIGHLIGHTS`], which every theme has a colour for.
pub fn legend() -> SemanticTokensLegend {
    let standard = |class: &&str| match *class {
        "comment" => SemanticTokenType::COMMENT,
        "keyword" => SemanticTokenType::KEYWORD,
        "number" => SemanticTokenType::NUMBER,
        "text" | "level" => SemanticTokenType::STRING,
        "type" => SemanticTokenType::TYPE,
        "task" | "label" | "operator" => SemanticTokenType::FUNCTION,
        "action" => SemanticTokenType::METHOD,
        "object" => SemanticTokenType::ENUM_MEMBER,
        "variable" => SemanticTokenType::PARAMETER,
        _ => SemanticTokenType::PROPERTY,
    };
    SemanticTokensLegend {
        token_types: HIGHLIGHTS.iter().map(standard).collect(),
        token_modifiers: Vec::new(),
    }
}

pub fn of(document: &Document) -> SemanticTokens {
    let (mut data, mut last) = (Vec::new(), Position::default());
    for stretch in skulk_editor::highlight(&document.text).chunks_exact(3) {
        // Not every client takes a token of several lines.
        for range in document.by_line(stretch[0], stretch[1]) {
            let Position { line, character } = range.start;
            data.push(SemanticToken {
                delta_line: line - last.line,
                delta_start: character - if line == last.line { last.character } else { 0 },
                length: range.end.character - character,
                token_type: stretch[2],
                token_modifiers_bitset: 0,
            });
            last = range.start;
        }
    }
    SemanticTokens { result_id: None, data }
}
