/** What `skulk graph` prints is read by a browser, by Graphviz and by Mermaid, as the same words. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type Page, test } from "@playwright/test";
import { instance } from "@viz-js/viz";
import type Mermaid from "mermaid";

declare const mermaid: typeof Mermaid;

const ROOT = join(import.meta.dirname, "../..");
const SKULK = process.env.SKULK ?? join(ROOT, "target/debug/skulk");
const MERMAID = join(ROOT, "www/node_modules/mermaid/dist/mermaid.min.js");

const HOSTILE = [
  "<script>alert(1)</script> <b>x</b> ]]>",
  "& &amp; &#60; 'a' \"b\" \\ \\N \\G \\n \\",
  "`a` *b* **c** _d_ ~~e~~ [f](g) $$h$$",
  "%% %%{init: {}}%% #59; #quot; ; end",
  "direction LR --> |a| :::b fa:fa-car style a:#f00;",
  "é 門 🦊 ﬂ°°60¶ß",
];
const quoted = [...HOSTILE, "bell\u0007"].map((text) => `"${text.replace(/["\\]/g, "\\$&")}"`);
const COMMON = 'fact word = ""\naction say(words: text) { do wait(1) }\n';
const steps = quoted.map((text) => `say(${text}) when word != ${text}`).join("\n");
const gotos = quoted.map((text) => `goto end when word == ${text}`).join("\n");
const TREE = `${COMMON} agent a = tree end\nselector end { ${steps} }`;
const MACHINE = `${COMMON} agent a = fsm m
  machine m { state graph { ${steps} ${gotos} } state end { state node { goto node } } }`;

const graph = (input: string, format: string) =>
  execFileSync(SKULK, ["graph", "-", "--format", format], { input, encoding: "utf8" });

/** The words of each node and arrow. Each program has its own order, and wraps in its own way. */
function wordsOf(page: Page, svg: string, groups: string): Promise<string[]> {
  return page.evaluate(
    ([svg, groups]) => {
      const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
      const fault = picture.querySelector("parsererror, script");
      if (fault) throw new Error(fault.outerHTML);
      const words = [...picture.querySelectorAll(groups)].map((group) =>
        [...group.querySelectorAll("text")].map((text) => text.textContent).join(""),
      );
      return words
        .map((text) => text.replace(/[\s△]/g, ""))
        .filter((text) => text !== "")
        .sort();
    },
    [svg, groups] as const,
  );
}

const ours = (page: Page, source: string) => wordsOf(page, graph(source, "svg"), "g > g");

test("Graphviz and Mermaid read every network as the words that our SVG has", async ({ page }) => {
  const graphviz = await instance();
  await page.addScriptTag({ path: MERMAID });
  const examples = readdirSync(join(ROOT, "examples"))
    .filter((name) => name.endsWith(".skulk"))
    .map((name) => readFileSync(join(ROOT, "examples", name), "utf8"));
  for (const source of [TREE, MACHINE, ...examples]) {
    const words = await ours(page, source);
    expect(words).not.toEqual([]);
    const dot = graphviz.renderString(graph(source, "dot"), { format: "svg" });
    expect(await wordsOf(page, dot, ".node, .edge")).toEqual(words);
    const draw = async (chart: string) => (await mermaid.render("chart", chart)).svg;
    const chart = await page.evaluate(draw, graph(source, "mermaid"));
    expect(await wordsOf(page, chart, ".node, .edgeLabel")).toEqual(words);
  }
});

test("Graphviz keeps children in their written order", async () => {
  const names = [..."qwertyuiop"];
  const branches = names.map((name) => `sequence ${name} { say("") }`).join(" ");
  const dot = graph(`${COMMON} agent a = htn top selector top { ${branches} }`, "dot");
  const plain = (await instance()).renderString(dot, { format: "plain" });
  const nodes = [...plain.matchAll(/^node \S+ (\S+) .*→ (\w)/gm)];
  nodes.sort((a, b) => Number(a[1]) - Number(b[1]));
  expect(nodes.map((node) => node[2])).toEqual(names);
});

test("an SVG opens alone, with hostile texts as text inside their shapes", async ({
  page,
}, info) => {
  for (const source of [TREE, MACHINE]) {
    const words = (await ours(page, source)).join();
    for (const text of [...quoted.slice(0, -1), "bell␇"]) {
      expect(words).toContain(text.replaceAll(" ", ""));
    }
    writeFileSync(info.outputPath("network.svg"), graph(source, "svg"));
    await page.goto(pathToFileURL(info.outputPath("network.svg")).href);
    await expect(page).toHaveTitle("The network of a");
    await expect(page.locator("text").first()).toBeVisible();
    const spilling = await page.locator("g > g > text").evaluateAll((texts) =>
      texts.flatMap((text) => {
        const room = text.parentElement?.querySelector("path")?.getBoundingClientRect().width ?? 0;
        return text.getBoundingClientRect().width > room ? [text.textContent] : [];
      }),
    );
    expect(spilling).toEqual([]);
    await page.goto("about:blank");
  }
});
