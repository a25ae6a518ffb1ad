import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CARD, cardTags } from "./card.ts";

const PAGE = { address: "docs/cli.html", title: `"Quotes" & <tags>`, summary: "The commands" };

test("the picture's address is absolute if the site's is known, and else relative", () => {
  const picture = (site: string) =>
    cardTags(PAGE, site).text.match(/"og:image" content="(.*)"/)?.[1];
  expect(picture("https://example.org/skulk/")).toBe("https://example.org/skulk/card.png");
  expect(picture("")).toBe("../card.png");
});

test("a title stays inside its tag", () => {
  expect(cardTags(PAGE, "").text).toMatch(/"og:title" content="[^"<>]+Quotes[^"<>]+tags[^"<>]+">/);
});

test("the picture has the size that the tags give", () => {
  const png = readFileSync(new URL(`../public/${CARD.address}`, import.meta.url));
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1200, 630]);
});
