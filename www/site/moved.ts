import type { Moves } from "./redirects.ts";

/** Where each old address of the site leads now. If a target moves again, update it here. */
export const MOVED: Moves = {
  // Pages that were merged into others.
  "docs/editor.html": "docs/playground.html#the-editor",
  "docs/editor.html#the-editor": "docs/playground.html#the-editor",
  "docs/editor.html#completion-and-hover": "docs/playground.html#completion-and-hover",
  "docs/editor.html#renaming": "docs/playground.html#renaming",
  "docs/editor.html#quick-fixes": "docs/playground.html#quick-fixes",
  "docs/editor.html#formatting": "docs/playground.html#formatting",
  "docs/editor.html#files": "docs/playground.html#files",
  "docs/editor.html#in-another-tool": "docs/architecture.html#the-crates",
  "docs/saving.html": "docs/sharing.html#your-work",
  "docs/saving.html#your-work": "docs/sharing.html#your-work",
  "docs/saving.html#keep-a-copy": "docs/sharing.html#keep-a-copy",
  "docs/saving.html#drafts": "docs/sharing.html#drafts",
  "docs/saving.html#bringing-something-back": "docs/sharing.html#bringing-something-back",
  "docs/saving.html#where-it-is": "docs/sharing.html#where-it-is-stored",
  "docs/pinning.html": "docs/hosting.html#pinning-a-version",
  "docs/pinning.html#pinning-a-version-for-a-term": "docs/hosting.html#pinning-a-version",
  "docs/pinning.html#before-the-term": "docs/hosting.html#before-the-term",
  "docs/pinning.html#during-the-term": "docs/hosting.html#during-the-term",
  "docs/pinning.html#next-term": "docs/hosting.html#next-term",
  "docs/lessons.html": "docs/contributing.html#writing-lessons-and-docs",
  "docs/lessons.html#writing-lessons-and-docs": "docs/contributing.html#writing-lessons-and-docs",
  "docs/lessons.html#adding-a-lesson": "docs/contributing.html#adding-a-lesson",
  "docs/lessons.html#adding-a-page-of-docs": "docs/contributing.html#adding-a-page-of-docs",
  "docs/lessons.html#what-the-tests-check": "docs/contributing.html#what-the-tests-check",

  // Sections that moved to another page.
  "docs/playground.html#working-on-the-page": "docs/contributing.html#building-and-testing",
  "docs/timeline.html#from-rust": "docs/architecture.html#the-crates",
  "docs/touching.html#from-rust": "docs/architecture.html#the-crates",
  "files/crate/session/tests/painting.rs.html": "docs/architecture.html#the-crates",

  "docs/architecture.html#fuzzing": "docs/contributing.html#fuzzing",

  // Headings that were reworded.
  "docs/architecture.html#a-tick": "docs/architecture.html#one-keystroke",
  "docs/architecture.html#worlds": "docs/architecture.html#crowds",
  "docs/brains.html#brains": "docs/brains.html#kinds-of-brain",
  "docs/cli.html#check-file": "docs/cli.html#check-file-check-domain-problem",
  "docs/cli.html#link-file---base-url---seed-n---policy-policy-unlink-url":
    "docs/cli.html#link-file---base-url---seed-n---policy-policy---whole-unlink-url",
  "docs/comparison.html#is-the-htn-smaller-yes-but-mostly-by-custom":
    "docs/comparison.html#is-the-htn-smaller-yes-but-mostly-by-convention",
  "docs/comparison.html#does-it-waste-less-time-on-actions-that-fail-only-than-a-careless-tree":
    "docs/comparison.html#does-it-waste-less-time-only-compared-with-a-careless-tree",
  "docs/comparison.html#do-they-last": "docs/comparison.html#do-both-species-survive",
  "docs/debugging.html#the-picture": "docs/debugging.html#the-diagram",
  "docs/hddl.html#what-is-read": "docs/hddl.html#what-is-supported",
  "docs/infiltration.html#measured": "docs/infiltration.html#how-well-the-example-spies-do",
  "docs/learning.html#learning": "docs/learning.html#reinforcement-learning",
  "docs/sharing.html#sharing": "docs/sharing.html#saving-and-sharing",
  "docs/sharing.html#the-format": "docs/sharing.html#the-link-format",
  "docs/touching.html#touching-the-world": "docs/touching.html#changing-runs-and-levels",
  "docs/touching.html#pokes": "docs/touching.html#moving-agents-things-and-doors",
  "docs/touching.html#play-the-spy": "docs/touching.html#playing-an-agent",
  "docs/touching.html#moving-agents-and-doors": "docs/touching.html#moving-agents-things-and-doors",
  "learn/partial-plans.html#planning-in-the-dark":
    "learn/partial-plans.html#planning-without-a-map",
  "learn/partial-plans.html#answers-that-come-later":
    "learn/partial-plans.html#results-that-come-later",
  "learn/rewards.html#what-you-pay-for-is-what-you-get":
    "learn/rewards.html#you-get-what-you-reward",
  "learn/rewards.html#exercise-mend-the-rewards": "learn/rewards.html#exercise-fix-the-rewards",
};
