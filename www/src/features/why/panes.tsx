import { lazyPane, lazyPart } from "../../ui/lazy.tsx";

export const AnswersPane = lazyPane("Why", () => import("./Answers.tsx"));
export const Stepper = lazyPart(() => import("./Stepper.tsx"));
