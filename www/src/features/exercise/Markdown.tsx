import { useMemo } from "react";
import { htmlOf } from "./markdown.ts";
import "./markdown.css";

export default function Markdown({ text }: { text: string }) {
  const html = useMemo(() => ({ __html: htmlOf(text) }), [text]);
  return (
    <div
      className="markdown"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      dangerouslySetInnerHTML={html}
    />
  );
}
