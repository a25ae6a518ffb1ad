/** The last editor command's message. The status line shows it until the next edit or cursor move. */

import { EditorView } from "@codemirror/view";
import { createStore } from "zustand/vanilla";

export interface Message {
  /** With code between backticks. */
  text: string;
  kind: "report" | "refusal" | "wait";
}

export const messages = createStore<{ message?: Message }>(() => ({}));

export function report(text: string): void {
  messages.setState({ message: { text, kind: "report" } });
}

export function refuse(text: string): void {
  messages.setState({ message: { text, kind: "refusal" } });
}

/** Shows the text until the work is done, or has a message of its own. */
export async function reportWhile(text: string, work: Promise<unknown>): Promise<void> {
  const message: Message = { text, kind: "wait" };
  messages.setState({ message });
  await work;
  if (messages.getState().message === message) clearMessage();
}

export function clearMessage(): void {
  if (messages.getState().message) messages.setState({ message: undefined });
}

export const clearMessageOnInput = EditorView.updateListener.of(({ docChanged, selectionSet }) => {
  if (docChanged || selectionSet) clearMessage();
});
