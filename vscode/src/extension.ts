/** Runs `skulk lsp` for the open .skulk files. All of the help is that program's. */

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SETTING = "skulk.path";

let client: LanguageClient | undefined;
/** One start or stop at a time. */
let turn: Promise<void> = Promise.resolve();

export function activate({ subscriptions }: ExtensionContext): void {
  const restart = () => {
    turn = turn.then(stop).then(start);
  };
  subscriptions.push(
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration(SETTING) && restart(),
    ),
  );
  restart();
}

export function deactivate(): Promise<void> {
  return turn.then(stop);
}

async function start(): Promise<void> {
  const command = workspace.getConfiguration().get<string>(SETTING) || "skulk";
  // Not the project's folder, where Windows would look for the program first.
  const options = { cwd: homedir() };
  try {
    // The client's own report of a missing program does not say what to do.
    await promisify(execFile)(command, ["lsp", "--help"], options);
    client = new LanguageClient(
      "skulk",
      "Skulk",
      { command, args: ["lsp"], options },
      { documentSelector: [{ language: "skulk" }] },
    );
    await client.start();
  } catch {
    client = undefined;
    void explain(command);
  }
}

async function stop(): Promise<void> {
  await client?.dispose().catch(() => undefined);
  client = undefined;
}

async function explain(command: string): Promise<void> {
  const text = `Skulk could not run “${command} lsp”. Install the skulk program, or set its path.`;
  if (await window.showErrorMessage(text, "Set the path")) {
    await commands.executeCommand("workbench.action.openSettings", SETTING);
  }
}
