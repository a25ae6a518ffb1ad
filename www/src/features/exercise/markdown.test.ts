import { expect, test } from "vitest";
import { htmlOf } from "./markdown.ts";

test("HTML stays text, and nothing is fetched or run", () => {
  const html = htmlOf(
    "<img src=x onerror=a()> <script>b()</script> ![c](https://example.org/c.png) [d](javascript:e()) [f](../g)",
  );
  expect(html.match(/<\w+/g)).toEqual(["<p", "<a"]);
  expect(html).toContain("&lt;script&gt;");
  expect(html).toContain(
    '<a href="https://example.org/c.png" target="_blank" rel="noopener noreferrer">',
  );
});

test("headings fit under the pane's, and tables and code are kept", () => {
  const html = htmlOf("## One\n### Two\n\n| a |\n|---|\n| `b` |");
  expect(html.match(/<(h\d|table|code)/g)).toEqual(["<h3", "<h4", "<table", "<code"]);
});
