//! The protocol: what the server can do, and which function answers each message.

use std::collections::BTreeMap;
use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request as asked;
use lsp_types::{
    CodeActionProviderCapability, CompletionOptions, DidChangeTextDocumentParams,
    DidOpenTextDocumentParams, InitializeParams, OneOf, PublishDiagnosticsParams, RenameOptions,
    SemanticTokensFullOptions, SemanticTokensOptions, ServerCapabilities, TextDocumentSyncKind,
};
use serde_json::{Value, from_value, json};

use crate::document::Document;
use crate::{colours, help, problems};

type Failure = (ErrorCode, String);

#[derive(Default)]
struct Server {
    documents: BTreeMap<String, Document>,
    takes_snippets: bool,
}

fn capabilities() -> ServerCapabilities {
    let colours = SemanticTokensOptions {
        legend: colours::legend(),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    let rename = RenameOptions {
        prepare_provider: Some(true),
        work_done_progress_options: Default::default(),
    };
    ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        completion_provider: Some(CompletionOptions::default()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(rename)),
        code_action_provider: Some(CodeActionProviderCapability::Simple(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(colours.into()),
        ..Default::default()
    }
}

/// Says whether the client asked for a shutdown.
pub fn run(connection: Connection) -> Result<bool, Box<dyn Error + Send + Sync>> {
    let (id, params) = connection.initialize_start()?;
    let info = json!({"name": "skulk", "version": env!("CARGO_PKG_VERSION")});
    connection
        .initialize_finish(id, json!({"capabilities": capabilities(), "serverInfo": info}))?;
    let takes_snippets = |params: InitializeParams| {
        params.capabilities.text_document?.completion?.completion_item?.snippet_support
    };
    let takes_snippets = from_value(params).ok().and_then(takes_snippets) == Some(true);
    let mut server = Server { takes_snippets, ..Server::default() };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(true),
            Message::Request(request) => connection.sender.send(server.respond(request).into())?,
            Message::Notification(it) if it.method == told::Exit::METHOD => break,
            Message::Notification(it) => {
                if let Some(published) = server.note(it).and_then(|uri| server.check(&uri)) {
                    let method = told::PublishDiagnostics::METHOD.into();
                    connection.sender.send(Notification::new(method, published).into())?;
                }
            }
            Message::Response(_) => {}
        }
    }
    Ok(false)
}

impl Server {
    /// Gives the file that was opened, changed or closed, if one was.
    fn note(&mut self, Notification { method, params }: Notification) -> Option<String> {
        let uri = params["textDocument"]["uri"].as_str()?.to_string();
        match method.as_str() {
            told::DidOpenTextDocument::METHOD => {
                let it = from_value::<DidOpenTextDocumentParams>(params).ok()?.text_document;
                self.documents.insert(uri.clone(), Document::new(it.uri, it.version, it.text))
            }
            told::DidChangeTextDocument::METHOD => {
                let mut change: DidChangeTextDocumentParams = from_value(params).ok()?;
                let (it, text) = (change.text_document, change.content_changes.pop()?.text);
                self.documents.insert(uri.clone(), Document::new(it.uri, it.version, text))
            }
            told::DidCloseTextDocument::METHOD => self.documents.remove(&uri),
            _ => return None,
        };
        Some(uri)
    }

    /// A file that has been closed has no problems.
    fn check(&self, uri: &str) -> Option<PublishDiagnosticsParams> {
        let document = self.documents.get(uri);
        let found = guarded(|| document.map(problems::of)).ok()?.unwrap_or_default();
        Some(PublishDiagnosticsParams::new(uri.parse().ok()?, found, document.map(|it| it.version)))
    }

    fn respond(&self, Request { id, method, params }: Request) -> Response {
        match guarded(|| self.answer(&method, params)).and_then(|answer| answer) {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    fn answer(&self, method: &str, params: Value) -> Result<Value, Failure> {
        use asked::{Request as _, *};
        match method {
            Completion::METHOD => self.with::<Completion>(params, |it, params| {
                Ok(Some(help::complete(
                    it,
                    params.text_document_position.position,
                    self.takes_snippets,
                )))
            }),
            HoverRequest::METHOD => self.with::<HoverRequest>(params, |it, params| {
                Ok(help::hover(it, params.text_document_position_params.position))
            }),
            GotoDefinition::METHOD => self.with::<GotoDefinition>(params, |it, params| {
                Ok(help::definition(it, params.text_document_position_params.position))
            }),
            PrepareRenameRequest::METHOD => self
                .with::<PrepareRenameRequest>(params, |it, params| {
                    help::renamable(it, params.position).map(Some)
                }),
            Rename::METHOD => self.with::<Rename>(params, |it, params| {
                help::rename(it, params.text_document_position.position, &params.new_name).map(Some)
            }),
            CodeActionRequest::METHOD => self.with::<CodeActionRequest>(params, |it, params| {
                Ok(Some(problems::fixes(it, params.range)))
            }),
            DocumentSymbolRequest::METHOD => {
                self.with::<DocumentSymbolRequest>(params, |it, _| Ok(Some(help::outline(it))))
            }
            Formatting::METHOD => self.with::<Formatting>(params, |it, _| Ok(help::formatting(it))),
            SemanticTokensFullRequest::METHOD => self
                .with::<SemanticTokensFullRequest>(params, |it, _| {
                    Ok(Some(colours::of(it).into()))
                }),
            _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        }
    }

    /// Answers a request about an open file. `work` fails with a reason for the person.
    fn with<R: asked::Request>(
        &self,
        params: Value,
        work: impl FnOnce(&Document, R::Params) -> Result<R::Result, String>,
    ) -> Result<Value, Failure> {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        let document = self.documents.get(uri);
        let document =
            document.ok_or_else(|| (ErrorCode::InvalidParams, format!("{uri} is not open")))?;
        let params =
            from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        work(document, params)
            .map(|result| json!(result))
            .map_err(|why| (ErrorCode::RequestFailed, why))
    }
}

/// A fault on one text must not end the help for all.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| (ErrorCode::InternalError, "Skulk failed on this text".into()))
}
