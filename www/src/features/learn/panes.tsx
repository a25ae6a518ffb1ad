import { lazy, Suspense } from "react";
import { lazyPane } from "../../ui/lazyPane.tsx";

export const TrainingPane = lazyPane("Training", () => import("./Training.tsx"));

const Missing = () => <p className="remark">This could not be loaded. Reload the page.</p>;
const Loaded = lazy(() => import("./Mind.tsx").catch(() => ({ default: Missing })));

/** What stands in the Plan pane for a learner. */
export function LearnerMind() {
  return (
    <Suspense>
      <Loaded />
    </Suspense>
  );
}
