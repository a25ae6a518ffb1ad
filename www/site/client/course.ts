/** Hears how an exercise's tests went, and shows which lessons and missions are solved. */

import { browserStorage } from "../../src/storage/browser.ts";
import { judgeMission, parId } from "./pars.ts";
import { progressIn } from "./progress.ts";

interface Report {
  passed: boolean;
  tests: { name: string; passed: boolean }[];
  notes: string[];
}

const progress = progressIn(browserStorage(), showProgress);

/** How long a verdict outlasts its text, in ms. Most edits have a new one by then. */
const GRACE = 1_000;
const UNCHECKED = "Not checked yet: the tests run once the text has no errors.";

export function followCourse(): void {
  const lesson = document.querySelector("main")?.dataset.lesson;
  for (const exercise of document.querySelectorAll<HTMLElement>("figure.exercise")) {
    let lapse: ReturnType<typeof setTimeout> | undefined;
    exercise.addEventListener("skulk-change", () => {
      lapse ??= setTimeout(() => showVerdict(exercise, UNCHECKED, false), GRACE);
    });
    exercise.addEventListener("skulk-tests", (event) => {
      clearTimeout(lapse);
      lapse = undefined;
      if (!(event instanceof CustomEvent)) return;
      if (lesson && exercise.matches(".mission")) followMission(exercise, event.detail, lesson);
      else judge(exercise, event.detail, lesson);
    });
  }
  showProgress();
}

function judge(exercise: HTMLElement, { passed, tests, notes }: Report, lesson?: string) {
  let words = `${tests.filter((test) => test.passed).length} of ${tests.length} tests pass.`;
  if (tests.length === 1) words = "Not solved yet.";
  if (passed) {
    if (lesson) progress.solve(lesson);
    words = tests.length === 1 ? "Solved." : `Solved: all ${tests.length} tests pass.`;
  } else if (notes.length > 0) {
    words = "Not solved: only the editable part counts. Undo or Reset brings the rest back.";
  }
  showVerdict(exercise, words, passed);
  showProgress();
}

function followMission(exercise: HTMLElement, { tests }: Report, mission: string) {
  const { isDone, met, words } = judgeMission(tests, progress.solved.has(mission));
  if (isDone) progress.solve(mission);
  for (const par of met) progress.solve(parId(mission, par));
  showVerdict(exercise, words, isDone);
  showProgress();
}

/** It is about the present text. A lesson that was once solved keeps its tick. */
function showVerdict(exercise: HTMLElement, words: string, isSolved: boolean) {
  const verdict = exercise.querySelector(".verdict");
  if (verdict && verdict.textContent !== words) verdict.textContent = words;
  exercise.classList.toggle("solved", isSolved);
}

function showProgress() {
  const { solved } = progress;
  for (const badge of document.querySelectorAll<HTMLElement>("[data-badge]")) {
    if (!solved.has(badge.dataset.badge ?? "")) continue;
    badge.classList.add("solved");
    badge.textContent = "✓";
    badge.role = "img";
    badge.ariaLabel = "Solved:";
  }
  for (const par of document.querySelectorAll<HTMLElement>("[data-par]")) {
    par.classList.toggle("met", solved.has(par.dataset.par ?? ""));
  }
  for (const tally of document.querySelectorAll(".progress")) showTally(tally);
}

/** It counts the cards that follow it. */
function showTally(tally: Element) {
  const cards = [...(tally.nextElementSibling?.querySelectorAll("a") ?? [])];
  const left = cards.filter((card) => !card.querySelector(".solved"));
  const [link, words] = [tally.querySelector("a"), tally.querySelector("span")];
  if (!link || !words || left.length === cards.length) return;
  words.textContent = `You have solved ${cards.length - left.length} of ${cards.length}.`;
  link.hidden = !left[0];
  link.href = left[0]?.href ?? link.href;
  link.textContent = `Go on: ${left[0]?.querySelector("strong")?.textContent}`;
}
