/** The grammar, as VS Code's own tokenizer reads it. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path) => readFileSync(new URL(path, import.meta.url));
await oniguruma.loadWASM(read("../node_modules/vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(read("../skulk.tmLanguage.json")),
});
const grammar = await registry.loadGrammar("source.skulk");

function coloured(source) {
  let state = textmate.INITIAL;
  return source.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.length > 1)
      .map((it) => `${it.scopes[1].split(".")[0]} ${line.slice(it.startIndex, it.endIndex)}`);
  });
}

test("keywords are coloured, but not in names, texts, levels or comments", () => {
  assert.deepEqual(
    coloured('hidden fact édo_1 = 1.5 // when "\n  level when "a \\" or"\nlevel """\n#do//\n"""'),
    [
      "keyword hidden fact",
      "constant 1.5",
      'comment // when "',
      "keyword when",
      'string "a \\" or"',
      "keyword level",
      'string """',
      "string #do//",
      'string """',
    ],
  );
});

test("it has each of the language's reserved words", () => {
  const [, list] = /RESERVED: .*?= &\[(.*?)\];/s.exec(read("../../crate/lang/src/words.rs"));
  const words = list.match(/\w+/g);
  assert.ok(words.length > 10);
  assert.equal(coloured(` ${words.join(" ")}`).length, words.length);
});
