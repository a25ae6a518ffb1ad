/** What the last command has to say. The status line shows it until the author goes on. */

import { EditorView } from "@codemirror/view";
import { createStore } from "zustand/vanilla";

export interface Remark {
  /** With code between backticks. */
  text: string;
  isRefusal: boolean;
}

export const remarks = createStore<{ remark?: Remark }>(() => ({}));

export function report(text: string): void {
  remarks.setState({ remark: { text, isRefusal: false } });
}

export function refuse(text: string): void {
  remarks.setState({ remark: { text, isRefusal: true } });
}

export function hush(): void {
  if (remarks.getState().remark) remarks.setState({ remark: undefined });
}

export const hushOnInput = EditorView.updateListener.of(({ docChanged, selectionSet }) => {
  if (docChanged || selectionSet) hush();
});
