/** A course with no terminal: writing an exercise, handing it in, and the grading page. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import { expectAccessible } from "./support/axe.ts";
import { take } from "./support/files.ts";
import { Grading } from "./support/grading.ts";
import { contentsOf, fragmentOf } from "./support/links.ts";
import { expectInSight } from "./support/reach.ts";
import { expect, Skulk, test } from "./support/skulk.ts";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const SKULK = process.env.SKULK ?? join(ROOT, "target/debug/skulk");
const EXPORTS = join(ROOT, "crate/grading/tests/hand-ins");
const exported = (name: string) => readFileSync(join(EXPORTS, name));

const WORKING = `fact raining = false
fact wet = 0
action walk { do wait(1)  set wet = if raining then 3 else 0 }
action taxi { do wait(1) }
agent npc = htn errand
selector errand { taxi when raining  walk }
test "walks when it is dry" { plan == [walk] }
test "keeps dry" points 4 {
  given raining
  run for 2 seconds
  expect started(walk) + started(taxi) > 0
  credit 1 - wet / 4
}
`;
const EXERCISE = WORKING.replace(
  "selector errand",
  "editable selector errand {}\nhidden selector errand",
);

function zipOf(folder: string): Uint8Array {
  const paths = readdirSync(join(EXPORTS, folder), { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(EXPORTS, folder, path)).isFile()).sort();
  return zipSync(Object.fromEntries(files.map((path) => [path, exported(join(folder, path))])));
}

test("the whole way: write, hand out, solve, hand in, grade, replay", async ({
  skulk,
  page,
  browser,
  site,
}) => {
  await page.goto(`./${fragmentOf({ source: WORKING })}`);
  await skulk.button("Make an exercise").click();
  const step = (name: string) => page.getByRole("tab", { name }).click();
  await page.getByRole("combobox", { name: "selector errand" }).selectOption("answer");
  await expect(skulk.domain).toContainText("hidden selector errand");
  await page.getByRole("combobox", { name: "keeps dry" }).selectOption("hidden");
  await expect(skulk.domain).toContainText("hidden test");
  await expectAccessible(page);
  await step("Statement");
  await page.getByLabel("Statement in Markdown").fill("# Errands\n\nStay **dry**. <img src=x>");
  await expect(skulk.domain).toContainText("Stay **dry**");
  await step("Check");
  const check = page.getByRole("status", { name: "Check" });
  await expect(check).toContainText("The solution earns everything: 5 of 5.");
  await expect(check).toContainText("The starter earns nothing.");
  await step("Student’s view");
  const view = new Skulk(page, page.getByTitle("The student’s view").contentFrame());
  await expect(view.domain).toContainText("editable selector errand {}");
  await expectInSight(view.root.getByRole("heading", { name: "Errands" }));
  await step("Hand out");
  const handout = await page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(contentsOf(handout).source).not.toMatch(/hidden|keeps dry|taxi when/);
  await expect(page.getByRole("dialog").locator("textarea")).not.toHaveValue(/hidden/);
  const exercise = await take(skulk.button("Save the exercise"));

  const theirs = await (await browser.newContext({ reducedMotion: "reduce" })).newPage();
  const student = new Skulk(theirs);
  await theirs.goto(handout);
  const statement = theirs.getByRole("region", { name: "Statement" });
  await expectInSight(statement.getByText("Stay dry. <img src=x>"));
  await student.replace("errand {}", "errand { walk }\nselector unfinished { tax }");
  await student.button("Hand in").click();
  await expect(theirs.getByRole("status", { name: "Points" })).toContainText("earn 1 of 1 point.");
  await expect(theirs.getByRole("dialog")).toContainText("so it costs nothing unless");
  await expectAccessible(theirs);
  const link = await theirs.getByRole("textbox", { name: "Link" }).inputValue();
  await student.button("Close").click();
  await student.replace("{ walk }", "{ taxi when raining  walk }");
  await student.button("Hand in").click();
  const file = await take(student.button("Save the file"));
  await theirs.context().close();

  const grading = await Grading.open(page);
  await grading.grade(exercise, { "<b>one.skulk": file });
  await page.getByLabel("Pasted links").fill(`=two: ${link}`);
  await expect(grading.points).toHaveText(["5", "2"]);
  await expect(grading.marks.getByRole("rowheader")).toHaveText(["<b>one.skulk", "=two"]);
  await expect(
    page.getByRole("table", { name: "Hardest tests" }).getByRole("row").nth(1),
  ).toContainText("keeps dry");
  await expectAccessible(page);
  const csv = String(await take(skulk.button("Save CSV")));
  expect(csv).toContain("\n'=two,2,5,1,1,");
  expect(csv).not.toMatch(/keeps dry|#v1=/);

  await grading.marks.getByRole("button", { name: "replay keeps dry" }).click();
  await expect(page.getByRole("dialog")).toContainText("1 - wet / 4 gives 25%, as wet is 3");
  const replay = new Skulk(page, page.getByTitle("Replay", { exact: true }).contentFrame());
  await expect(replay.domain).toContainText("errand { walk }");
  await replay.expectTick(60);
  await expectInSight(replay.world);
  expect(page.url()).toBe(`${site}grade/`);
});

test("each site's export gets the program's marks and sheets", async ({
  skulk,
  page,
  site,
}, info) => {
  const grading = await Grading.open(page);
  await grading.give(grading.exercise, { "exercise.skulk": exported("exercise.skulk") });
  const cases = {
    "moodle.zip": zipOf("moodle"),
    "canvas.zip": zipOf("canvas"),
    "blackboard.zip": zipOf("blackboard"),
    "forms.csv": exported("microsoft-forms.csv"),
    "worksheet.csv": exported("moodle-blind-worksheet.csv"),
  };
  for (const [name, bytes] of Object.entries(cases)) {
    writeFileSync(info.outputPath(name), bytes);
    const native = (format: string) =>
      execFileSync(
        SKULK,
        ["grade", join(EXPORTS, "exercise.skulk"), info.outputPath(name), format, "--base", site],
        { encoding: "utf8", stdio: "pipe" },
      );
    await grading.give(grading.handIns, { [name]: bytes });
    await expect(grading.points).toHaveText(["3", "3", "3"]);
    await expect(grading.marks).toContainText("102");
    expect(String(await take(skulk.button("Save CSV")))).toBe(native("--csv"));
    if (name !== "worksheet.csv") continue;
    expect(String(await take(skulk.button("Save Moodle’s worksheet")))).toBe(native("--moodle"));
  }
  await skulk.button("Remove the files").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    skulk.button("Choose a folder").click(),
  ]);
  await chooser.setFiles(join(EXPORTS, "moodle"));
  await expect(grading.points).toHaveText(["3", "3", "3"]);
});

test("bad input says where, and an endless answer can be cancelled and fails alone", async ({
  skulk,
  page,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 800 });
  const grading = await Grading.open(page);
  await grading.grade(EXERCISE.replace("do wait(1) }", "do wiat(1) }"), {
    "class.zip": "not a zip",
  });
  await expect(page.getByRole("alert")).toHaveText([
    /week.skulk has an error on line 4/,
    /class.zip cannot be read/,
  ]);

  const endless = "sequence errand { deeper(0) }  sequence deeper(n: number) { deeper(n + 1) }";
  // The second answer's Worker dies, as one does that is out of memory.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (
      this: Worker,
      message: { name?: string; args?: string[] },
    ) {
      if (message.name !== "gradeStudent") return post.call(this, message);
      if (message.args?.[1]?.includes("dies"))
        return void this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
      if (!(message.args?.[1]?.includes("deeper") && !sessionStorage.getItem("go on")))
        post.call(this, message);
    };
  });
  await grading.grade(EXERCISE, {
    "a.skulk": endless,
    "b.skulk": "// dies",
    "c.skulk": "selector errand { taxi }",
  });
  await expect(grading.points).toHaveText(["4"]);
  await expectInSight(page.getByRole("progressbar", { name: "Progress" }), { width: 8, height: 4 });
  await skulk.button("Cancel").click();
  await expect(grading.status).toHaveText("Stopped after 2 of 3 submissions.");
  await page.evaluate(() => sessionStorage.setItem("go on", "yes"));
  await skulk.button("Grade the rest").click();
  await expect(grading.status).toContainText("Graded 3 submissions. 1 got no mark");
  await expect(grading.marks.getByRole("row", { name: /b.skulk/ })).toContainText("out of memory");
  await expect(grading.points).toHaveCount(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});

test("the one file finds a copy, holds the program's tournament, and replays a match", async ({
  page,
}, info) => {
  const exercise = readFileSync(join(ROOT, "examples/exercise.skulk"), "utf8");
  const careful = `selector infiltrate {
    sequence for c: Cover when detected and health < 9 by distance(c) { go(c) listen }
    go(e) for e: Exit
    sequence for w: Access when not explored(w) by distance(w) { opened(w) enter(w) }
  }
  selector opened(w: Access) {
    sequence when open(w) {}
    sequence for k: Button when opens(k, w) and not pressed(k) { go(k) press(k) }
  }`;
  const answers = {
    "a.skulk": careful,
    "b.skulk": "selector infiltrate { go(e) for e: Exit }",
    "c.skulk": careful.replaceAll("opened", "pass"),
  };
  const grading = await Grading.open(
    page,
    `${new URL("../dist/skulk.html", import.meta.url)}?grade`,
  );
  await grading.grade(exercise.replace("1..20", "1..2"), answers);
  await expect(grading.points).toHaveCount(3);
  const skulk = new Skulk(page);

  await page.getByRole("tab", { name: "Similarity" }).click();
  await expect(page.getByRole("table", { name: "Pairs" }).locator("tbody tr")).toHaveText([
    /100%\d+a.skulkc.skulk/,
  ]);
  await skulk.button("Side by side").click();
  await expectInSight(page.getByRole("region", { name: /^The (first|second) answer/ }));
  await skulk.button("Close").click();

  await page.getByRole("tab", { name: "Tournament" }).click();
  await page.getByLabel("Seeds").fill("3..5");
  await skulk.button("Play the tournament").click();
  const ranking = String(await take(skulk.button("Save the ranking")));
  for (const [name, text] of Object.entries(answers)) writeFileSync(info.outputPath(name), text);
  const command = [
    "tournament",
    join(ROOT, "examples/exercise.skulk"),
    ...Object.keys(answers),
    "--seeds",
    "3..5",
    "--csv",
  ];
  expect(ranking).toBe(execFileSync(SKULK, command, { cwd: info.outputPath(), encoding: "utf8" }));
  await expectAccessible(page);
  await skulk.button("List 3").first().click();
  await skulk.button("Replay").last().click();
  const replay = new Skulk(page, page.getByTitle("Replay", { exact: true }).contentFrame());
  await expect(replay.world).toHaveAttribute("data-drawn");
  await expect(replay.root.getByLabel("Seed", { exact: true })).toHaveValue("5");
});
