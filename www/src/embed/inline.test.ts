import { expect, test } from "vitest";
import { fromInline, toInline } from "./inline.ts";

test("any mix of markup and backslashes comes back as it was, and cannot end its script", () => {
  const pieces = [
    "</script>",
    "</ScRiPt",
    "<!--",
    "<script>",
    "<",
    "\\",
    "/script",
    "!--",
    "\n",
    "é",
  ];
  for (const a of pieces) {
    for (const b of pieces) {
      for (const c of pieces) {
        const source = `// ${a}${b}${c}`;
        expect(toInline(source)).not.toMatch(/<\/script|<!--/i);
        expect(fromInline(toInline(source))).toBe(source);
      }
    }
  }
});

test("a source loses the indentation of the page around it, and keeps its own", () => {
  const written = "\r\n    action a {\r\n      do wait(1)\r\n\r\n    }\r\n  ";
  expect(fromInline(written)).toBe("action a {\n  do wait(1)\n\n}\n");
});
