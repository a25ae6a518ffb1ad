/** Elements for CodeMirror's tooltips, which are outside React. A source's text stays text. */

import { splitCode } from "../../ui/Prose.tsx";

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** A text with code between backticks. */
export function prose(text: string): (Node | string)[] {
  return splitCode(text).map((part, index) => (index % 2 ? element("code", "quoted", part) : part));
}
