//! `skulk lsp`, driven as an editor drives it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

const URI: &str = "file:///game/caf%C3%A9.skulk";
/// Before the error stand an accent, of one UTF-16 unit, and an emoji, of two.
const SOURCE: &str = "fact humeur = \"\"\r\n// Rests <b>well</b>, as `wait` does.\r\naction repos(n: number) { do wait(n) }\r\n\
    selector vié { repos(1) when humeur == \"é🦊\"  repso(2) }\r\nagent npc = htn vié\r\n";

struct Client {
    child: Child,
    replies: BufReader<ChildStdout>,
    text: String,
    /// The last that were published.
    problems: Value,
    capabilities: Value,
}

impl Client {
    fn open(text: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skulk"));
        let mut child = command
            .args(["lsp", "--stdio"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut client = Self {
            child,
            replies,
            text: text.into(),
            problems: Value::Null,
            capabilities: Value::Null,
        };
        let snippets =
            json!({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}});
        client.capabilities = client.request("initialize", json!({"capabilities": snippets}))["result"]["capabilities"].take();
        client.send(json!({"method": "initialized", "params": {}}));
        let document = json!({"uri": URI, "languageId": "skulk", "version": 1, "text": text});
        client.change("textDocument/didOpen", json!({"textDocument": document}));
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        write!(self.child.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        (0..2).for_each(|_| _ = self.replies.read_line(&mut header).unwrap());
        let mut body =
            vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        self.replies.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn change(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
        let mut published = self.receive();
        assert_eq!(published["params"]["uri"], URI);
        self.problems = published["params"]["diagnostics"].take();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"id": 1, "method": method, "params": params}));
        self.receive()
    }

    /// Asks about the place where some text starts.
    fn ask(&mut self, method: &str, at: &str, mut params: Value) -> Value {
        let before = &self.text[..self.text.find(at).unwrap()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        params["range"] = json!({"start": position, "end": position});
        (params["textDocument"], params["position"]) = (json!({"uri": URI}), position);
        self.request(&format!("textDocument/{method}"), params)
    }

    fn byte(&self, position: &Value) -> usize {
        let [line, character] =
            ["line", "character"].map(|it| position[it].as_u64().unwrap() as usize);
        let start: usize = self.text.split_inclusive('\n').take(line).map(str::len).sum();
        let units = Vec::from_iter(self.text[start..].encode_utf16().take(character));
        start + String::from_utf16(&units).unwrap().len()
    }

    fn text_of(&self, range: &Value) -> &str {
        &self.text[self.byte(&range["start"])..self.byte(&range["end"])]
    }

    fn apply(&mut self, edits: &Value) {
        for edit in edits.as_array().unwrap().iter().rev() {
            let range = self.byte(&edit["range"]["start"])..self.byte(&edit["range"]["end"]);
            self.text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        let params = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"text": self.text}]});
        self.change("textDocument/didChange", params);
    }

    fn exit(mut self) -> i32 {
        self.send(json!({"method": "exit"}));
        self.child.wait().unwrap().code().unwrap()
    }
}

