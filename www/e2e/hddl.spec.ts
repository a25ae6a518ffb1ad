import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { expect, Skulk, test } from "./support/skulk.ts";

const ROOT = join(import.meta.dirname, "../..");
const SKULK = process.env.SKULK ?? join(ROOT, "target/debug/skulk");
const HEIST = ["domain", "problem"].map((part) => join(ROOT, `examples/hddl/heist-${part}.hddl`));

const search = ({ root }: Skulk) => root.getByRole("status", { name: "Search" });

async function openTexts(skulk: Skulk, page: Page, texts: Record<string, string>) {
  await skulk.open();
  const chooser = page.waitForEvent("filechooser");
  await skulk.button("Open a file").click();
  const file = ([name, text]: [string, string]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
  await (await chooser).setFiles(Object.entries(texts).map(file));
}

test("the heist is solved as it is typed, explained, saved and shared", async ({
  skulk,
  page,
}, info) => {
  await skulk.open();
  await skulk.choose("hddl-heist");
  await expect(search(skulk)).toContainText("A plan of");
  await expect(page.getByRole("region", { name: "Answers" })).toContainText("The search");
  await expectAccessible(page);
  const saved = page.waitForEvent("download");
  await skulk.button("Save the plan").click();
  await (await saved).saveAs(info.outputPath("plan.txt"));
  execFileSync(SKULK, ["verify", ...HEIST, info.outputPath("plan.txt")]);

  await page.getByRole("tab", { name: "Problem" }).click();
  const problem = page.getByRole("textbox", { name: "Problem" });
  await problem.focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(")");
  await expect(skulk.problems).toContainText("problem");
  await expect(page.getByText("This shows once the errors are fixed.").first()).toBeVisible();
  await expect(page.getByRole("region", { name: "Answers" })).toBeHidden();
  await page.getByRole("tab", { name: "Domain" }).click();
  await skulk.problems.getByRole("button").first().click();
  await expect(problem).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.insertText("; mine\n");
  await expect(search(skulk)).toContainText("A plan of");

  const link = await skulk.share();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(search(skulk)).toContainText("A plan of");
  await page.getByRole("tab", { name: "Problem" }).click();
  await expect(problem).toContainText("; mine");
  await skulk.choose("sandbox");
  await expect(skulk.steps.first()).toContainText("walk");
});

test("a problem of 4 MB gives a plan of 100,000 actions", async ({ skulk, page }) => {
  const names = Array.from({ length: 100_001 }, (_, index) => `stepping${index}`);
  const links = names.slice(1).map((name, index) => `(next ${names[index]} ${name})`);
  const problem = `(define (problem far) (:domain d) (:objects\n${names.join("\n")} - stone)
    (:htn :ordered-subtasks (cross)) (:init (on stepping0) (last stepping100000)\n${links.join("\n")}))`;
  expect(problem.length).toBeGreaterThan(4 << 20);
  await openTexts(skulk, page, {
    "far.hddl": problem,
    "d.hddl": `(define (domain d) (:types stone) (:predicates (on ?a - stone) (last ?a - stone) (next ?a ?b - stone))
      (:task cross :parameters ())
      (:method done :parameters (?a - stone) :task (cross) :precondition (and (on ?a) (last ?a)) :ordered-subtasks ())
      (:method more :parameters (?a ?b - stone) :task (cross) :ordered-subtasks (and (hop ?a ?b) (cross)))
      (:action hop :parameters (?a ?b - stone) :precondition (and (on ?a) (next ?a ?b)) :effect (and (not (on ?a)) (on ?b))))`,
  });
  await expect(search(skulk)).toHaveText("A plan of 100,000 actions. Not proved the shortest.");
  await expect(skulk.steps.first()).toHaveText("hop(stepping0, stepping1)");
});

test("a search that would not end can be cancelled, and claims nothing", async ({
  skulk,
  page,
}) => {
  const pigeons = Array.from({ length: 40 }, (_, index) => `p${index}`);
  const holes = pigeons.slice(1).map((name) => `h${name}`);
  await openTexts(skulk, page, {
    "holes.hddl": `(define (domain d) (:types pigeon hole) (:predicates (full ?h - hole))
      (:task house :parameters (?p - pigeon))
      (:method any :parameters (?p - pigeon ?h - hole) :task (house ?p) :ordered-subtasks (put ?h))
      (:action put :parameters (?h - hole) :precondition (not (full ?h)) :effect (full ?h)))
      (define (problem p) (:domain d) (:objects ${pigeons.join(" ")} - pigeon ${holes.join(" ")} - hole)
      (:htn :ordered-subtasks (and ${pigeons.map((name) => `(house ${name})`).join(" ")})) (:init))`,
  });
  await expect(page.getByText(/at best 39 of 40 tasks/)).toBeVisible();
  await skulk.button("Cancel").click();
  await expect(search(skulk)).toHaveText("Cancelled. A plan may or may not exist.");
});

test("tasks interleave, and the page shows their order, owners and cost", async ({
  skulk,
  page,
}) => {
  const supper = readFileSync(join(ROOT, "examples/lessons/12-hddl/supper.hddl"), "utf8");
  const more = "(sauce (make-sauce)) (more (chop))) :ordering (< sauce more))";
  await openTexts(skulk, page, { "supper.hddl": supper.replace("(sauce (make-sauce))))", more) });
  await expect(search(skulk)).toHaveText("A plan of 5 actions, costing 6. Proved the cheapest.");
  const simmer = skulk.plan.getByRole("listitem").filter({ hasText: "simmer" });
  await expect(simmer.getByText("for make-sauce")).toBeVisible();
  await expect(page.getByText("partly ordered")).toBeVisible();
  await expect(page.getByText("more: after sauce")).toBeVisible();
  await expectAccessible(page);
});

/** Every order of pressing is as good, so a proof must go through all the subsets. */
const lamps = (count: number) => `(define (domain d) (:predicates (on ?a)) (:task t)
      (:method more :parameters (?a) :task (t) :ordered-tasks (and (press ?a) (t))) (:method stop :task (t))
      (:action press :parameters (?a) :precondition (not (on ?a)) :effect (on ?a)))
      (define (problem p) (:domain d) (:objects ${Array.from({ length: count }, (_, index) => `s${index}`).join(" ")})
      (:htn :tasks (t)) (:goal (forall (?a) (on ?a))))`;

test("the search for the shortest plan can be stopped, and keeps its best", async ({
  skulk,
  page,
}) => {
  await openTexts(skulk, page, { "many.hddl": lamps(40) });
  await expect(search(skulk)).toHaveText("A plan of 40 actions. Not proved the shortest.");
  await skulk.button("Find the shortest").click();
  await expect(search(skulk)).toHaveText("A plan of 40 actions. Looking for a shorter one…");
  const saved = page.waitForEvent("download");
  await skulk.button("Save the plan").click();
  expect(readFileSync(await (await saved).path(), "utf8")).toContain("39 press");
  await skulk.button("Stop").press("Enter");
  await expect(search(skulk)).toHaveText("A plan of 40 actions. Not proved the shortest.");
  await expect(skulk.button("Find the shortest")).toBeFocused();
});

test("the search for the shortest plan ends with a proof", async ({ skulk, page }) => {
  await openTexts(skulk, page, { "few.hddl": lamps(12) });
  await skulk.button("Find the shortest").click();
  await expect(search(skulk)).toHaveText("A plan of 12 actions. Proved the shortest.");
  await expect(skulk.button("Find the shortest")).toBeHidden();
});

test("the lesson's exercise is solved by its solution", async ({ page }) => {
  await page.goto("./learn/hddl.html");
  const exercise = page.locator("figure.exercise");
  await exercise.scrollIntoViewIfNeeded();
  const embed = new Skulk(page, exercise.frameLocator("iframe"));
  await expect(search(embed)).toContainText("No plan");
  await expect(exercise.locator(".verdict")).toHaveText("Not solved yet.");
  const solution = readFileSync(join(ROOT, "examples/lessons/12-hddl/solution.hddl"), "utf8");
  await embed.replace("; Your methods go here.", solution);
  await expect(exercise.locator(".verdict")).toHaveText("Solved.");
});

test("an element takes a domain and a problem", async ({ page, site }) => {
  const body = `<script src="${site}embed.js"></script>
    <skulk-playground src="0.hddl" problem="1.hddl"></skulk-playground>`;
  await page.route("**/host.html", (route) => route.fulfill({ body, contentType: "text/html" }));
  for (const [index, path] of HEIST.entries())
    await page.route(`**/${index}.hddl`, (route) => route.fulfill({ path }));
  await page.goto("./host.html");
  await expect(search(new Skulk(page, page.frameLocator("iframe")))).toContainText("A plan of");
});
