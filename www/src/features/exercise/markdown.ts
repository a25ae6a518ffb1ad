import MarkdownIt from "markdown-it";

/** A statement comes in a link from anyone. So HTML stays text, and no picture is fetched. */
const markdown = new MarkdownIt({ html: false, linkify: true }).disable("image");
markdown.validateLink = (address) => /^(https?|mailto):/i.test(address);
markdown.linkify.set({ fuzzyLink: false });

markdown.core.ruler.push("fit the page", ({ tokens }) => {
  let top: number | undefined;
  for (const token of tokens) {
    if (token.type.startsWith("heading_")) {
      // Its first heading comes under the pane's own.
      const level = Number(token.tag[1]);
      top ??= level;
      token.tag = `h${Math.min(6, Math.max(3, level - top + 3))}`;
    }
    for (const link of token.children?.filter(({ type }) => type === "link_open") ?? []) {
      link.attrSet("target", "_blank");
      link.attrSet("rel", "noopener noreferrer");
    }
  }
});

export function htmlOf(statement: string): string {
  return markdown.render(statement);
}