#[test]
fn an_error_is_placed_in_utf16_fixed_and_cleared() {
    let mut client = Client::open(SOURCE);
    let problem = client.problems[0].clone();
    assert_eq!(problem["range"]["start"], json!({"line": 3, "character": 46}));
    assert_eq!((client.text_of(&problem["range"]), &problem["severity"]), ("repso", &1.into()));

    let fixes =
        client.ask("codeAction", "pso", json!({"context": {"diagnostics": []}}))["result"].take();
    assert_eq!(fixes[0]["title"], "Write `repos`");
    assert!(fixes[1]["title"].as_str().unwrap().contains("repso"), "{fixes}");
    client.apply(&fixes[0]["edit"]["changes"][URI]);
    assert_eq!((&client.problems, &client.text), (&json!([]), &SOURCE.replace("repso", "repos")));

    client.apply(
        &fixes[0]["edit"]["changes"][URI].to_string().replace("repos", "x").parse().unwrap(),
    );
    assert_ne!(client.problems, json!([]));
    client.change("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
    assert_eq!(client.problems, json!([]));
    assert_eq!(client.request("shutdown", Value::Null).get("error"), None);
    assert_eq!(client.exit(), 0);
}

#[test]
fn names_are_completed_explained_found_and_renamed() {
    let mut client = Client::open(SOURCE);
    let offers = client.ask("completion", "so(2)", json!({}))["result"].take();
    let offer = offers.as_array().unwrap().iter().find(|it| it["label"] == "repos").unwrap();
    assert_eq!(client.text_of(&offer["textEdit"]["range"]), "repso");
    let offers = client.ask("completion", "repos(1)", json!({}))["result"].to_string();
    assert!(!offers.contains("repos(${1:n})"), "it has its brackets already");
    client.exit();

    let mut client = Client::open(&SOURCE.replace("repso", "repos"));
    assert!(client.ask("completion", " repos(2)", json!({})).to_string().contains("repos(${1:n})"));
    let hover = client.ask("hover", "repos(2)", json!({}))["result"]["contents"]["value"].take();
    assert_eq!(
        hover,
        "```skulk\naction repos(n: number)\n```\n\nRests \\<b\\>well\\</b\\>, as `wait` does."
    );
    let place = client.ask("definition", "repos(2)", json!({}))["result"].take();
    assert_eq!(
        (&place["range"]["start"], &place["uri"]),
        (&json!({"line": 2, "character": 7}), &URI.into())
    );

    let name = client.ask("prepareRename", "repos(2)", json!({}))["result"].take();
    assert_eq!(client.text_of(&name), "repos");
    let refusal = client.ask("rename", "repos(2)", json!({"newName": "vié"}));
    assert!(refusal["error"]["message"].as_str().unwrap().contains("vié"), "{refusal}");
    let edit = client.ask("rename", "repos(2)", json!({"newName": "休む"}))["result"].take();
    client.apply(&edit["changes"][URI]);
    assert_eq!(client.text, SOURCE.replace("repso", "休む").replace("repos", "休む"));
    assert_eq!(client.exit(), 1, "there was no shutdown");
}

#[test]
fn a_file_is_outlined_coloured_and_formatted() {
    let source = SOURCE.replace("repso", "repos") + "statement \"\"\"\r\n🦊\r\n\"\"\"";
    let mut client = Client::open(&source);
    let symbols = client.ask("documentSymbol", "", json!({}))["result"].take();
    let names =
        Vec::from_iter(symbols.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()));
    assert_eq!(names, ["humeur", "repos", "vié", "npc", "statement"]);

    let data = client.ask("semanticTokens/full", "", json!({}))["result"]["data"].take();
    let (data, mut at): (Vec<u64>, _) = (serde_json::from_value(data).unwrap(), [0, 0]);
    let legend = &client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let tokens = Vec::from_iter(data.chunks(5).map(|token| {
        at = [at[0] + token[0], token[1] + if token[0] == 0 { at[1] } else { 0 }];
        let [start, end] = [0, token[2]].map(|it| json!({"line": at[0], "character": at[1] + it}));
        (
            client.text_of(&json!({"start": start, "end": end})),
            legend[token[3] as usize].as_str().unwrap(),
        )
    }));
    assert!(
        tokens.windows(2).any(|it| it == [("\"é🦊\"", "string"), ("repos", "method")]),
        "{tokens:?}"
    );
    assert_eq!(tokens[tokens.len() - 2], ("🦊", "string"));

    let edits = client.ask(
        "formatting",
        "",
        json!({"options": {"tabSize": 8, "insertSpaces": false}}),
    )["result"]
        .take();
    client.apply(&edits);
    assert_eq!(client.text, skulk_editor::format(&source).unwrap());
    assert_ne!(client.text, source);
    client.exit();
}

#[test]
fn bad_requests_get_errors_and_the_server_goes_on() {
    let mut client = Client::open("action {");
    assert_eq!(client.request("textDocument/colour", json!({}))["error"]["code"], -32601);
    let elsewhere = json!({"textDocument": {"uri": "file:///other.skulk"}, "position": {"line": 0, "character": 0}});
    assert_eq!(client.request("textDocument/hover", elsewhere)["error"]["code"], -32602);
    assert_eq!(
        client.request("textDocument/hover", json!({"textDocument": {"uri": URI}}))["error"]["code"],
        -32602
    );
    let beyond =
        json!({"textDocument": {"uri": URI}, "position": {"line": 99, "character": u32::MAX}});
    assert_eq!(client.request("textDocument/completion", beyond).get("error"), None);
    let formatted =
        client.ask("formatting", "", json!({"options": {"tabSize": 2, "insertSpaces": true}}));
    assert_eq!((&formatted["result"], formatted.get("error")), (&Value::Null, None));

    drop(client.child.stdin.take());
    assert_eq!(client.child.wait().unwrap().code(), Some(1), "it ends when its client goes away");
}
