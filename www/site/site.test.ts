import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { inflateRawSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { loadEngine } from "./engine.ts";
import { MOVED } from "./moved.ts";
import type { Moves } from "./redirects.ts";
import { type Repository, repositoryAt } from "./repository.ts";
import { buildPages } from "./site.ts";

const engine = await loadEngine(join(import.meta.dirname, ".."));
const SOURCE = "agent npc = htn rest\n\naction rest {\n  do wait(1)\n}\n";

/** What each "Open in the playground" of a page carries. */
function linksOf(page: string): { source: string }[] {
  return [...page.matchAll(/index\.html#v1=([\w-]+)/g)].map(([, packed = ""]) =>
    JSON.parse(inflateRawSync(Buffer.from(packed, "base64url")).toString()),
  );
}

function siteOf(texts: Record<string, string>, moves?: Moves) {
  const paths = Object.keys(texts).sort();
  const repository: Repository = {
    list(folder) {
      const inside = paths.filter((path) => path.startsWith(`${folder}/`));
      const depth = folder.split("/").length + 1;
      return [...new Set(inside.map((path) => path.split("/").slice(0, depth).join("/")))];
    },
    read: (path) => (path in texts ? Buffer.from(texts[path] ?? "") : undefined),
  };
  const { files, faults } = buildPages(repository, engine, moves);
  return { faults, files, page: (address: string) => String(files.get(address)) };
}

describe("this repository's site", () => {
  const { files, faults } = buildPages(
    repositoryAt(join(import.meta.dirname, "../..")),
    engine,
    MOVED,
  );

  test("has no faults", () => {
    expect(faults).toEqual([]);
  });

  test("still answers at every address that it has published", () => {
    const lines = readFileSync(join(import.meta.dirname, "published.txt"), "utf8").split(/\r?\n/);
    const pages = lines.filter((line) => /^\w/.test(line)).map((line) => line.split(" "));
    const lost = pages.flatMap(([address = "", ...anchors]) => {
      if (!files.has(address)) return [address];
      const text = String(files.get(address));
      return anchors.filter((id) => !text.includes(` id="${id}"`)).map((id) => `${address}#${id}`);
    });
    expect(pages.length).toBeGreaterThan(30);
    expect(lost).toEqual([]);
  });

  test("opens only sources with no errors in the playground", () => {
    const links = [...files].flatMap(([address, text]) =>
      linksOf(String(text)).map(({ source }) => ({ address, source })),
    );
    expect(links.filter(({ source }) => !engine.compiles(source))).toEqual([]);
    expect(links.map(({ address }) => posix.basename(address))).toContain("guard.skulk.html");
  });

  test("links only to what it has, and never from the root of the host", () => {
    const others = [
      "grade/",
      "index.html",
      "icon.svg",
      "embed.js",
      "docs/site.js",
      "docs/site.css",
    ];
    const targets = [...files]
      .filter(([address]) => address.endsWith(".html"))
      .flatMap(([address, text]) =>
        [...String(text).matchAll(/ (?:href|src)="(?!\w+:)([^"#]+)/g)].map(([, href = ""]) =>
          href.startsWith("/") ? href : posix.join(posix.dirname(address), decodeURI(href)),
        ),
      );
    expect(targets).toContain("docs/language.html");
    expect(targets.filter((target) => !files.has(target) && !others.includes(target))).toEqual([]);
  });
});

test("a lesson is added by adding its folder, and its number is no part of its address", () => {
  const { faults, page } = siteOf({
    "examples/lessons/01-one/README.md": "# One\n\nThe first. More.",
    "examples/lessons/02-two/README.md":
      '# Two\n\n[Rest](a.skulk "live editor tests paused seed=3")\n\n[Show](b.skulk "answer")',
    "examples/lessons/02-two/a.skulk": SOURCE,
    "examples/lessons/02-two/b.skulk": "sequence twice { rest rest }\n",
  });
  expect(faults).toEqual([]);
  expect(page("learn/index.html")).toContain("<strong>One</strong> <span>The first.</span>");
  expect(page("learn/one.html")).toContain('<a rel="next" href="two.html">');
  expect(page("learn/two.html")).toContain("Lesson 2 of 2");
  expect(page("learn/two.html")).toContain('panes="editor tests" seed="3" paused remember="two/a"');
  expect(page("learn/two.html")).toMatch(/<summary>Show<.*<span class="token-action">rest</);
  expect(page("files/examples/lessons/02-two/a.skulk")).toBe(SOURCE);
});

describe("a mission", () => {
  const tests = ["rests", "par for time: 1", "par for damage: 0", "par for size: 2"]
    .map((name) => `test "${name}" { plan == [rest] }\n`)
    .join("");
  const shown = `agent npc = htn day\naction rest {}\neditable selector day {}\n${tests}`;
  const [variation, solution] = [
    'hidden test "secret" { plan != none }\n',
    "hidden selector day { rest }\n",
  ];
  const siteWith = (source: string) =>
    siteOf({
      "examples/lessons/01-one/README.md": "# One",
      "examples/missions/01-nap/README.md":
        '# Nap\n\n[Go](m.skulk "mission")\n\n[Show](m.skulk "solution")',
      "examples/missions/01-nap/m.skulk": source,
    });

  test("follows the lessons, and its page and its embed have no variation", () => {
    const { faults, page } = siteWith(shown + variation + solution);
    const nap = page("learn/missions/nap.html");
    expect(faults).toEqual([]);
    expect(page("learn/one.html")).toContain('<a rel="next" href="missions/index.html">');
    expect(page("learn/index.html")).toContain('data-par="mission/nap/size"');
    expect(nap).toContain('src="nap.handout.skulk"');
    expect(nap).toMatch(/<summary>Show<.*<span class="token-action">rest</);
    expect(linksOf(nap)).toEqual([{ source: page("learn/missions/nap.handout.skulk") }]);
    expect(nap + page("learn/missions/nap.handout.skulk")).not.toContain("secret");
    expect(page("learn/missions/nap.skulk")).toContain("secret");
  });

  test.each([
    [shown.replace("par for size", "size") + solution, 'no test named "par for size'],
    [shown + solution + variation, "must end with its `hidden` solution"],
    [`${shown}${solution}}`, "the mission has errors"],
  ])("that is malformed is reported", (source, fault) => {
    expect(siteWith(source).faults).toEqual([expect.stringContaining(fault)]);
  });
});

test("the README's headings group the pages, and an unlisted page joins the last group", () => {
  const table = (name: string) => `| page | about |\n|---|---|\n| [It](docs/${name}.md) | On it |`;
  const { page } = siteOf({
    "README.md": `### Teach\n\n${table("c")}\n\n### Ship\n\n${table("b")}\n\n## Licence`,
    "docs/a.md": "# A",
    "docs/b.md": "# B",
    "docs/c.md": "# C",
  });
  const names = [...page("docs/index.html").matchAll(/<(?:h2|strong)>(\w+)/g)].map((it) => it[1]);
  const order = ["Teach", "C", "Ship", "B", "A"];
  expect(names).toEqual(["Teach", "Ship", ...order]);
  expect(page("docs/c.html")).toContain('<a rel="next" href="b.html">');
});

test("a page or a heading that has moved leaves a link at its old address", () => {
  const { faults, page } = siteOf(
    { "docs/a.md": "# A\n\n## New" },
    {
      "docs/b.html": "docs/a.html",
      "docs/b.html#part": "docs/a.html#new",
      "docs/a.html#old": "docs/a.html#new",
    },
  );
  expect(faults).toEqual([]);
  expect(page("docs/b.html")).toMatch(/<p class="moved">.*href="a.html">A</);
  expect(page("docs/b.html")).toMatch(/id="part">.*href="a.html#new">New</);
  expect(page("docs/a.html")).toMatch(/id="old">.*href="a.html#new">New</);
});

test.each([
  ["docs/b.html", "docs/c.html", "there is no docs/c.html"],
  ["docs/b.html", "docs/a.html#gone", "there is no docs/a.html#gone"],
  ["docs/a.html#new", "docs/a.html", "docs/a.html#new has not moved"],
])("a move from %s to %s is reported", (from, to, fault) => {
  const { faults } = siteOf({ "docs/a.md": "# A\n\n## New" }, { [from]: to });
  expect(faults).toEqual([expect.stringContaining(fault)]);
});

test("a whole source opens in the playground, and an excerpt is coloured as in its file", () => {
  const { page } = siteOf({
    "docs/whole.md": `# Whole\n\n\`\`\`skulk\n${SOURCE}\`\`\``,
    "docs/part.md": "# Part\n\n[It](a.skulk)\n\n```skulk\ndo wait(1)\n```",
    "docs/wrong.md": "# Wrong\n\n```skulk\nagent npc = htn nothing\n```",
    "docs/a.skulk": SOURCE,
  });
  expect(linksOf(page("docs/wrong.html"))).toEqual([]);
  expect(linksOf(page("docs/whole.html"))).toEqual([{ source: SOURCE }]);
  expect(page("docs/part.html")).toContain('<span class="token-operator">wait</span>');
  expect(page("docs/part.html")).not.toContain("#v1=");
});

test("markup in a title or a source stays text", () => {
  const { page } = siteOf({
    "docs/a.md":
      '# A `<img src=x>` "b"\n\n```skulk\n// <img src=x>\n```\n\n```text\n<img src=x>\n```',
  });
  expect(page("docs/a.html")).not.toContain("<img src=x");
  expect(page("docs/a.html")).toContain("<title>A &lt;img src=x&gt; &quot;b&quot; · Skulk");
});

test.each([
  ["[a](gone.md)", "there is no file docs/gone.md"],
  ["[a](#gone)", "docs/a.md has no heading for `#gone`"],
  ["[a](../../b.md)", "is outside the repository"],
  ["![a](https://example.org/a.png)", "the site asks no other origin"],
  ["Use <script> here.", "may not hold the HTML <script>"],
  ['[a](a.skulk "live wrold")', "a live example has no `wrold`"],
  ['[a](a.skulk "alive")', 'must start "live" or "answer"'],
])("%s is reported with its place", (markdown, fault) => {
  const { faults } = siteOf({ "docs/a.md": `# A\n\nText.\n\n${markdown}`, "docs/a.skulk": SOURCE });
  expect(faults).toEqual([expect.stringMatching(/^docs\/a\.md:5: /)]);
  expect(faults[0]).toContain(fault);
});
