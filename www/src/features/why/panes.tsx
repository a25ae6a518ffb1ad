import { lazyPane, lazyPart } from "../../ui/lazy.tsx";

export const AnswersPane = lazyPane("Why", () => import("./Answers.tsx"));
/** It comes with the answers, whose pane says so if that fails. */
export const Stepper = lazyPart(
  () => import("./Stepper.tsx"),
  () => null,
);
